#include "sprite_tools/patterns/pattern_maker.h"

#include "core/maths.h"
#include "core/sprites/patterns.h"
#include "core/support.h"
#include "sprite_tools/patterns/cirrus.h"
#include "sprite_tools/patterns/tiling_noise.h"

/* Pushes a point about, as eddies would. */
static void stir(uint32_t seed, float *x, float *y, int cells, int octaves, float amount) {
    float along = billow_tiling_fractal(seed, *x, *y, cells, octaves, 0.5f);
    *y += amount * billow_tiling_fractal(seed + 1, *x, *y, cells, octaves, 0.5f);
    *x += amount * along;
}

static float noise_at(float x, float y) {
    stir(1, &x, &y, 11, 4, 0.0035f);
    return billow_tiling_fractal(3, x, y, 6, 6, 0.66f);
}

static float swell_at(float x, float y) {
    return billow_tiling_fractal(5, x, y, 4, 3, 0.42f);
}

/* Stratocumulus: soft pillows of changing size, with smaller ones on them, which line up in rolls here and there. */
static float lumps_at(float x, float y) {
    const float coarseness = smoothstep(-0.9f, 0.9f, billow_tiling_noise(18, x, y, 3, 3));
    const float rolling = smoothstep(-0.5f, 1.2f, billow_tiling_noise(19, x, y, 2, 3));
    const float roughness = billow_tiling_fractal(17, x, y, 14, 4, 0.62f);
    stir(10, &x, &y, 9, 3, 0.011f);
    return mix(0.45f, 1.1f, coarseness) * (billow_tiling_lumps(12, x, y, 7, 9) - 0.45f) +
           mix(0.95f, 0.5f, coarseness) * (billow_tiling_lumps(13, x, y, 15, 18) - 0.45f) +
           0.3f * billow_tiling_lumps(14, x, y, 35, 39) + 0.26f * rolling * billow_tiling_noise(15, x, y, 2, 11) +
           0.15f * billow_tiling_fractal(16, x, y, 4, 2, 0.8f) + 0.14f * roughness;
}

/* Altocumulus: cloudlets that change size from place to place, and line up in ripples here and there. */
static float cells_at(float x, float y) {
    const float coarseness = smoothstep(-0.9f, 0.9f, billow_tiling_fractal(20, x, y, 3, 2, 0.5f));
    const float merging = smoothstep(0, 1.4f, billow_tiling_fractal(31, x, y, 5, 3, 0.6f));
    const float rippling = smoothstep(-0.5f, 1.0f, billow_tiling_fractal(21, x, y, 3, 2, 0.5f));
    const float roughness = billow_tiling_fractal(30, x, y, 70, 3, 0.7f);
    stir(22, &x, &y, 4, 2, 0.009f);
    stir(24, &x, &y, 36, 3, 0.0022f);
    const float cloudlets = sqrtf(coarseness) * (billow_tiling_lumps(26, x, y, 44, 50) - 0.45f) +
                            0.9f * square(coarseness) * (billow_tiling_lumps(32, x, y, 21, 26) - 0.45f) +
                            mix(0.9f, 0.35f, coarseness) * (billow_tiling_lumps(27, x, y, 92, 104) - 0.45f);
    return mix(1, 0.45f, merging) * cloudlets + 0.3f * rippling * billow_tiling_noise(28, x, y, 7, 52) +
           0.08f * billow_tiling_noise(33, x, y, 3, 13) + 0.17f * billow_tiling_fractal(29, x, y, 6, 4, 0.8f) +
           0.1f * roughness;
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

billow_status billow_make_pattern(pattern_plane name, int side, uint8_t *values, billow_error *error) {
    static float (*const makers[])(float, float) = {noise_at, swell_at, lumps_at, cells_at};
    const int area = side * side;
    float *field = allocate(NULL, 2 * (size_t)area * sizeof *field, error);
    if (!field) {
        return BILLOW_OUT_OF_MEMORY;
    }
    billow_status status = BILLOW_OK;
    if (name == PLANE_FIBRES) {
        status = billow_make_cirrus(field, side, error);
    } else {
        for (int i = 0; i < area; i++) {
            int row = i / side;
            field[i] = makers[name]((float)(i % side) / (float)side, (float)row / (float)side);
        }
    }
    make_normal(field, field + area, area, values);
    free(field);
    return status;
}
