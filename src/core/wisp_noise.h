/* Smooth noise for the torn edges that are made up for pictures. */
#ifndef BILLOW_CORE_WISP_NOISE_H
#define BILLOW_CORE_WISP_NOISE_H

#include "core/maths.h"
#include "core/random.h"
#include "core/support.h"

static inline float lattice_noise(float x, float y, uint32_t seed) {
    float corners[4];
    for (int i = 0; i < 4; i++) {
        uint32_t column = hash_with(seed, (uint32_t)((int)floorf(x) + i % 2));
        corners[i] = unit_float(hash_with(column, (uint32_t)((int)floorf(y) + i / 2)));
    }
    float across = smoothstep(0, 1, x - floorf(x));
    return mix(mix(corners[0], corners[1], across), mix(corners[2], corners[3], across),
               smoothstep(0, 1, y - floorf(y)));
}

/* From 0 to 1, with features 1 wide and finer. */
static inline float wisp_noise(float x, float y) {
    static const float shares[] = {0.42f, 0.28f, 0.18f, 0.12f};
    float sum = 0;
    for (int octave = 0; octave < COUNT_OF(shares); octave++) {
        /* Doubled and turned, so that no two lattices line up. */
        float turned = 1.6f * x - 1.2f * y;
        sum += shares[octave] * lattice_noise(x, y, (uint32_t)octave);
        y = 1.2f * x + 1.6f * y;
        x = turned;
    }
    return sum;
}

#endif
