/* All views of all shapes, in three textures of four planes each that share one layout. */
#ifndef BILLOW_RENDER_SPRITE_ATLAS_H
#define BILLOW_RENDER_SPRITE_ATLAS_H

#include "billow/draw_list.h"
#include "render/mipmaps.h"

/* In pixels of the views. Those lie on multiples of a step, so they stay apart down to a sixteenth of their size. */
enum { ATLAS_WIDTH = 4096, ATLAS_STEP = BILLOW_VIEW_SIDE_STEP, ATLAS_TEXTURES = BILLOW_PLANE_COUNT / 4 };

/* The textures after the first ATLAS_TEXTURES are the same again at a quarter of their sides, for a soft start. */
enum { COARSE_ATLAS = ATLAS_TEXTURES, QUARTERED_LEVEL = 2 };

/* A shape's sides in the atlas are so many eighths of its own. */
enum { FULL_EIGHTHS = 8, FEWEST_EIGHTHS = 4 };

typedef struct sprite_atlas {
    int baked_eighths;
    int height;
    int skipped_levels; /* the finest, which never reach the device */
    billow_rectangle places[BILLOW_MAX_SHAPES][BILLOW_MAX_VIEWS];
} sprite_atlas;

static inline int eighths_in_atlas(const sprite_atlas *atlas, const billow_shape *shape) {
    return shape->is_picture ? FULL_EIGHTHS : atlas->baked_eighths;
}

/* At low quality it does without its finest levels until it is small, and so does one that the device could not hold.
 * At medium, baked shapes shrink, down to half their sides, to make room for pictures. */
billow_status billow_atlas_lay_out(sprite_atlas *atlas, const billow_sprites *sprites, billow_quality quality,
                                   int largest_texture, const billow_allocator *allocator, billow_error *error);

billow_texture billow_atlas_texture(const sprite_atlas *atlas, int index);

/* Where a part of the atlas lies in one of its textures. */
billow_rectangle billow_atlas_area(const sprite_atlas *atlas, int index, billow_rectangle part);

/* Calls `visit` for each stretch of each row of steps that no view covers. */
typedef void gap_visitor(billow_rectangle gap, void *user);
void billow_atlas_visit_gaps(const sprite_atlas *atlas, const billow_sprites *sprites, gap_visitor *visit, void *user);

typedef struct atlas_scratch {
    uint8_t *levels;         /* room for those of any view, or for the zeros of any gap */
    uint8_t *planes;         /* and for what one chunk of a packed view unpacks to */
    const billow_view *view; /* whose planes of half size are there, as two textures read them */
} atlas_scratch;

/* The bytes that its `levels` need, and its `planes` too. */
size_t billow_atlas_scratch_bytes(const billow_sprites *sprites);

/* A view's levels for one texture, somewhere in `scratch`. It is quickest to ask for a view's textures in a row. */
const uint8_t *billow_atlas_pixels(const sprite_atlas *atlas, int index, const billow_shape *shape, int view_index,
                                   atlas_scratch *scratch);

#endif
