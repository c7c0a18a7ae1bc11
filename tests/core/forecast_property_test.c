/* Seeded random sequences of changes. */
#include "weather_samples.h"

#include <math.h>

static const double FRAME = 1.0 / 60;

static double random_duration(uint32_t *random) {
    return random_below(random, 3) ? random_between(random, 0, 6) : 0;
}

/* The harshest judge of an amount: a cloud that is all there above a threshold, and gone below it. */
static double presence(const conditions *now, const layer_conditions *layer) {
    float threshold = layer->placement == BILLOW_BY_COUNT ? 1000 : 0.3f;
    double sum = 0;
    for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
        sum += layer->amounts[tick] > threshold ? now->tick_weights[tick] : 0;
    }
    return sum;
}

static const layer_conditions *find_layer(const conditions *now, uint32_t identity) {
    for (int i = 0; i < now->layer_count; i++) {
        if (now->layers[i].identity == identity) {
            return &now->layers[i];
        }
    }
    return NULL;
}

/* Nothing in `a` is further from `b` than the fastest that random_weather can move it. */
static void assert_continuous(const conditions *a, const conditions *b, double seconds) {
    const double rounding = 1e-3;
    assert_near(log((double)a->visibility / b->visibility), 0, log(100000.0 / 50) / 2 * seconds + rounding);
    for (const layer_conditions *layer = a->layers; layer < a->layers + a->layer_count; layer++) {
        const layer_conditions *other = find_layer(b, layer->identity);
        assert_near(presence(a, layer), other ? presence(b, other) : 0, seconds / 2 + 1e-6);
        if (other) {
            assert_near(layer->base, other->base, 12000.0 / 2 * seconds + rounding);
            assert_near(hypot(layer->drift[0] - other->drift[0], layer->drift[1] - other->drift[1]), 0,
                        40 * seconds + rounding);
        }
    }
}

static void play(uint32_t random, double time, int frames_per_turn) {
    forecast *sky = forecast_of(random_weather(&random, 3), NULL, 0);
    conditions before = conditions_at(sky, time);
    double step = FRAME;
    for (int frame = 0; frame < 20000; frame++) {
        if (random_below(&random, 40) == 0) {
            billow_weather weather = random_weather(&random, 3);
            change_to(sky, time, weather, random_duration(&random));
            conditions after = conditions_at(sky, time);
            assert_continuous(&before, &after, 0);
            assert_continuous(&after, &before, 0);
        }
        step = frames_per_turn && random_below(&random, frames_per_turn) == 0 ? -step : step;
        time += step;
        conditions now = conditions_at(sky, time);
        assert_continuous(&before, &now, FRAME);
        assert_continuous(&now, &before, FRAME);
        before = now;
    }
    billow_forecast_destroy(sky);
}

TEST(interrupted_changes_are_continuous) {
    play(1, -20, 0);
}

TEST(they_are_still_continuous_three_years_on) {
    play(2, THREE_YEARS, 0);
}

TEST(they_are_continuous_when_time_runs_to_and_fro) {
    play(3, 0, 200);
}

enum { CHANGE_COUNT = 300 };

static const billow_change *random_timeline(uint32_t *random) {
    static billow_change changes[CHANGE_COUNT];
    double time = -30;
    for (billow_change *change = changes; change < changes + CHANGE_COUNT; change++) {
        time += random_duration(random) / 2;
        change->at = time;
        change->over = 4 * random_duration(random);
        change->weather = random_weather(random, BILLOW_MAX_LAYERS);
    }
    return changes;
}

TEST(a_timeline_equals_the_same_changes_made_live_in_any_order_of_seeking) {
    uint32_t random = 4;
    const billow_change *changes = random_timeline(&random);
    billow_weather start = random_weather(&random, BILLOW_MAX_LAYERS);
    forecast *scripted = forecast_of(start, changes, CHANGE_COUNT);
    forecast *live = forecast_of(start, NULL, 0);
    for (int i = 0; i + 1 < CHANGE_COUNT; i++) {
        change_to(live, changes[i].at, changes[i].weather, changes[i].over);
        conditions_at(scripted, random_between(&random, -100, 500));
        if (changes[i + 1].at > changes[i].at) {
            double between = (changes[i].at + changes[i + 1].at) / 2;
            assert_near(billow_forecast_weather(scripted, between).wind.from,
                        billow_forecast_weather(live, between).wind.from, 0);
            assert_same_conditions(scripted, live, between);
        }
    }
    billow_forecast_destroy(scripted);
    billow_forecast_destroy(live);
}

TEST(a_crowded_state_stays_small_and_valid_and_reloads_exactly) {
    uint32_t random = 5;
    const billow_change *changes = random_timeline(&random);
    forecast *sky = forecast_of(billow_weather_defaults(), NULL, 0);
    forecast *joiner = forecast_of(billow_weather_defaults(), NULL, 0);
    sky_settings settings = billow_settings_start(1);
    int max_layers = 0;
    for (const billow_change *change = changes; change < changes + CHANGE_COUNT; change++) {
        double time = THREE_YEARS + change->at;
        change_to(sky, time, change->weather, change->over);
        change_to(joiner, time, change->weather, change->over);
        assert_same_conditions(sky, joiner, time + 1);

        static placed_clouds placed;
        uint8_t block[8192];
        size_t size = billow_state_write(&settings, &(saved_moment){0}, &placed, sky, block, sizeof block);
        assert_between(size, 1, sizeof block);
        assert_ok(billow_state_read(block, size, &settings, &(saved_moment){0}, &placed, joiner, NULL));
        assert_same_conditions(sky, joiner, time + random_between(&random, -5, 30));

        billow_weather passing = billow_forecast_weather(sky, time + 0.5);
        assert_ok(billow_weather_check(&passing, NULL));
        assert_int_equal(billow_forecast_weather(sky, time + 100).layer_count, change->weather.layer_count);
        int layers = conditions_at(sky, time).layer_count;
        max_layers = layers > max_layers ? layers : max_layers;
    }
    assert_between(max_layers, 2 * BILLOW_MAX_LAYERS, SLOT_COUNT);
    billow_forecast_destroy(sky);
    billow_forecast_destroy(joiner);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(interrupted_changes_are_continuous),
        cmocka_unit_test(they_are_still_continuous_three_years_on),
        cmocka_unit_test(they_are_continuous_when_time_runs_to_and_fro),
        cmocka_unit_test(a_timeline_equals_the_same_changes_made_live_in_any_order_of_seeking),
        cmocka_unit_test(a_crowded_state_stays_small_and_valid_and_reloads_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
