/* The seed, the sun and the look, which are saved with the weather. */
#ifndef BILLOW_CORE_SKY_SETTINGS_H
#define BILLOW_CORE_SKY_SETTINGS_H

#include "core/astronomy/ephemeris.h"
#include "core/look/changes.h"

typedef struct sky_settings {
    uint32_t seed;
    bool follows_calendar;
    billow_bearing fixed_sun;
    billow_calendar calendar;
    billow_look look; /* before its changes */
    look_changes look_changes;
} sky_settings;

sky_settings billow_settings_start(uint32_t seed);
billow_status billow_settings_check(const sky_settings *settings, billow_error *error);

/* The sun, the moon and the stars at the sky's time. */
ephemeris billow_settings_ephemeris(const sky_settings *settings, double time);

#endif
