/* All of the weather's history, collapsed into one moment: where each value stands and where it is heading. */
#ifndef BILLOW_CORE_WEATHER_STATE_H
#define BILLOW_CORE_WEATHER_STATE_H

#include "core/weather/history.h"

typedef struct wind_ramp {
    ramp velocity[2];   /* along +X (east) and +Z (south) */
    billow_wind target; /* as it was given */
} wind_ramp;

enum { FADING = -1 };

/* A layer that is wanted, or still fading. No two have the same type, placement and rank. */
typedef struct layer_state {
    billow_cloud_type type;
    billow_placement placement;
    int rank;  /* by base, among the layers of its type and placement */
    int layer; /* index into the state's target, or FADING */
    bool has_own_wind;
    ramp_history amount;
    ramp_history values[LAYER_VALUE_COUNT];
    wind_ramp wind;
    double drift[2];
} layer_state;

/* Every ramp starts at `time`. */
typedef struct weather_state {
    double time;
    billow_weather target;            /* lowest layer first */
    ramp values[WEATHER_VALUE_COUNT]; /* each on its own scale */
    wind_ramp wind;
    int slot_count;
    layer_state slots[SLOT_COUNT];
} weather_state;

/* Weather that has always been so. These two take input that has been checked. */
void billow_weather_state_start(weather_state *self, const billow_weather *weather);
void billow_weather_state_change(weather_state *self, const billow_change *change);

void billow_weather_state_conditions(const weather_state *self, double time, conditions *now);
billow_weather billow_weather_state_weather(const weather_state *self, double time);

/* The index of the layer that a slot stands for, or FADING. `weather` has its lowest layer first. */
int billow_matching_layer(const billow_weather *weather, const layer_state *held);

static inline double drift_at(const layer_state *self, int axis, double time) {
    return self->drift[axis] + ramp_integral(&self->wind.velocity[axis], time);
}

/* Puts counts and covers on one scale, to tell which of two layers would be missed less. */
static inline double prominence(billow_placement placement, double amount) {
    const double count_that_fills_the_sky = 512;
    return placement == BILLOW_BY_COUNT ? amount / count_that_fills_the_sky : amount;
}

#endif
