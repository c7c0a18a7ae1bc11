#include "weather_samples.h"

#include <math.h>

static const double FRAME = 1.0 / 60;

static billow_weather cumulus(float cover) {
    return one_layer(BILLOW_CUMULUS, cover, 1000);
}

static billow_weather blowing(billow_weather weather, float from, float speed) {
    weather.wind = (billow_wind){from, speed};
    return weather;
}

static layer_conditions top_layer(forecast *self, double time) {
    return conditions_at(self, time).layers[0];
}

static float top_amount(forecast *self, double time) {
    conditions now = conditions_at(self, time);
    return mean_amount(&now, &now.layers[0]);
}

TEST(steady_weather_drifts_by_wind_times_time) {
    forecast *sky = forecast_of(blowing(cumulus(0.3f), 270, 8), NULL, 0);
    const double times[] = {-5.1, 0, 0.3, THREE_YEARS + FRAME};
    for (int i = 0; i < COUNT_OF(times); i++) {
        layer_conditions layer = top_layer(sky, times[i]);
        assert_near(layer.drift[0], 8 * times[i], 0);
        assert_near(layer.drift[1], 0, 1e-6);
        for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
            assert_near(layer.amounts[tick], 0.3f, 0);
        }
    }
    billow_forecast_destroy(sky);
}

TEST(a_change_of_wind_bends_the_path) {
    forecast *sky = forecast_of(blowing(cumulus(0.3f), 270, 10), NULL, 0);
    change_to(sky, 100, blowing(cumulus(0.3f), 0, 20), 10);
    const double time_east_south[][3] = {{50, 500, 0}, {100, 1000, 0}, {105, 1037.5, 25}, {120, 1050, 300}};
    for (int i = 0; i < COUNT_OF(time_east_south); i++) {
        layer_conditions layer = top_layer(sky, time_east_south[i][0]);
        assert_near(layer.drift[0], time_east_south[i][1], 1e-9);
        assert_near(layer.drift[1], time_east_south[i][2], 1e-9);
    }
    billow_wind halfway = billow_forecast_weather(sky, 105).wind;
    assert_near(halfway.speed, sqrt(125), 1e-5);
    assert_near(halfway.from, 333.435, 1e-3);
    billow_forecast_destroy(sky);
}

TEST(cover_and_base_move_linearly_and_visibility_in_its_logarithm) {
    forecast *sky = forecast_of(cumulus(0.2f), NULL, 0);
    billow_weather murky = one_layer(BILLOW_CUMULUS, 0.6f, 500);
    murky.visibility = 600;
    change_to(sky, 10, murky, 20);
    billow_weather halfway = billow_forecast_weather(sky, 20);
    assert_near(halfway.layers[0].cover, 0.4, 1e-6);
    assert_near(halfway.layers[0].base, 750, 0);
    assert_near(halfway.visibility, 6000, 0.01);
    assert_near(conditions_at(sky, 20).visibility, 6000, 0.01);
    assert_near(billow_forecast_weather(sky, -100).layers[0].cover, 0.2f, 0);
    billow_forecast_destroy(sky);
}

TEST(a_change_over_no_time_still_takes_two_seconds) {
    forecast *sky = forecast_of(cumulus(0.2f), NULL, 0);
    billow_weather murky = one_layer(BILLOW_CUMULUS, 1, 2000);
    murky.visibility = 6;
    change_to(sky, 10, murky, 0);
    assert_near(top_amount(sky, 10), 0.2f, 0);
    assert_near(top_amount(sky, 11.25), 0.6, 1e-6);
    assert_near(top_amount(sky, 12.25), 1, 0);
    assert_near(top_layer(sky, 11).base, 1500, 0);
    assert_near(conditions_at(sky, 11).visibility, 600, 0.01);
    billow_forecast_destroy(sky);
}

TEST(a_new_layer_grows_in_place_as_the_old_one_fades) {
    billow_weather veil = blowing(one_layer(BILLOW_CIRRUS, 0.5f, 9000), 90, 30);
    forecast *sky = forecast_of(cumulus(0.4f), NULL, 0);
    forecast *always_veiled = forecast_of(veil, NULL, 0);
    change_to(sky, 10, veil, 10);
    conditions halfway = conditions_at(sky, 15);
    assert_int_equal(halfway.layer_count, 2);
    assert_near(halfway.layers[0].base, 9000, 0);
    assert_near(halfway.layers[0].amounts[0], 0.25, 1e-6);
    assert_near(halfway.layers[1].amounts[0], 0.2, 1e-6);
    assert_near(halfway.layers[1].drift[0], 80 + 5 * (8 - 11) / 2.0, 1e-9); /* it follows the new wind */
    assert_same_conditions(sky, always_veiled, 23);
    billow_forecast_destroy(sky);
    billow_forecast_destroy(always_veiled);
}

TEST(like_layers_match_in_order_of_base) {
    forecast *sky = forecast_of(with_layer(cumulus(0.1f), BILLOW_CUMULUS, 0.5f, 2000), NULL, 0);
    change_to(sky, 0, with_layer(one_layer(BILLOW_CUMULUS, 0.5f, 3000), BILLOW_CUMULUS, 0.1f, 500), 10);
    conditions halfway = conditions_at(sky, 5);
    assert_int_equal(halfway.layer_count, 2);
    assert_near(halfway.layers[0].base, 2500, 0);
    assert_near(halfway.layers[1].base, 750, 0);
    assert_int_not_equal(halfway.layers[0].identity, halfway.layers[1].identity);
    billow_forecast_destroy(sky);
}

TEST(a_slider_is_followed_and_holds_up_nothing_else) {
    forecast *sky = forecast_of(with_layer(cumulus(0), BILLOW_CIRRUS, 0.5f, 9000), NULL, 0);
    for (int frame = 0; frame <= 600; frame++) {
        change_to(sky, frame * FRAME, blowing(one_layer(BILLOW_CUMULUS, (float)frame / 600, 1000), 10, 3), 1);
    }
    billow_weather reached = billow_forecast_weather(sky, 10);
    assert_int_equal(conditions_at(sky, 10).layer_count, 1);
    assert_near(reached.wind.from, 10, 0);
    assert_near(reached.layers[0].cover, 0.9, 0.01); /* one second behind */
    billow_forecast_destroy(sky);
}

TEST(asking_again_can_hasten_a_change_but_not_delay_it) {
    forecast *sky = forecast_of(cumulus(0), NULL, 0);
    change_to(sky, 0, cumulus(1), 100);
    change_to(sky, 10, cumulus(1), 1000);
    assert_near(top_layer(sky, 50).amounts[0], 0.5, 1e-6);
    change_to(sky, 50, cumulus(1), 10);
    assert_near(top_layer(sky, 55).amounts[0], 0.75, 1e-6);
    billow_forecast_destroy(sky);
}

TEST(when_slots_run_out_the_faintest_layer_goes) {
    forecast *sky = forecast_of(billow_weather_defaults(), NULL, 0);
    for (int type = 0; type <= SLOT_COUNT / BILLOW_MAX_LAYERS; type++) {
        billow_weather stack = billow_weather_defaults();
        while (stack.layer_count < BILLOW_MAX_LAYERS) {
            stack = with_layer(stack, (billow_cloud_type)type, type == BILLOW_CONGESTUS ? 0.01f : 0.9f, 1000);
        }
        change_to(sky, type, stack, 100);
    }
    conditions crowded = conditions_at(sky, 10);
    assert_int_equal(crowded.layer_count, SLOT_COUNT);
    for (int i = 0; i < SLOT_COUNT; i++) {
        assert_int_not_equal(crowded.layers[i].type, BILLOW_CONGESTUS);
    }
    billow_weather largest = billow_forecast_weather(sky, 10);
    assert_int_equal(largest.layer_count, BILLOW_MAX_LAYERS);
    assert_int_equal(largest.layers[0].type, BILLOW_STRATOCUMULUS);
    billow_forecast_destroy(sky);
}

TEST(cumulative_cover_is_shared_out_and_loses_no_layer) {
    billow_weather reported =
        with_layer(with_layer(cumulus(0.5f), BILLOW_CONGESTUS, 0.2f, 1500), BILLOW_ALTOCUMULUS, 0.75f, 4000);
    reported.cumulative_cover = true;
    forecast *sky = forecast_of(reported, NULL, 0);
    conditions now = conditions_at(sky, 0);
    assert_near(now.layers[2].amounts[0], 0.5, 0);
    assert_near(now.layers[1].amounts[0], 0.1, 1e-6);
    assert_near(1 - 0.5 * 0.9 * (1 - now.layers[0].amounts[0]), 0.75, 1e-6);
    assert_near(billow_forecast_weather(sky, 0).layers[2].cover, 0.75, 0);
    billow_forecast_destroy(sky);
}

TEST(settled_weather_is_given_back_as_it_was_asked_for) {
    forecast *sky = forecast_of(one_layer(BILLOW_STRATUS, 1, 200), NULL, 0);
    billow_weather asked =
        blowing(with_layer(one_layer(BILLOW_CIRRUS, 0, 8000), BILLOW_CUMULUS, 0.37f, 1234.5f), 123, 0);
    asked.visibility = 12345;
    change_to(sky, 1, asked, 7);
    billow_weather got = billow_forecast_weather(sky, 8);
    assert_int_equal(got.layer_count, 2);
    assert_near(got.wind.from, 123, 0);
    assert_near(got.visibility, 12345, 0);
    assert_near(got.layers[0].cover, 0.37f, 0);
    assert_near(got.layers[0].base, 1234.5, 0);
    assert_int_equal(got.layers[1].type, BILLOW_CIRRUS);
    billow_forecast_destroy(sky);
}

TEST(a_timeline_is_sorted_and_the_later_of_a_tie_wins) {
    const billow_change changes[] = {{50, 0, cumulus(0.9f)}, {10, 0, cumulus(0.4f)}, {10, 0, cumulus(0.6f)}};
    forecast *sky = forecast_of(cumulus(0.1f), changes, COUNT_OF(changes));
    assert_near(top_amount(sky, 60), 0.9f, 0);
    assert_near(top_amount(sky, 5), 0.1f, 0);
    assert_near(top_amount(sky, 20), 0.6f, 0);
    change_to(sky, 20, cumulus(0.7f), 1);
    assert_near(top_amount(sky, 60), 0.7f, 0);
    billow_forecast_destroy(sky);
}

TEST(wrong_input_is_refused_and_changes_nothing) {
    billow_weather start = cumulus(0.8f);
    forecast *sky = forecast_of(cumulus(0.3f), NULL, 0);
    const billow_change changes[] = {{0, 1, start}, {0, 1, cumulus(2)}};
    billow_error error;
    assert_true(billow_forecast_set_timeline(sky, &start, changes, 2, &error));
    assert_mentions(error.message, "changes[1]: layers[0]: cover");
    assert_true(billow_forecast_set_timeline(sky, &start, changes, BILLOW_MAX_CHANGES + 1, NULL));
    assert_true(billow_forecast_set_timeline(sky, &start, NULL, 1, NULL));
    assert_true(billow_forecast_set_timeline(sky, NULL, NULL, 0, NULL));
    assert_true(billow_forecast_change(sky, NAN, &start, 1, &error));
    assert_mentions(error.message, "time");
    assert_true(billow_forecast_change(sky, 0, &start, -1, NULL));
    assert_true(billow_forecast_change(sky, 0, &start, INFINITY, NULL));
    assert_true(billow_forecast_change(sky, 0, NULL, 1, NULL));
    assert_near(top_amount(sky, 100), 0.3f, 0);
    billow_forecast_destroy(sky);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steady_weather_drifts_by_wind_times_time),
        cmocka_unit_test(a_change_of_wind_bends_the_path),
        cmocka_unit_test(cover_and_base_move_linearly_and_visibility_in_its_logarithm),
        cmocka_unit_test(a_change_over_no_time_still_takes_two_seconds),
        cmocka_unit_test(a_new_layer_grows_in_place_as_the_old_one_fades),
        cmocka_unit_test(like_layers_match_in_order_of_base),
        cmocka_unit_test(a_slider_is_followed_and_holds_up_nothing_else),
        cmocka_unit_test(asking_again_can_hasten_a_change_but_not_delay_it),
        cmocka_unit_test(when_slots_run_out_the_faintest_layer_goes),
        cmocka_unit_test(cumulative_cover_is_shared_out_and_loses_no_layer),
        cmocka_unit_test(settled_weather_is_given_back_as_it_was_asked_for),
        cmocka_unit_test(a_timeline_is_sorted_and_the_later_of_a_tie_wins),
        cmocka_unit_test(wrong_input_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
