/* What drives a cloud's air: its buoyancy, the heat of the ground, and the loss of its rain. */
#ifndef BILLOW_BAKE_FORCING_H
#define BILLOW_BAKE_FORCING_H

#include "sprite_tools/bake/flow.h"
#include "sprite_tools/bake/plumes.h"
#include "sprite_tools/bake/turbulence.h"

typedef struct forcing {
    const cloud_recipe *recipe;
    const turbulence *eddies;
    thermals rising;
    float clock; /* how long it has acted */
} forcing;

/* Moves the air, and the clock, on by `time`. */
billow_status billow_drive_flow(forcing *self, flow *air, float time, billow_error *error);

#endif
