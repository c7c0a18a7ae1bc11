/* A few pictures would soon be recognised, and hold neither scraps nor a crowded horizon. These shapes, which are made
 * from them, are all three. */
#ifndef BILLOW_CORE_VARIATIONS_H
#define BILLOW_CORE_VARIATIONS_H

#include "core/sprites/sprite_set.h"

/* Adds heaps, flocks of shreds and banks of far clouds, if the set has pictures of heaps, and as many as fit. */
billow_status billow_add_variations(billow_sprites *sprites, billow_error *error);

#endif
