/* How far apart two values are, for the caches that judge what has changed. */
#ifndef BILLOW_GL_DIFFERENCES_H
#define BILLOW_GL_DIFFERENCES_H

#include "core/maths.h"

static inline float apart(const float a[3], const float b[3]) {
    return length3(sub3(load3(a), load3(b)));
}

/* Of values that wrap at 1. */
static inline float round_apart(float a, float b) {
    return least(fabsf(a - b), 1 - fabsf(a - b));
}

#endif
