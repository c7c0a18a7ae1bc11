/* How far apart two values are, for the caches that judge what has changed. */
#ifndef BILLOW_RENDER_DIFFERENCES_H
#define BILLOW_RENDER_DIFFERENCES_H

#include "core/frame.h"
#include "core/maths.h"

static inline float apart(const float a[3], const float b[3]) {
    return length3(sub3(load3(a), load3(b)));
}

/* Of values that are not negative: 0 for equal ones, and toward 1 as one of them vanishes. */
static inline float share_apart(float a, float b) {
    return fabsf(a - b) / maxf(maxf(a, b), 1e-20f);
}

/* Of values that wrap at 1. */
static inline float round_apart(float a, float b) {
    return minf(fabsf(a - b), 1 - fabsf(a - b));
}

/* Cloud units by which billowing has moved its edges. */
static inline float churned(const billow_cloud *before, const billow_cloud *now) {
    return 5 * round_apart(now->churn, before->churn) + fabsf(now->distortion - before->distortion) +
           fabsf(now->mistiness - before->mistiness);
}

#endif
