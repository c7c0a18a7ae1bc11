/* The ranges and the order that weather keeps to, wherever it comes from. */
#ifndef BILLOW_CORE_WEATHER_RULES_H
#define BILLOW_CORE_WEATHER_RULES_H

#include "core/weather/values.h"

enum { FASTEST_WIND = 200 };

/* Seconds: some 30,000 years, where a double still tells one frame from the next. */
#define FARTHEST_TIME 1e12

/* Metres from base to top, for a layer that states no top. */
float billow_usual_depth(billow_cloud_type type);

billow_status billow_wind_check(billow_wind wind, billow_error *error);
billow_status billow_change_check(const billow_change *change, billow_error *error);

billow_weather billow_lowest_first(const billow_weather *weather);

/* A layer's count, or the cover of that layer alone. `weather` has its lowest layer first. */
double billow_layer_amount(const billow_weather *weather, int index);

#endif
