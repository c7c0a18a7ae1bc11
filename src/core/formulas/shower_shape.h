/* A shower is a leaning column, densest along its axis. C and GLSL both read this: see portable.h. */
#ifndef BILLOW_FORMULAS_SHOWER_SHAPE_H
#define BILLOW_FORMULAS_SHOWER_SHAPE_H

#include "core/formulas/portable.h"

/* Distances are in radii. */
FORMULA float shower_profile(float squared_distance) {
    return square(maxf(1.0f - squared_distance, 0.0f));
}

/* The profile's integral along a chord of this half length, from its middle. */
FORMULA float shower_chord(float half_length, float along) {
    float whole = square(half_length);
    float part = square(along);
    return along * (whole * whole + part * (0.2f * part - 2.0f / 3.0f * whole));
}

/* What has not yet dried, by the depth below the cloud as a share of its reach. */
FORMULA float shower_left(float depth) {
    return 1.0f - smoothstep(0.25f, 1.0f, depth);
}

#endif
