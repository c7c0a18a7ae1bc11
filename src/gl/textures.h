/* Making textures and their mipmaps. */
#ifndef BILLOW_GL_TEXTURES_H
#define BILLOW_GL_TEXTURES_H

#include "gl/host_state.h"

typedef struct texture {
    GLuint name;
    size_t bytes;
} texture;

typedef enum texture_kind { TEXTURE_PLAIN, TEXTURE_REPEATING, TEXTURE_HALF_FLOATS } texture_kind;

typedef struct texture_layout {
    int width, height;
    int channels; /* 1 or 4; bytes, unless the kind says otherwise */
    int levels;
    texture_kind kind;
    int skipped; /* of its finest levels, which never reach the device */
} texture_layout;

/* Replaces `made` by an empty texture, which it leaves bound to UNIT_PICTURE. */
void billow_texture_make(const gl_table *gl, texture *made, texture_layout layout);

/* Makes it the framebuffer's picture. False if the device cannot draw into it. */
bool billow_texture_attach(const gl_table *gl, const texture *picture, GLuint framebuffer);

void billow_texture_delete(const gl_table *gl, texture *made);

/* Puts a picture and its mipmaps at (x, y) of the bound texture. `scratch` is a third of the picture's size. A driver's
 * own mipmapping may first have to build a shader, and takes several times as long in software. */
void billow_texture_fill(const gl_table *gl, texture_layout picture, int x, int y, const uint8_t *pixels,
                         uint8_t *scratch);

void billow_texture_set_filters(const gl_table *gl, GLenum target, GLenum minification, GLenum wrap);

#endif
