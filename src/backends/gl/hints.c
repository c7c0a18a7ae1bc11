/* Likely reasons, in the state of GL, why no sky appears. */
#include "backends/gl/renderer.h"

/* A few seconds of frames. After these, no draw pays for the questions put to GL. */
enum { WATCHED_DRAWS = 200 };

static bool scissor_misses(const gl_table *gl, const GLint viewport[4]) {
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

void billow_gl_give_hints(billow_gl *self, billow_depth depth, const GLint viewport[4]) {
    const gl_table *gl = &self->gl;
    const bool empty = viewport[2] <= 0 || viewport[3] <= 0;
    if (!self->options.logger.log || (!empty && self->watched_draws == WATCHED_DRAWS)) {
        return;
    }
    self->watched_draws += !empty;
    const char *const hints[] = {
        empty ? "the viewport is empty, so no sky is drawn: call glViewport, with the renderer's context current"
              : NULL,
        scissor_misses(gl, viewport) ? "the scissor box leaves nothing of the viewport, so no sky is drawn" : NULL,
        gl_integer(gl, GL_DRAW_BUFFER0) == GL_NONE
            ? "the framebuffer's first draw buffer is GL_NONE, so the sky goes nowhere: see glDrawBuffers"
            : NULL,
        gl->IsEnabled(GL_STENCIL_TEST) && gl_integer(gl, GL_STENCIL_FUNC) == GL_NEVER
            ? "the stencil test is on and set to GL_NEVER, so no sky is drawn"
            : NULL,
        depth != BILLOW_DEPTH_IGNORED && depth_runs_the_other_way(gl, depth == BILLOW_DEPTH_FAR_IS_ZERO)
            ? "the depth test and clear value put the far plane at the other end from where the sky is drawn, so it is "
              "probably hidden: set `depth` in billow_pass"
            : NULL};
    for (int i = 0; i < (empty ? 1 : COUNT_OF(hints)); i++) {
        if (hints[i] && !(self->hints_given >> i & 1)) {
            self->hints_given |= 1U << i;
            self->options.logger.log(hints[i], self->options.logger.user);
        }
    }
}
