/* The air, in small tables: what is left of the sun's light, and the light that has scattered more than once.
 * After Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique" (2020). Radiance is 1 for a
 * white matte card that faces the sun above the air. */
#ifndef BILLOW_CORE_AIR_H
#define BILLOW_CORE_AIR_H

#include "core/frame.h"
#include "core/maths.h"

#define AIR_TOP 60e3f
#define GAS_HEIGHT 8000.0f
/* Extinction of green at the ground, per metre. Even the clearest air has some. */
#define THINNEST_HAZE 4e-6f
#define THICKEST_HAZE 4.2e-4f
/* Per metre, for wavelengths near the middle of sRGB's primaries. Hillaire's red, 680 nm, lies past ozone's absorption
 * band, which turns twilight purple where it should be blue. */
#define RAYLEIGH ((float3){6.5e-6f, 13.3e-6f, 30.0e-6f})
#define OZONE ((float3){2.05e-6f, 1.78e-6f, 0.05e-6f})
#define HAZE_ALBEDO 0.96f

enum { AIR_HEIGHTS = 16, AIR_SINES = 64, HAZE_LEVELS = 2 };

/* By height and by the sine of the sun's elevation, as billow_air's `sunlight` is. */
typedef float3 air_table[AIR_HEIGHTS][AIR_SINES];

/* What differs from one day to another at the same visibility. It follows from the seed. */
typedef struct air_mass {
    float haze_height;    /* metres over which haze thins by a factor of e */
    float3 haze_spectrum; /* its extinction, against green's */
    float ozone;          /* against the usual amount */
    float dust;           /* per metre: fine dust that reaches far above the haze, and reddens a low sun */
    float saturation;     /* of the clear sky, over what three wavelengths give */
    float azure;          /* the share of its blue's lead over green that a whole spectrum gives to green */
    float paleness;       /* how far the low sky, which three wavelengths leave turquoise, goes to grey-blue */
} air_mass;

typedef struct air_amounts {
    float gas;  /* against the earth's */
    float haze; /* extinction of green at the ground, per metre */
} air_amounts;

typedef struct air_model {
    uint32_t seed;
    air_mass mass;
    air_table gas_depth;
    float shadow_depth[AIR_HEIGHTS][AIR_SINES]; /* the earth's */
    float haze_metres[AIR_HEIGHTS][AIR_SINES];  /* of haze as dense as at the ground */
    air_table scattered_at[HAZE_LEVELS];        /* in clean air and in the thickest haze */

    /* For the latest haze and thickness. */
    air_amounts amounts;
    air_table sunlight;
    air_table scattered; /* mean radiance from all sides */
    uint32_t revision;
} air_model;

/* `air` starts zeroed. A new seed takes some milliseconds. */
void billow_air_update(air_model *air, uint32_t seed, air_amounts amounts);

/* One stretch of a ray through the air. */
typedef struct air_step {
    float distance, height;
    float row;        /* in an air_table */
    float3 gas, haze; /* radiance that reaches the ray's start, for each unit that they scatter this way */
} air_step;

/* Cuts a ray into `count` steps, as far as the ground or the top of the air. Returns its transmittance. */
float3 billow_air_trace(const air_mass *mass, air_amounts amounts, float height, float sine, air_step *steps,
                        int count);

static inline float air_row(float height) {
    return minf(sqrtf(saturate(height / AIR_TOP)) * (AIR_HEIGHTS - 1), AIR_HEIGHTS - 1.001f);
}

static inline float air_column(float sine) {
    return clamp((copysignf(sqrtf(fabsf(sine)), sine) + 0.6f) / 1.6f * (AIR_SINES - 1), 0, AIR_SINES - 1.001f);
}

static inline float3 air_lookup(const float3 *table, float row, float column) {
    const float3 *low = table + (int)row * AIR_SINES + (int)column;
    const float3 *high = low + AIR_SINES;
    float across = column - (float)(int)column;
    return mix3(mix3(low[0], low[1], across), mix3(high[0], high[1], across), row - (float)(int)row);
}

/* The sine of the sun's elevation at a step, which lies `cosine` of the way toward the sun over a round earth. */
static inline float sine_at_step(const air_step *step, float start_height, float sine, float cosine) {
    return ((BILLOW_EARTH_RADIUS + start_height) * sine + step->distance * cosine) /
           (BILLOW_EARTH_RADIUS + step->height);
}

static inline float3 transmittance_of(float3 depth) {
    return (float3){expf(-depth.x), expf(-depth.y), expf(-depth.z)};
}

#endif
