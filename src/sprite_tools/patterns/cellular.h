/* The cells of altocumulus and stratocumulus. */
#ifndef BILLOW_SPRITE_TOOLS_CELLULAR_H
#define BILLOW_SPRITE_TOOLS_CELLULAR_H

#include "billow/base.h"
#include "sprite_tools/bake/turbulence.h"

typedef struct cooled_layer {
    uint32_t seed;
    int levels;       /* its depth, in texels. Its cells are about three times as wide */
    float age;        /* in the times that its air takes to sink through it */
    float shallowest; /* of its depth, in places; the cells there are smaller */
    float shear;      /* of the wind where that is strongest, against the speed of sinking air. It makes rolls */
} cooled_layer;

/* Fills side * side values, which tile, with how moist each column of the layer is. */
billow_status billow_make_cells(cooled_layer layer, float *moisture, int side, billow_error *error);

#endif
