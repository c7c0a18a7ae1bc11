/* A shadow map is kept from frame to frame. Its square travels with the shadows of the leading layer, by the matrix
 * alone, and it is redrawn only for what that leaves. */
#ifndef BILLOW_RENDER_SHADOW_CACHE_H
#define BILLOW_RENDER_SHADOW_CACHE_H

#include "render/change_meter.h"

typedef struct shadow_layout {
    float metres; /* across it */
    int pixels;
    float slant[2]; /* a point (x, y, z) has its shadow at (x, z) - slant * y */
} shadow_layout;

typedef struct shadow_cache {
    bool is_drawn;          /* it is for the planner to set this, once the device has the map */
    meter_reading *reading; /* of the sky at the latest call */
    shadow_layout layout;
    double eye[2];
    double middle[2];     /* of the square, as x and z from the eye */
    double time, volumes; /* of the latest call; the second is their form, as one number */
    float followers;      /* their transmittance, as it was drawn */
    float staleness;      /* 1 is as far behind as is allowed */
} shadow_cache;

/* Moves the square, and clears `is_drawn` if the map has to be redrawn. It swaps its reading for `spare`. */
void billow_shadow_cache_follow(shadow_cache *self, const billow_sky *sky, shadow_layout layout, meter_reading **spare);

#endif
