/* What limits the visibility: the day's own haze, and a low layer of fog, dust, sand, smoke, mist or rain. The frame
 * calls that layer fog, whatever it is made of. */
#ifndef BILLOW_CORE_OBSCURANTS_H
#define BILLOW_CORE_OBSCURANTS_H

#include "core/maths.h"
#include "core/weather/forecast.h"

typedef struct obscurants {
    float haze;        /* extinction of green at the ground, per metre */
    float3 extinction; /* of the low layer, likewise */
    float height;      /* metres over which that thins by a factor of e */
    float3 albedo;     /* what it keeps of light that has been scattered a few times */
} obscurants;

/* `falling` is the part of the extinction that precipitation gives, per metre. */
obscurants billow_obscurants_of(const conditions *weather, float falling);

/* The colour that the low layer gives to the diffuse light at a height. */
float3 billow_obscurants_tint(const obscurants *self, float height);

#endif
