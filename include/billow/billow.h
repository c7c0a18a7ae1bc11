/* Billow's core library: a living sky as a function of seed, weather, time and eye. Start with sky.h. */
#ifndef BILLOW_H
#define BILLOW_H

#include "billow/astronomy.h"
#include "billow/base.h"
#include "billow/sky.h"
#include "billow/sprites.h"
#include "billow/weather.h"

#endif
