/* Hashes, and noise that repeats. */
#ifndef BILLOW_LANDSCAPE_NOISE_H
#define BILLOW_LANDSCAPE_NOISE_H

#include <stdint.h>

uint32_t billow_land_hash(int x, int y, uint32_t seed);

/* From `low` up to `high`. Draw one number a statement: C does not order the calls within an expression. */
float billow_land_random(uint32_t *state, float low, float high);

typedef struct fractal {
    int waves; /* of the first octave, along each side */
    int octaves;
    float gain; /* of each octave over the one before */
    uint32_t seed;
} fractal;

/* Mostly within -1 to 1. It repeats when `u` or `v` grows by 1. */
float billow_land_noise(fractal noise, float u, float v);

static inline int wrapped(int index, int count) {
    if ((unsigned)index < (unsigned)count) {
        return index;
    }
    index %= count > 0 ? count : 1;
    return index < 0 ? index + count : index;
}

#endif
