#include "sprite_tools/patterns/pattern_maker.h"

#include "core/maths.h"
#include "core/sprites/patterns.h"
#include "core/support.h"
#include "sprite_tools/patterns/cellular.h"
#include "sprite_tools/patterns/cirrus.h"
#include "sprite_tools/patterns/mixing.h"
#include "sprite_tools/patterns/tiling_noise.h"

/* What a pattern is mixed from. */
typedef struct ingredients {
    const turbulence *eddies;
    const float *cells; /* half as wide as the pattern, in deviations */
    int side;
} ingredients;

/* Each of these gives the water of the air that came from `from`, and has risen by `risen` since. */

static float noise_at(ingredients made_of, float3 from, float risen) {
    const turbulence *eddies = made_of.eddies;
    return billow_tiling_fractal(3, from.x, from.y, 6, 2, 0.55f) + 0.45f * tiling_eddy(eddies, from, 2, 7).value +
           0.27f * tiling_eddy(eddies, from, 4, 5).value + 0.12f * tiling_eddy(eddies, from, 8, 2).value + 60 * risen;
}

static float swell_at(ingredients made_of, float3 from, float risen) {
    return billow_tiling_fractal(5, from.x, from.y, 4, 2, 0.42f) +
           0.13f * tiling_eddy(made_of.eddies, from, 1, 9).value + risen;
}

/* Stratocumulus. */
static float lumps_at(ingredients made_of, float3 from, float risen) {
    return tiling_value(made_of.cells, made_of.side / 2, from) +
           0.4f * billow_tiling_fractal(16, from.x, from.y, 4, 2, 0.8f) +
           0.2f * tiling_eddy(made_of.eddies, from, 2, 4).value +
           0.12f * tiling_eddy(made_of.eddies, from, 4, 6).value + 90 * risen;
}

/* Altocumulus, whose cells are distinct in some parts and merge in others. */
static float cells_at(ingredients made_of, float3 from, float risen) {
    const float merging = smoothstep(0, 1.4f, billow_tiling_fractal(31, from.x, from.y, 5, 3, 0.6f));
    return mix(1, 0.7f, merging) * tiling_value(made_of.cells, made_of.side / 2, from) +
           0.2f * billow_tiling_fractal(29, from.x, from.y, 6, 4, 0.9f) +
           0.06f * tiling_eddy(made_of.eddies, from, 8, 4).value + 120 * risen;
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
    float (*water)(ingredients made_of, float3 from, float risen);
    mixing flow;
    cooled_layer layer; /* if it has cells */
} mixed_pattern;

/* A texel is the mean of a short column, as the eye sees some way into a cloud. */
static void make_mixed(ingredients made_of, mixed_pattern pattern, float *field) {
    enum { LEVELS = 4 };
    const int side = made_of.side;
#pragma omp parallel for
    for (int i = 0; i < side * side; i++) {
        float3 place = texel_place(i, side);
        field[i] = 0;
        for (int level = 0; level < LEVELS; level++) {
            const float3 from = billow_trace_back(made_of.eddies, pattern.flow, place);
            field[i] += pattern.water(made_of, from, from.z - place.z);
            place.z += 1.5f / (float)side;
        }
    }
}

billow_status billow_make_pattern(pattern_plane name, int side, uint8_t *values, billow_error *error) {
    static const mixed_pattern mixed[] = {
        [PLANE_NOISE] = {noise_at, .flow = {.tiles = 1, .octaves = 5, .strain = 0.1f}},
        [PLANE_SWELL] = {swell_at, .flow = {.tiles = 1, .octaves = 1, .strain = 0.1f}},
        [PLANE_LUMPS] = {lumps_at,
                         {.tiles = 2, .octaves = 4, .strain = 0.07f},
                         {.seed = 12, .levels = 18, .age = 11, .shallowest = 0.55f, .shear = 0.9f}},
        [PLANE_CELLS] = {cells_at,
                         {.tiles = 8, .octaves = 3, .strain = 0.09f},
                         {.seed = 20, .levels = 9, .age = 11, .shallowest = 0.55f, .shear = 1.6f}},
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
            status = mixed[name].layer.levels ? billow_make_cells(mixed[name].layer, field + area, side / 2, error)
                                              : BILLOW_OK;
            make_mixed((ingredients){eddies, field + area, side}, mixed[name], field);
        }
    }
    if (!status) {
        make_normal(field, field + area, area, values);
    }
    free(field);
    free(eddies);
    return status;
}
