#include "core/light/clear_sky.h"

#include <string.h>

/* Of the dust that is mixed through the gas: how much it scatters, against air_mass's amount, and in what colour. */
#define DUST_SCATTERING 1.6f
#define DUST_GLOW ((float3){0.9f, 1, 1.08f})

/* From near the ground, far land fades into the horizon's colour, and not into that of the few metres underfoot. */
static float airborne_share(const sky_rays *rays) {
    return smoothstep(100, 1500, rays->height);
}

static int first_traced_row(const sky_rays *rays) {
    return airborne_share(rays) > 0 ? 0 : HORIZON_ROW;
}

static float sine_of_row(const sky_rays *rays, int row) {
    /* The horizon's own ray must just clear the ground. */
    return sine_of_sky_level(level_of_sky_row(row), 0.999f * rays->horizon_sine);
}

bool billow_sky_rays_update(sky_rays *rays, const air_model *air, float height) {
    if (rays->air_revision == air->revision && rays->height == height) {
        return false;
    }
    rays->air_revision = air->revision;
    rays->height = height;
    rays->horizon_sine = horizon_sine_from(height);
    for (int row = first_traced_row(rays); row < SKY_ROWS; row++) {
        rays->through[row] =
            billow_air_trace(&air->mass, air->amounts, height, sine_of_row(rays, row), rays->steps[row], SKY_STEPS);
    }
    return true;
}

static void light_ray(clear_sky *sky, const air_model *air, const sky_rays *rays, int row, int column, float cosine) {
    /* A card's radiance of 1 means an irradiance of pi, and a phase function is over 4 pi. */
    const float to_radiance = 0.25f;
    float3 by_gas = {0};
    float3 by_haze = {0};
    float3 again = {0};
    for (int i = 0; i < SKY_STEPS; i++) {
        const air_step *step = &rays->steps[row][i];
        float there = air_column(sine_at_step(step, rays->height, sky->light_sine, cosine));
        float3 light = air_lookup(air->sunlight[0], step->row, there);
        by_gas = add3(by_gas, mul3(light, step->gas));
        by_haze = add3(by_haze, mul3(light, step->haze));
        again = add3(again, mul3(air_lookup(air->scattered[0], step->row, there), add3(step->gas, step->haze)));
    }
    float rayleigh_phase = 0.75f * (1 + square(cosine));
    /* Haze passes light on mostly forward, so along the ground it has scattered more often than the tables allow. */
    again = scale3(again, 1 + 0.55f * square(square(1 - square(level_of_sky_row(row)))));
    sky->smooth[row][column] = add_scaled3(again, by_gas, to_radiance * rayleigh_phase);
    /* From the ground, the haze's own amount already stands for most of the dust. A setting sun's light has come so far
     * through it that the glow is spent. */
    const float dust = DUST_SCATTERING * air->mass.dust * mix(0.25f, 1, smoothstep(500, 2500, rays->height)) *
                       smoothstep(-0.04f, 0.14f, sky->light_sine);
    by_haze = add_scaled3(by_haze, div3(mul3(by_gas, DUST_GLOW), RAYLEIGH), dust);
    sky->aureole[row][column] = scale3(by_haze, to_radiance);
}

/* From the light that a ray gathers before it meets the ground, to that of an endless one. */
static void find_ground_haze(sky_table table, const sky_rays *rays) {
    const float airborne = airborne_share(rays);
    for (int row = 0; row < HORIZON_ROW; row++) {
        if (airborne == 0) {
            memcpy(table[row], table[HORIZON_ROW], sizeof table[row]);
            continue;
        }
        const float3 through = rays->through[row];
        const float3 gain = {1 / (1 - through.x), 1 / (1 - through.y), 1 / (1 - through.z)};
        for (int column = 0; column < SKY_COLUMNS; column++) {
            table[row][column] = mix3(table[HORIZON_ROW][column], mul3(table[row][column], gain), airborne);
        }
    }
}

void billow_clear_sky_update(clear_sky *sky, const air_model *air, const sky_rays *rays, float light_sine) {
    sky->light_sine = light_sine;
    float3 sum = {0};
    float weights = 0;
    for (int row = first_traced_row(rays); row < SKY_ROWS; row++) {
        float sine = sine_of_row(rays, row);
        float level = sqrtf(maxf((1 - square(sine)) * (1 - square(light_sine)), 0));
        for (int column = 0; column < SKY_COLUMNS; column++) {
            float half_sine = (float)column / (SKY_COLUMNS - 1);
            float cosine = sine * light_sine + level * (1 - 2 * square(half_sine));
            light_ray(sky, air, rays, row, column, cosine);
            /* Solid angle times the cosine law. Columns widen away from the light. */
            float weight = maxf(sine, 0) * level_of_sky_row(row) / sqrtf(1.04f - square(half_sine));
            float3 radiance = add_scaled3(sky->smooth[row][column], sky->aureole[row][column], haze_phase(cosine));
            sum = add_scaled3(sum, radiance, weight);
            weights += weight;
        }
    }
    sky->skylight = scale3(sum, 1 / weights);
    find_ground_haze(sky->smooth, rays);
    find_ground_haze(sky->aureole, rays);
}
