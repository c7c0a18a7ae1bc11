/* One picture of the sky: the backdrop, then the layers from the top down. */
#include "gl/renderer.h"

billow_gl_pass billow_gl_pass_defaults(void) {
    return (billow_gl_pass){.clouds = true, .dither = true};
}

billow_status billow_gl_check_pass(const billow_gl *self, const billow_gl_pass *pass, billow_error *error) {
    if (!self) {
        return REFUSE(error, "the renderer is NULL");
    }
    if (!within(pass->output, 0, BILLOW_OUTPUT_OPACITY) || !within(pass->backdrop, 0, BILLOW_BACKDROP_NONE) ||
        !within(pass->depth, 0, BILLOW_DEPTH_IGNORED)) {
        return REFUSE(error, "the pass has an unknown output, backdrop or depth; start from billow_gl_pass_defaults()");
    }
    bool photographic = pass->backdrop == BILLOW_BACKDROP_DOME || pass->backdrop == BILLOW_BACKDROP_BOX;
    if (photographic && pass->output != BILLOW_OUTPUT_OPACITY && !self->photograph.picture.name) {
        return REFUSE(error, "a dome or a box needs a photograph: call billow_gl_set_panorama or billow_gl_set_faces");
    }
    return CHECK_RESERVED(pass, "the pass's", error);
}

void billow_gl_enter_layer(billow_gl *self, const billow_frame_layer *layer) {
    self->uniforms.above_eye = layer->above_eye;
    self->uniforms.layer_height = layer->height;
    self->uniforms.light = layer->cloud_light;
}

void billow_gl_draw_sheet(billow_gl *self, const billow_frame_layer *layer) {
    self->uniforms.sheet = layer->sheet;
    self->uniforms.light = layer->sheet_light;
    bind_texture(&self->gl, UNIT_PICTURE, self->patterns[layer->sheet.pattern].name);
    use_program(self, layer->sheet.sag > 0 ? PROGRAM_DEEP_SHEET : PROGRAM_SHEET);
    use_sampler(self, self->quick_sampler);
    billow_grid_draw(&self->gl, &self->sheet_mesh, self->sheet_mesh.rings);
    use_sampler(self, 0);
    self->uniforms.light = layer->cloud_light;
}

/* The lowest layer whose sheet hides everything above it, or -1. */
static int lowest_closed_layer(const billow_frame *frame) {
    int layer = frame->layer_count - 1;
    while (layer >= 0 && frame->layers[layer].sheet.closure * frame->layers[layer].sheet.opacity < 1) {
        layer--;
    }
    return layer;
}

static void draw_backdrop(billow_gl *self, const camera *lens, const billow_gl_pass *pass, bool sky_hidden) {
    if (pass->output == BILLOW_OUTPUT_OPACITY || pass->backdrop == BILLOW_BACKDROP_NONE) {
        return;
    }
    self->gl.Disable(GL_BLEND);
    if (pass->backdrop == BILLOW_BACKDROP_ATMOSPHERE) {
        billow_gl_draw_atmosphere(self, lens, sky_hidden);
    } else {
        billow_gl_draw_photograph(self, lens, pass->backdrop);
    }
}

void billow_gl_draw_sky(billow_gl *self, const camera *lens, const billow_gl_pass *pass, bool may_cache) {
    const billow_frame *frame = self->frame;
    billow_camera_matrix(lens, self->uniforms.to_clip);
    self->uniforms.pixels_per_radian = lens->pixels_per_radian;
    /* Over another backdrop, haze makes even a closed sheet transparent. */
    bool own_sky = pass->backdrop == BILLOW_BACKDROP_ATMOSPHERE && pass->output != BILLOW_OUTPUT_OPACITY;
    int closed = pass->clouds && own_sky ? lowest_closed_layer(frame) : -1;
    int first = !pass->clouds ? frame->layer_count : closed < 0 ? 0 : closed;
    /* Before anything is drawn into the host's target, so that a tiling GPU does not have to store and reload it. */
    bool cached = may_cache && first < frame->layer_count && billow_gl_shade_tiles(self, lens, first);

    draw_backdrop(self, lens, pass, closed >= 0);
    for (int i = first; i < frame->layer_count; i++) {
        const billow_frame_layer *layer = &frame->layers[i];
        billow_gl_enter_layer(self, layer);
        if (layer->sheet.present) {
            set_switch(&self->gl, GL_BLEND, i != closed);
            billow_gl_draw_sheet(self, layer);
            self->stats.overdraw += billow_camera_sky_share(lens);
        }
        self->gl.Enable(GL_BLEND);
        if (cached) {
            billow_gl_place_tiles(self, i);
        } else {
            billow_gl_draw_directly(self, lens, i, PROGRAM_SHADE_AND_PLACE);
        }
    }
    for (int i = first; pass->outlines && i < frame->layer_count; i++) {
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
