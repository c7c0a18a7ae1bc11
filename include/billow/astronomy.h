/* Where the sun and the moon stand, from a date and a place. */
#ifndef BILLOW_ASTRONOMY_H
#define BILLOW_ASTRONOMY_H

#include "billow/base.h"

typedef struct billow_bearing {
    double azimuth;   /* clockwise from north */
    double elevation; /* above the horizon */
} billow_bearing;

/* Geometric positions as seen from the ground: with parallax, without refraction. */
typedef struct billow_almanac {
    billow_bearing sun, moon;
    double moon_lit_fraction; /* 0 new, 1 full */
    double sidereal_angle;    /* local sidereal time in degrees, which turns the stars */
    uint32_t reserved[8];
} billow_almanac;

/* Reads an ISO 8601 date and time into seconds since 1970-01-01 00:00 UTC. The seconds are optional, `T` may be a
 * space, and a time with neither `Z` nor an offset is UTC. */
BILLOW_API billow_status billow_parse_date(const char *text, double *unix_time, billow_error *error);

/* Latitude is positive to the north and longitude to the east. */
BILLOW_API billow_status billow_almanac_at(double unix_time, double latitude, double longitude, billow_almanac *almanac,
                                           billow_error *error);

#endif
