#include "sprite_tools/patterns/pattern_maker.h"

#include "core/maths.h"
#include "core/sprites/patterns.h"
#include "core/support.h"
#include "sprite_tools/patterns/cirrus.h"
#include "sprite_tools/patterns/mixing.h"
#include "sprite_tools/patterns/tiling_noise.h"

/* Pushes a point about, as eddies would. */
static void stir(uint32_t seed, float *x, float *y, int cells, int octaves, float amount) {
    float along = billow_tiling_fractal(seed, *x, *y, cells, octaves, 0.5f);
    *y += amount * billow_tiling_fractal(seed + 1, *x, *y, cells, octaves, 0.5f);
    *x += amount * along;
}

/* Each of these gives the water of the air that came from `from`, and has risen by `risen` since. */

static float noise_at(const turbulence *eddies, float3 from, float risen) {
    return billow_tiling_fractal(3, from.x, from.y, 6, 2, 0.55f) + 0.45f * tiling_eddy(eddies, from, 2, 7).value +
           0.27f * tiling_eddy(eddies, from, 4, 5).value + 0.12f * tiling_eddy(eddies, from, 8, 2).value + 60 * risen;
}

static float swell_at(const turbulence *eddies, float3 from, float risen) {
    return billow_tiling_fractal(5, from.x, from.y, 4, 2, 0.42f) + 0.13f * tiling_eddy(eddies, from, 1, 9).value +
           risen;
}

/* Stratocumulus: soft pillows of changing size, with smaller ones on them, which line up in rolls here and there. */
static float lumps_at(const turbulence *eddies, float3 from, float risen) {
    float x = from.x;
    float y = from.y;
    const float coarseness = smoothstep(-0.9f, 0.9f, billow_tiling_noise(18, x, y, 3, 3));
    const float rolling = smoothstep(-0.5f, 1.2f, billow_tiling_noise(19, x, y, 2, 3));
    stir(10, &x, &y, 9, 2, 0.008f);
    return mix(0.45f, 1.1f, coarseness) * (billow_tiling_lumps(12, x, y, 7, 9) - 0.45f) +
           mix(0.95f, 0.5f, coarseness) * (billow_tiling_lumps(13, x, y, 15, 18) - 0.45f) +
           0.3f * billow_tiling_lumps(14, x, y, 35, 39) + 0.26f * rolling * billow_tiling_noise(15, x, y, 2, 11) +
           0.15f * billow_tiling_fractal(16, x, y, 4, 2, 0.8f) + 0.06f * tiling_eddy(eddies, from, 2, 4).value +
           22 * risen;
}

/* Altocumulus: cloudlets that change size from place to place, and line up in ripples here and there. */
static float cells_at(const turbulence *eddies, float3 from, float risen) {
    float x = from.x;
    float y = from.y;
    const float coarseness = smoothstep(-0.9f, 0.9f, billow_tiling_fractal(20, x, y, 3, 2, 0.5f));
    const float merging = smoothstep(0, 1.4f, billow_tiling_fractal(31, x, y, 5, 3, 0.6f));
    const float rippling = smoothstep(-0.5f, 1.0f, billow_tiling_fractal(21, x, y, 3, 2, 0.5f));
    stir(22, &x, &y, 4, 2, 0.009f);
    stir(24, &x, &y, 36, 1, 0.0016f);
    const float cloudlets = sqrtf(coarseness) * (billow_tiling_lumps(26, x, y, 44, 50) - 0.45f) +
                            0.9f * square(coarseness) * (billow_tiling_lumps(32, x, y, 21, 26) - 0.45f) +
                            mix(0.9f, 0.35f, coarseness) * (billow_tiling_lumps(27, x, y, 92, 104) - 0.45f);
    return mix(1, 0.75f, merging) * cloudlets + 0.3f * rippling * billow_tiling_noise(28, x, y, 7, 52) +
           0.08f * billow_tiling_noise(33, x, y, 3, 13) + 0.06f * billow_tiling_fractal(29, x, y, 6, 4, 0.8f) +
           0.03f * tiling_eddy(eddies, from, 8, 4).value + 60 * risen;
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

typedef struct mixed_pattern {
    float (*water)(const turbulence *eddies, float3 from, float risen);
    mixing flow;
} mixed_pattern;

/* A texel is the mean of a short column, as the eye sees some way into a cloud. */
static void make_mixed(const turbulence *eddies, mixed_pattern pattern, float *field, int side) {
    enum { LEVELS = 4 };
#pragma omp parallel for
    for (int i = 0; i < side * side; i++) {
        float3 place = texel_place(i, side);
        field[i] = 0;
        for (int level = 0; level < LEVELS; level++) {
            const float3 from = billow_trace_back(eddies, pattern.flow, place);
            field[i] += pattern.water(eddies, from, from.z - place.z);
            place.z += 1.5f / (float)side;
        }
    }
}

billow_status billow_make_pattern(pattern_plane name, int side, uint8_t *values, billow_error *error) {
    static const mixed_pattern mixed[] = {
        [PLANE_NOISE] = {noise_at, {.tiles = 1, .octaves = 5, .strain = 0.1f}},
        [PLANE_SWELL] = {swell_at, {.tiles = 1, .octaves = 1, .strain = 0.1f}},
        [PLANE_LUMPS] = {lumps_at, {.tiles = 2, .octaves = 4, .strain = 0.08f}},
        [PLANE_CELLS] = {cells_at, {.tiles = 8, .octaves = 3, .strain = 0.1f}},
    };
    const int area = side * side;
    float *field = allocate(NULL, 2 * (size_t)area * sizeof *field, error);
    turbulence *eddies = allocate(NULL, sizeof *eddies, error);
    billow_status status = field && eddies ? BILLOW_OK : BILLOW_OUT_OF_MEMORY;
    if (!status) {
        billow_turbulence_make(eddies, 5);
        if (name == PLANE_FIBRES) {
            status = billow_make_cirrus(eddies, field, side, error);
        } else {
            make_mixed(eddies, mixed[name], field, side);
        }
    }
    if (!status) {
        make_normal(field, field + area, area, values);
    }
    free(field);
    free(eddies);
    return status;
}
