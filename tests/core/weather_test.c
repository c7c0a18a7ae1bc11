#include "weather_samples.h"

#include <math.h>

TEST(each_type_has_a_name_and_a_valid_default_layer) {
    billow_weather weather = billow_weather_defaults();
    for (int type = 0; billow_cloud_type_name(type); type++) {
        weather.layers[weather.layer_count++] = billow_layer_defaults((billow_cloud_type)type);
        assert_true(weather.layers[type].cover > 0);
    }
    assert_int_equal(weather.layer_count, 7);
    assert_ok(billow_weather_check(&weather, NULL));
    assert_string_equal(billow_cloud_type_name(BILLOW_STRATUS), "stratus");
    assert_null(billow_cloud_type_name(-1));
}

static void assert_refused(const billow_weather *weather, const char *cause) {
    billow_error error;
    assert_int_equal(billow_weather_check(weather, &error), BILLOW_BAD_INPUT);
    assert_mentions(error.message, cause);
}

TEST(a_wrong_weather_is_refused_by_name) {
    assert_refused(NULL, "NULL");
    assert_refused(&(billow_weather){.visibility = NAN}, "visibility");
    assert_refused(&(billow_weather){.visibility = 0}, "visibility");
    assert_refused(&(billow_weather){.visibility = 1, .layer_count = 9}, "layers");
    assert_refused(&(billow_weather){.visibility = 1, .layer_count = -1}, "layers");
    assert_refused(&(billow_weather){.visibility = 1, .wind.speed = 201}, "wind speed");
    assert_refused(&(billow_weather){.visibility = 1, .wind.from = INFINITY}, "azimuth");
}

TEST(a_wrong_layer_is_refused_by_name_and_index) {
    const struct {
        billow_layer layer;
        const char *cause;
    } cases[] = {{{.cover = NAN}, "layers[1]: cover"},
                 {{.cover = 1.01f}, "cover"},
                 {{.placement = BILLOW_BY_COUNT, .count = BILLOW_MAX_COUNT + 1}, "count"},
                 {{.placement = (billow_placement)2}, "placement"},
                 {{.type = (billow_cloud_type)7}, "type"},
                 {{.base = -1}, "base"},
                 {{.has_own_wind = true, .wind.speed = -1}, "wind speed"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        billow_weather weather = one_layer(BILLOW_CUMULUS, 0.5f, 1000);
        weather.layers[weather.layer_count++] = cases[i].layer;
        assert_refused(&weather, cases[i].cause);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_has_a_name_and_a_valid_default_layer),
        cmocka_unit_test(a_wrong_weather_is_refused_by_name),
        cmocka_unit_test(a_wrong_layer_is_refused_by_name_and_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
