/* Weathers, fixed and random, and comparisons for the tests of the forecast. */
#ifndef BILLOW_TESTS_WEATHER_SAMPLES_H
#define BILLOW_TESTS_WEATHER_SAMPLES_H

#include "core/random.h"
#include "core/saved_state.h"
#include "core/support.h"
#include "support/check.h"

#define THREE_YEARS (3 * 365.25 * 86400)

static inline billow_weather with_layer(billow_weather weather, billow_cloud_type type, float cover, float base) {
    billow_layer *layer = &weather.layers[weather.layer_count++];
    *layer = billow_layer_defaults(type);
    layer->cover = cover;
    layer->base = base;
    return weather;
}

static inline billow_weather one_layer(billow_cloud_type type, float cover, float base) {
    return with_layer(billow_weather_defaults(), type, cover, base);
}

static inline int random_below(uint32_t *random, int limit) {
    return (int)(random_unit(random) * (float)limit);
}

static inline float random_or_zero(uint32_t *random, float limit) {
    return random_below(random, 8) ? random_between(random, 0, limit) : 0;
}

static inline billow_wind random_wind(uint32_t *random) {
    float from = random_between(random, 0, 360);
    return (billow_wind){from, random_or_zero(random, 40)};
}

static inline billow_weather random_weather(uint32_t *random, int max_layers) {
    billow_weather weather = billow_weather_defaults();
    weather.wind = random_wind(random);
    weather.visibility = random_between(random, 50, 100000);
    weather.cumulative_cover = random_below(random, 3) == 0;
    weather.layer_count = random_below(random, max_layers + 1);
    for (billow_layer *layer = weather.layers; layer < weather.layers + weather.layer_count; layer++) {
        *layer = billow_layer_defaults((billow_cloud_type)random_below(random, BILLOW_CIRRUS + 1));
        layer->placement = random_below(random, 4) ? BILLOW_BY_COVER : BILLOW_BY_COUNT;
        layer->cover = random_or_zero(random, 1);
        layer->count = (int)random_or_zero(random, BILLOW_MAX_COUNT);
        layer->base = random_between(random, 0, 12000);
        layer->has_own_wind = random_below(random, 4) == 0;
        layer->wind = random_wind(random);
        layer->assumed = layer->count % 2;
    }
    return weather;
}

static inline forecast *forecast_of(billow_weather start, const billow_change *changes, int change_count) {
    forecast *made = billow_forecast_create(NULL, NULL);
    assert_ok(billow_forecast_set_timeline(made, &start, changes, change_count, NULL));
    return made;
}

static inline void change_to(forecast *self, double time, billow_weather weather, double seconds) {
    assert_ok(billow_forecast_change(self, time, &weather, seconds, NULL));
}

static inline conditions conditions_at(forecast *self, double time) {
    conditions now = {0};
    billow_forecast_conditions(self, time, &now);
    return now;
}

/* To the last bit. */
static inline void assert_same_conditions(forecast *first, forecast *second, double time) {
    conditions a = conditions_at(first, time);
    conditions b = conditions_at(second, time);
    assert_near(a.visibility, b.visibility, 0);
    assert_int_equal(a.layer_count, b.layer_count);
    for (int i = 0; i < a.layer_count; i++) {
        assert_int_equal(a.layers[i].identity, b.layers[i].identity);
        assert_near(a.layers[i].base, b.layers[i].base, 0);
        assert_memory_equal(a.layers[i].drift, b.layers[i].drift, sizeof a.layers[i].drift);
        assert_memory_equal(a.layers[i].amounts, b.layers[i].amounts, sizeof a.layers[i].amounts);
        assert_memory_equal(a.layers[i].bases, b.layers[i].bases, sizeof a.layers[i].bases);
    }
}

#endif
