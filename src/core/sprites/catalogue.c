#include "core/sprites/catalogue.h"

#include "core/maths.h"
#include "core/sprites/builtin.h"
#include "core/support.h"

static void list_shapes(catalogue *self) {
    for (int i = 0; i < self->sprites->count; i++) {
        const billow_shape *shape = self->sprites->shapes[i];
        self->measures[i] = billow_measure_shape(shape);
        kind_listing *kind = &self->kinds[shape->kind];
        int place = kind->count++;
        for (; place > 0 && self->sprites->shapes[kind->shapes[place - 1]]->metres > shape->metres; place--) {
            kind->shapes[place] = kind->shapes[place - 1];
        }
        kind->shapes[place] = (uint8_t)i;
        kind->covering_area = mix(kind->covering_area, self->measures[i].covering_area, 1 / (float)kind->count);
    }
    /* A build may have a smaller set compiled in, with only some of the kinds. */
    for (int kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        if (!self->kinds[kind].count) {
            self->kinds[kind] = self->kinds[self->sprites->shapes[0]->kind];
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

catalogue *billow_catalogue_create(const billow_sprites *own, const billow_allocator *allocator, billow_error *error) {
    billow_sprites *sprites = billow_sprites_create(allocator, error);
    catalogue *self = sprites && !gather_shapes(sprites, own, error) ? allocate(allocator, sizeof *self, error) : NULL;
    if (!self) {
        billow_sprites_destroy(sprites);
        return NULL;
    }
    self->sprites = sprites;
    list_shapes(self);
    return self;
}

void billow_catalogue_destroy(catalogue *self) {
    if (self) {
        billow_sprites *sprites = self->sprites;
        release(&sprites->allocator, self);
        billow_sprites_destroy(sprites);
    }
}
