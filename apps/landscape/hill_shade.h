/* The shadows that hills cast on each other. */
#ifndef BILLOW_LANDSCAPE_HILL_SHADE_H
#define BILLOW_LANDSCAPE_HILL_SHADE_H

#include "landscape/terrain.h"

enum { CELLS_PER_SHADE = 2 };

/* A new grid: how many metres above the ground the shadow reaches. It is negative in the light. */
land_grid billow_land_hill_shade(const billow_terrain *terrain, const float toward_light[3]);

#endif
