/* The air's three tables in one texture, laid out as air.glsl expects. */
#ifndef BILLOW_GL_AIR_TEXTURE_H
#define BILLOW_GL_AIR_TEXTURE_H

#include "gl/textures.h"

typedef struct air_texture {
    texture tables;
    uint32_t revisions[3];
} air_texture;

/* Makes it if need be, uploads what has changed, and leaves it bound to UNIT_AIR. */
void billow_air_texture_update(const gl_table *gl, air_texture *self, const billow_air *air);

#endif
