/* How a view's planes lie in memory: each straight after the one before. */
#ifndef BILLOW_CORE_VIEW_STORAGE_H
#define BILLOW_CORE_VIEW_STORAGE_H

#include "billow/sprites.h"

enum { BYTES_PER_PIXEL = BILLOW_FULL_PLANES + (BILLOW_PLANE_COUNT - BILLOW_FULL_PLANES) / 4 };

/* By how much a plane's sides are shorter than its view's. */
static inline int plane_shrinkage(int plane) {
    return plane < BILLOW_FULL_PLANES ? 1 : 2;
}

static inline size_t plane_bytes(const billow_view *view, int plane) {
    return (size_t)view->width * view->height / (plane < BILLOW_FULL_PLANES ? 1 : 4);
}

/* A view's values, for writing. */
typedef struct view_storage {
    uint8_t *planes[BILLOW_PLANE_COUNT];
    billow_light_mix *suns;
} view_storage;

static inline view_storage store_view_at(billow_view *view, uint8_t *pixels, billow_light_mix *suns) {
    view_storage stored;
    view->suns = stored.suns = suns;
    for (int plane = 0; plane < BILLOW_PLANE_COUNT; plane++) {
        view->planes[plane] = stored.planes[plane] = pixels;
        pixels += plane_bytes(view, plane);
    }
    return stored;
}

#endif
