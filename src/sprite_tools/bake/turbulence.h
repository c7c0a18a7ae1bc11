/* One octave of turbulence that tiles: a flow with no divergence, and a scalar beside it. */
#ifndef BILLOW_BAKE_TURBULENCE_H
#define BILLOW_BAKE_TURBULENCE_H

#include "sprite_tools/bake/grid.h"

enum { TURBULENCE_PERIOD = 64, CELLS_PER_EDDY = 12 };

/* Not a half, so that the tiles of two octaves never line up. */
#define OCTAVE_RATIO 0.47f

/* Each number has mean 0 and deviation 1. */
typedef struct eddy {
    float3 flow;
    float moisture;
} eddy;

/* Allocates and fills the tile. */
billow_status billow_make_turbulence(grid *tile, uint32_t seed, billow_error *error);

/* `wavelength` is in cloud units. Each wavelength starts at its own place in the tile, so octaves are unrelated. */
static inline eddy eddy_at(const grid *tile, float3 position, float wavelength) {
    const float3 start = {4099 + 977 * wavelength, 4111 + 1531 * wavelength, 4127 + 2113 * wavelength};
    float3 at = add_scaled3(start, position, CELLS_PER_EDDY / wavelength);
    at.x -= (float)((int)at.x & -TURBULENCE_PERIOD);
    at.y -= (float)((int)at.y & -TURBULENCE_PERIOD);
    at.z -= (float)((int)at.z & -TURBULENCE_PERIOD);
    float values[4];
    grid_blend(tile, at, 4, values);
    return (eddy){load3(values), values[3]};
}

#endif
