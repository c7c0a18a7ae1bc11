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
    wind made = {.heading = 0.42f * billow_tiling_fractal(40, x, y, 3, 3, 0.45f),
                 .hook = 0.7f + 0.8f * billow_tiling_noise(41, x, y, 4, 4),
                 .pace = clamp(0.6f + 0.27f * billow_tiling_noise(42, x, y, 4, 5), 0.15f, 1)};
    for (int i = 0; i < 4; i++) {
        made.eddies[i] = billow_tiling_fractal(43 + (uint32_t)i, x, y, 14, 4, 0.62f);
    }
    return made;
}

static float head_at(float x, float y) {
    const float groups = billow_tiling_fractal(50, x, y, 5, 3, 0.7f);
    const float tufts = billow_tiling_fractal(51, x, y, 26, 3, 0.7f);
    const float fibres = billow_tiling_fractal(52, x, y, 110, 4, 0.9f);
    const float combed = smoothstep(-1, 1, billow_tiling_noise(53, x, y, 7, 7));
    return square(most(0.7f * groups + 0.65f * tufts - 0.3f, 0)) * expf(mix(0.7f, 1.5f, combed) * fibres);
}

static float veil_at(float x, float y) {
    y += 0.022f * billow_tiling_fractal(60, x, y, 3, 5, 0.42f);
    const float bands = 0.75f * billow_tiling_noise(61, x, y, 3, 9) + 0.42f * billow_tiling_noise(62, x, y, 6, 29) +
                        0.2f * billow_tiling_noise(63, x, y, 13, 97) + 0.13f * billow_tiling_noise(64, x, y, 29, 290);
    const float ribbed = smoothstep(0.3f, 1.5f, billow_tiling_noise(65, x, y, 6, 8));
    return expf(bands + 0.2f * ribbed * billow_tiling_noise(66, x + y, y, 170, 24));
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
        const float angle = here->heading + here->hook * square(square(1 - fallen)) + 0.3f * eddy;
        const float length = longest_streak * here->pace * (0.25f + 1.5f * fallen) / FALL_STEPS;
        ice += heads[texel_at(x, y, side)] * smoothstep(0, 0.16f, fallen) * square(1 - fallen);
        x -= length * cosf(angle);
        y -= length * sinf(angle);
    }
    return ice / FALL_STEPS;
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
                const float mottling = expf(0.2f * billow_tiling_fractal(70, x, y, 60, 4, 0.75f));
                ice[i] = (fallen_ice(heads, winds, side, x, y) + 0.075f * veil_at(x, y)) * mottling;
            }
        }
    }
    free(heads);
    free(winds);
    return allocated ? BILLOW_OK : BILLOW_OUT_OF_MEMORY;
}
