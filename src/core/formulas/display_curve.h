/* The curve of billow_display, in host.glsl, and the way back. C and GLSL both read this: see portable.h. */
#ifndef BILLOW_FORMULAS_DISPLAY_CURVE_H
#define BILLOW_FORMULAS_DISPLAY_CURVE_H

#include "core/formulas/portable.h"

#define DISPLAY_SLOPE 0.46f
#define DISPLAY_BEND 1.42f
#define DISPLAY_GAIN 1.11f

FORMULA float display_of_radiance(float radiance) {
    float lifted = radiance * (DISPLAY_SLOPE + DISPLAY_BEND * radiance);
    return minf(DISPLAY_GAIN * sqrtf(lifted / (1.0f + lifted)), 1.0f);
}

FORMULA float radiance_of_display(float value) {
    float squeezed = square(saturate(value) / DISPLAY_GAIN);
    float lifted = squeezed / (1.0f - squeezed);
    return (sqrtf(square(DISPLAY_SLOPE) + 4.0f * DISPLAY_BEND * lifted) - DISPLAY_SLOPE) / (2.0f * DISPLAY_BEND);
}

#endif
