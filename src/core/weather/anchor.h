/* All of the weather's history, collapsed into one moment: where each value stands and where it is heading. */
#ifndef BILLOW_CORE_ANCHOR_H
#define BILLOW_CORE_ANCHOR_H

#include "core/weather/trail.h"

typedef struct wind_ramp {
    ramp velocity[2];   /* along +X (east) and +Z (south) */
    billow_wind target; /* as it was given */
} wind_ramp;

enum { FADING = -1 };

/* A layer that is wanted, or still fading. No two have the same type, placement and rank. */
typedef struct layer_slot {
    billow_cloud_type type;
    billow_placement placement;
    int rank;  /* by base, among the layers of its type and placement */
    int layer; /* index into the anchor's target, or FADING */
    bool has_own_wind;
    trail amount, base;
    wind_ramp wind;
    double drift[2];
} layer_slot;

/* Every ramp starts at `time`. */
typedef struct anchor {
    double time;
    billow_weather target; /* lowest layer first */
    ramp log_visibility;
    wind_ramp wind;
    int slot_count;
    layer_slot slots[SLOT_COUNT];
} anchor;

/* Weather that has always been so. These two take input that has been checked. */
void billow_anchor_start(anchor *self, const billow_weather *weather);
void billow_anchor_change(anchor *self, const billow_change *change);

void billow_anchor_conditions(const anchor *self, double time, conditions *now);
billow_weather billow_anchor_weather(const anchor *self, double time);

/* The index of the layer that a slot stands for, or FADING. `weather` has its lowest layer first. */
int billow_matching_layer(const billow_weather *weather, const layer_slot *held);

static inline double drift_at(const layer_slot *self, int axis, double time) {
    return self->drift[axis] + ramp_integral(&self->wind.velocity[axis], time);
}

/* Puts counts and covers on one scale, to tell which of two layers would be missed less. */
static inline double prominence(billow_placement placement, double amount) {
    const double count_that_fills_the_sky = 512;
    return placement == BILLOW_BY_COUNT ? amount / count_that_fills_the_sky : amount;
}

#endif
