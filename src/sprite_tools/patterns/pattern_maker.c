#include "sprite_tools/patterns/pattern_maker.h"

#include "core/maths.h"
#include "core/random.h"
#include "core/sprites/patterns.h"
#include "core/support.h"
#include "sprite_tools/patterns/tiling_noise.h"

/* Pushes a point about, as eddies would. */
static void stir(uint32_t seed, float *x, float *y, int cells, int octaves, float amount) {
    float along = billow_tiling_fractal(seed, *x, *y, cells, octaves, 0.5f);
    *y += amount * billow_tiling_fractal(seed + 1, *x, *y, cells, octaves, 0.5f);
    *x += amount * along;
}

static float noise_at(float x, float y) {
    stir(1, &x, &y, 9, 5, 0.004f);
    return billow_tiling_fractal(3, x, y, 6, 6, 0.68f);
}

/* Stratocumulus: soft rolls and pillows, with smaller ones on them. */
static float lumps_at(float x, float y) {
    float roughness = billow_tiling_fractal(17, x, y, 30, 5, 0.66f);
    stir(10, &x, &y, 22, 5, 0.0042f);
    return 1.0f * billow_tiling_lumps(12, x, y, 9, 10) + 0.62f * billow_tiling_lumps(13, x, y, 21, 23) +
           0.27f * billow_tiling_lumps(14, x, y, 49, 51) + 0.10f * billow_tiling_lumps(15, x, y, 113, 109) +
           0.17f * billow_tiling_fractal(16, x, y, 5, 3, 0.7f) + 0.125f * roughness;
}

/* Altocumulus: cloudlets that change size from place to place, and line up in ripples here and there. */
static float cells_at(float x, float y) {
    float coarseness = smoothstep(-0.8f, 0.8f, billow_tiling_fractal(20, x, y, 4, 2, 0.5f));
    float merging = smoothstep(-0.3f, 1.1f, billow_tiling_fractal(31, x, y, 5, 3, 0.6f));
    float rippling = smoothstep(-0.6f, 1.2f, billow_tiling_fractal(21, x, y, 4, 2, 0.5f));
    float roughness = billow_tiling_fractal(30, x, y, 100, 3, 0.7f);
    stir(22, &x, &y, 4, 2, 0.006f);
    stir(24, &x, &y, 50, 4, 0.0022f);
    float cloudlets = sqrtf(coarseness) * (billow_tiling_lumps(26, x, y, 38, 44) - 0.5f) +
                      0.8f * square(coarseness) * (billow_tiling_lumps(32, x, y, 19, 24) - 0.5f) +
                      mix(0.9f, 0.35f, coarseness) * (billow_tiling_lumps(27, x, y, 80, 92) - 0.5f);
    return mix(1, 0.4f, merging) * cloudlets + 0.3f * rippling * billow_tiling_noise(28, x, y, 6, 44) +
           0.2f * billow_tiling_fractal(29, x, y, 7, 4, 0.8f) + 0.15f * roughness;
}

static void spread_ice(float *field, int side, float x, float y, float amount) {
    x = (x - floorf(x)) * (float)side;
    y = (y - floorf(y)) * (float)side;
    for (int corner = 0; corner < 4; corner++) {
        int column = (int)x + corner % 2;
        int row = (int)y + corner / 2;
        field[row % side * side + column % side] +=
            amount * (1 - fabsf(x - (float)column)) * (1 - fabsf(y - (float)row));
    }
}

/* One tuft of cirrus: ice falls from a ragged head into other winds, which draw it out into curving fibres. */
static void trail_tuft(float *field, int side, uint32_t lots) {
    const uint32_t own = lots;
    const float head_x = random_unit(&lots);
    const float head_y = random_unit(&lots);
    const float bulk = square(random_unit(&lots));
    const float head_angle = random_between(&lots, -1.2f, 1.2f);
    const float length = random_between(&lots, 0.04f, 0.13f) + 0.12f * bulk;
    const float heading = 0.42f * billow_tiling_noise(40, head_x, head_y, 3, 3) + random_between(&lots, -0.55f, 0.55f);
    const float hook = random_between(&lots, -0.5f, 1.3f);
    const float blurring = 0.009f * square(random_unit(&lots)); /* older ice has spread */
    const float step = 0.9f / (float)side;
    for (int fibre = 0; fibre < 60 + (int)(700 * bulk); fibre++) {
        float place = random_between(&lots, -1, 1);
        float across = place * (0.008f + 0.05f * bulk);
        float x = head_x + across * sinf(head_angle) + 0.008f * billow_tiling_fractal(own, place, 0, 2, 4, 0.6f);
        float y = head_y + across * cosf(head_angle);
        x += random_between(&lots, -0.006f, 0.006f);
        float ice = expf(0.9f * billow_tiling_fractal(own + 1, place * (0.2f + bulk), 0, 3, 5, 0.8f));
        ice *= 1 - square(place);
        float turn = heading + random_between(&lots, -0.13f, 0.13f) + 0.2f * place;
        int steps = (int)(length * random_between(&lots, 0.3f, 1.2f) / step);
        for (int i = 0; i < steps; i++) {
            float fallen = (float)i / (float)steps;
            float angle =
                turn + hook * expf(-7 * (float)i * step / length) + 0.12f * billow_tiling_noise(41, x, y, 13, 13) +
                0.08f * billow_tiling_noise(42, x, y, 47, 47) + 0.13f * billow_tiling_noise(own % 4, x, y, 140, 140);
            x += step * cosf(angle);
            y += step * sinf(angle);
            float strayed = blurring * (0.25f + fallen);
            float aside = strayed * (random_unit(&lots) - random_unit(&lots));
            spread_ice(field, side, x - aside * sinf(angle), y + aside * cosf(angle),
                       ice * smoothstep(0, 0.12f, fallen) * square(1 - fallen));
        }
    }
}

static void make_fibres(float *field, int side) {
    enum { TUFTS = 330 };
    for (uint32_t tuft = 0; tuft < TUFTS; tuft++) {
        trail_tuft(field, side, hash_with(43, tuft));
    }
    for (int i = 0; i < side * side; i++) {
        int row = i / side;
        float x = (float)(i % side) / (float)side;
        float y = (float)row / (float)side;
        float mottling = billow_tiling_fractal(44, x, y, 22, 6, 0.74f);
        stir(45, &x, &y, 4, 4, 0.018f);
        float veil = 0.5f * billow_tiling_noise(47, x, y, 3, 14) + 0.3f * billow_tiling_noise(48, x, y, 6, 47) +
                     0.1f * billow_tiling_noise(49, x, y, 11, 150);
        field[i] = (field[i] + 2.0f * expf(veil)) * expf(0.4f * mottling);
    }
}

static int ascending(const void *a, const void *b) {
    float first = *(const float *)a;
    float second = *(const float *)b;
    return (first > second) - (first < second);
}

/* Gives each texel the byte that has the same rank in a normal distribution. */
static void make_normal(const float *field, float *sorted, int area, uint8_t *values) {
    memcpy(sorted, field, (size_t)area * sizeof *field);
    qsort(sorted, (size_t)area, sizeof *sorted, ascending);
    float limits[255];
    for (int byte = 0; byte < 255; byte++) {
        double deviations = ((byte + 0.5) / 127.5 - 1) * PATTERN_RANGE;
        limits[byte] = sorted[(int)(0.5 * erfc(-deviations / sqrt(2)) * (area - 1))];
    }
    for (int i = 0; i < area; i++) {
        int byte = 0;
        while (byte < 255 && field[i] > limits[byte]) {
            byte++;
        }
        values[i] = (uint8_t)byte;
    }
}

billow_status billow_make_pattern(billow_pattern_name name, int side, uint8_t *values, billow_error *error) {
    static float (*const makers[])(float, float) = {noise_at, lumps_at, cells_at};
    const int area = side * side;
    float *field = allocate(NULL, 2 * (size_t)area * sizeof *field, error);
    if (!field) {
        return BILLOW_OUT_OF_MEMORY;
    }
    if (name == BILLOW_PATTERN_FIBRES) {
        make_fibres(field, side);
    } else {
        for (int i = 0; i < area; i++) {
            int row = i / side;
            field[i] = makers[name]((float)(i % side) / (float)side, (float)row / (float)side);
        }
    }
    make_normal(field, field + area, area, values);
    free(field);
    return BILLOW_OK;
}
