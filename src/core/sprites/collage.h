/* A new shape that is pasted together from the planes of pictures. It can be relit as they can. */
#ifndef BILLOW_CORE_COLLAGE_H
#define BILLOW_CORE_COLLAGE_H

#include "core/sprites/piece.h"
#include "core/sprites/sprite_set.h"

enum { MAX_PIECES = 24 };

typedef struct collage {
    billow_shape_kind kind;
    float pixels_per_unit[2]; /* from the side, and from below */
    int count;
    piece pieces[MAX_PIECES];
} collage;

float billow_collage_pixels(const collage *plan);

/* BILLOW_BAD_INPUT if the set has no room for it. */
billow_status billow_add_collage(billow_sprites *sprites, const collage *plan, const collage_stock *stock,
                                 billow_error *error);

#endif
