/* Turbulence that tiles the unit square, and mixes a pattern as it would dye. Summed noise is equally rough everywhere;
 * what has been mixed has smooth ramps, sharp fronts and filaments (Warhaft, Passive scalars in turbulent flows, 2000).
 */
#ifndef BILLOW_SPRITE_TOOLS_MIXING_H
#define BILLOW_SPRITE_TOOLS_MIXING_H

#include "sprite_tools/bake/turbulence.h"

typedef struct mixing {
    int tiles;    /* of the largest eddies' table across the square, each about ten eddies wide */
    int octaves;  /* of eddies */
    float strain; /* how far the largest carry the air, in their own sizes */
} mixing;

/* The eddies of one size. `offset` picks among them. */
static inline eddy tiling_eddy(const turbulence *eddies, float3 place, int tiles, float offset) {
    return eddy_at(eddies, add_scaled3(splat3(offset), place, (float)(tiles * EDDY_TEXELS) / TEXELS_PER_EDDY));
}

static inline float3 texel_place(int index, int side) {
    const int row = index / side;
    return (float3){(float)(index % side) / (float)side, (float)row / (float)side, 0};
}

/* Bilinear, in a plane that tiles the square. */
static inline float tiling_value(const float *plane, int side, float3 place) {
    const float x = (place.x - floorf(place.x)) * (float)side;
    const float y = (place.y - floorf(place.y)) * (float)side;
    float rows[2];
    for (int i = 0; i < 2; i++) {
        const float *row = plane + (((int)y + i) & (side - 1)) * side;
        rows[i] = mix(row[(int)x & (side - 1)], row[((int)x + 1) & (side - 1)], x - floorf(x));
    }
    return mix(rows[0], rows[1], y - floorf(y));
}

/* Where the air at a place has come from. z is up, in the square's units. */
float3 billow_trace_back(const turbulence *eddies, mixing flow, float3 place);

#endif
