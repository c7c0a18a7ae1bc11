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
                               layout.kind == TEXTURE_REPEATING ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, layout.levels - layout.skipped - 1);
    const bool half_floats = layout.kind == TEXTURE_HALF_FLOATS;
    const GLint format = half_floats ? GL_RGBA16F : layout.channels == 1 ? GL_R8 : GL_RGBA8;
    for (int level = layout.skipped; level < layout.levels; level++) {
        int width = layout.width >> level;
        int height = layout.height >> level;
        gl->TexImage2D(GL_TEXTURE_2D, level - layout.skipped, format, width, height, 0,
                       layout.channels == 1 ? GL_RED : GL_RGBA, half_floats ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE, NULL);
        made->bytes += (size_t)width * height * layout.channels * (half_floats ? 2 : 1);
    }
}

bool billow_texture_attach(const gl_table *gl, const texture *picture, GLuint framebuffer) {
    draw_target host = billow_gl_begin_offscreen(gl, framebuffer, 1, 1);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture->name, 0);
    bool complete = gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    billow_gl_end_offscreen(gl, &host);
    return complete;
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
        if (level >= picture.skipped) {
            gl->TexSubImage2D(GL_TEXTURE_2D, level - picture.skipped, x >> level, y >> level, width, height,
                              picture.channels == 1 ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        }
        if (level + 1 < picture.levels) {
            halve(pixels, scratch, width, height, picture.channels);
            pixels = scratch;
            scratch += width * height * picture.channels / 4;
        }
    }
}
