/* The backdrop of air: the sky and the ground, the stars, the sun and the moon. */
#include "render/planner.h"

/* The sine up to which the ground is drawn, or its edge and a sheet's might not meet. */
#define GROUND_OVERLAP 1e-3f

/* Where an elevation lies on the sky's mesh, whose equator sky.vert moves down to the horizon. */
static float sine_on_mesh(float sine, float horizon_sine) {
    const float horizon = asinf(horizon_sine);
    const float above = asinf(clamp(sine, -1, 1)) - horizon;
    return sinf(above * (PI_F / 2) / (PI_F / 2 - (above < 0 ? -horizon : horizon)));
}

void billow_draw_atmosphere(billow_planner *self, const camera *lens, sine_range seen, bool ground_only) {
    const billow_air *air = &self->frame->air;
    seen.highest = ground_only ? minf(seen.highest, GROUND_OVERLAP) : seen.highest;
    if (seen.lowest <= seen.highest) {
        const sine_range on_mesh = {.lowest = sine_on_mesh(seen.lowest, air->horizon_sine),
                                    .highest = sine_on_mesh(seen.highest, air->horizon_sine)};
        billow_use_program(self, PROGRAM_SKY, BILLOW_BLEND_NONE, NO_BINDING);
        billow_dome_draw(&self->domes, SKY_DOME, on_mesh, &self->builder);
    }
    if (!ground_only) {
        billow_draw_heavens(self, lens);
    }
}
