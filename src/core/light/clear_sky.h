/* The radiance of the cloudless sky under one light, as the eye sees it. */
#ifndef BILLOW_CORE_CLEAR_SKY_H
#define BILLOW_CORE_CLEAR_SKY_H

#include "core/light/air.h"

#include <stdbool.h>

enum { SKY_ROWS = 24, SKY_COLUMNS = 12, SKY_STEPS = 14 };

/* Laid out as billow_air's `sky` is. */
typedef float3 sky_table[SKY_ROWS][SKY_COLUMNS];

/* The rays up from the eye. They do not depend on the light. */
typedef struct sky_rays {
    uint32_t air_revision;
    float eye_height;
    air_step steps[SKY_ROWS][SKY_STEPS];
    float3 through[SKY_ROWS];
} sky_rays;

typedef struct clear_sky {
    float light_sine;
    sky_table smooth, aureole;
    float3 skylight; /* mean radiance, weighted as it falls on level ground */
} clear_sky;

/* Returns whether they changed. */
bool billow_sky_rays_update(sky_rays *rays, const air_model *air, float eye_height);

void billow_clear_sky_update(clear_sky *sky, const air_model *air, const sky_rays *rays, float light_sine);

static inline float sine_of_sky_row(int row) {
    return square((float)row / (SKY_ROWS - 1));
}

/* The haze's phase function, which averages 1: Henyey-Greenstein. The same as in air.glsl. */
static inline float haze_phase(float cosine) {
    const float g = 0.68f;
    float base = 1 + g * g - 2 * g * cosine;
    return (1 - g * g) / (base * sqrtf(base));
}

#endif
