/* Tells the host's logger why it may be seeing no sky, when nothing that it did is an error. */
#ifndef BILLOW_GL_HINTS_H
#define BILLOW_GL_HINTS_H

#include "gl/camera.h"

typedef struct hint_log {
    int draws;
    unsigned given; /* one bit a hint */
    uint32_t first_update_count;
    bool saw_sky;
} hint_log;

/* Call it at each draw, while the GL state is still the host's. */
void billow_gl_give_hints(billow_gl *self, const camera *lens, billow_gl_depth depth, const int viewport[4]);
void billow_gl_hint_empty_viewport(billow_gl *self);

#endif
