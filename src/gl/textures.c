#include "gl/textures.h"

void billow_texture_set_filters(const gl_table *gl, GLenum target, GLenum minification, GLenum wrap) {
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER, (GLint)minification);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_S, (GLint)wrap);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_T, (GLint)wrap);
}

void billow_texture_delete(const gl_table *gl, texture *made) {
    gl->DeleteTextures(1, &made->name);
    *made = (texture){0};
}

void billow_texture_make(const gl_table *gl, texture *made, texture_layout layout) {
    billow_texture_delete(gl, made);
    gl->GenTextures(1, &made->name);
    bind_texture(gl, UNIT_PICTURE, made->name);
    billow_texture_set_filters(gl, GL_TEXTURE_2D, layout.levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR,
                               layout.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, layout.levels - 1);
    for (int level = 0; level < layout.levels; level++) {
        int width = layout.width >> level;
        int height = layout.height >> level;
        gl->TexImage2D(GL_TEXTURE_2D, level, layout.channels == 1 ? GL_R8 : GL_RGBA8, width, height, 0,
                       layout.channels == 1 ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        made->bytes += (size_t)width * height * layout.channels;
    }
}

/* Inline, so that the compiler sees a constant `channels` and can vectorise. */
static inline void halve_row(const uint8_t *restrict low, const uint8_t *restrict high, uint8_t *restrict half,
                             int width, int channels) {
    for (int x = 0; x < width / 2; x++) {
        for (int channel = 0; channel < channels; channel++) {
            int i = 2 * x * channels + channel;
            half[x * channels + channel] =
                (uint8_t)((low[i] + low[i + channels] + high[i] + high[i + channels] + 2) / 4);
        }
    }
}

static void halve(const uint8_t *pixels, uint8_t *half, int width, int height, int channels) {
    const int stride = width * channels;
    for (int row = 0; row < height / 2; row++) {
        const uint8_t *low = pixels + 2 * row * stride;
        if (channels == 1) {
            halve_row(low, low + stride, half + row * stride / 2, width, 1);
        } else {
            halve_row(low, low + stride, half + row * stride / 2, width, 4);
        }
    }
}

void billow_texture_fill(const gl_table *gl, texture_layout picture, int x, int y, const uint8_t *pixels,
                         uint8_t *scratch) {
    for (int level = 0; level < picture.levels; level++) {
        int width = picture.width >> level;
        int height = picture.height >> level;
        gl->TexSubImage2D(GL_TEXTURE_2D, level, x >> level, y >> level, width, height,
                          picture.channels == 1 ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        if (level + 1 < picture.levels) {
            halve(pixels, scratch, width, height, picture.channels);
            pixels = scratch;
            scratch += width * height * picture.channels / 4;
        }
    }
}
