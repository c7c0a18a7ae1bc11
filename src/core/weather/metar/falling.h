/* What a report's present weather says is falling, and how hard. */
#ifndef BILLOW_CORE_METAR_FALLING_H
#define BILLOW_CORE_METAR_FALLING_H

#include "billow/weather.h"

typedef enum fall_intensity { NOT_FALLING, LIGHT_FALL, MODERATE_FALL, HEAVY_FALL } fall_intensity;

typedef struct reported_fall {
    fall_intensity kinds[BILLOW_PRECIPITATION_KINDS];
    fall_intensity thunder;
    bool showers, showers_nearby;
} reported_fall;

/* Adds what a group of present weather says. Other words add nothing. */
void billow_metar_read_fall(const char *group, reported_fall *fall);

/* Sets the rates of a weather that already has its visibility. */
void billow_metar_set_rates(const reported_fall *fall, billow_weather *weather);

#endif
