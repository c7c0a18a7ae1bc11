/* Stirs an envelope with turbulence, and finds how much cloud is left at each point. */
#ifndef BILLOW_BAKE_CONDENSE_H
#define BILLOW_BAKE_CONDENSE_H

#include "sprite_tools/bake/grid.h"
#include "sprite_tools/bake/recipes.h"

/* Allocates a grid of extinction, in optical depth for each cloud unit, with cells half as wide as the envelope's. */
billow_status billow_condense(const cloud_recipe *recipe, uint32_t seed, const grid *envelope, grid *extinction,
                              billow_error *error);

#endif
