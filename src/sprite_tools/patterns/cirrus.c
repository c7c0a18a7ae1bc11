/* Large eddies and the jet stream draw moist air out into bands and plumes. Ice forms there in ragged heads, and falls
 * through winds that turn and stir it. So a texel holds what has fallen from the heads that lie upwind of it. */
#include "sprite_tools/patterns/cirrus.h"

#include "core/support.h"
#include "sprite_tools/patterns/mixing.h"
#include "sprite_tools/patterns/tiling_noise.h"

enum { BAND_STEPS = 8 };

/* In deviations. */
static float moisture_at(const turbulence *eddies, float3 place) {
    for (int step = 0; step < BAND_STEPS; step++) {
        const float3 large = tiling_eddy(eddies, place, 1, 1 + 0.03f * (float)step).flow;
        place.x += 0.0028f * large.x + 0.0055f * billow_tiling_noise(40, place.x, place.y, 2, 7);
        place.y += 0.0014f * large.y + 0.0028f * billow_tiling_noise(41, place.x, place.y, 4, 2);
    }
    return 0.55f * billow_tiling_noise(42, place.x, place.y, 4, 9) +
           0.65f * billow_tiling_noise(43, place.x, place.y, 7, 23) +
           0.42f * billow_tiling_noise(44, place.x, place.y, 11, 57) +
           0.14f * billow_tiling_noise(45, place.x, place.y, 19, 130);
}

static float heads_at(const turbulence *eddies, float3 place) {
    const float3 from = billow_trace_back(eddies, (mixing){.tiles = 4, .octaves = 3, .strain = 0.11f}, place);
    const float convection = smoothstep(-1.2f, 1.2f, billow_tiling_fractal(46, place.x, place.y, 5, 2, 0.6f));
    const float tufts = 0.5f * tiling_eddy(eddies, from, 3, 8).value + 0.55f * tiling_eddy(eddies, from, 7, 6).value +
                        0.5f * tiling_eddy(eddies, from, 15, 4).value + 0.55f * tiling_eddy(eddies, from, 31, 2).value +
                        0.4f * tiling_eddy(eddies, from, 57, 1).value;
    return expf(1.15f * moisture_at(eddies, from) + mix(0.45f, 1.5f, convection) * (tufts - 0.6f));
}

/* One level of heads, and the wind below it. */
typedef struct fall {
    uint32_t seed;
    int steps;
    float length;   /* of a streak, in periods of the pattern */
    float heading;  /* radians */
    float stirring; /* the eddies' speed, against the wind's */
} fall;

static float fallen_ice(const turbulence *eddies, const float *heads, int side, fall level, float3 place) {
    const float length = level.length * expf(0.45f * billow_tiling_noise(level.seed, place.x, place.y, 4, 5));
    const float heading = level.heading + 0.33f * billow_tiling_noise(level.seed + 1, place.x, place.y, 3, 4);
    const float hook = 0.55f + 0.45f * billow_tiling_noise(level.seed + 2, place.x, place.y, 4, 3);
    const float stirring = level.stirring * expf(0.4f * billow_tiling_noise(level.seed + 3, place.x, place.y, 6, 7));
    float ice = 0.8f * tiling_value(heads, side, place);
    for (int step = 0; step < level.steps; step++) {
        const float fallen = ((float)step + 0.5f) / (float)level.steps;
        const float angle = heading + hook * square(1 - fallen) - 0.3f * hook;
        float3 wind = {cosf(angle), sinf(angle), 0.5f};
        wind = add_scaled3(wind, tiling_eddy(eddies, place, step % 2 ? 3 : 11, 5).flow, 2.6f * stirring);
        place = add_scaled3(place, wind, -length / (float)level.steps * (0.4f + 1.2f * fallen));
        ice += (1 - fallen) * (1 - 0.7f * fallen) * tiling_value(heads, side, place);
    }
    return ice / (float)level.steps;
}

/* Long streaks, and short ribs that cross them. Small eddies fray both, and here and there break them into flakes. */
static float ice_at(const turbulence *eddies, const float *heads, int side, float3 place) {
    const float turbulent = smoothstep(-1.2f, 1.6f, billow_tiling_fractal(70, place.x, place.y, 7, 2, 0.6f));
    const mixing fraying = {.tiles = 12, .octaves = 3, .strain = mix(0.025f, 0.085f, turbulent)};
    const float3 from = billow_trace_back(eddies, fraying, place);
    const float3 aside = {from.x + 0.006f, from.y + 0.011f, 0.3f};
    const float ribbed = expf(0.6f * billow_tiling_noise(71, place.x, place.y, 5, 6) - 0.7f);
    const float ice = fallen_ice(eddies, heads, side, (fall){47, 60, 0.075f, 0.1f, 0.05f}, from) +
                      ribbed * fallen_ice(eddies, heads, side, (fall){57, 22, 0.022f, 1.0f, 0.08f}, aside);
    const float flakes = tiling_eddy(eddies, from, 14, 3).value + tiling_eddy(eddies, from, 33, 1).value;
    return ice * expf(mix(0.02f, 0.11f, square(turbulent)) * flakes);
}

billow_status billow_make_cirrus(const turbulence *eddies, float *ice, int side, billow_error *error) {
    float *heads = allocate(NULL, (size_t)side * side * sizeof *heads, error);
    if (!heads) {
        return BILLOW_OUT_OF_MEMORY;
    }
#pragma omp parallel for
    for (int i = 0; i < side * side; i++) {
        heads[i] = heads_at(eddies, texel_place(i, side));
    }
#pragma omp parallel for
    for (int i = 0; i < side * side; i++) {
        ice[i] = ice_at(eddies, heads, side, texel_place(i, side));
    }
    free(heads);
    return BILLOW_OK;
}
