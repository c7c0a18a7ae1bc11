/* The versioned block of billow_sky_save. */
#ifndef BILLOW_CORE_SAVED_STATE_H
#define BILLOW_CORE_SAVED_STATE_H

#include "core/sky_settings.h"
#include "core/weather/forecast.h"

size_t billow_state_write(const sky_settings *settings, const forecast *weather, void *bytes, size_t capacity);

/* Changes neither output unless the whole block is sound. */
billow_status billow_state_read(const void *bytes, size_t size, sky_settings *settings, forecast *weather,
                                billow_error *error);

#endif
