/* The shapes that one sky draws from, with what placing them needs to know. */
#ifndef BILLOW_CORE_CATALOGUE_H
#define BILLOW_CORE_CATALOGUE_H

#include "core/sprites/sprite_set.h"

/* A view has outlines for thicknesses, the cube root of its optical depth from 0 to 1, that rise by a step from the
 * faintest that can show. A cloud that has worn away needs a smaller polygon. */
#define FAINTEST_THICKNESS 0.125f
#define OUTLINE_STEP 0.13f
enum { OUTLINE_LEVELS = 4 };

/* In cloud units. */
typedef struct view_measures {
    float outlines[OUTLINE_LEVELS][8]; /* as in billow_pose */
    float area;                        /* weighted by opacity, as are the next two */
    float centre, spread;              /* mean and deviation of y */
} view_measures;

typedef struct shape_measures {
    view_measures views[BILLOW_MAX_VIEWS];
    float radius;
} shape_measures;

typedef struct kind_listing {
    int count;
    uint8_t shapes[BILLOW_MAX_SHAPES];
    float covering_area; /* of ground hidden by one such cloud, averaged over the sky as cover is */
} kind_listing;

typedef struct catalogue {
    billow_sprites *sprites;
    shape_measures measures[BILLOW_MAX_SHAPES];
    kind_listing kinds[SHAPE_KIND_COUNT];
} catalogue;

/* The host's shapes (may be NULL), then the built-in ones of the kinds that they lack. */
catalogue *billow_catalogue_create(const billow_sprites *own, const billow_allocator *allocator, billow_error *error);
void billow_catalogue_destroy(catalogue *self);

#endif
