/* The light on the moon at some distance from the middle of the earth's shadow. C and GLSL both read this: see
 * portable.h. */
#ifndef BILLOW_FORMULAS_EARTH_SHADOW_H
#define BILLOW_FORMULAS_EARTH_SHADOW_H

#include "core/formulas/portable.h"

/* What has come through the ring of sunsets round the earth. */
#define UMBRA_COLOUR 1.0f, 0.22f, 0.06f

FORMULA float sun_past_earth(float apart, float umbra, float penumbra) {
    return smoothstep(umbra, penumbra, apart);
}

FORMULA float glow_in_umbra(float apart, float umbra) {
    return 4e-5f + 3e-4f * square(square(minf(apart / umbra, 1.0f)));
}

#endif
