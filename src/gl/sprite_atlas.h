/* All views of all shapes, in three textures that share one layout. */
#ifndef BILLOW_GL_SPRITE_ATLAS_H
#define BILLOW_GL_SPRITE_ATLAS_H

#include "gl/textures.h"

/* In pixels of the views. Those lie on multiples of a step, so they stay apart down to a sixteenth of their size. */
enum { ATLAS_WIDTH = 4096, ATLAS_STEP = BILLOW_VIEW_SIDE_STEP, ATLAS_TEXTURES = BILLOW_PLANE_COUNT / 4 };

typedef struct atlas_place {
    uint16_t column, row; /* steps */
} atlas_place;

typedef struct sprite_atlas {
    uint32_t revision;
    int height;
    bool frugal;                      /* it does without its finest mipmaps until it is small */
    texture textures[ATLAS_TEXTURES]; /* four planes each */
    atlas_place places[BILLOW_MAX_SHAPES][BILLOW_MAX_VIEWS];
} sprite_atlas;

/* Uploads the frame's sprites unless it has them already. A device whose textures are too small gets them coarser. */
billow_status billow_atlas_update(const gl_table *gl, sprite_atlas *atlas, const billow_frame *frame,
                                  const billow_allocator *allocator, billow_error *error);
void billow_atlas_delete(const gl_table *gl, sprite_atlas *atlas);

#endif
