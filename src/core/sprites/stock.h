/* What all of a set's collages need to know, worked out once. */
#ifndef BILLOW_CORE_STOCK_H
#define BILLOW_CORE_STOCK_H

#include "core/sprites/light_bridge.h"

/* The stored thickness at which a picture is opaque. */
#define OPAQUE_THICKNESS 0.56f

enum { HOLES_SIDE = 256, HOLES_PER_FEATURE = 16, FULL_OPACITY = 1 << 14 };

/* Light is as stored, from 0 to 1. */
typedef struct stock_view {
    const billow_view *view;
    float mean_luma;
    float rim_light[BRIDGED_COMPONENTS];
    billow_light_mix mirrored_suns[BILLOW_STORED_SUNS];
} stock_view;

typedef struct stock_picture {
    stock_view views[2]; /* from the side, and from below */
} stock_picture;

typedef struct collage_stock {
    uint8_t holes[HOLES_SIDE][HOLES_SIDE]; /* noise */
    int opacities[UINT8_MAX + 1];          /* by stored thickness */
    int count;
    stock_picture pictures[];
} collage_stock;

/* One block, for the caller to release. The pictures must outlast it. */
collage_stock *billow_stock_create(const billow_shape *const *pictures, int count, const billow_allocator *allocator,
                                   billow_error *error);

#endif
