/* Plants grown as heaps of small dabs, in a box that is 1 high and 1 across, with the root at the origin. */
#ifndef BILLOW_LANDSCAPE_PLANT_SHAPES_H
#define BILLOW_LANDSCAPE_PLANT_SHAPES_H

#include <glib.h>

enum {
    FIRST_BROADLEAF = 0,
    BROADLEAF_COUNT = 4,
    FIRST_SPRUCE = FIRST_BROADLEAF + BROADLEAF_COUNT,
    SPRUCE_COUNT = 2,
    FIRST_GRASS = FIRST_SPRUCE + SPRUCE_COUNT,
    GRASS_COUNT = 3,
    PLANT_SHAPE_COUNT = FIRST_GRASS + GRASS_COUNT
};

typedef struct plant_dab {
    float place[3]; /* right, up, toward the viewer */
    float radius;
    float tone;  /* 0 to 1 */
    float woody; /* 0 for leaf, 1 for bark or straw */
} plant_dab;

/* A new array of plant_dab. */
GArray *billow_land_grow(int shape);

#endif
