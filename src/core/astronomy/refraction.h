#ifndef BILLOW_CORE_REFRACTION_H
#define BILLOW_CORE_REFRACTION_H

#include "core/maths.h"

/* The degrees by which air at sea level lifts what stands at this true elevation: Saemundsson's formula (1986). Below
 * the horizon it fades out, so that twilight keeps its times. */
static inline float refraction_at(float elevation) {
    const float held = maxf(elevation, -1.9f);
    const float arc_minutes = maxf(1.02f / tanf((held + 10.3f / (held + 5.11f)) * DEGREE_F), 0);
    return arc_minutes / 60 * smoothstep(-6, -2, elevation);
}

#endif
