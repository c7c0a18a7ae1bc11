/* billow/gl.h: each call asks the planner for a list, and carries it out. */
#include "backends/gl/renderer.h"

#define REFUSE_NULL_RENDERER(error) REFUSE(error, "the renderer is NULL")

billow_gl_options billow_gl_defaults(void) {
    return (billow_gl_options){.quality = BILLOW_QUALITY_MEDIUM, .restore_state = true, .soft_start = true};
}

billow_pass billow_gl_pass_defaults(void) {
    return billow_pass_defaults();
}

const char *billow_gl_host_glsl(void) {
    return billow_host_glsl();
}

static billow_status pass_on(const billow_error *failure, billow_error *error) {
    return FAIL(error, failure->status, "%s", failure->message);
}

/* Without a list, the planner has said why in `failure`. */
static billow_status carry_out(billow_gl *self, const billow_draw_list *list, GLuint cubemap,
                               const billow_error *failure, billow_error *error) {
    if (!list) {
        return pass_on(failure, error);
    }
    if (!list->pass_count && billow_gl_has_objects(self, list)) { /* as in most frames of a slow sky */
        billow_planner_submit(self->planner);
        return BILLOW_OK;
    }
    host_state host;
    billow_gl_enter(&self->gl, self->options.restore_state, &host);
    const billow_status status = billow_gl_run(self, list, cubemap, error);
    billow_gl_leave(&self->gl, &host);
    return status;
}

static bool start(billow_gl *self, const billow_sky *sky, billow_error *error) {
    const gl_table *gl = &self->gl;
    const billow_planner_options options = {
        .quality = self->options.quality,
        .device = {.largest_texture = gl_integer(gl, GL_MAX_TEXTURE_SIZE),
                   .largest_cubemap = gl_integer(gl, GL_MAX_CUBE_MAP_TEXTURE_SIZE),
                   .block_alignment = gl_integer(gl, GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT),
                   .draws_half_floats = billow_gl_can_draw_into(self, BILLOW_FORMAT_RGBA16F)},
        .allocator = self->options.allocator,
        .logger = self->options.logger,
        .soft_start = self->options.soft_start};
    self->planner = billow_planner_create(sky, &options, error);
    const billow_draw_list *list = self->planner ? billow_plan_uploads(self->planner, error) : NULL;
    if (list) {
        billow_gl_make_objects(self, list);
    }
    return list && !billow_gl_run(self, list, 0, error);
}

billow_gl *billow_gl_create(const billow_sky *sky, billow_gl_loader loader, const billow_gl_options *options,
                            billow_error *error) {
    const billow_gl_options chosen = options ? *options : billow_gl_defaults();
    const size_t curve_bytes = chosen.tone_curve ? strlen(chosen.tone_curve) + 1 : 0;
    const bool refused =
        !sky || !loader ? REFUSE(error, "the sky or the GL loader is NULL")
                        : check_allocator(&chosen.allocator, error) || CHECK_RESERVED(&chosen, "the options'", error);
    billow_gl *self = refused ? NULL : allocate(&chosen.allocator, sizeof *self + curve_bytes, error);
    if (!self) {
        return NULL;
    }
    self->options = chosen;
    self->options.tone_curve = curve_bytes ? memcpy(self->tone_curve, chosen.tone_curve, curve_bytes) : NULL;
    if (billow_gl_load_table(&self->gl, loader, error)) {
        billow_gl_abandon(self);
        return NULL;
    }
    host_state host;
    billow_gl_enter(&self->gl, chosen.restore_state, &host);
    const bool started = start(self, sky, error);
    billow_gl_leave(&self->gl, &host);
    billow_gl_destroy(started ? NULL : self);
    return started ? self : NULL;
}

void billow_gl_abandon(billow_gl *gl) {
    if (gl) {
        const billow_allocator allocator = gl->options.allocator;
        billow_planner_destroy(gl->planner);
        release(&allocator, gl);
    }
}

void billow_gl_destroy(billow_gl *gl) {
    if (gl) {
        billow_gl_delete_objects(gl);
        billow_gl_abandon(gl);
    }
}

/* The host's pass, with what the context knows of its depth filled in. */
static billow_status complete_pass(const gl_table *gl, const billow_pass *given, billow_pass *pass,
                                   billow_error *error) {
    *pass = given ? *given : billow_pass_defaults();
    if (pass->clip_range == BILLOW_CLIP_AS_DEVICE) {
        const bool from_zero = gl->ARB_clip_control && gl_integer(gl, GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE;
        pass->clip_range = from_zero ? BILLOW_CLIP_ZERO_TO_ONE : BILLOW_CLIP_MINUS_ONE_TO_ONE;
    }
    const uint64_t texture = pass->scene_depth.texture;
    if (texture && (texture > UINT32_MAX || !gl->IsTexture((GLuint)texture))) {
        return REFUSE(error, "the pass's scene_depth, %.0f, is not a texture of this context", (double)texture);
    }
    pass->scene_depth.flipped ^= texture && gl->ARB_clip_control && gl_integer(gl, GL_CLIP_ORIGIN) == GL_UPPER_LEFT;
    return BILLOW_OK;
}

billow_status billow_gl_prepare(billow_gl *gl, const float view[16], const float projection[16], int width, int height,
                                const billow_pass *pass, billow_error *error) {
    if (!gl || !width || !height) {
        return gl ? BILLOW_OK : REFUSE_NULL_RENDERER(error);
    }
    const billow_camera viewer = {view, projection, width, height};
    billow_pass completed;
    if (complete_pass(&gl->gl, pass, &completed, error)) {
        return BILLOW_BAD_INPUT;
    }
    billow_error failure;
    gl->host_prepares = true;
    return carry_out(gl, billow_plan_prepare(gl->planner, &viewer, &completed, &failure), 0, &failure, error);
}

billow_status billow_gl_draw(billow_gl *gl, const float view[16], const float projection[16], const billow_pass *pass,
                             billow_error *error) {
    if (!gl) {
        return REFUSE_NULL_RENDERER(error);
    }
    GLint viewport[4] = {0};
    gl->gl.GetIntegerv(GL_VIEWPORT, viewport);
    if (viewport[2] <= 0 || viewport[3] <= 0) { /* as in a minimised window, which is no error */
        billow_gl_give_hints(gl, BILLOW_DEPTH_IGNORED, viewport);
        return BILLOW_OK;
    }
    if (gl->gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return REFUSE(error, "the bound framebuffer is incomplete, so nothing can be drawn into it");
    }
    billow_pass completed;
    if (complete_pass(&gl->gl, pass, &completed, error)) {
        return BILLOW_BAD_INPUT;
    }
    pass = &completed;
    const billow_camera viewer = {view, projection, viewport[2], viewport[3]};
    const bool prepared = gl->host_prepares && billow_planner_is_prepared(gl->planner, &viewer, pass);
    billow_error failure;
    const billow_draw_list *list =
        (prepared ? billow_plan_draw : billow_plan_prepare)(gl->planner, &viewer, pass, &failure);
    if (!list) {
        return pass_on(&failure, error);
    }
    billow_gl_give_hints(gl, list->depth, viewport);
    host_state host;
    billow_gl_enter(&gl->gl, gl->options.restore_state, &host);
    billow_status status = billow_gl_run(gl, list, 0, error);
    if (!status && !prepared) {
        list = billow_plan_draw(gl->planner, &viewer, pass, &failure);
        status = list ? billow_gl_run(gl, list, 0, error) : pass_on(&failure, error);
    }
    billow_gl_leave(&gl->gl, &host);
    return status;
}

billow_status billow_gl_compile(billow_gl *gl, const billow_pass *pass, billow_error *error) {
    if (!gl) {
        return REFUSE_NULL_RENDERER(error);
    }
    billow_error failure;
    return carry_out(gl, billow_plan_shaders(gl->planner, pass, &failure), 0, &failure, error);
}

billow_stats billow_gl_statistics(const billow_gl *gl) {
    return billow_planner_statistics(gl ? gl->planner : NULL);
}

static billow_status set_photograph(billow_gl *self, const billow_image *images, int count, billow_error *error) {
    billow_error failure;
    const billow_status status =
        self ? billow_planner_set_photograph(self->planner, images, count, error) : REFUSE_NULL_RENDERER(error);
    return status ? status : carry_out(self, billow_plan_uploads(self->planner, &failure), 0, &failure, error);
}

billow_status billow_gl_set_panorama(billow_gl *gl, const billow_image *panorama, billow_error *error) {
    return set_photograph(gl, panorama, 1, error);
}

billow_status billow_gl_set_faces(billow_gl *gl, const billow_image faces[6], billow_error *error) {
    return set_photograph(gl, faces, 6, error);
}

billow_status billow_gl_draw_shadows(billow_gl *gl, float width, int pixels, billow_gl_shadows *shadows,
                                     billow_error *error) {
    if (!gl || !shadows) {
        return REFUSE(error, "the renderer or the place for the shadows is NULL");
    }
    billow_error failure;
    const billow_draw_list *list = billow_plan_shadows(gl->planner, width, pixels, &failure);
    const billow_status status = carry_out(gl, list, 0, &failure, error);
    if (list && !status) {
        *shadows = (billow_gl_shadows){.texture = gl->textures[list->shadow_texture].name};
        memcpy(shadows->mapping, list->shadow_mapping, sizeof shadows->mapping);
    }
    return status;
}

billow_status billow_gl_draw_environment(billow_gl *gl, unsigned cubemap, int pixels, int face, const billow_pass *pass,
                                         billow_error *error) {
    if (!gl || !gl->gl.IsTexture(cubemap)) {
        return gl ? REFUSE(error, "%u is not the name of a cubemap in this context", cubemap)
                  : REFUSE_NULL_RENDERER(error);
    }
    billow_error failure;
    return carry_out(gl, billow_plan_environment(gl->planner, pixels, face, pass, &failure), cubemap, &failure, error);
}
