/* The sky in coarse cells, for keeping count of where it changes. */
#ifndef BILLOW_RENDER_SKY_REGIONS_H
#define BILLOW_RENDER_SKY_REGIONS_H

#include "core/maths.h"

/* Bands are equal steps in the sine of the elevation, and the first holds the ground too. */
enum { BAND_COUNT = 24, SECTOR_COUNT = 64 };

/* Sectors run on past SECTOR_COUNT, and are to be wrapped. */
typedef struct sky_region {
    int first_band, last_band, first_sector, last_sector;
} sky_region;

static inline int band_at(float sine) {
    return (int)(saturate(sine) * (BAND_COUNT - 0.001f));
}

static inline sky_region region_between(float lowest_sine, float highest_sine) {
    return (sky_region){band_at(lowest_sine), band_at(highest_sine), 0, SECTOR_COUNT - 1};
}

/* It holds the cone about a unit direction whose half angle has this tangent. */
static inline sky_region region_around(float3 middle, float tangent) {
    const float cosine = 1 / sqrtf(1 + square(tangent));
    const float sine = tangent * cosine;
    const float level = sqrtf(maxf(1 - square(middle.y), 0));
    sky_region region = region_between(middle.y * cosine - level * sine, middle.y * cosine + level * sine);
    if (sine >= level) {
        region.last_band = middle.y > 0 ? BAND_COUNT - 1 : region.last_band;
        return region;
    }
    const float per_radian = SECTOR_COUNT / (2 * PI_F);
    const float sector = atan2f(middle.x, middle.z) * per_radian + SECTOR_COUNT;
    const float reach = asinf(sine / level) * per_radian;
    region.first_sector = (int)(sector - reach);
    region.last_sector = (int)(sector + reach);
    return region;
}

#endif
