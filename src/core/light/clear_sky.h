/* The radiance of the cloudless sky under one light, as the eye sees it. */
#ifndef BILLOW_CORE_CLEAR_SKY_H
#define BILLOW_CORE_CLEAR_SKY_H

#include "core/light/air.h"

#include <stdbool.h>

/* The rows below the horizon's are the ground's. */
enum { HORIZON_ROW = 10, SKY_ROWS = 34, SKY_COLUMNS = 12, SKY_STEPS = 14 };

/* Laid out as billow_air's `sky` is. */
typedef float3 sky_table[SKY_ROWS][SKY_COLUMNS];

/* The rays out from a height. They do not depend on the light. */
typedef struct sky_rays {
    uint32_t air_revision;
    float height, horizon_sine;
    air_step steps[SKY_ROWS][SKY_STEPS];
    float3 through[SKY_ROWS];
} sky_rays;

typedef struct clear_sky {
    float light_sine;
    sky_table smooth, aureole;
    float3 skylight; /* mean radiance, weighted as it falls on level ground */
} clear_sky;

/* Returns whether they changed. */
bool billow_sky_rays_update(sky_rays *rays, const air_model *air, float height);

void billow_clear_sky_update(clear_sky *sky, const air_model *air, const sky_rays *rays, float light_sine);

static inline float horizon_sine_from(float height) {
    return -sqrtf(height * (2 * BILLOW_EARTH_RADIUS + height)) / (BILLOW_EARTH_RADIUS + height);
}

/* A level runs from -1 straight down, through 0 at the horizon, to 1 straight up. It is the root of the way there in
 * sines, so that rows are finest at the horizon. */
static inline float sky_level_of(float sine, float horizon_sine) {
    const float side = sine < horizon_sine ? -1.0f : 1.0f;
    return side * sqrtf((sine - horizon_sine) / (side - horizon_sine));
}

static inline float sine_of_sky_level(float level, float horizon_sine) {
    return mix(horizon_sine, copysignf(1, level), square(level));
}

static inline float sky_row_at(float level) {
    return HORIZON_ROW + level * (level < 0 ? HORIZON_ROW : SKY_ROWS - 1 - HORIZON_ROW);
}

static inline float level_of_sky_row(int row) {
    return (float)(row - HORIZON_ROW) / (row < HORIZON_ROW ? HORIZON_ROW : SKY_ROWS - 1 - HORIZON_ROW);
}

/* The haze's phase function, which averages 1: Henyey-Greenstein. The same as in host.glsl. */
static inline float haze_phase(float cosine) {
    const float g = 0.68f;
    float base = 1 + g * g - 2 * g * cosine;
    return (1 - g * g) / (base * sqrtf(base));
}

#endif
