/* The light that a sky gives its clouds and the host. */
#include "core/world.h"
#include "support/skies.h"

static float warmth(const float colour[3]) {
    return colour[0] / colour[2];
}

static float brightness(const float colour[3]) {
    return luminance(load3(colour));
}

static billow_light light_with_sun_at(billow_sky *sky, double elevation) {
    put_sun(sky, 250, elevation);
    return billow_sky_light(sky);
}

/* As direct_light in air.glsl, for a cloud overhead, from the nearest entry of the table. */
static float3 direct_on_cloud(const billow_air *air, float height) {
    const billow_table *table = &air->sunlight;
    const float sine = air->light_direction[1];
    float x = saturate((copysignf(sqrtf(fabsf(sine)), sine) + 0.6f) / 1.6f) * (float)(table->width - 1);
    float y = sqrtf(height / 60e3f) * (float)(table->height - 1);
    return mul3(load3(air->light_colour), load3(table->rgb + 3 * (lroundf(y) * table->width + lroundf(x))));
}

TEST(noon_is_white_under_a_blue_sky_and_sunset_is_warm) {
    billow_sky *sky = sky_showing(preset("clear"));
    billow_light noon = light_with_sun_at(sky, 60);
    assert_near(dot3(load3(noon.direction), direction_of(250, 60)), 1, 1e-5);
    assert_between(warmth(noon.direct), 0.85, 1.25);
    assert_between(warmth(noon.ambient), 0.1, 0.7);
    assert_between(brightness(noon.ambient) / brightness(noon.direct), 0.05, 0.4);
    billow_light sunset = light_with_sun_at(sky, 2);
    assert_between(warmth(sunset.direct), 3, 1000);
    float toward[3];
    float away[3];
    const float3 sunward = direction_of(250, 1);
    assert_ok(billow_sky_haze(sky, (const float[3]){sunward.x, sunward.y, sunward.z}, toward, NULL));
    assert_ok(billow_sky_haze(sky, (const float[3]){-sunward.x, sunward.y, -sunward.z}, away, NULL));
    assert_between(warmth(toward), 1.5, 1000);
    assert_between(brightness(toward) / brightness(away), 2, 1000);
}

TEST(night_is_dark_and_lit_by_the_moon) {
    billow_sky *sky = sky_showing(preset("clear"));
    billow_light day = light_with_sun_at(sky, 45);
    billow_light night = light_with_sun_at(sky, -30);
    billow_bearing moon = billow_sky_almanac(sky).moon;
    assert_near(dot3(load3(night.direction), direction_of(moon.azimuth, moon.elevation)), 1, 1e-5);
    assert_between(brightness(night.ambient) / brightness(day.ambient), 0.005, 0.35);
    assert_between(brightness(night.direct) / brightness(day.direct), 0.005, 0.35);
    assert_between(night.exposure / day.exposure, 1e3, 1e6);
}

TEST(overcast_takes_the_sun_and_greys_the_skylight) {
    billow_sky *sky = sky_showing(preset("overcast"));
    float through = 1;
    assert_ok(billow_sky_transmittance(sky, NULL, &through, NULL));
    assert_between(through, 0, 0.02);
    assert_between(warmth(billow_sky_light(sky).ambient), 0.7, 1.2);
}

/* Light on a level surface and on high cloud, and the horizon's colour, each over a floor below which none shows. */
static void read_meters(const billow_sky *sky, float readings[3]) {
    const billow_air *air = &billow_sky_frame(sky)->air;
    billow_light light = billow_sky_light(sky);
    readings[0] = 0.01f + brightness(light.ambient) + brightness(light.direct) * maxf(light.direction[1], 0);
    readings[1] = 0.01f + brightness(light.haze);
    readings[2] = light.exposure * (1 + brightness(air->afterglow));
}

TEST(nothing_jumps_from_sunset_through_the_handover_to_the_moon) {
    billow_sky *sky = sky_showing(preset("cirrus"));
    const billow_air *air = &billow_sky_frame(sky)->air;
    float before[3];
    float3 direction = {0};
    int handovers = 0;
    for (int step = 0; step <= 1000; step++) {
        float readings[3];
        put_sun(sky, 250, 4 - step * 0.02);
        read_meters(sky, readings);
        for (int i = 0; step && i < 3; i++) {
            assert_near(readings[i] / before[i], 1, 0.08);
        }
        if (step && dot3(direction, load3(air->light_direction)) < 0.99f) {
            assert_between(brightness(air->light_colour) + brightness(air->afterglow), 0, 0.005);
            handovers++;
        }
        memcpy(before, readings, sizeof before);
        direction = load3(air->light_direction);
    }
    assert_int_equal(handovers, 1);
}

/* At the equator and a new moon, where the sun sinks a degree in four minutes and nothing else lights the sky. */
TEST(the_picture_only_dims_from_afternoon_into_night) {
    const char *const presets[] = {"clear", "overcast"};
    billow_calendar calendar = {.rate = 1};
    assert_ok(billow_parse_date("2026-03-19T16:30Z", &calendar.unix_time, NULL));
    for (int i = 0; i < 6; i++) {
        billow_sky *sky = sky_showing(becalmed(preset(presets[i % 2])));
        billow_sky_set_seed(sky, (uint32_t)i + 1);
        assert_ok(billow_sky_set_calendar(sky, &calendar, NULL));
        float darkest = INFINITY;
        for (int minutes = 0; minutes <= 180; minutes += 2) {
            go_to(sky, 60 * minutes);
            const float ambient = brightness(billow_sky_light(sky).ambient);
            assert_between(ambient, 0, 1.02 * darkest);
            darkest = minf(darkest, ambient);
        }
        assert_between(darkest, 0.0005, 0.02);
    }
}

TEST(cirrus_is_still_lit_and_red_when_low_cloud_is_dark) {
    billow_sky *sky = sky_showing(preset("cirrus"));
    const billow_air *air = &billow_sky_frame(sky)->air;
    billow_light light = light_with_sun_at(sky, -2.2);
    float3 high = direct_on_cloud(air, 9000);
    assert_between(high.x / brightness(light.ambient), 0.5, 1000);
    assert_between(high.z / high.x, 0, 0.5);
    assert_between(direct_on_cloud(air, 1000).x / high.x, 0, 0.05);
}

static float ambient_on(const billow_light *light, float3 normal) {
    float colour[3] = {NAN};
    billow_light_ambient(light, (const float[3]){normal.x, normal.y, normal.z}, colour);
    return brightness(colour);
}

TEST(the_harmonics_agree_with_the_ambient_light_in_any_world) {
    billow_sky *skies[] = {sky_showing(preset("clear")), create_sky_in_feet()};
    const double elevations[] = {70, 20, 1, -4, -30};
    for (int i = 0; billow_preset_name(i); i++) {
        billow_sky *sky = skies[i % 2];
        const billow_world *world = &billow_sky_frame(sky)->world;
        const billow_weather weather = preset(billow_preset_name(i));
        assert_ok(billow_sky_jump_weather(sky, &weather, NULL));
        for (int sun = 0; sun < COUNT_OF(elevations); sun++) {
            billow_light light = light_with_sun_at(sky, elevations[sun]);
            assert_near(ambient_on(&light, load3(world->up)) / brightness(light.ambient), 1, 0.12);
            assert_between(ambient_on(&light, scale3(load3(world->up), -1)) / brightness(light.ambient), 0, 0.8);
        }
        billow_light low = light_with_sun_at(sky, 5);
        assert_between(ambient_on(&low, direction_to_world(world, direction_of(250, 0))) /
                           ambient_on(&low, direction_to_world(world, direction_of(70, 0))),
                       0.99, 20);
    }
    billow_sky_destroy(skies[1]);
}

TEST(haze_leaves_a_fiftieth_at_the_visibility_in_any_unit) {
    billow_sky *sky = create_sky_in_feet();
    const float visibilities[] = {50, 2000, 20000, 100000};
    for (int i = 0; i < COUNT_OF(visibilities); i++) {
        billow_weather weather = preset("clear");
        weather.visibility = visibilities[i];
        assert_ok(billow_sky_jump_weather(sky, &weather, NULL));
        go_to(sky, 0);
        assert_near(expf(-billow_sky_light(sky).haze_density * visibilities[i] / 0.3048f), 0.02, 0.003);
    }
    billow_sky_destroy(sky);
}

TEST(exposure_and_tint_scale_the_light) {
    billow_sky *sky = sky_showing(preset("fair"));
    billow_light plain = billow_sky_light(sky);
    billow_look look = billow_look_defaults();
    look.exposure = 1;
    look.tint[2] = 0.25f;
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    go_to(sky, 0);
    billow_light changed = billow_sky_light(sky);
    assert_near(changed.direct[0] / plain.direct[0], 2, 1e-4);
    assert_near(changed.ambient[2] / plain.ambient[2], 0.5, 1e-4);
}

static float3 haze_toward(const billow_sky *sky, float3 direction) {
    float colour[3] = {NAN};
    assert_ok(billow_sky_haze(sky, (const float[3]){direction.x, direction.y, direction.z}, colour, NULL));
    return load3(colour);
}

TEST(seeds_differ_in_their_blue_and_their_haze_whatever_seed_came_before) {
    billow_sky *sky = sky_showing(preset("clear"));
    const float3 directions[] = {direction_of(0, 45), direction_of(0, 4)};
    const float3 first[] = {haze_toward(sky, directions[0]), haze_toward(sky, directions[1])};
    float greatest[2] = {0};
    for (uint32_t seed = 8; seed >= 1; seed--) {
        billow_sky_set_seed(sky, seed);
        go_to(sky, 0);
        for (int i = 0; i < COUNT_OF(directions); i++) {
            const float apart = length3(sub3(haze_toward(sky, directions[i]), first[i])) / length3(first[i]);
            assert_between(apart, seed == 1 ? 0 : 0.002, seed == 1 ? 0 : 0.6);
            greatest[i] = maxf(greatest[i], apart);
        }
    }
    assert_between(minf(greatest[0], greatest[1]), 0.06, 1);
}

static void assert_all_within(const float *values, size_t bytes, float low) {
    for (size_t i = 0; i < bytes / sizeof(float); i++) {
        assert_between(values[i], low, 1e30);
    }
}

static void assert_light_is_finite(const billow_sky *sky) {
    const billow_frame *frame = billow_sky_frame(sky);
    const billow_air *air = &frame->air;
    const billow_light light = billow_sky_light(sky);
    const billow_table tables[] = {air->sky, air->aureole, air->sunlight};
    for (int i = 0; i < COUNT_OF(tables); i++) {
        assert_all_within(tables[i].rgb, sizeof(float[3]) * tables[i].width * tables[i].height, 0);
    }
    assert_all_within((const void *)&light, offsetof(billow_light, reserved), -1e30f);
    const size_t start = offsetof(billow_air, light_direction);
    assert_all_within((const void *)((const char *)air + start), sizeof *air - start, -1);
    for (int i = 0; i < frame->layer_count; i++) {
        assert_all_within((const void *)&frame->layers[i].cloud_light, sizeof(billow_layer_light), 0);
        assert_all_within((const void *)&frame->layers[i].sheet_light, sizeof(billow_layer_light), 0);
    }
    float through = NAN;
    assert_ok(billow_sky_transmittance(sky, NULL, &through, NULL));
    assert_between(through, 0, 1);
}

TEST(no_sun_visibility_or_height_gives_a_number_that_is_not_finite) {
    const double elevations[] = {90, 30, 0, -0.5, -7.5, -12, -90};
    const float visibilities[] = {1, 300, 9000, 1e6f};
    const float heights[] = {-1e11f, -100, 0, 2000, 59999, 1e11f};
    for (int i = 0; i < COUNT_OF(visibilities) * COUNT_OF(heights); i++) {
        billow_weather weather = preset(i % 3 == 0 ? "clear" : i % 3 == 1 ? "overcast" : "mackerel");
        weather.visibility = visibilities[i / COUNT_OF(heights)];
        billow_sky *sky = sky_showing(weather);
        for (int sun = 0; sun < COUNT_OF(elevations); sun++) {
            assert_ok(billow_sky_set_sun(sky, (billow_bearing){45 * sun, elevations[sun]}, NULL));
            stand_at(sky, 0, (float3){0, heights[i % COUNT_OF(heights)], 0});
            assert_light_is_finite(sky);
        }
    }
}

TEST(nor_does_a_month_at_the_pole_or_the_equator) {
    billow_sky *sky = sky_showing(preset("mackerel"));
    billow_calendar calendar = billow_calendar_defaults();
    calendar.rate = 7 * 3600;
    for (int step = 0; step < 200; step++) {
        calendar.latitude = step % 2 ? -90 : 0;
        assert_ok(billow_sky_set_calendar(sky, &calendar, NULL));
        go_to(sky, step * 0.5);
        assert_light_is_finite(sky);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noon_is_white_under_a_blue_sky_and_sunset_is_warm),
        cmocka_unit_test(night_is_dark_and_lit_by_the_moon),
        cmocka_unit_test(overcast_takes_the_sun_and_greys_the_skylight),
        cmocka_unit_test(nothing_jumps_from_sunset_through_the_handover_to_the_moon),
        cmocka_unit_test(the_picture_only_dims_from_afternoon_into_night),
        cmocka_unit_test(cirrus_is_still_lit_and_red_when_low_cloud_is_dark),
        cmocka_unit_test(the_harmonics_agree_with_the_ambient_light_in_any_world),
        cmocka_unit_test(haze_leaves_a_fiftieth_at_the_visibility_in_any_unit),
        cmocka_unit_test(exposure_and_tint_scale_the_light),
        cmocka_unit_test(seeds_differ_in_their_blue_and_their_haze_whatever_seed_came_before),
        cmocka_unit_test(no_sun_visibility_or_height_gives_a_number_that_is_not_finite),
        cmocka_unit_test(nor_does_a_month_at_the_pole_or_the_equator),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
