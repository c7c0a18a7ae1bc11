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

/* Adds the shapes of a pack whose kinds have their bit set in `kinds`. */
billow_status billow_sprites_add_packed(billow_sprites *sprites, const uint8_t *bytes, size_t size, unsigned kinds,
                                        billow_error *error);

#endif
