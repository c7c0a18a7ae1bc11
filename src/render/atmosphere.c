/* The backdrop of air: the sky and the ground, the stars, the sun and the moon. */
#include "render/planner.h"

enum { STAR_COUNT = 2400 };
/* The sine up to which the ground is drawn, or its edge and a sheet's might not meet. */
#define GROUND_OVERLAP 1e-3f
/* Exposed radiance below which not even the brightest star would show. */
#define FAINTEST_STAR 0.02f
/* Radians: more than the sun's glare reaches. */
#define GLARE_RADIUS 0.3f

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
    if (ground_only) {
        return;
    }
    if (air->stars[1] > FAINTEST_STAR && air->sun_direction[1] < 0) {
        billow_use_program(self, PROGRAM_STARS, BILLOW_BLEND_OVER, NO_BINDING);
        billow_list_draw(&self->builder, 0, 3 * STAR_COUNT, 1);
    }
    if (disc_limit_of(&self->picture.pass) > 0 && (camera_sees(lens, load3(air->sun_direction), GLARE_RADIUS) ||
                                                   camera_sees(lens, load3(air->moon_direction), GLARE_RADIUS))) {
        billow_use_program(self, PROGRAM_DISCS, BILLOW_BLEND_OVER, NO_BINDING);
        billow_list_draw(&self->builder, 0, 4, 2);
    }
}
