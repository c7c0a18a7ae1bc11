/* The ice that a cumulonimbus spreads under the tropopause. */
#ifndef BILLOW_BAKE_ANVIL_H
#define BILLOW_BAKE_ANVIL_H

#include "sprite_tools/bake/body.h"

/* How far a place is inside the anvil's smooth form, in cloud units. Fibres reach ANVIL_FRINGE past it. */
float billow_anvil_depth(const cloud_body *body, float3 place);
#define ANVIL_FRINGE 0.13f

/* As a share of the tower's extinction. */
float billow_anvil_ice(const cloud_body *body, float3 place, float voxel_size);

#endif
