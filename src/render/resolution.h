/* How finely the two caches keep what a view sees. */
#ifndef BILLOW_RENDER_RESOLUTION_H
#define BILLOW_RENDER_RESOLUTION_H

#include "render/camera.h"

typedef struct cache_resolution {
    float frame_pixels; /* that the view would have, were all of it this fine */
    float pixels_per_radian;
} cache_resolution;

/* A view's area over its solid angle, roughly, from the tangents of its half sides. */
static inline float stretch_of(float across, float up) {
    return sqrtf((1 + square(across)) * (1 + square(up)));
}

/* A view with more pixels than the quality allows is cached as if it had just so many. */
static inline cache_resolution resolution_for(const camera *lens, billow_quality quality) {
    static const float finest_frames[] = {0.3e6f, 2.1e6f, 8.3e6f};
    const float across = 1 / length3(cross3(lens->x, lens->w));
    const float up = 1 / length3(cross3(lens->y, lens->w));
    const float whole = lens->pixel_area / stretch_of(across, up);
    /* The wider a view, the more its sides are magnified, and the finer it is kept for the pixels at its middle. One
     * that is off centre is as magnified as the centred view that it is a part of. */
    const float stretch =
        stretch_of(across * (1 + fabsf(dot3(lens->x, lens->w))), up * (1 + fabsf(dot3(lens->y, lens->w))));
    const float frame_pixels =
        minf(whole * clamp(maxf(0.6f * stretch, 0.85f * stretch - 0.43f), 0.85f, 2), finest_frames[quality]);
    return (cache_resolution){frame_pixels, lens->pixels_per_radian * sqrtf(frame_pixels / whole)};
}

#endif
