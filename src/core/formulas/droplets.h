/* How droplets scatter. C and GLSL both read this: see portable.h. */
#ifndef BILLOW_FORMULAS_DROPLETS_H
#define BILLOW_FORMULAS_DROPLETS_H

#include "core/formulas/portable.h"

/* Without diffraction, which hardly turns the light. */
#define DROPLET_MEAN_COSINE 0.72f
/* Stored light has the first bounce's phase function only up to this, about 40 degrees from the sun. */
#define STORED_PHASE_LIMIT 1.8f

/* A phase function that averages 1. */
FORMULA float henyey_greenstein(float g, float cosine) {
    float base = 1.0f + g * g - 2.0f * g * cosine;
    return (1.0f - g * g) / (base * sqrtf(base));
}

/* The rest of the first bounce, for each unit of opacity. So close to the sun, light and sight cross the same cloud,
 * and its optical depth is all that matters. */
FORMULA float forward_glow(float cosine, float optical_depth) {
    float peak = maxf(henyey_greenstein(DROPLET_MEAN_COSINE, cosine) - STORED_PHASE_LIMIT, 0.0f);
    /* Close to the integral of the tracer's first bounce along the ray, over the opacity. */
    return 0.25f * peak / (1.0f + optical_depth * (0.28f + optical_depth * (0.02f + 0.028f * optical_depth)));
}

#endif
