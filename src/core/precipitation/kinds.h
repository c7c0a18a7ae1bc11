/* What tells the kinds of precipitation apart. Rates are in millimetres of water an hour. */
#ifndef BILLOW_CORE_PRECIPITATION_KINDS_H
#define BILLOW_CORE_PRECIPITATION_KINDS_H

#include "billow/weather.h"
#include "core/maths.h"

/* Extinction goes with this power of the rate, as heavier rain has larger drops: Atlas, "Optical Extinction by
 * Rainfall" (1953). */
#define EXTINCTION_POWER 0.67f
/* The optical depth at which a dark thing is lost against the horizon (Koschmieder). */
#define DEPTH_AT_VISIBILITY 3.912f

typedef struct falling_kind {
    const char *name;
    float extinction; /* per metre, at a rate of 1. What a drop only diffracts is left out, as it is hardly turned */
    float speed;      /* of its fall, in metres a second */
    float liquid;     /* the share that is round drops, which make a rainbow */
} falling_kind;

static inline const falling_kind *falling_kind_of(int kind) {
    static const falling_kind kinds[BILLOW_PRECIPITATION_KINDS] = {[BILLOW_DRIZZLE] = {"drizzle", 0.9e-3f, 2.2f, 0.6f},
                                                                   [BILLOW_RAIN] = {"rain", 0.16e-3f, 7, 1},
                                                                   [BILLOW_SNOW] = {"snow", 2.2e-3f, 1.1f, 0},
                                                                   [BILLOW_SLEET] = {"sleet", 0.6e-3f, 3.5f, 0.3f},
                                                                   [BILLOW_HAIL] = {"hail", 0.08e-3f, 14, 0}};
    return &kinds[kind];
}

/* Per metre, where `rate` falls in these shares of the kinds. */
static inline float extinction_of_fall(const float shares[BILLOW_PRECIPITATION_KINDS], float rate) {
    float extinction = 0;
    for (int kind = 0; kind < BILLOW_PRECIPITATION_KINDS; kind++) {
        extinction += shares[kind] * falling_kind_of(kind)->extinction;
    }
    return extinction * powf(rate, EXTINCTION_POWER);
}

#endif
