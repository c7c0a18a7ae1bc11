/* Guesses the depth and the light of a cloud from a flat picture of it. */
#ifndef BILLOW_CUT_RELIGHT_H
#define BILLOW_CUT_RELIGHT_H

#include "sprite_tools/cut/canvas.h"
#include "sprite_tools/view_encoder.h"

/* The planes of a flat cloud. Its maker fills in ALPHA, TONE and DETAIL. */
enum {
    TONE = IMAGE_PLANES, /* the light under a high sun, as billow/sprites.h measures it */
    DETAIL,              /* the tone over its local mean */
    INSIDE,              /* cloud units from the outline */
    BULGE,               /* cloud units toward the viewer */
    SHADOW,
    FLAT_SCRATCH,
    MORE_FLAT_SCRATCH,
    FLAT_PLANES
};

/* Both fill a view that has the canvas's size, and its place, elevation and pixel size already. */
void billow_light_side_view(const canvas *flat, const raw_view *view);
void billow_light_base_view(const canvas *flat, const raw_view *view);

#endif
