/* Ice forms in ragged heads, and falls through winds that turn with depth: that makes the hook, and then draws it out
 * in a streak that spreads as it ages. Each texel follows the fall backward, and sums the heads that it meets. Old
 * veils lie between. */
#include "sprite_tools/patterns/cirrus.h"

#include "core/maths.h"
#include "core/support.h"
#include "sprite_tools/patterns/tiling_noise.h"

enum { WIND_SIDE = 512, FALL_STEPS = 112 };

typedef struct wind {
    float heading, hook, pace; /* radians; radians more at the head; and a share of the longest streak */
    float eddies[4];
} wind;

/* Nearest texel, wrapping. */
static int texel_at(float x, float y, int side) {
    return ((int)((y + 4) * (float)side) & (side - 1)) * side + ((int)((x + 4) * (float)side) & (side - 1));
}

static wind wind_at(float x, float y) {
    wind made = {.heading = 0.5f * billow_tiling_fractal(40, x, y, 3, 3, 0.45f),
                 .hook = 0.7f + 0.8f * billow_tiling_noise(41, x, y, 4, 4),
                 .pace = clamp(0.6f + 0.27f * billow_tiling_noise(42, x, y, 4, 5), 0.15f, 1)};
    for (int i = 0; i < 4; i++) {
        made.eddies[i] = billow_tiling_fractal(43 + (uint32_t)i, x, y, 14, 4, 0.62f);
    }
    return made;
}

/* Tufts, in groups. Some are combed into fibres and others are smooth, and a little ice forms everywhere. */
static float head_at(float x, float y) {
    const float groups = billow_tiling_fractal(50, x, y, 4, 3, 0.7f);
    const float tufts = billow_tiling_fractal(51, x, y, 19, 3, 0.72f);
    const float fibres = billow_tiling_fractal(52, x, y, 90, 4, 0.95f);
    const float combed = smoothstep(-0.9f, 1.1f, billow_tiling_fractal(53, x, y, 7, 2, 0.7f));
    const float veil =
        0.28f * expf(0.8f * billow_tiling_noise(54, x, y, 3, 8) + 0.45f * billow_tiling_noise(55, x, y, 7, 31));
    return (square(most(0.72f * groups + 0.62f * tufts - 0.35f, 0)) + veil) * expf(mix(0.3f, 1.45f, combed) * fibres);
}

static float fallen_ice(const float *heads, const wind *winds, int side, float x, float y) {
    const float longest_streak = 0.14f;
    float ice = 0;
    for (int step = 0; step < FALL_STEPS; step++) {
        /* Steps are short near the head, where the streak is bright and bends. */
        const float fallen = ((float)step + 0.5f) / FALL_STEPS;
        const wind *here = &winds[texel_at(x, y, WIND_SIDE)];
        const float level = 2.999f * fallen;
        const float eddy = mix(here->eddies[(int)level], here->eddies[(int)level + 1], level - floorf(level));
        const float angle = here->heading + here->hook * square(square(1 - fallen)) + 0.17f * eddy;
        const float length = longest_streak * here->pace * (0.25f + 1.5f * fallen) / FALL_STEPS;
        ice += heads[texel_at(x, y, side)] * smoothstep(0, 0.16f, fallen) * square(1 - fallen);
        x -= length * cosf(angle);
        y -= length * sinf(angle);
    }
    return ice / FALL_STEPS;
}

/* Here and there, turbulence has knotted the streaks and broken them into flakes. */
static float stirred_ice(const float *heads, const wind *winds, int side, float x, float y) {
    const float turbulence = smoothstep(-0.7f, 1.3f, billow_tiling_fractal(70, x, y, 5, 2, 0.6f));
    const float aside = mix(0.0012f, 0.0034f, turbulence);
    const float stirred_x = x + aside * billow_tiling_fractal(71, x, y, 24, 5, 0.55f);
    const float stirred_y = y + aside * billow_tiling_fractal(72, x, y, 24, 5, 0.55f);
    const float flakes = mix(0.04f, 0.3f, square(turbulence)) * billow_tiling_fractal(73, x, y, 90, 3, 0.8f);
    return fallen_ice(heads, winds, side, stirred_x, stirred_y) * expf(flakes);
}

billow_status billow_make_cirrus(float *ice, int side, billow_error *error) {
    float *heads = allocate(NULL, (size_t)side * side * sizeof *heads, error);
    wind *winds = allocate(NULL, (size_t)WIND_SIDE * WIND_SIDE * sizeof *winds, error);
    const bool allocated = heads && winds;
    for (int i = 0; allocated && i < WIND_SIDE * WIND_SIDE; i++) {
        const int row = i / WIND_SIDE;
        winds[i] = wind_at((float)(i % WIND_SIDE) / WIND_SIDE, (float)row / WIND_SIDE);
    }
    for (int pass = 0; allocated && pass < 2; pass++) {
#pragma omp parallel for schedule(dynamic, 4096)
        for (int i = 0; i < side * side; i++) {
            const int row = i / side;
            const float x = ((float)(i % side) + 0.5f) / (float)side;
            const float y = ((float)row + 0.5f) / (float)side;
            if (pass == 0) {
                heads[i] = head_at(x, y);
            } else {
                ice[i] = stirred_ice(heads, winds, side, x, y);
            }
        }
    }
    free(heads);
    free(winds);
    return allocated ? BILLOW_OK : BILLOW_OUT_OF_MEMORY;
}
