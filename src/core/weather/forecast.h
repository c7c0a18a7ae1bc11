/* The weather as a function of time, from a bounded state. */
#ifndef BILLOW_CORE_FORECAST_H
#define BILLOW_CORE_FORECAST_H

#include "core/weather/values.h"

/* Room for the layers that are wanted and for two more weathers that are still fading. */
enum { SLOT_COUNT = 3 * BILLOW_MAX_LAYERS };

/* A layer's amount and values are remembered at whole multiples of a tick, over the last two seconds. A cloud is judged
 * at each tick and takes the weighted mean, so it needs two seconds to come or go however fast they move. */
#define TICK_SECONDS 0.25
enum { REMEMBERED_TICKS = 9 };

/* Each row of values.h is a member by its name, such as `base`, and a layer's has its past too, such as `bases`. */
#define VALUE_MEMBER(name, ...) float name;
#define PAST_MEMBER(name, ...) float name##s[REMEMBERED_TICKS];

typedef struct layer_conditions {
    uint32_t identity; /* from type, placement and order among its like: seeds the layer's clouds */
    billow_cloud_type type;
    billow_placement placement;
    union {
        struct {
            LAYER_VALUES(VALUE_MEMBER)
        };
        float values[LAYER_VALUE_COUNT];
    };
    double drift[2];                 /* metres that the wind has carried it, along +X (east) and +Z (south) */
    double velocity[2];              /* metres a second, likewise */
    float amounts[REMEMBERED_TICKS]; /* count, or cover of this layer alone; newest first */
    union {
        struct {
            LAYER_VALUES(PAST_MEMBER)
        };
        float past_values[LAYER_VALUE_COUNT][REMEMBERED_TICKS];
    };
} layer_conditions;

typedef struct conditions {
    union {
        struct {
            WEATHER_VALUES(VALUE_MEMBER)
        };
        float values[WEATHER_VALUE_COUNT];
    };
    float tick_weights[REMEMBERED_TICKS]; /* sum to 1; the newest rises from 0 as the oldest falls to 0 */
    int layer_count;
    layer_conditions layers[SLOT_COUNT]; /* highest first; none whose amounts are all 0 */
} conditions;

static inline float mean_amount(const conditions *now, const layer_conditions *layer) {
    float sum = 0;
    for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
        sum += now->tick_weights[tick] * (layer->amounts[tick] - layer->amounts[0]);
    }
    return layer->amounts[0] + sum;
}

typedef struct forecast forecast;

/* Starts with billow_weather_defaults. */
forecast *billow_forecast_create(const billow_allocator *allocator, billow_error *error);
void billow_forecast_destroy(forecast *self);

/* These check their input, and do what the billow_sky calls of the same purpose promise. */
billow_status billow_forecast_set_timeline(forecast *self, const billow_weather *start, const billow_change *changes,
                                           int change_count, billow_error *error);
billow_status billow_forecast_change(forecast *self, double time, const billow_weather *weather, double seconds,
                                     billow_error *error);

/* Not const: it keeps its place in the timeline, which never alters a result. */
void billow_forecast_conditions(forecast *self, double time, conditions *now);

/* The same, for a query. */
void billow_forecast_peek(const forecast *self, double time, conditions *now);

/* No less than the most that a value of the weather comes to at any time. */
float billow_forecast_greatest(const forecast *self, int value);

/* The weather at `time`, as billow_sky_weather reports it. */
billow_weather billow_forecast_weather(const forecast *self, double time);

#endif
