/* How the three domes are divided. */
#ifndef BILLOW_GL_DOMES_H
#define BILLOW_GL_DOMES_H

#include "gl/grid_mesh.h"

/* Finest at the horizon, where the air changes fastest. A quarter of the rings are the ground's. */
static inline float sky_elevation(float share) {
    const float ground = 0.25f;
    float rise = (share - ground) / (share < ground ? ground : 1 - ground);
    return rise < 0 ? -square(square(rise)) : rise * mix(0.1f, 1, rise);
}

static inline float sheet_elevation(float share) {
    return share == 1 ? 1 : share * (0.03f + share * (0.27f + 0.7f * share));
}

static inline float even_elevation(float share) {
    return 2 * share - 1;
}

/* The sky is shaded at its vertices, so it needs the most. */
#define SKY_DOME ((grid_layout){56, 44, sky_elevation})
#define SHEET_DOME ((grid_layout){40, 20, sheet_elevation})
#define PHOTOGRAPH_DOME ((grid_layout){64, 32, even_elevation})

#endif
