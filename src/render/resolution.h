/* How finely the two caches keep what a view sees. */
#ifndef BILLOW_RENDER_RESOLUTION_H
#define BILLOW_RENDER_RESOLUTION_H

#include "render/camera.h"

typedef struct cache_resolution {
    float frame_pixels; /* that the view would have, were all of it this fine */
    float pixels_per_radian;
} cache_resolution;

/* A view with more pixels than the quality allows is cached as if it had just so many. */
static inline cache_resolution resolution_for(const camera *lens, billow_quality quality) {
    static const float finest_frames[] = {0.3e6f, 2.1e6f, 8.3e6f};
    const float3 across = cross3(lens->x, lens->w);
    const float3 up = cross3(lens->y, lens->w);
    const float whole = lens->pixel_area / sqrtf((1 + 1 / dot3(across, across)) * (1 + 1 / dot3(up, up)));
    /* The wider a view, the more its sides are magnified, and the finer it is kept for the pixels at its middle. */
    const float frame_pixels = minf(clamp(0.6f * lens->pixel_area, 0.85f * whole, 2 * whole), finest_frames[quality]);
    return (cache_resolution){frame_pixels, lens->pixels_per_radian * sqrtf(frame_pixels / whole)};
}

#endif
