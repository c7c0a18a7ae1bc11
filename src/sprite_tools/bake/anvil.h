/* The ice that flows out of a storm's top. That takes an hour, which is far longer than the simulation runs. */
#ifndef BILLOW_BAKE_ANVIL_H
#define BILLOW_BAKE_ANVIL_H

#include "sprite_tools/bake/turbulence.h"

#include <stdbool.h>

/* Lengths are in cloud units. */
typedef struct anvil {
    const turbulence *eddies;
    float3 summit; /* where the updraught meets its ceiling */
    float spread;  /* its radius in still air */
    float drift;   /* of its rim downwind, in radii */
    float finest;  /* the size of the smallest fibres */
} anvil;

void billow_anvil_bounds(const anvil *self, float3 *low, float3 *high);

/* About 1 in its body, and 0 outside it. */
float billow_anvil_ice(const anvil *self, float3 place);

/* False only if there is no ice within `radius`. */
bool billow_anvil_near(const anvil *self, float3 place, float radius);

#endif
