/* Sprite sets: the pictures that billboards show. A sprite holds light, not colour, so any sun can relight it.
 *
 * A shape has its own frame, in cloud units: the origin is the middle of its base, +x is to the viewer's right, +y is
 * up and +z points level toward the viewer. It is about 2 units wide. A view is an orthographic picture taken from
 * below at elevation e, in which the point (x, y, z) appears at (x, y cos e + z sin e). */
#ifndef BILLOW_SPRITES_H
#define BILLOW_SPRITES_H

#include "billow/base.h"

#define BILLOW_MAX_SHAPES 256
#define BILLOW_MAX_VIEWS 6        /* of one shape */
#define BILLOW_MAX_VIEW_SIDE 2048 /* pixels */
#define BILLOW_VIEW_SIDE_STEP 16  /* sides are multiples of this, so that mipmaps of an atlas stay apart */

/* With b = byte / 255, a plane's value is: */
#define BILLOW_OPTICAL_DEPTH_RANGE 32.0f /* range * b^3; opacity is 1 - exp(-optical depth) */
#define BILLOW_HEIGHT_RANGE 4.0f         /* range * b^2 cloud units above the base */
#define BILLOW_DISTANCE_RANGE 0.5f       /* range * (2b - 1) cloud units to the outline, positive inside */

#define BILLOW_LIGHT_COMPONENTS 8
#define BILLOW_STORED_SUNS 38

typedef enum billow_shape_kind {
    BILLOW_SHAPE_HEAP = 0,  /* fair-weather cumulus */
    BILLOW_SHAPE_SHRED = 1, /* thin torn fragments */
    BILLOW_SHAPE_BANK = 2,  /* wide flat masses */
    BILLOW_SHAPE_TOWER = 3, /* congestus */
    BILLOW_SHAPE_ANVIL = 4  /* cumulonimbus */
} billow_shape_kind;

/* The first BILLOW_FULL_PLANES are as large as their view, and the rest half as wide and high. All but the optical
 * depth describe an opaque pixel, are not premultiplied, and are continued smoothly past the outline. */
typedef enum billow_plane {
    BILLOW_OPTICAL_DEPTH = 0,
    BILLOW_FIRST_COMPONENT = 1, /* and the others after it: see billow_light_mix */
    BILLOW_SKY_SHARE = 9,       /* b is how much of an even light from all round comes from the sky, not the ground */
    BILLOW_HEIGHT = 10,
    BILLOW_OUTLINE_DISTANCE = 11,
    BILLOW_PLANE_COUNT = 12
} billow_plane;

#define BILLOW_FULL_PLANES 4

/* A shape that is made from a picture keeps the picture's sRGB colours in three of its components, as JPEG's Y, Cb and
 * Cr, with 128 for no chroma. */
#define BILLOW_LUMA_COMPONENT 0
#define BILLOW_BLUE_CHROMA_COMPONENT 6
#define BILLOW_RED_CHROMA_COMPONENT 7

/* A view's radiance under one sun is (bias + the sum of weight * b over the components)^2, where 1 is as bright as a
 * white matte card that faces the sun. */
typedef struct billow_light_mix {
    float weights[BILLOW_LIGHT_COMPONENTS];
    float bias;
} billow_light_mix;

/* Rows run from the bottom, with no padding. */
typedef struct billow_view {
    float elevation;
    float left, right, bottom, top; /* the picture's edges, in cloud units */
    int width, height;
    const uint8_t *planes[BILLOW_PLANE_COUNT];
    const billow_light_mix *suns; /* BILLOW_STORED_SUNS of them, for the directions of billow_stored_sun */
    /* NULL, except in a sky's built-in shapes. Those stay packed, and have only their first and last planes.
     * billow_sprites_add unpacks the rest into its copy. */
    const struct billow_packed_planes *packed;
    uint32_t reserved[6];
} billow_view;

typedef struct billow_shape {
    billow_shape_kind kind;
    float metres;                        /* to a cloud unit, at the size that it was lit for; 0 if it suits any */
    int view_count;                      /* at least 2 */
    billow_view views[BILLOW_MAX_VIEWS]; /* by rising elevation; the last is at 90 degrees */
    bool is_picture;                     /* it has colours, and its opacity is for blending sRGB values */
    uint32_t reserved[8];
} billow_shape;

typedef struct billow_sprites billow_sprites;

/* An empty set. `allocator` may be NULL here and below. */
BILLOW_API billow_sprites *billow_sprites_create(const billow_allocator *allocator, billow_error *error);

/* A set from the bytes of a `clouds.billow` file, as `billow cut` and `billow bake` write it. */
BILLOW_API billow_sprites *billow_sprites_unpack(const void *bytes, size_t size, const billow_allocator *allocator,
                                                 billow_error *error);

BILLOW_API void billow_sprites_destroy(billow_sprites *sprites);

/* Copies the shape and all its pixels. */
BILLOW_API billow_status billow_sprites_add(billow_sprites *sprites, const billow_shape *shape, billow_error *error);

BILLOW_API int billow_sprites_count(const billow_sprites *sprites);

/* NULL if there is no such shape. Valid until the set is destroyed. */
BILLOW_API const billow_shape *billow_sprites_shape(const billow_sprites *sprites, int index);

/* Lower case; NULL past the last kind. */
BILLOW_API const char *billow_shape_kind_name(int kind);

/* The direction to one of the stored suns, in a shape's frame. False past the last. */
BILLOW_API bool billow_stored_sun(int index, float direction[3]);

/* For any sun, from the stored ones around it. `direction` is of unit length, in the shape's frame. */
BILLOW_API billow_light_mix billow_view_light(const billow_view *view, const float direction[3]);

#endif
