/* How finely the two caches keep what a view sees. */
#ifndef BILLOW_RENDER_RESOLUTION_H
#define BILLOW_RENDER_RESOLUTION_H

#include "render/camera.h"

typedef struct cache_resolution {
    float frame_pixels;
    float pixels_per_radian;
} cache_resolution;

/* A viewport with more pixels than the quality allows is cached as if it had just so many. */
static inline cache_resolution resolution_for(const camera *lens, billow_quality quality) {
    static const float finest_frames[] = {0.4e6f, 1.3e6f, 3.7e6f};
    const float frame_pixels = minf(lens->pixel_area, finest_frames[quality]);
    return (cache_resolution){frame_pixels, lens->pixels_per_radian * sqrtf(frame_pixels / lens->pixel_area)};
}

#endif
