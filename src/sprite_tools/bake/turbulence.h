/* Eddies of one size, which tile. Scaled copies make up the turbulence that stirs and tears a cloud. */
#ifndef BILLOW_BAKE_TURBULENCE_H
#define BILLOW_BAKE_TURBULENCE_H

#include "core/maths.h"

enum { EDDY_TEXELS = 64, TEXELS_PER_EDDY = 6 };

/* A flow with no divergence, and an unrelated value. Each of the four has a deviation of 1. */
typedef struct eddy {
    float3 flow;
    float value;
} eddy;

typedef struct turbulence {
    float texels[EDDY_TEXELS][EDDY_TEXELS][EDDY_TEXELS][4];
} turbulence;

void billow_turbulence_make(turbulence *eddies, uint32_t seed);

/* An eddy is about one unit across. */
static inline eddy eddy_at(const turbulence *eddies, float3 place) {
    /* Far enough from 0 that truncation rounds down. */
    const float3 at = add_scaled3(splat3(128 * EDDY_TEXELS), place, TEXELS_PER_EDDY);
    const int whole[3] = {(int)at.x, (int)at.y, (int)at.z};
    const float3 t = sub3(at, (float3){(float)whole[0], (float)whole[1], (float)whole[2]});
    const int wrap = EDDY_TEXELS - 1;
    const int x[2] = {whole[0] & wrap, (whole[0] + 1) & wrap};
    const float(*restrict a)[4] = eddies->texels[whole[2] & wrap][whole[1] & wrap];
    const float(*restrict b)[4] = eddies->texels[whole[2] & wrap][(whole[1] + 1) & wrap];
    const float(*restrict c)[4] = eddies->texels[(whole[2] + 1) & wrap][whole[1] & wrap];
    const float(*restrict d)[4] = eddies->texels[(whole[2] + 1) & wrap][(whole[1] + 1) & wrap];
    float sum[4];
#pragma omp simd simdlen(4)
    for (int i = 0; i < 4; i++) {
        sum[i] = mix(mix(mix(a[x[0]][i], a[x[1]][i], t.x), mix(b[x[0]][i], b[x[1]][i], t.x), t.y),
                     mix(mix(c[x[0]][i], c[x[1]][i], t.x), mix(d[x[0]][i], d[x[1]][i], t.x), t.y), t.z);
    }
    return (eddy){load3(sum), sum[3]};
}

/* Eddies `size` across. Each size reads another part of the tile, or all would line up at the origin. */
static inline eddy eddy_of_size(const turbulence *eddies, float3 place, float size) {
    return eddy_at(eddies, add_scaled3(splat3(37 * size + 0.13f / size), place, 1 / size));
}

#endif
