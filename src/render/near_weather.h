/* What changes in every frame, and so is drawn after the caches. */
#ifndef BILLOW_RENDER_NEAR_WEATHER_H
#define BILLOW_RENDER_NEAR_WEATHER_H

#include "render/planner.h"

static inline bool shows_weather(const billow_pass *pass) {
    return pass->clouds && pass->output != BILLOW_OUTPUT_OPACITY;
}

static inline program_name drops_program(const billow_planner *self) {
    return self->list.scene_depth ? PROGRAM_SOFT_DROPS : PROGRAM_DROPS;
}

/* flashes.c: the glow in the clouds and the air, and the bolt. */
void billow_draw_flash(billow_planner *self, const camera *lens);

/* drops.c: rain, snow and hail about the camera. */
void billow_draw_drops(billow_planner *self, const camera *lens);

#endif
