#include "gl/pattern_textures.h"

#include "core/support.h"

/* A slope is the difference across twice this many texels: wide enough to follow a lump and not its roughness. */
enum { SLOPE_REACH = 4 };

static inline uint8_t slope_byte(int before, int after) {
    int byte = 128 + (after - before) * 2;
    return (uint8_t)(byte < 0 ? 0 : byte > 255 ? 255 : byte);
}

/* `wrapped` has room for three rows. */
static void expand_row(const billow_pattern *pattern, int row, uint8_t *restrict wrapped, uint8_t *restrict rgba) {
    const int side = pattern->side;
    const uint8_t *restrict here = pattern->values + row * side;
    const uint8_t *restrict before = pattern->values + ((row + side - SLOPE_REACH) % side) * side;
    const uint8_t *restrict after = pattern->values + ((row + SLOPE_REACH) % side) * side;
    const uint8_t *restrict opposite = pattern->values + ((row + side / 2) % side) * side;
    uint8_t *twin = wrapped + side + 2 * SLOPE_REACH;
    memcpy(wrapped, here + side - SLOPE_REACH, SLOPE_REACH);
    memcpy(wrapped + SLOPE_REACH, here, (size_t)side);
    memcpy(wrapped + SLOPE_REACH + side, here, SLOPE_REACH);
    memcpy(twin, opposite + side / 2, (size_t)side / 2);
    memcpy(twin + side / 2, opposite, (size_t)side / 2);
    for (int x = 0; x < side; x++) {
        rgba[4 * x] = here[x];
        rgba[4 * x + 1] = slope_byte(wrapped[x], wrapped[x + 2 * SLOPE_REACH]);
        rgba[4 * x + 2] = slope_byte(before[x], after[x]);
        rgba[4 * x + 3] = twin[x];
    }
}

billow_status billow_pattern_upload(const gl_table *gl, texture *made, const billow_pattern *pattern,
                                    const billow_allocator *allocator, billow_error *error) {
    texture_layout layout = {pattern->side, pattern->side, 4, 1, TEXTURE_REPEATING};
    while (pattern->side >> layout.levels) {
        layout.levels++;
    }
    size_t bytes = (size_t)pattern->side * pattern->side * 4;
    uint8_t *rgba = allocate(allocator, bytes + bytes / 3, error);
    if (!rgba) {
        return BILLOW_OUT_OF_MEMORY;
    }
    for (int row = 0; row < pattern->side; row++) {
        expand_row(pattern, row, rgba + bytes, rgba + row * pattern->side * 4);
    }
    billow_texture_make(gl, made, layout);
    billow_texture_fill(gl, layout, 0, 0, rgba, rgba + bytes);
    release(allocator, rgba);
    return BILLOW_OK;
}
