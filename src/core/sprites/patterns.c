#include "core/sprites/patterns.h"

#include "core/formulas/portable.h"
#include "core/sprites/builtin.h"
#include "core/sprites/grey_jpeg.h"

#include <string.h>

/* Texels, either way: enough to follow a cell, and not its roughness. */
enum { SLOPE_REACH = 3, BLUR_SIDE = 16 };

static inline uint8_t slope_byte(int before, int after) {
    int byte = 128 + (after - before) * 3 / 2;
    return (uint8_t)(byte < 0 ? 0 : byte > 255 ? 255 : byte);
}

/* Averages over a square of BLUR_SIDE texels: down the columns, and then along each row. */
static void blur(const uint8_t *restrict values, int side, uint8_t *restrict blurred) {
    uint16_t sums[CELLS_SIDE] = {0};
    uint8_t row[CELLS_SIDE + BLUR_SIDE]; /* with half a blur of its other end on either side */
    for (int y = -BLUR_SIDE; y < side; y++) {
        const uint8_t *entering = values + ((y + BLUR_SIDE / 2) & (side - 1)) * side;
        const uint8_t *leaving = values + ((y - BLUR_SIDE / 2) & (side - 1)) * side;
        for (int x = 0; x < side; x++) {
            sums[x] = (uint16_t)(sums[x] + entering[x] - (y < 0 ? 0 : leaving[x]));
            row[x + BLUR_SIDE / 2] = (uint8_t)((sums[x] + BLUR_SIDE / 2) / BLUR_SIDE);
        }
        memcpy(row, row + side, BLUR_SIDE / 2);
        memcpy(row + side + BLUR_SIDE / 2, row + BLUR_SIDE / 2, BLUR_SIDE / 2);
        for (int x = 0; y >= 0 && x < side; x++) {
            uint16_t sum = BLUR_SIDE / 2;
            for (int i = 1; i <= BLUR_SIDE; i++) {
                sum = (uint16_t)(sum + row[x + i]);
            }
            blurred[y * side + x] = (uint8_t)(sum / BLUR_SIDE);
        }
    }
}

static void expand(const uint8_t *values, const uint8_t *fourth, int side, uint8_t *restrict texels) {
    const int wrap = side - 1;
    for (int y = 0; y < side; y++) {
        uint8_t row[CELLS_SIDE + 2 * SLOPE_REACH]; /* wrapped, so that the loop below can be vectorised */
        uint8_t *here = memcpy(row + SLOPE_REACH, values + y * side, (size_t)side);
        memcpy(row, row + side, SLOPE_REACH);
        memcpy(here + side, here, SLOPE_REACH);
        const uint8_t *before = values + ((y - SLOPE_REACH) & wrap) * side;
        const uint8_t *after = values + ((y + SLOPE_REACH) & wrap) * side;
        for (int x = 0; x < side; x++, texels += 4) {
            texels[0] = here[x];
            texels[1] = slope_byte(here[x - SLOPE_REACH], here[x + SLOPE_REACH]);
            texels[2] = slope_byte(before[x], after[x]);
            texels[3] = fourth[y * side + x];
        }
    }
}

billow_status billow_patterns_unpack(billow_pattern patterns[BILLOW_PATTERN_COUNT], uint8_t *storage,
                                     billow_error *error) {
    const uint8_t *const files[] = {billow_builtin_noise, billow_builtin_lumps, billow_builtin_cells,
                                    billow_builtin_fibres};
    const size_t sizes[] = {billow_builtin_noise_size, billow_builtin_lumps_size, billow_builtin_cells_size,
                            billow_builtin_fibres_size};
    const int sides[] = {NOISE_SIDE, LUMPS_SIDE, CELLS_SIDE, FIBRES_SIDE};
    /* Each is decoded where the last will stay. The noise's file has the swell below it. */
    uint8_t *values = storage + PATTERN_BYTES - FIBRES_SIDE * FIBRES_SIDE;
    billow_status status = BILLOW_OK;
    for (int i = 0; !status && i < BILLOW_PATTERN_COUNT; i++) {
        const int side = sides[i];
        const bool with_swell = i == BILLOW_PATTERN_NOISE;
        patterns[i] = (billow_pattern){side, i == BILLOW_PATTERN_FIBRES ? 1 : 4, storage};
        status = billow_decode_grey_jpeg(files[i], sizes[i],
                                         (jpeg_rows){side, with_swell ? 2 * side : side, .pixels = values}, error);
        if (patterns[i].channels > 1 && !with_swell) {
            blur(values, side, values + side * side);
        }
        if (patterns[i].channels > 1) {
            expand(values, values + side * side, side, storage);
        }
        storage += side * side * patterns[i].channels;
    }
    return status;
}

pattern_texel billow_pattern_at(billow_pattern pattern, float x, float y, float level) {
    (void)level;
    const int side = pattern.side;
    x = (x - floorf(x) + 1) * (float)side - 0.5f;
    y = (y - floorf(y) + 1) * (float)side - 0.5f;
    const int column = (int)x;
    const int row = (int)y;
    float sums[4] = {0};
    for (int corner = 0; corner < 4; corner++) {
        const int at = ((row + corner / 2) & (side - 1)) * side + ((column + corner % 2) & (side - 1));
        const float weight = (corner % 2 ? x - (float)column : (float)column + 1 - x) *
                             (corner / 2 ? y - (float)row : (float)row + 1 - y);
        for (int i = 0; i < pattern.channels; i++) {
            sums[i] += weight * ((float)pattern.texels[at * pattern.channels + i] / 127.5f - 1) * PATTERN_RANGE;
        }
    }
    return (pattern_texel){sums[0], sums[1], sums[2], sums[3]};
}
