#include "gl/pattern_textures.h"

#include "core/support.h"

billow_status billow_pattern_upload(const gl_table *gl, texture *made, const billow_pattern *pattern, int largest_side,
                                    const billow_allocator *allocator, billow_error *error) {
    texture_layout layout = {pattern->side, pattern->side, pattern->channels, 1, TEXTURE_REPEATING, 0};
    for (; pattern->side >> layout.levels; layout.levels++) {
        layout.skipped += pattern->side >> (layout.levels - 1) > largest_side;
    }
    uint8_t *scratch = allocate(allocator, (size_t)pattern->side * pattern->side * pattern->channels / 3 + 1, error);
    if (!scratch) {
        return BILLOW_OUT_OF_MEMORY;
    }
    billow_texture_make(gl, made, layout);
    billow_texture_fill(gl, layout, 0, 0, pattern->texels, scratch);
    release(allocator, scratch);
    return BILLOW_OK;
}
