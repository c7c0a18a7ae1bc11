#include "core/sky_settings.h"

#include "core/checks.h"
#include "core/weather/rules.h"

/* South-west and well up: from the default view, looking north, it models the clouds from one side. */
#define DEFAULT_SUN ((billow_bearing){235, 46})
/* Over a week a second, and past that the sun is a blur. */
#define FASTEST_CALENDAR 1e6

billow_calendar billow_calendar_defaults(void) {
    return (billow_calendar){.unix_time = 961588800, .rate = 1, .latitude = 51.4779};
}

sky_settings billow_settings_start(uint32_t seed) {
    return (sky_settings){
        .seed = seed, .fixed_sun = DEFAULT_SUN, .calendar = billow_calendar_defaults(), .look = billow_look_defaults()};
}

static billow_status check_sun(billow_bearing sun, billow_error *error) {
    if (!within(sun.elevation, -90, 90)) {
        return REFUSE(error, "the sun's elevation must be -90 to 90 degrees, not %g", sun.elevation);
    }
    return check_azimuth(sun.azimuth, "the sun's", error);
}

static billow_status check_calendar(const billow_calendar *calendar, billow_error *error) {
    if (!within(calendar->unix_time, -FARTHEST_TIME, FARTHEST_TIME)) {
        return REFUSE(error, "the calendar's date must be within %g seconds of 1970, not %g", FARTHEST_TIME,
                      calendar->unix_time);
    }
    if (!within(calendar->rate, -FASTEST_CALENDAR, FASTEST_CALENDAR)) {
        return REFUSE(error, "the calendar's rate must be within %g of 0, not %g", FASTEST_CALENDAR, calendar->rate);
    }
    if (check_place_on_earth(calendar->latitude, calendar->longitude, error)) {
        return BILLOW_BAD_INPUT;
    }
    return CHECK_RESERVED(calendar, "the calendar's", error);
}

billow_status billow_settings_check(const sky_settings *settings, billow_error *error) {
    const bool wrong = check_sun(settings->fixed_sun, error) || check_calendar(&settings->calendar, error) ||
                       billow_look_check(&settings->look, error);
    return wrong ? BILLOW_BAD_INPUT : BILLOW_OK;
}

ephemeris billow_settings_ephemeris(const sky_settings *settings, double time) {
    const billow_calendar *calendar = &settings->calendar;
    return settings->follows_calendar ? billow_ephemeris_at(calendar->unix_time + calendar->rate * time,
                                                            calendar->latitude, calendar->longitude)
                                      : billow_ephemeris_for_sun(settings->fixed_sun);
}
