/* The sheet of ice that spreads from the top of a thundercloud. */
#ifndef BILLOW_BAKE_ANVIL_H
#define BILLOW_BAKE_ANVIL_H

#include "sprite_tools/bake/grid.h"
#include "sprite_tools/bake/recipes.h"

float billow_anvil_extinction(const cloud_recipe *recipe, const grid *turbulence, float3 position, float finest_eddy);

#endif
