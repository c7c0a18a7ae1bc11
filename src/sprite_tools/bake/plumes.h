/* Where a cloud's rising columns of air stand. */
#ifndef BILLOW_BAKE_PLUMES_H
#define BILLOW_BAKE_PLUMES_H

#include "core/maths.h"
#include "sprite_tools/bake/recipes.h"

enum { MAX_PLUMES = 256 };

/* In cloud units. */
typedef struct plume {
    float x, z, radius, top;
} plume;

/* Returns how many there are. The first is the tallest. */
int billow_lay_out_plumes(const cloud_recipe *recipe, uint32_t seed, plume plumes[MAX_PLUMES]);

typedef struct thermals {
    plume plumes[MAX_PLUMES];
    int count;
    float root; /* how far below the base their moist air reaches */
} thermals;

/* To the nearest, and negative inside. `stature` is the height of the tallest there, from 0 to 1. */
float billow_distance_to_thermals(const cloud_recipe *recipe, const thermals *rising, float3 place, float *stature);

#endif
