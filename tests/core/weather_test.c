#include "weather_samples.h"

#include <math.h>
#include <string.h>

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

static float *value_in(void *owner, const billow_value_info *info) {
    return (float *)((char *)owner + info->offset);
}

/* `owner` is the offset in a weather of the struct that holds the value. */
static void assert_checked_ramped_and_saved(size_t owner, const billow_value_info *info) {
    billow_weather weather = one_layer(BILLOW_CUMULUS, 0.3f, billow_layer_defaults(BILLOW_CUMULUS).base);
    float *value = value_in((char *)&weather + owner, info);
    assert_near(*value, info->initial, 0);
    const float wrong[] = {nextafterf(info->minimum, -INFINITY), nextafterf(info->maximum, INFINITY), NAN};
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        billow_error error;
        *value = wrong[i];
        assert_int_equal(billow_weather_check(&weather, &error), BILLOW_BAD_INPUT);
        assert_mentions(error.message, info->name);
    }

    billow_sky *sky = billow_sky_create(NULL, NULL);
    billow_sky *loaded = billow_sky_create(NULL, NULL);
    *value = info->minimum;
    assert_ok(billow_sky_set_timeline(sky, &weather, NULL, 0, NULL));
    assert_ok(billow_sky_update(sky, 0, NULL, NULL));
    *value = info->maximum;
    assert_ok(billow_sky_change_weather(sky, &weather, 100, NULL));
    assert_ok(billow_sky_update(sky, 0, NULL, NULL));
    uint8_t bytes[4096];
    assert_ok(billow_sky_load(loaded, bytes, billow_sky_save(sky, bytes, sizeof bytes), NULL));
    /* A top of 0 stands for the usual one. */
    const double start = strcmp(info->name, "top") ? info->minimum : 1400 + 1500;
    const double halfway = info->logarithmic ? sqrt(start * info->maximum) : (start + info->maximum) / 2;
    assert_ok(billow_sky_update(loaded, 50, NULL, NULL));
    weather = billow_sky_weather(loaded);
    assert_near(*value, halfway, 1e-6 * fabs(halfway));
    assert_ok(billow_sky_update(loaded, 100, NULL, NULL));
    weather = billow_sky_weather(loaded);
    assert_near(*value, info->maximum, 0);
    billow_sky_destroy(sky);
    billow_sky_destroy(loaded);
}

TEST(each_listed_value_is_checked_ramped_and_saved) {
    assert_string_equal(billow_weather_value_info(0)->name, "visibility");
    assert_string_equal(billow_layer_value_info(0)->name, "base");
    for (int i = 0; billow_weather_value_info(i); i++) {
        assert_checked_ramped_and_saved(0, billow_weather_value_info(i));
    }
    for (int i = 0; billow_layer_value_info(i); i++) {
        assert_checked_ramped_and_saved(offsetof(billow_weather, layers), billow_layer_value_info(i));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_has_a_name_and_a_valid_default_layer),
        cmocka_unit_test(each_listed_value_is_checked_ramped_and_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
