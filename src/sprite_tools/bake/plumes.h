/* Where a cloud's rising columns of air stand. */
#ifndef BILLOW_BAKE_PLUMES_H
#define BILLOW_BAKE_PLUMES_H

#include "sprite_tools/bake/recipes.h"

enum { MAX_PLUMES = 256 };

/* In cloud units. */
typedef struct plume {
    float x, z, radius, top;
} plume;

/* Returns how many there are. The first is the tallest. */
int billow_lay_out_plumes(const cloud_recipe *recipe, uint32_t seed, plume plumes[MAX_PLUMES]);

#endif
