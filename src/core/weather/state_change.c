/* Folds a change of weather into a state. */
#include "core/weather/state.h"

#include "core/maths.h"
#include "core/weather/rules.h"

#include <assert.h>

/* The values of values.h show as they are, with no fade to soften them, so they take at least as long as one. */
#define SHORTEST_MOVE ((REMEMBERED_TICKS - 1) * TICK_SECONDS)

/* A layer that adds nothing to a cumulative cover was still seen: it keeps most of an okta. */
#define MIN_SHARE 0.1

/* ---- What is asked for ---- */

static int rank_of(const billow_weather *weather, int index) {
    const billow_layer *layer = &weather->layers[index];
    int rank = 0;
    for (int i = 0; i < index; i++) {
        rank += weather->layers[i].type == layer->type && weather->layers[i].placement == layer->placement;
    }
    return rank;
}

/* Layers overlap at random, so the clear parts of the sky multiply. */
double billow_layer_amount(const billow_weather *weather, int index) {
    assert(index >= 0 && index < weather->layer_count);
    const billow_layer *layer = &weather->layers[index];
    if (layer->placement == BILLOW_BY_COUNT || !weather->cumulative_cover) {
        return layer->placement == BILLOW_BY_COUNT ? (double)layer->count : layer->cover;
    }
    double clear = 1;
    double share = 0;
    for (const billow_layer *each = weather->layers; each <= layer; each++) {
        if (each->placement == BILLOW_BY_COVER) {
            const double total = each->cover;
            share = clear == 1 || clear == 0 ? total : fmax(1 - (1 - total) / clear, fmin(total, MIN_SHARE));
            clear *= 1 - share;
        }
    }
    return share;
}

/* A top that is left unstated moves as the height that it stands for. */
static float layer_value(const billow_layer *layer, int index) {
    return index == INDEX_OF_top && layer->top <= layer->base ? layer->base + billow_usual_depth(layer->type)
                                                              : get_value(layer, &billow_layer_rows[index]);
}

/* ---- Wind ---- */

static wind_ramp steady_wind(double time, billow_wind wind) {
    double azimuth = fmod(wind.from, 360) * DEGREE;
    return (wind_ramp){{steady_ramp(time, -sin(azimuth) * wind.speed), steady_ramp(time, cos(azimuth) * wind.speed)},
                       wind};
}

static void aim_wind(wind_ramp *self, billow_wind wind, double seconds) {
    bool is_new = wind.from != self->target.from || wind.speed != self->target.speed;
    wind_ramp goal = is_new ? steady_wind(0, wind) : *self;
    for (int axis = 0; axis < 2; axis++) {
        ramp_aim(&self->velocity[axis], is_new, goal.velocity[axis].to, seconds);
    }
    self->target = wind;
}

static void advance_wind(wind_ramp *self, double time) {
    for (int axis = 0; axis < 2; axis++) {
        self->velocity[axis] = ramp_from(&self->velocity[axis], time);
    }
}

static billow_wind wind_of(const billow_weather *weather, const billow_layer *layer) {
    return layer->has_own_wind ? layer->wind : weather->wind;
}

/* ---- Slots ---- */

/* With no clouds yet, and where its wind would have carried it had it always blown. */
static layer_state empty_slot(const weather_state *self, int index) {
    const billow_layer *layer = &self->target.layers[index];
    layer_state fresh = {.type = layer->type,
                         .placement = layer->placement,
                         .rank = rank_of(&self->target, index),
                         .layer = index,
                         .has_own_wind = layer->has_own_wind,
                         .amount = steady_history(self->time, 0),
                         .wind = steady_wind(self->time, wind_of(&self->target, layer))};
    for (int i = 0; i < LAYER_VALUE_COUNT; i++) {
        fresh.values[i] = steady_history(self->time, layer_value(layer, i));
    }
    for (int axis = 0; axis < 2; axis++) {
        fresh.drift[axis] = fresh.wind.velocity[axis].to * self->time;
    }
    return fresh;
}

static layer_state slot_from(const layer_state *self, double time) {
    layer_state later = *self;
    later.amount = history_from(&self->amount, time);
    for (int i = 0; i < LAYER_VALUE_COUNT; i++) {
        later.values[i] = history_from(&self->values[i], time);
    }
    for (int axis = 0; axis < 2; axis++) {
        later.drift[axis] = drift_at(self, axis, time);
    }
    advance_wind(&later.wind, time);
    return later;
}

static double peak_prominence(const layer_state *self) {
    float peak = 0;
    for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
        peak = maxf(peak, self->amount.behind[tick]);
    }
    return prominence(self->placement, fmax(peak, self->amount.ahead.from));
}

/* Moves the state to `time`, and frees the slots that have nothing left to show. */
static void advance(weather_state *self, double time) {
    int kept = 0;
    for (int i = 0; i < self->slot_count; i++) {
        layer_state later = slot_from(&self->slots[i], time);
        if (later.amount.ahead.to > 0 || peak_prominence(&later) > 0) {
            self->slots[kept++] = later;
        }
    }
    self->slot_count = kept;
    self->time = time;
    for (int i = 0; i < WEATHER_VALUE_COUNT; i++) {
        self->values[i] = ramp_from(&self->values[i], time);
    }
    advance_wind(&self->wind, time);
}

/* A free slot, or else the faintest of those that are fading: there are always more slots than wanted layers. */
static layer_state *take_slot(weather_state *self) {
    if (self->slot_count < SLOT_COUNT) {
        return &self->slots[self->slot_count++];
    }
    layer_state *faintest = self->slots;
    for (layer_state *other = faintest + 1; other < self->slots + SLOT_COUNT; other++) {
        if (faintest->layer != FADING ||
            (other->layer == FADING && peak_prominence(other) < peak_prominence(faintest))) {
            faintest = other;
        }
    }
    assert(faintest->layer == FADING);
    return faintest;
}

int billow_matching_layer(const billow_weather *weather, const layer_state *held) {
    for (int i = 0, rank = 0; i < weather->layer_count; i++) {
        const billow_layer *layer = &weather->layers[i];
        if (layer->type == held->type && layer->placement == held->placement && rank++ == held->rank) {
            return i;
        }
    }
    return FADING;
}

/* Gives each of the target's layers a slot, and marks the other slots as fading. */
static void match_slots(weather_state *self) {
    bool has_slot[BILLOW_MAX_LAYERS] = {false};
    for (int i = 0; i < self->slot_count; i++) {
        layer_state *held = &self->slots[i];
        held->layer = billow_matching_layer(&self->target, held);
        if (held->layer != FADING) {
            assert(!has_slot[held->layer]);
            has_slot[held->layer] = true;
        }
    }
    for (int i = 0; i < self->target.layer_count; i++) {
        if (!has_slot[i]) {
            *take_slot(self) = empty_slot(self, i);
        }
    }
}

static void aim_slot(layer_state *self, const billow_weather *target, double seconds) {
    double amount = 0;
    billow_wind wind = self->has_own_wind ? self->wind.target : target->wind;
    if (self->layer != FADING) {
        const billow_layer *layer = &target->layers[self->layer];
        amount = billow_layer_amount(target, self->layer);
        wind = wind_of(target, layer);
        self->has_own_wind = layer->has_own_wind;
    }
    ramp_aim(&self->amount.ahead, amount != self->amount.ahead.to, amount, seconds);
    for (int i = 0; i < LAYER_VALUE_COUNT; i++) {
        ramp *ahead = &self->values[i].ahead;
        double value = self->layer == FADING ? ahead->to : layer_value(&target->layers[self->layer], i);
        ramp_aim(ahead, value != ahead->to, value, fmax(seconds, SHORTEST_MOVE));
    }
    aim_wind(&self->wind, wind, seconds);
}

/* ---- States ---- */

void billow_weather_state_start(weather_state *self, const billow_weather *weather) {
    *self = (weather_state){.target = billow_lowest_first(weather), .wind = steady_wind(0, weather->wind)};
    for (int i = 0; i < WEATHER_VALUE_COUNT; i++) {
        const value_row *row = &billow_weather_rows[i];
        self->values[i] = steady_ramp(0, billow_to_ramp_scale(row, get_value(weather, row)));
    }
    match_slots(self);
    for (int i = 0; i < self->slot_count; i++) {
        layer_state *held = &self->slots[i];
        held->amount = steady_history(0, billow_layer_amount(&self->target, held->layer));
    }
}

void billow_weather_state_change(weather_state *self, const billow_change *change) {
    const billow_weather *weather = &change->weather;
    advance(self, change->at);
    for (int i = 0; i < WEATHER_VALUE_COUNT; i++) {
        const value_row *row = &billow_weather_rows[i];
        const float value = get_value(weather, row);
        ramp_aim(&self->values[i], value != get_value(&self->target, row), billow_to_ramp_scale(row, value),
                 fmax(change->over, SHORTEST_MOVE));
    }
    aim_wind(&self->wind, weather->wind, change->over);
    self->target = billow_lowest_first(weather);
    match_slots(self);
    for (int i = 0; i < self->slot_count; i++) {
        aim_slot(&self->slots[i], &self->target, change->over);
    }
}
