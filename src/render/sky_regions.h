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

/* The part of some bands that lies between two angles from a direction's azimuth. */
static inline sky_region region_beside(sky_region bands, float3 middle, float least, float most) {
    const float per_radian = SECTOR_COUNT / (2 * PI_F);
    const float sector = atan2f(middle.x, middle.z) * per_radian + 2 * SECTOR_COUNT;
    bands.first_sector = (int)(sector + least * per_radian);
    bands.last_sector = (int)(sector + most * per_radian);
    return bands;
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
    const float reach = asinf(sine / level);
    return region_beside(region, middle, -reach, reach);
}

/* The part of that in one band, which is narrower toward the cone's top and bottom. */
static inline sky_region band_of_cone(float3 middle, float tangent, int band) {
    const float cosine = 1 / sqrtf(1 + square(tangent));
    const float widest = clamp(middle.y / cosine, band ? (float)band / BAND_COUNT : -1, (float)(band + 1) / BAND_COUNT);
    const float levels = sqrtf(maxf((1 - square(middle.y)) * (1 - square(widest)), 1e-12f));
    const float reach = acosf(clamp((cosine - widest * middle.y) / levels, -1, 1));
    return region_beside((sky_region){band, band, 0, 0}, middle, -reach, reach);
}

#endif
