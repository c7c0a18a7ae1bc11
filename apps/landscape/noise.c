#include "landscape/noise.h"

#include <cglm/util.h>

uint32_t billow_land_hash(int x, int y, uint32_t seed) {
    uint32_t hash = (uint32_t)x * 0x9e3779b1U + (uint32_t)y * 0x85ebca77U + seed * 0xc2b2ae3dU;
    for (int round = 0; round < 2; round++) {
        hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
    }
    return hash ^ hash >> 16;
}

float billow_land_random(uint32_t *state, float low, float high) {
    *state += 1;
    return glm_lerp(low, high, (float)(billow_land_hash(0, 0, *state) >> 8) / (1 << 24));
}

/* Perlin's gradient noise. */
static float octave(float x, float y, int period, uint32_t seed) {
    const int left = (int)floorf(x);
    const int top = (int)floorf(y);
    x -= (float)left;
    y -= (float)top;
    float corners[2][2];
    for (int j = 0; j < 2; j++) {
        for (int i = 0; i < 2; i++) {
            uint32_t hash = billow_land_hash(wrapped(left + i, period), wrapped(top + j, period), seed);
            corners[j][i] = ((float)(hash & 255) / 64 - 2) * (x - i) + ((float)(hash >> 24) / 64 - 2) * (y - j);
        }
    }
    return glm_smoothinterp(glm_smoothinterp(corners[0][0], corners[0][1], x),
                            glm_smoothinterp(corners[1][0], corners[1][1], x), y);
}

float billow_land_noise(fractal noise, float u, float v) {
    float sum = 0;
    float weight = 1;
    for (int i = 0; i < noise.octaves; i++) {
        const int waves = noise.waves << i;
        const float stagger = 0.37f * (float)(i + 1); /* or every octave would be zero at the same points */
        sum += weight * octave(u * waves + stagger, v * waves + stagger, waves, noise.seed * 16 + i);
        weight *= noise.gain;
    }
    return sum;
}
