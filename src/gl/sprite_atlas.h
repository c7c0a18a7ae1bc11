/* All views of all shapes, in three textures that share one layout. */
#ifndef BILLOW_GL_SPRITE_ATLAS_H
#define BILLOW_GL_SPRITE_ATLAS_H

#include "gl/textures.h"

enum { ATLAS_WIDTH = 4096 };

typedef struct atlas_place {
    uint16_t x, y; /* texels of the optical depth */
} atlas_place;

typedef struct sprite_atlas {
    uint32_t revision;
    int height;
    texture optical_depths, side_lights, other_lights;
    atlas_place places[BILLOW_MAX_SHAPES][BILLOW_MAX_VIEWS];
} sprite_atlas;

/* Uploads the frame's sprites unless it has them already. */
billow_status billow_atlas_update(const gl_table *gl, sprite_atlas *atlas, const billow_frame *frame,
                                  const billow_allocator *allocator, billow_error *error);
void billow_atlas_delete(const gl_table *gl, sprite_atlas *atlas);

#endif
