/* A cumulonimbus: a column that has mostly frozen, and the ice that flows out of its top. That takes an hour, which is
 * far longer than the simulation runs, so its form is laid down here. The sky stands young towers round it. */
#ifndef BILLOW_BAKE_STORM_H
#define BILLOW_BAKE_STORM_H

#include "sprite_tools/bake/plumes.h"
#include "sprite_tools/bake/turbulence.h"
#include "sprite_tools/bake/volume.h"

enum { STORM_TURRETS = 16 };

/* Lengths are in cloud units. */
typedef struct storm {
    const cloud_recipe *recipe;
    const turbulence *eddies;
    float finest;                 /* the size of the smallest billows and fibres */
    plume turrets[STORM_TURRETS]; /* new cells on the column's side, from its axis */
} storm;

storm billow_storm(const cloud_recipe *recipe, const turbulence *eddies, uint32_t seed, float finest);

void billow_storm_bounds(const storm *self, float3 *low, float3 *high);
water_source billow_storm_water(const storm *self);

#endif
