/* The solid form of a cloud, before turbulence tears it: plumes, and generations of buds on them. */
#ifndef BILLOW_BAKE_BODY_H
#define BILLOW_BAKE_BODY_H

#include "sprite_tools/bake/grid.h"
#include "sprite_tools/bake/recipes.h"
#include "sprite_tools/bake/turbulence.h"

/* Both grids hold distances to a surface, negative inside, and cover the same box. */
typedef struct cloud_body {
    const cloud_recipe *recipe;
    turbulence *eddies;
    grid hull;     /* the plumes and their largest buds; coarse, and true up to HULL_REACH */
    grid budded;   /* with all the buds; fine, and true only near its surface */
    float3 summit; /* the top of the tallest plume */
} cloud_body;

#define HULL_REACH 0.25f

/* Release it even if this fails. */
billow_status billow_body_grow(cloud_body *body, const cloud_recipe *recipe, uint32_t seed, float voxel_size,
                               billow_error *error);
void billow_body_release(cloud_body *body);

/* 1 where the air is rising and the cloud is crisp. 0 where it is evaporating: low down, downwind, and in patches. */
static inline float rising_at(const cloud_body *body, float3 place) {
    const cloud_recipe *recipe = body->recipe;
    const float patches = eddy_of_size(body->eddies, place, 0.6f).value;
    const float up = minf(place.y / recipe->height, 0.75f);
    return smoothstep(-0.5f, 0.5f, 0.3f * patches + 1.2f * up + 0.3f - 1.7f * recipe->decay - 0.18f * place.x);
}

#endif
