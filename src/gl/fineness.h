/* How finely the two caches keep what a view sees. */
#ifndef BILLOW_GL_FINENESS_H
#define BILLOW_GL_FINENESS_H

#include "gl/camera.h"

/* For so many draws after a fine view, coarser ones (a mirror, a map) leave what it has cached alone. */
enum { FINE_VIEW_MEMORY = 16 };

typedef struct fineness {
    float frame_pixels;
    float pixels_per_radian;
} fineness;

/* A viewport with more pixels than the quality allows is cached as if it had just so many. */
static inline fineness fineness_for(const camera *lens, billow_gl_quality quality) {
    static const float finest_frames[] = {0.4e6f, 1.3e6f, 3.7e6f};
    const float frame_pixels = least(lens->pixel_area, finest_frames[quality]);
    return (fineness){frame_pixels, lens->pixels_per_radian * sqrtf(frame_pixels / lens->pixel_area)};
}

#endif
