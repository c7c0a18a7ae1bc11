#include "core/sprites/catalogue.h"

#include "core/maths.h"
#include "core/sprites/builtin.h"
#include "core/sprites/variations.h"
#include "core/support.h"

/* A picture suits any size, but the sharpest bears being drawn largest. */
static float size_of(const billow_shape *shape) {
    return shape->is_picture ? (float)shape->views[0].width : shape->metres;
}

static void list_shape(const catalogue *self, int index, kind_listing *listing) {
    billow_shape *const *shapes = self->sprites->shapes;
    int place = listing->count++;
    for (; place > 0 && size_of(shapes[listing->shapes[place - 1]]) > size_of(shapes[index]); place--) {
        listing->shapes[place] = listing->shapes[place - 1];
    }
    listing->shapes[place] = (uint8_t)index;
    listing->covering_area =
        mix(listing->covering_area, self->measures[index].covering_area, 1 / (float)listing->count);
}

void billow_catalogue_list(catalogue *self, bool pictures_only) {
    self->pictures_only = pictures_only;
    self->pictures = (kind_listing){0};
    memset(self->kinds, 0, sizeof self->kinds);
    memset(self->variations, 0, sizeof self->variations);
    for (int i = 0; i < self->first_variation; i++) {
        if (self->sprites->shapes[i]->is_picture) {
            list_shape(self, i, &self->pictures);
        }
    }
    pictures_only = pictures_only && self->pictures.count;
    for (int i = 0; i < self->first_variation; i++) {
        if (!pictures_only || self->sprites->shapes[i]->is_picture) {
            list_shape(self, i, &self->kinds[self->sprites->shapes[i]->kind]);
        }
    }
    for (int i = self->first_variation; !pictures_only && i < self->sprites->count; i++) {
        const billow_shape_kind kind = self->sprites->shapes[i]->kind;
        list_shape(self, i, &self->variations[kind]);
        if (kind == BILLOW_SHAPE_HEAP) {
            list_shape(self, i, &self->kinds[kind]);
        }
    }
    /* Pictures may be of only some of the kinds, and so may a smaller set that a build has compiled in. */
    for (int kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        if (!self->kinds[kind].count) {
            self->kinds[kind] = pictures_only ? self->pictures : self->kinds[self->sprites->shapes[0]->kind];
        }
    }
}

static billow_status gather_shapes(billow_sprites *sprites, const billow_sprites *own, billow_error *error) {
    unsigned missing_kinds = ~0U;
    billow_status status = BILLOW_OK;
    for (int i = 0; !status && i < billow_sprites_count(own); i++) {
        missing_kinds &= ~(1U << own->shapes[i]->kind);
        status = billow_sprites_add(sprites, own->shapes[i], error);
    }
    return status ? status
                  : billow_sprites_add_packed(sprites, billow_builtin_clouds, billow_builtin_clouds_size, missing_kinds,
                                              error);
}

static void take_in_shapes(catalogue *self, int first) {
    for (int i = first; i < self->sprites->count; i++) {
        self->measures[i] = billow_measure_shape(self->sprites->shapes[i]);
    }
    billow_catalogue_list(self, self->pictures_only);
}

catalogue *billow_catalogue_create(const billow_sprites *own, const billow_allocator *allocator, billow_error *error) {
    billow_sprites *sprites = billow_sprites_create(allocator, error);
    catalogue *self = sprites && !gather_shapes(sprites, own, error) ? allocate(allocator, sizeof *self, error) : NULL;
    if (!self) {
        billow_sprites_destroy(sprites);
        return NULL;
    }
    self->sprites = sprites;
    self->first_builtin = billow_sprites_count(own);
    self->first_variation = sprites->count;
    take_in_shapes(self, 0);
    return self;
}

billow_status billow_catalogue_vary(catalogue *self, billow_error *error) {
    if (self->varied) {
        return BILLOW_OK;
    }
    billow_sprites *sprites = self->sprites;
    const billow_status status = billow_add_variations(sprites, error);
    while (status && sprites->count > self->first_variation) {
        release(&sprites->allocator, sprites->shapes[--sprites->count]);
    }
    self->varied = !status;
    take_in_shapes(self, self->first_variation);
    return status;
}

void billow_catalogue_destroy(catalogue *self) {
    if (self) {
        billow_sprites *sprites = self->sprites;
        release(&sprites->allocator, self);
        billow_sprites_destroy(sprites);
    }
}
