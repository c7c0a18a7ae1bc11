/* The inside of a forecast, which its saved form shares. */
#ifndef BILLOW_CORE_TIMELINE_H
#define BILLOW_CORE_TIMELINE_H

#include "core/weather/state.h"

typedef struct timeline_entry {
    billow_change change;
    int given_order; /* settles ties in time */
} timeline_entry;

typedef struct timeline {
    int count;
    timeline_entry *entries;    /* one allocation with the checkpoints; NULL if there are none */
    weather_state *checkpoints; /* the state after each full run of entries, so that no seek folds more than one run */
} timeline;

typedef struct timeline_place {
    int folded; /* how many entries `state` includes */
    weather_state state;
} timeline_place;

struct forecast {
    billow_allocator allocator;
    weather_state origin; /* before any entry of the timeline */
    timeline changes;
    timeline_place place;
};

/* Room for `count` changes, for the caller to fill in and then adopt or release. */
billow_status billow_timeline_reserve(const forecast *owner, int count, timeline *changes, billow_error *error);

/* Replaces all that the forecast holds with parts that have been checked. */
void billow_forecast_adopt(forecast *self, const weather_state *origin, timeline changes);

#endif
