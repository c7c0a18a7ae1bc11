/* Sprite sets: the pictures that billboards show. A sprite holds light, not colour, so any sun can relight it.
 *
 * A shape has its own frame, in cloud units: the origin is the middle of its base, +x is to the viewer's right, +y is
 * up and +z points level toward the viewer. It is about 2 units wide. A view is an orthographic picture taken from
 * below at elevation e, in which the point (x, y, z) appears at (x, y cos e + z sin e) and lies z cos e - y sin e
 * nearer than the origin. */
#ifndef BILLOW_SPRITES_H
#define BILLOW_SPRITES_H

#include "billow/base.h"

#define BILLOW_MAX_SHAPES 256
#define BILLOW_MAX_VIEWS 6        /* of one shape */
#define BILLOW_MAX_VIEW_SIDE 1024 /* pixels */
#define BILLOW_VIEW_SIDE_STEP 16  /* sides are multiples of this, so that mipmaps of an atlas stay apart */

/* With b = byte / 255, a plane's value is: */
#define BILLOW_OPTICAL_DEPTH_RANGE 32.0f /* range * b^3; opacity is 1 - exp(-optical depth) */
#define BILLOW_LIGHT_RANGE 2.0f          /* range * b^2; 1 is as bright as a white matte card facing the light */
#define BILLOW_DISTANCE_RANGE 0.5f       /* range * (2b - 1) cloud units to the outline, positive inside */
#define BILLOW_NEARNESS_RANGE 1.5f       /* range * (2b - 1) cloud units nearer than the origin */

typedef enum billow_shape_kind {
    BILLOW_SHAPE_HEAP = 0,  /* fair-weather cumulus; clouds cut from photographs are these */
    BILLOW_SHAPE_SHRED = 1, /* thin torn fragments */
    BILLOW_SHAPE_BANK = 2,  /* wide flat masses */
    BILLOW_SHAPE_TOWER = 3, /* congestus */
    BILLOW_SHAPE_ANVIL = 4  /* cumulonimbus */
} billow_shape_kind;

/* The planes of a view that are kept at half its resolution. Light is that of an opaque pixel, not premultiplied, and
 * is continued smoothly past the outline. */
typedef enum billow_plane {
    BILLOW_LIT_FROM_RIGHT = 0, /* +x */
    BILLOW_LIT_FROM_LEFT = 1,
    BILLOW_LIT_FROM_ABOVE = 2, /* +y */
    BILLOW_LIT_FROM_BELOW = 3,
    BILLOW_LIT_FROM_FRONT = 4, /* +z */
    BILLOW_LIT_FROM_BEHIND = 5,
    BILLOW_OUTLINE_DISTANCE = 6,
    BILLOW_NEARNESS = 7,
    BILLOW_PLANE_COUNT = 8
} billow_plane;

/* Rows run from the bottom, with no padding. */
typedef struct billow_view {
    float elevation;
    float left, right, bottom, top; /* the picture's edges, in cloud units */
    int width, height;
    const uint8_t *optical_depth;              /* width by height */
    const uint8_t *planes[BILLOW_PLANE_COUNT]; /* width / 2 by height / 2 */
    uint32_t reserved[8];
} billow_view;

typedef struct billow_shape {
    billow_shape_kind kind;
    int view_count;                      /* at least 2 */
    billow_view views[BILLOW_MAX_VIEWS]; /* by rising elevation; the last is at 90 degrees */
    uint32_t reserved[8];
} billow_shape;

typedef struct billow_sprites billow_sprites;

/* An empty set. `allocator` may be NULL here and below. */
BILLOW_API billow_sprites *billow_sprites_create(const billow_allocator *allocator, billow_error *error);

/* A set from the bytes of a `clouds.billow` file, as `billow cut` and `billow bake` write it. */
BILLOW_API billow_sprites *billow_sprites_unpack(const void *bytes, size_t size, const billow_allocator *allocator,
                                                 billow_error *error);

BILLOW_API void billow_sprites_destroy(billow_sprites *sprites);

/* Copies the shape and its pixels. */
BILLOW_API billow_status billow_sprites_add(billow_sprites *sprites, const billow_shape *shape, billow_error *error);

BILLOW_API int billow_sprites_count(const billow_sprites *sprites);

/* NULL if there is no such shape. Valid until the set is destroyed. */
BILLOW_API const billow_shape *billow_sprites_shape(const billow_sprites *sprites, int index);

/* Lower case; NULL past the last kind. */
BILLOW_API const char *billow_shape_kind_name(int kind);

#endif
