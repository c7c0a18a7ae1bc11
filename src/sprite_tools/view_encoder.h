/* Turns pictures in floating point, from either tool, into a shape of a sprite set. */
#ifndef BILLOW_SPRITE_TOOLS_VIEW_ENCODER_H
#define BILLOW_SPRITE_TOOLS_VIEW_ENCODER_H

#include "billow/sprites.h"
#include "core/maths.h"

/* The stored suns, and then some from below, which together stand for the ground. */
enum { TRACED_SUNS = 48 };
float3 billow_traced_sun(int index);

/* One view, all planes at one size, rows from the bottom; frame and units as in billow/sprites.h. Light and heights
 * are read only where there is cloud, and are not premultiplied. */
typedef struct raw_view {
    float elevation;
    float left, bottom; /* cloud units */
    float pixel_size;   /* cloud units */
    int width, height;
    float *optical_depth;
    float *heights;
    float *light; /* TRACED_SUNS for each pixel */
} raw_view;

/* Gives a view zeroed planes for its width and height. */
billow_status billow_raw_view_allocate(raw_view *view, billow_error *error);
void billow_raw_view_release(raw_view *view);

/* Adds a shape. Each view is cropped and padded, and its light is reduced to
 * components and continued outward. */
billow_status billow_encode_shape(billow_sprites *sprites, billow_shape_kind kind, float metres, const raw_view *views,
                                  int view_count, billow_error *error);

#endif
