/* One picture of the sky, in the host's target. */
#include "gl/renderer.h"

billow_gl_pass billow_gl_pass_defaults(void) {
    return (billow_gl_pass){.clouds = true, .dither = true, .discs = true, .disc_limit = BILLOW_HALF_FLOAT_LIMIT};
}

billow_status billow_gl_check_pass(const billow_gl *self, const billow_gl_pass *pass, billow_error *error) {
    if (!self) {
        return REFUSE(error, "the renderer is NULL");
    }
    if (!within(pass->output, 0, BILLOW_OUTPUT_OPACITY) || !within(pass->backdrop, 0, BILLOW_BACKDROP_NONE) ||
        !within(pass->depth, 0, BILLOW_DEPTH_IGNORED)) {
        return REFUSE(error, "the pass has an unknown output, backdrop or depth; start from billow_gl_pass_defaults()");
    }
    if (!within(pass->disc_limit, 0, BILLOW_NO_DISC_LIMIT)) {
        return REFUSE(error, "the pass's disc_limit must be 0 to %g, not %g", BILLOW_NO_DISC_LIMIT, pass->disc_limit);
    }
    bool photographic = pass->backdrop == BILLOW_BACKDROP_DOME || pass->backdrop == BILLOW_BACKDROP_BOX;
    if (photographic && pass->output != BILLOW_OUTPUT_OPACITY && !self->photograph.picture.name) {
        return REFUSE(error, "a dome or a box needs a photograph: call billow_gl_set_panorama or billow_gl_set_faces");
    }
    return CHECK_RESERVED(pass, "the pass's", error);
}

void billow_gl_draw_sky(billow_gl *self, const camera *lens, const billow_gl_pass *pass, bool may_cache) {
    const int first = billow_gl_first_layer(self, pass);
    self->uniforms.pixels_per_radian = lens->pixels_per_radian;
    self->viewport_pixels = lens->pixel_area;
    may_cache = may_cache && first < self->frame->layer_count;
    /* The caches are filled before anything is drawn into the host's target, which a tiling GPU would otherwise have
     * to store and reload. */
    if (!may_cache || !billow_gl_draw_mosaic(self, lens, pass)) {
        billow_gl_draw_layers(self, lens, pass, may_cache && billow_gl_shade_tiles(self, lens, lens, 1, first));
    }
    for (int i = first; pass->outlines && i < self->frame->layer_count; i++) {
        billow_gl_enter_layer(self, &self->frame->layers[i]);
        billow_gl_draw_directly(self, lens, i, PROGRAM_OUTLINES);
    }
}

static void stand_at_far_plane(const gl_table *gl, const camera *lens, billow_gl_depth depth) {
    bool far_is_zero = depth_is_reversed(lens, depth);
    float far_depth = far_is_zero ? 0.0f : 1.0f;
    set_switch(gl, GL_DEPTH_TEST, depth != BILLOW_DEPTH_IGNORED);
    gl->DepthFunc(far_is_zero ? GL_GEQUAL : GL_LEQUAL);
    billow_gl_set_depth_range(gl, far_depth, far_depth);
}

billow_status billow_gl_draw(billow_gl *gl, const float view[16], const float projection[16],
                             const billow_gl_pass *pass, billow_error *error) {
    billow_gl_pass chosen = pass ? *pass : billow_gl_pass_defaults();
    if (billow_gl_check_pass(gl, &chosen, error)) {
        return BILLOW_BAD_INPUT;
    }
    GLint viewport[4] = {0};
    gl->gl.GetIntegerv(GL_VIEWPORT, viewport);
    if (viewport[2] <= 0 || viewport[3] <= 0) {
        /* As in a minimised window, which is no error. */
        billow_gl_hint_empty_viewport(gl);
        return BILLOW_OK;
    }
    if (gl->gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return REFUSE(error, "the bound framebuffer is incomplete, so nothing can be drawn into it");
    }
    camera lens;
    if (billow_camera_from_matrices(&lens, &gl->frame->world, view, projection, viewport[2], viewport[3], error)) {
        return BILLOW_BAD_INPUT;
    }
    billow_gl_give_hints(gl, &lens, chosen.depth, viewport);
    host_state host;
    billow_gl_enter(&gl->gl, gl->options.restore_state, &host);
    billow_status status = billow_gl_prepare(gl, &chosen, error);
    if (!status) {
        stand_at_far_plane(&gl->gl, &lens, chosen.depth);
        billow_gl_draw_sky(gl, &lens, &chosen, gl->options.quality != BILLOW_QUALITY_REFERENCE);
    }
    billow_gl_leave(&gl->gl, &host);
    return status;
}
