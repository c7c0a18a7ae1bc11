/* The inside of a sprite set. */
#ifndef BILLOW_CORE_SPRITE_SET_H
#define BILLOW_CORE_SPRITE_SET_H

#include "core/sprites/view_storage.h"

enum { SHAPE_KIND_COUNT = BILLOW_SHAPE_ANVIL + 1 };

struct billow_sprites {
    billow_allocator allocator;
    int count;
    billow_shape *shapes[BILLOW_MAX_SHAPES]; /* each in one block with its pixels */
};

/* Adds a shape like `layout`, whose planes and suns are not read, for the caller to fill in. */
billow_status billow_sprites_reserve(billow_sprites *sprites, const billow_shape *layout,
                                     view_storage stored[BILLOW_MAX_VIEWS], billow_error *error);

/* The same for a shape that stays packed. It has room for the two planes that queries read, and its packed_planes. */
billow_status billow_sprites_reserve_packed(billow_sprites *sprites, const billow_shape *layout,
                                            view_storage stored[BILLOW_MAX_VIEWS], billow_error *error);

/* Adds the shapes of a pack whose kinds have their bit set in `kinds`. They stay packed if they can, so `bytes` must
 * outlast the set. */
billow_status billow_sprites_add_packed(billow_sprites *sprites, const uint8_t *bytes, size_t size, unsigned kinds,
                                        billow_error *error);

/* Of a packed view, one after another: the planes of full size after the optical depth, or those of half size. */
billow_status billow_unpack_planes(const billow_view *view, bool full_size, uint8_t *pixels, billow_error *error);

/* Of a packed view: four planes from a multiple of 4, at a quarter of their sides. Some are made in `scratch`, which
 * needs a byte for each of the view's pixels. */
void billow_quarter_planes(const billow_view *view, int first, uint8_t *scratch, const uint8_t *planes[4]);

#endif
