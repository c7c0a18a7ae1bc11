#include "core/sprites/patterns.h"

#include "core/maths.h"
#include "core/sprites/builtin.h"
#include "core/sprites/grey_jpeg.h"

billow_status billow_patterns_unpack(billow_pattern patterns[BILLOW_PATTERN_COUNT], uint8_t *storage,
                                     const billow_allocator *allocator, billow_error *error) {
    const uint8_t *const files[] = {billow_builtin_noise, billow_builtin_lumps, billow_builtin_cells,
                                    billow_builtin_fibres};
    const size_t sizes[] = {billow_builtin_noise_size, billow_builtin_lumps_size, billow_builtin_cells_size,
                            billow_builtin_fibres_size};
    billow_status status = BILLOW_OK;
    for (int i = 0; !status && i < BILLOW_PATTERN_COUNT; i++) {
        int side = i == BILLOW_PATTERN_NOISE ? NOISE_SIDE : PATTERN_SIDE;
        patterns[i] = (billow_pattern){side, storage};
        status = billow_decode_grey_jpeg(files[i], sizes[i], side, side, storage, allocator, error);
        storage += side * side;
    }
    return status;
}

float billow_pattern_at(const billow_pattern *pattern, float x, float y) {
    int side = pattern->side;
    x = (x - floorf(x) + 1) * (float)side - 0.5f;
    y = (y - floorf(y) + 1) * (float)side - 0.5f;
    int column = (int)x;
    int row = (int)y;
    float rows[2];
    for (int i = 0; i < 2; i++) {
        const uint8_t *line = pattern->values + ((row + i) & (side - 1)) * side;
        rows[i] = mix(line[column & (side - 1)], line[(column + 1) & (side - 1)], x - (float)column);
    }
    return (mix(rows[0], rows[1], y - (float)row) / 127.5f - 1) * PATTERN_RANGE;
}

pattern_pair billow_pattern_pair_at(const billow_pattern *pattern, float x, float y) {
    return (pattern_pair){billow_pattern_at(pattern, x, y), billow_pattern_at(pattern, x + 0.5f, y + 0.5f)};
}
