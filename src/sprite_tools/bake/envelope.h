/* The body of a cloud before turbulence tears it: thermals that rise from one base, covered in billows. */
#ifndef BILLOW_BAKE_ENVELOPE_H
#define BILLOW_BAKE_ENVELOPE_H

#include "sprite_tools/bake/grid.h"
#include "sprite_tools/bake/recipes.h"

/* Allocates a grid that fits the cloud, with an even number of cells each way. It holds roughly the distance to the
 * surface, positive inside, and the base is not yet cut flat. */
billow_status billow_grow_envelope(const cloud_recipe *recipe, uint32_t seed, float spacing, grid *envelope,
                                   billow_error *error);

#endif
