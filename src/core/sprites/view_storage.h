/* How a view's planes lie in memory: each straight after the one before. */
#ifndef BILLOW_CORE_VIEW_STORAGE_H
#define BILLOW_CORE_VIEW_STORAGE_H

#include "billow/sprites.h"
#include "core/support.h"

enum { BYTES_PER_PIXEL = BILLOW_FULL_PLANES + (BILLOW_PLANE_COUNT - BILLOW_FULL_PLANES) / 4 };

/* By how much a plane's sides are shorter than its view's. */
static inline int plane_shrinkage(int plane) {
    return plane < BILLOW_FULL_PLANES ? 1 : 2;
}

static inline size_t plane_bytes(const billow_view *view, int plane) {
    return (size_t)view->width * view->height / (plane < BILLOW_FULL_PLANES ? 1 : 4);
}

typedef struct packed_bytes {
    const uint8_t *bytes;
    size_t size;
} packed_bytes;

/* What a packed view has besides its first and last planes. */
typedef struct billow_packed_planes {
    packed_bytes fine, soft; /* the JPEGs of all planes but the optical depth */
    uint8_t *quartered;      /* the planes of half size but the last, at a quarter of their sides */
} packed_planes;

/* For what reads every plane of a set. */
static inline billow_status check_unpacked(const billow_sprites *sprites, billow_error *error) {
    for (int i = 0; i < billow_sprites_count(sprites); i++) {
        if (billow_sprites_shape(sprites, i)->views->packed) {
            return REFUSE(error, "a sky keeps its built-in shapes packed: first copy them with billow_sprites_add");
        }
    }
    return BILLOW_OK;
}

/* A view's values, for writing. */
typedef struct view_storage {
    uint8_t *planes[BILLOW_PLANE_COUNT];
    billow_light_mix *suns;
    packed_planes *packed; /* if it stays so */
} view_storage;

static inline view_storage store_view_at(billow_view *view, uint8_t *pixels, billow_light_mix *suns) {
    view_storage stored = {0};
    view->packed = NULL;
    view->suns = stored.suns = suns;
    for (int plane = 0; plane < BILLOW_PLANE_COUNT; plane++) {
        view->planes[plane] = stored.planes[plane] = pixels;
        pixels += plane_bytes(view, plane);
    }
    return stored;
}

#endif
