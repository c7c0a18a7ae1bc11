/* The sky in a host's cubemap, for reflections. */
#include "gl/renderer.h"

#include "core/world.h"

enum { FACE_COUNT = 6 };

static billow_status draw_face(billow_gl *self, GLuint cubemap, int pixels, int face, const billow_gl_pass *pass,
                               billow_error *error) {
    /* Each face's s, t and major axes, from the GL specification's table of cube map selection. */
    static const float3 axes[FACE_COUNT][3] = {
        {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}}, {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
        {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};
    static const float transparent[4] = {0};
    const gl_table *gl = &self->gl;
    const billow_world *world = &self->frame->world;
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, cubemap,
                             0);
    if (gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        /* GL cannot say what kind a texture is, except by an error, which the host should not be left with. */
        if (gl->GetError() != GL_NO_ERROR) {
            return REFUSE(error, "texture %u is not a cubemap", cubemap);
        }
        return REFUSE(error, "face %d of the cubemap has no storage, or a format that this device cannot draw into",
                      face);
    }
    gl->ClearBufferfv(GL_COLOR, 0, transparent);
    camera lens =
        billow_camera_from_rows(direction_to_sky(world, axes[face][0]), direction_to_sky(world, axes[face][1]),
                                direction_to_sky(world, axes[face][2]), pixels, pixels);
    /* Faces are small, and look where the main view does not: caching them would only push its tiles out. */
    billow_gl_draw_sky(self, &lens, pass, false);
    return BILLOW_OK;
}

billow_status billow_gl_draw_environment(billow_gl *gl, unsigned cubemap, int pixels, int face,
                                         const billow_gl_pass *pass, billow_error *error) {
    billow_gl_pass chosen = pass ? *pass : billow_gl_pass_defaults();
    if (billow_gl_check_pass(gl, &chosen, error)) {
        return BILLOW_BAD_INPUT;
    }
    if (!gl->gl.IsTexture(cubemap)) {
        return REFUSE(error, "%u is not the name of a cubemap in this context", cubemap);
    }
    const GLint limit = gl_integer(&gl->gl, GL_MAX_CUBE_MAP_TEXTURE_SIZE);
    if (!within(pixels, 1, limit) || !within(face, BILLOW_ALL_FACES, FACE_COUNT - 1)) {
        return REFUSE(error, "a cubemap has faces 0 to 5, of 1 to %d pixels, not face %d of %d", limit, face, pixels);
    }
    host_state host;
    billow_gl_enter(&gl->gl, gl->options.restore_state, &host);
    billow_status status = billow_gl_prepare(gl, &chosen, error);
    draw_target target = billow_gl_begin_offscreen(&gl->gl, gl->spare_framebuffer, pixels, pixels);
    for (int i = 0; !status && i < FACE_COUNT; i++) {
        if (face == BILLOW_ALL_FACES || face == i) {
            status = draw_face(gl, cubemap, pixels, i, &chosen, error);
        }
    }
    /* Or the host's cubemap would live on here after the host has deleted it. */
    gl->gl.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    billow_gl_end_offscreen(&gl->gl, &target);
    billow_gl_leave(&gl->gl, &host);
    return status;
}
