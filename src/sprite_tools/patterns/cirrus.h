/* The ice of a cirrus sky, seen from below. */
#ifndef BILLOW_SPRITE_TOOLS_CIRRUS_H
#define BILLOW_SPRITE_TOOLS_CIRRUS_H

#include "billow/base.h"
#include "sprite_tools/bake/turbulence.h"

/* Fills a square that tiles, whose side is a power of two. */
billow_status billow_make_cirrus(const turbulence *eddies, float *ice, int side, billow_error *error);

#endif
