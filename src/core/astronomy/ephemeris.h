/* An almanac, with all else that it takes to draw the sun, the moon and the stars. Vectors are in the sky's frame. */
#ifndef BILLOW_CORE_EPHEMERIS_H
#define BILLOW_CORE_EPHEMERIS_H

#include "billow/astronomy.h"
#include "core/maths.h"

/* Radians: the sun's mean radius, and near enough the moon's. */
#define USUAL_DISC_RADIUS 0.00465f

/* On the equator of J2000. */
#define GALACTIC_MIDDLE ((float3){-0.054876f, -0.873437f, -0.483835f})
#define GALACTIC_POLE ((float3){-0.867666f, -0.198076f, 0.455984f})

/* Where the moon passes, in the moon's radii. */
typedef struct earth_shadow {
    float3 middle; /* from the moon's */
    float umbra, penumbra;
} earth_shadow;

#define NO_EARTH_SHADOW ((earth_shadow){{0, 100, 0}, 2.7f, 4.7f})

typedef struct ephemeris {
    billow_almanac almanac;
    float sun_radius, moon_radius;   /* radians */
    float3 moon_pole, moon_meridian; /* its north, and the way to its longitude 0 */
    earth_shadow shadow;
    float3 star_axes[3]; /* of the equator of J2000 */
} ephemeris;

/* Takes a date and a place that have been checked. */
ephemeris billow_ephemeris_at(double unix_time, double latitude, double longitude);

/* A moon and stars to go with a sun that has no date. */
ephemeris billow_ephemeris_for_sun(billow_bearing sun);

#endif
