/* Turns pictures in floating point, from either tool, into a shape of a sprite set. */
#ifndef BILLOW_SPRITE_TOOLS_VIEW_ENCODER_H
#define BILLOW_SPRITE_TOOLS_VIEW_ENCODER_H

#include "billow/sprites.h"

enum { LIGHT_COUNT = 6 };

/* One view, all planes at one size, rows from the bottom; frame and units as in billow/sprites.h. Light and nearness
 * are read only where there is cloud, and are not premultiplied. */
typedef struct raw_view {
    float elevation;
    float left, bottom; /* cloud units */
    float pixel_size;   /* cloud units */
    int width, height;
    float *optical_depth;
    float *light[LIGHT_COUNT]; /* in the order of billow_plane */
    float *nearness;
} raw_view;

/* Gives a view zeroed planes for its width and height. */
billow_status billow_raw_view_allocate(raw_view *view, billow_error *error);
void billow_raw_view_release(raw_view *view);

/* Crops and pads each view, finds its distance to the outline, halves the light and continues it outward. */
billow_status billow_encode_shape(billow_sprites *sprites, billow_shape_kind kind, const raw_view *views,
                                  int view_count, billow_error *error);

#endif
