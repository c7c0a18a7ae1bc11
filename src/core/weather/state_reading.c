/* What a state says about any time. */
#include "core/weather/state.h"

#include "core/maths.h"
#include "core/random.h"
#include "core/weather/rules.h"

#include <assert.h>

static float weather_value_at(const weather_state *self, int index, double time) {
    const value_row *row = &billow_weather_rows[index];
    if (ramp_has_arrived(&self->values[index], time)) {
        return get_value(&self->target, row);
    }
    return billow_from_ramp_scale(row, ramp_value(&self->values[index], time));
}

/* ---- For the field ---- */

/* A window eight ticks wide that slides over nine of them. */
static void weigh_ticks(double time, float weights[REMEMBERED_TICKS]) {
    const float whole = 1.0f / (REMEMBERED_TICKS - 1);
    float phase = (float)(time / TICK_SECONDS - floor(time / TICK_SECONDS));
    for (int tick = 1; tick < REMEMBERED_TICKS - 1; tick++) {
        weights[tick] = whole;
    }
    weights[0] = whole * phase;
    weights[REMEMBERED_TICKS - 1] = whole * (1 - phase);
}

static bool shows_anything(const layer_conditions *layer) {
    for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
        if (layer->amounts[tick] > 0) {
            return true;
        }
    }
    return false;
}

static bool lies_above(const layer_conditions *a, const layer_conditions *b) {
    return a->base != b->base ? a->base > b->base : a->identity > b->identity;
}

static void insert_highest_first(conditions *now, const layer_conditions *layer) {
    assert(now->layer_count < SLOT_COUNT);
    int place = now->layer_count++;
    for (; place > 0 && lies_above(layer, &now->layers[place - 1]); place--) {
        now->layers[place] = now->layers[place - 1];
    }
    now->layers[place] = *layer;
}

void billow_weather_state_conditions(const weather_state *self, double time, conditions *now) {
    for (int i = 0; i < WEATHER_VALUE_COUNT; i++) {
        now->values[i] = weather_value_at(self, i, time);
    }
    weigh_ticks(time, now->tick_weights);
    now->layer_count = 0;
    for (int i = 0; i < self->slot_count; i++) {
        const layer_state *held = &self->slots[i];
        layer_conditions layer = {
            .identity = hash_with(hash_with(held->type, held->placement), held->rank),
            .type = held->type,
            .placement = held->placement,
            .drift = {drift_at(held, 0, time), drift_at(held, 1, time)},
            .velocity = {ramp_value(&held->wind.velocity[0], time), ramp_value(&held->wind.velocity[1], time)}};
        history_values(&held->amount, time, layer.amounts);
        for (int value = 0; value < LAYER_VALUE_COUNT; value++) {
            layer.values[value] = (float)ramp_value(&held->values[value].ahead, time);
            history_values(&held->values[value], time, layer.past_values[value]);
        }
        if (shows_anything(&layer)) {
            insert_highest_first(now, &layer);
        }
    }
}

/* ---- For the host: whatever has arrived is given back exactly as it was asked for ---- */

static billow_wind wind_at(const wind_ramp *wind, double time) {
    if (ramp_has_arrived(&wind->velocity[0], time) && ramp_has_arrived(&wind->velocity[1], time)) {
        return wind->target;
    }
    double east = ramp_value(&wind->velocity[0], time);
    double south = ramp_value(&wind->velocity[1], time);
    return (billow_wind){.from = (float)fmod(atan2(-east, south) / DEGREE + 360, 360),
                         .speed = minf((float)hypot(east, south), FASTEST_WIND)};
}

static billow_layer layer_at(const weather_state *self, const layer_state *held, double time, bool keeps_given_amount) {
    bool wanted = held->layer != FADING;
    billow_layer layer = wanted ? self->target.layers[held->layer] : billow_layer_defaults(held->type);
    layer.placement = held->placement;
    const billow_layer given = layer;
    for (int i = 0; i < LAYER_VALUE_COUNT; i++) {
        set_value(&layer, &billow_layer_rows[i], (float)ramp_value(&held->values[i].ahead, time));
    }
    layer.top = wanted && given.top <= given.base ? given.top : layer.top;
    layer.has_own_wind = held->has_own_wind;
    if (held->has_own_wind) {
        layer.wind = wind_at(&held->wind, time);
    }
    if (held->placement == BILLOW_BY_COUNT) {
        layer.count = (int)lround(ramp_value(&held->amount.ahead, time));
    } else if (!wanted || !keeps_given_amount) {
        layer.cover = (float)ramp_value(&held->amount.ahead, time);
    }
    return layer;
}

/* Whether a slot is among the largest that a weather has room for. A wanted layer counts even when it is empty. */
static bool is_reported(const weather_state *self, int index, double time) {
    const layer_state *held = &self->slots[index];
    double size = prominence(held->placement, ramp_value(&held->amount.ahead, time));
    if (size == 0 && held->layer == FADING) {
        return false;
    }
    int larger = 0;
    for (int i = 0; i < self->slot_count; i++) {
        const layer_state *other = &self->slots[i];
        double other_size = prominence(other->placement, ramp_value(&other->amount.ahead, time));
        larger += other_size > size || (other_size == size && i < index && (size > 0 || other->layer != FADING));
    }
    return larger < BILLOW_MAX_LAYERS;
}

billow_weather billow_weather_state_weather(const weather_state *self, double time) {
    bool amounts_arrived = true;
    for (int i = 0; i < self->slot_count; i++) {
        amounts_arrived = amounts_arrived && ramp_has_arrived(&self->slots[i].amount.ahead, time);
    }
    billow_weather weather = {.wind = wind_at(&self->wind, time),
                              .cumulative_cover = self->target.cumulative_cover && amounts_arrived};
    for (int i = 0; i < WEATHER_VALUE_COUNT; i++) {
        set_value(&weather, &billow_weather_rows[i], weather_value_at(self, i, time));
    }
    for (int i = 0; i < self->slot_count; i++) {
        if (is_reported(self, i, time)) {
            assert(weather.layer_count < BILLOW_MAX_LAYERS);
            weather.layers[weather.layer_count++] = layer_at(self, &self->slots[i], time, amounts_arrived);
        }
    }
    return billow_lowest_first(&weather);
}
