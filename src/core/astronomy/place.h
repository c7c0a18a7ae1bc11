#ifndef BILLOW_CORE_PLACE_H
#define BILLOW_CORE_PLACE_H

#include "core/support.h"

/* Longitudes are counted both from -180 and from 0, and either will do. */
static inline billow_status check_place(double latitude, double longitude, billow_error *error) {
    if (!within(latitude, -90, 90)) {
        return REFUSE(error, "latitude must be -90 to 90 degrees, not %g", latitude);
    }
    if (!within(longitude, -180, 360)) {
        return REFUSE(error, "longitude must be -180 to 360 degrees, not %g", longitude);
    }
    return BILLOW_OK;
}

#endif
