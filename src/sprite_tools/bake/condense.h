/* From a recipe to a volume of cloud. */
#ifndef BILLOW_BAKE_CONDENSE_H
#define BILLOW_BAKE_CONDENSE_H

#include "sprite_tools/bake/recipes.h"
#include "sprite_tools/bake/volume.h"

/* Release the volume even if this fails. */
billow_status billow_condense(const cloud_recipe *recipe, uint32_t seed, float voxel_size, volume *cloud,
                              billow_error *error);

#endif
