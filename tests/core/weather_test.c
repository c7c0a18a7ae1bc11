#include "weather_samples.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_has_a_name_and_a_valid_default_layer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
