/* How far apart two values are, for the caches that judge what has changed. */
#ifndef BILLOW_GL_DIFFERENCES_H
#define BILLOW_GL_DIFFERENCES_H

#include "billow/frame.h"
#include "core/maths.h"

static inline float apart(const float a[3], const float b[3]) {
    return length3(sub3(load3(a), load3(b)));
}

/* Of values that wrap at 1. */
static inline float round_apart(float a, float b) {
    return least(fabsf(a - b), 1 - fabsf(a - b));
}

/* Cloud units by which billowing has moved its edges. */
static inline float churned(const billow_cloud *before, const billow_cloud *now) {
    return 5 * round_apart(now->churn, before->churn);
}

#endif
