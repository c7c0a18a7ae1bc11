/* Version 1 of the sprite set held a view's light from six sides. It is converted as it loads. */
#ifndef BILLOW_CORE_SIX_LIGHTS_H
#define BILLOW_CORE_SIX_LIGHTS_H

#include "core/sprites/view_storage.h"

/* The optical depth is in place, and the eight half-size planes hold those of version 1. */
void billow_convert_six_lights(const billow_view *view, const view_storage *stored);

#endif
