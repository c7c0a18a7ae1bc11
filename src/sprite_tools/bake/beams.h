/* The shadows that a cloud casts on itself. */
#ifndef BILLOW_BAKE_BEAMS_H
#define BILLOW_BAKE_BEAMS_H

#include "sprite_tools/bake/grid.h"

/* Allocates a grid with the same cells, and a lane for each light: the share of it that arrives unscattered. */
billow_status billow_trace_beams(const grid *extinction, float shaded_height, grid *beams, billow_error *error);

#endif
