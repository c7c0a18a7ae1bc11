/* The versioned block of billow_sky_save. */
#ifndef BILLOW_CORE_SAVED_STATE_H
#define BILLOW_CORE_SAVED_STATE_H

#include "core/field/placed_clouds.h"
#include "core/sky_settings.h"
#include "core/weather/forecast.h"

typedef struct saved_moment {
    double time;
    bool has_waiting_change; /* asked for since a load, and not yet started by an update */
    billow_change waiting_change;
} saved_moment;

size_t billow_state_write(const sky_settings *settings, const saved_moment *moment, const placed_clouds *placed,
                          const forecast *weather, void *bytes, size_t capacity);

/* Changes no output unless the whole block is sound. One of version 1 has no time, look or placed clouds, and leaves
 * those as they are. */
billow_status billow_state_read(const void *bytes, size_t size, sky_settings *settings, saved_moment *moment,
                                placed_clouds *placed, forecast *weather, billow_error *error);

#endif
