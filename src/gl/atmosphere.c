/* The backdrop of air: the sky and the ground, the stars, the sun and the moon. */
#include "gl/renderer.h"

enum { STAR_COUNT = 2400 };
/* The sine up to which the ground is drawn, or its edge and a sheet's might not meet. */
#define GROUND_OVERLAP 1e-3f
/* Exposed radiance below which not even the brightest star would show. */
#define FAINTEST_STAR 0.02f
/* Radians: more than the sun's glare reaches. */
#define GLARE_RADIUS 0.3f

void billow_gl_draw_atmosphere(billow_gl *self, const camera *lens, sine_range seen, bool ground_only) {
    const gl_table *gl = &self->gl;
    const billow_air *air = &self->frame->air;
    seen.highest = ground_only ? least(seen.highest, GROUND_OVERLAP) : seen.highest;
    if (seen.lowest <= seen.highest) {
        gl->Disable(GL_BLEND);
        use_program(self, PROGRAM_SKY);
        billow_grid_draw(gl, &self->sky_mesh, seen);
    }
    if (ground_only) {
        return;
    }
    gl->Enable(GL_BLEND);
    gl->BindVertexArray(self->no_vertices);
    if (air->stars[1] > FAINTEST_STAR && air->sun_direction[1] < 0) {
        use_program(self, PROGRAM_STARS);
        gl->DrawArrays(GL_TRIANGLES, 0, 3 * STAR_COUNT);
    }
    if (self->uniforms.disc_limit > 0 && (camera_sees(lens, load3(air->sun_direction), GLARE_RADIUS) ||
                                          camera_sees(lens, load3(air->moon_direction), GLARE_RADIUS))) {
        use_program(self, PROGRAM_DISCS);
        gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, 2);
    }
}
