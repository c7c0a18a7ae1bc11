/* Grows a cloud by simulating moist air. */
#ifndef BILLOW_BAKE_CONVECTION_H
#define BILLOW_BAKE_CONVECTION_H

#include "sprite_tools/bake/grid.h"
#include "sprite_tools/bake/recipes.h"
#include "sprite_tools/bake/turbulence.h"

/* Gives a grid of water around the cloud, as sounding.h measures it, with cells of `spacing`. Below 0 it is what the
 * air lacks of saturation. free() its values. */
billow_status billow_convect(const cloud_recipe *recipe, const turbulence *eddies, uint32_t seed, float spacing,
                             grid *water, billow_error *error);

/* The corners of a box that holds a grid's cloud, but for the `spared` share of it past each face. */
void billow_cloud_bounds(const grid *water, float spared, float3 *low, float3 *high);

#endif
