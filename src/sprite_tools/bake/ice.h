/* The top of a storm freezes. Ice lingers where droplets would evaporate, so it spreads and falls in a smooth veil. */
#ifndef BILLOW_BAKE_ICE_H
#define BILLOW_BAKE_ICE_H

#include "sprite_tools/bake/grid.h"
#include "sprite_tools/bake/recipes.h"
#include "sprite_tools/bake/turbulence.h"

typedef struct ice_veil {
    const cloud_recipe *recipe;
    const turbulence *eddies;
    float3 foot;  /* the middle of the storm's base */
    float finest; /* the size of its fibres, in cloud units */
    grid amounts; /* 0 to 1; free() its values */
} ice_veil;

/* Cloud units by which it may pass the grid of water. */
#define ICE_REACH 0.3f

/* Fills its amounts from a simulated storm's water. */
billow_status billow_settle_ice(ice_veil *veil, const grid *water, billow_error *error);

bool billow_may_be_icy(const ice_veil *veil, float3 place);

/* As a share of the extinction of the storm's densest droplets. */
float billow_ice_at(const ice_veil *veil, float3 place);

/* The share of `water` that has not frozen. */
float billow_liquid_share(const ice_veil *veil, float3 place, float water);

#endif
