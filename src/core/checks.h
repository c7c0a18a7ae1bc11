/* Checks of what a host passes in, which several calls share. */
#ifndef BILLOW_CORE_CHECKS_H
#define BILLOW_CORE_CHECKS_H

#include "core/support.h"

/* Degrees. A host may let an angle grow without wrapping it, and here a double still holds it to a millionth. */
#define FARTHEST_AZIMUTH 1e9

static inline billow_status check_azimuth(double azimuth, const char *owner, billow_error *error) {
    if (!within(azimuth, -FARTHEST_AZIMUTH, FARTHEST_AZIMUTH)) {
        return REFUSE(error, "%s azimuth must be within %g degrees of 0, not %g", owner, FARTHEST_AZIMUTH, azimuth);
    }
    return BILLOW_OK;
}

/* Longitudes are counted both from -180 and from 0, and either will do. */
static inline billow_status check_place_on_earth(double latitude, double longitude, billow_error *error) {
    if (!within(latitude, -90, 90)) {
        return REFUSE(error, "latitude must be -90 to 90 degrees, not %g", latitude);
    }
    if (!within(longitude, -180, 360)) {
        return REFUSE(error, "longitude must be -180 to 360 degrees, not %g", longitude);
    }
    return BILLOW_OK;
}

static inline billow_status check_zeros(const uint32_t *words, int count, const char *owner, billow_error *error) {
    for (int i = 0; i < count; i++) {
        if (words[i]) {
            return REFUSE(error, "%s `reserved` must be 0: start the struct from its defaults or from zeros", owner);
        }
    }
    return BILLOW_OK;
}

/* A program that got away with rubbish there would break when a later release gave it a meaning. */
#define CHECK_RESERVED(given, owner, error) check_zeros((given)->reserved, COUNT_OF((given)->reserved), owner, error)

#endif
