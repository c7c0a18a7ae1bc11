/* The shapes that one sky draws from, measured and listed by kind. */
#ifndef BILLOW_CORE_CATALOGUE_H
#define BILLOW_CORE_CATALOGUE_H

#include "core/sprites/measures.h"
#include "core/sprites/sprite_set.h"

typedef struct kind_listing {
    int count;
    uint8_t shapes[BILLOW_MAX_SHAPES]; /* by rising size, where they have one */
    float covering_area;               /* the mean of its shapes' */
} kind_listing;

typedef struct catalogue {
    billow_sprites *sprites;
    shape_measures measures[BILLOW_MAX_SHAPES];
    kind_listing kinds[SHAPE_KIND_COUNT];
    kind_listing pictures;                     /* of all kinds */
    kind_listing variations[SHAPE_KIND_COUNT]; /* on them; the heaps are among the kinds too */
    int first_builtin, first_variation;
    bool pictures_only;
    bool varied; /* the variations have been made, if there can be any */
} catalogue;

/* The host's shapes (may be NULL), then the built-in ones of the kinds that they lack. */
catalogue *billow_catalogue_create(const billow_sprites *own, const billow_allocator *allocator, billow_error *error);
void billow_catalogue_destroy(catalogue *self);

/* Adds the variations on its pictures, unless it has them. On failure it is as it was. */
billow_status billow_catalogue_vary(catalogue *self, billow_error *error);

/* Lists the shapes by kind anew. With `pictures_only`, every kind is drawn from the pictures, if there are any. */
void billow_catalogue_list(catalogue *self, bool pictures_only);

static inline bool is_variation(const catalogue *self, int shape) {
    return shape >= self->first_variation;
}

static inline bool is_as_photographed(const catalogue *self, int shape) {
    return self->pictures_only && self->sprites->shapes[shape]->is_picture;
}

#endif
