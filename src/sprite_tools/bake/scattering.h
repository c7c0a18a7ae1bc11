/* The turns of a path, for every path tracer. */
#ifndef BILLOW_BAKE_SCATTERING_H
#define BILLOW_BAKE_SCATTERING_H

#include "core/maths.h"
#include "core/random.h"

static inline float3 any_direction(uint32_t *random) {
    const float sine = random_between(random, -1, 1);
    const float turn = random_between(random, 0, 2 * PI_F);
    const float level = sqrtf(1 - sine * sine);
    return (float3){level * cosf(turn), sine, level * sinf(turn)};
}

/* The cosine of `any`, which is spread evenly, is bent into Henyey and Greenstein's, and its azimuth is kept. */
static inline float3 scattered(float3 way, float g, float3 any) {
    if (g == 0) {
        return any;
    }
    const float even = dot3(any, way);
    const float cosine = clamp((1 + g * g - square((1 - g * g) / (1 + g * even))) / (2 * g), -1, 1);
    const float aside = sqrtf((1 - cosine * cosine) / maxf(1 - even * even, 1e-6f));
    return normalize3(add_scaled3(scale3(way, cosine - aside * even), any, aside));
}

#endif
