/* Grows a cloud by simulating moist air. */
#ifndef BILLOW_BAKE_CONVECTION_H
#define BILLOW_BAKE_CONVECTION_H

#include "sprite_tools/bake/grid.h"
#include "sprite_tools/bake/recipes.h"
#include "sprite_tools/bake/turbulence.h"

/* Water is measured by the height that undiluted air must rise above the base to condense as much. Below 0 it is what
 * the air lacks of saturation. This is what the air around the cloud lacks. */
static inline float dryness_at(const cloud_recipe *recipe, float height) {
    const float up = height / recipe->height;
    const float dryness = recipe->dryness * recipe->height * mix(0.45f, 1, smoothstep(-0.15f, 0.6f, up));
    return dryness + 0.1f * maxf(height, 0) + 0.7f * maxf(height - 0.9f * recipe->height, 0);
}

/* Gives a grid of water around the cloud, with cells of `spacing`; free() its values. */
billow_status billow_convect(const cloud_recipe *recipe, const turbulence *eddies, uint32_t seed, float spacing,
                             grid *water, billow_error *error);

/* The corners of a box that holds a grid's cloud, but for the `spared` share of it past each face. */
void billow_cloud_bounds(const grid *water, float spared, float3 *low, float3 *high);

#endif
