#include "gl/renderer.h"

/* A few seconds of frames. After these, no draw pays for the questions put to GL. */
enum { WATCHED_DRAWS = 200 };

static bool scissor_misses(const gl_table *gl, const int viewport[4]) {
    GLint box[4] = {0};
    gl->GetIntegerv(GL_SCISSOR_BOX, box);
    bool misses = false;
    for (int axis = 0; axis < 2; axis++) {
        int64_t start = (int64_t)box[axis] - viewport[axis];
        misses = misses || box[2 + axis] == 0 || start >= viewport[2 + axis] || start + box[2 + axis] <= 0;
    }
    return misses && gl->IsEnabled(GL_SCISSOR_TEST);
}

/* Either sign alone may be left over from another pass, or never set. */
static bool depth_runs_the_other_way(const gl_table *gl, bool reversed) {
    GLfloat cleared_to = 0;
    gl->GetFloatv(GL_DEPTH_CLEAR_VALUE, &cleared_to);
    GLint test = gl_integer(gl, GL_DEPTH_FUNC);
    return gl->IsEnabled(GL_DEPTH_TEST) && (reversed ? cleared_to > 0 && (test == GL_LESS || test == GL_LEQUAL)
                                                     : cleared_to < 1 && (test == GL_GREATER || test == GL_GEQUAL));
}

static void give_once(billow_gl *self, int hint, const char *message) {
    const billow_logger *logger = &self->options.logger;
    if (logger->log && !(self->hints.given >> hint & 1)) {
        self->hints.given |= 1U << hint;
        logger->log(message, logger->user);
    }
}

void billow_gl_hint_empty_viewport(billow_gl *self) {
    give_once(self, 0,
              "the viewport is empty, so no sky is drawn: call glViewport, with the renderer's context current");
}

void billow_gl_give_hints(billow_gl *self, const camera *lens, billow_gl_depth depth, const int viewport[4]) {
    const gl_table *gl = &self->gl;
    const billow_logger *logger = &self->options.logger;
    hint_log *log = &self->hints;
    if (!logger->log || log->draws == WATCHED_DRAWS) {
        return;
    }
    if (log->draws++ == 0) {
        log->first_update_count = self->frame->update_count;
    }
    log->saw_sky = log->saw_sky || billow_camera_sky_share(lens) > 0;
    const bool last = log->draws == WATCHED_DRAWS;
    const struct {
        bool applies;
        const char *message;
    } hints[] = {
        {scissor_misses(gl, viewport), "the scissor box leaves nothing of the viewport, so no sky is drawn"},
        {gl_integer(gl, GL_DRAW_BUFFER0) == GL_NONE,
         "the framebuffer's first draw buffer is GL_NONE, so the sky goes nowhere: see glDrawBuffers"},
        {gl->IsEnabled(GL_STENCIL_TEST) && gl_integer(gl, GL_STENCIL_FUNC) == GL_NEVER,
         "the stencil test is on and set to GL_NEVER, so no sky is drawn"},
        {depth != BILLOW_DEPTH_IGNORED && depth_runs_the_other_way(gl, depth_is_reversed(lens, depth)),
         "the depth test and clear value put the far plane at the other end from where the sky is drawn, so it is "
         "probably hidden: set `depth` in billow_gl_pass"},
        {last && !log->saw_sky, "every view so far has been of the ground: if +Y is not up in your world, set `world` "
                                "in billow_sky_options"},
        {last && self->frame->update_count == log->first_update_count,
         "the sky is being drawn but not updated, so it neither moves nor shows what was set: call billow_sky_update "
         "once a frame"},
    };
    for (int i = 0; i < COUNT_OF(hints); i++) {
        if (hints[i].applies) {
            give_once(self, i + 1, hints[i].message);
        }
    }
}
