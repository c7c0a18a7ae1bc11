/* The air from any height. */
#include "core/light/aerial.h"
#include "support/skies.h"

static billow_sky *sky_seen_from(float height, float visibility) {
    billow_weather weather = preset("clear");
    weather.visibility = visibility;
    billow_sky *sky = sky_showing(weather);
    stand_at(sky, 0, (float3){0, height, 0});
    return sky;
}

static billow_aerial_perspective before(const billow_sky *sky, double east, double height) {
    billow_aerial_perspective found;
    assert_ok(billow_sky_aerial_perspective(sky, (const double[3]){east, height, 0}, &found, NULL));
    return found;
}

/* Step by step along the chord between two points over a sphere. */
static double summed_depth(const billow_air *air, double from, double to, double length) {
    enum { STEPS = 20000 };
    const double start = BILLOW_EARTH_RADIUS + from;
    const double end = BILLOW_EARTH_RADIUS + to;
    const double sine = (end * end - start * start - length * length) / (2 * start * length);
    double depth = 0;
    for (int i = 0; i < STEPS; i++) {
        const double along = (i + 0.5) * length / STEPS;
        const double height = sqrt(start * start + along * (along + 2 * start * sine)) - BILLOW_EARTH_RADIUS;
        depth += air->gas_extinction[1] * exp(-height / air->gas_height) +
                 air->haze_extinction[1] * exp(-height / air->haze_height) +
                 air->fog_extinction[1] * exp(-height / air->fog_height);
    }
    return depth * length / STEPS;
}

TEST(the_closed_form_agrees_with_a_sum_along_the_path) {
    const float paths[][3] = {{2, 2, 50},         {2, 30, 5000},      {2, 9000, 9000},        {2, 1400, 90e3f},
                              {11e3f, 0, 11e3f},  {11e3f, 0, 200e3f}, {11e3f, 11e3f, 400e3f}, {30e3f, 500, 500e3f},
                              {3000, 3010, 1000}, {600, 100, 4000}};
    for (int foggy = 0; foggy < 2; foggy++) {
        const billow_air *air = &billow_sky_frame(sky_seen_from(2, foggy ? 500 : 60e3f))->air;
        for (int i = 0; i < COUNT_OF(paths); i++) {
            const float *path = paths[i];
            const float depth = billow_air_depth(air, path[0], path[1], path[2]).y;
            assert_near(depth / summed_depth(air, path[0], path[1], path[2]), 1, 0.02);
            assert_near(billow_air_depth(air, path[1], path[0], path[2]).y, depth, 0);
        }
    }
}

TEST(the_horizon_dips_and_the_zenith_darkens) {
    const float heights[] = {2, 3000, 11e3f, 30e3f};
    const float dips[] = {0.045f, 1.76f, 3.37f, 5.55f};
    float below = INFINITY;
    for (int i = 0; i < COUNT_OF(heights); i++) {
        const billow_air *air = &billow_sky_frame(sky_seen_from(heights[i], 60e3f))->air;
        assert_near(-asinf(air->horizon_sine) / DEGREE_F, dips[i], 0.01);
        const float zenith = luminance(billow_haze_colour(air, (float3){0, 1, 0}));
        assert_between(zenith, 0, 0.7 * below);
        below = zenith;
    }
}

TEST(valley_fog_is_still_there_from_above_and_a_peak_stands_clear_of_it) {
    const billow_sky *sky = sky_seen_from(3000, 200);
    assert_between(before(sky, 6000, 0).through[1], 0, 0.02);
    assert_between(before(sky, 6000, 2500).through[1], 0.6, 1);
    const billow_aerial_perspective valley = before(sky, 6000, 0);
    assert_between(valley.glow[1], 0.6, 2.5);
    assert_between(valley.glow[0] / valley.glow[2], 0.7, 1.1);
}

TEST(the_land_and_the_clouds_have_one_light_wherever_the_eye_is) {
    billow_sky *sky = sky_showing(preset("scattered"));
    const billow_frame *frame = billow_sky_frame(sky);
    const float ground = frame->air.ground[2] / billow_sky_light(sky).exposure;
    const float from_sky = frame->layers[0].cloud_light.from_sky[2] / billow_sky_light(sky).exposure;
    stand_at(sky, 0, (float3){0, 20e3f, 0});
    assert_near(frame->air.ground[2] / billow_sky_light(sky).exposure / ground, 1, 1e-3);
    assert_near(frame->layers[0].cloud_light.from_sky[2] / billow_sky_light(sky).exposure / from_sky, 1, 1e-3);
}

TEST(nothing_jumps_in_a_climb) {
    billow_sky *sky = sky_seen_from(1, 20e3f);
    const float3 rays[] = {direction_of(0, 60), direction_of(240, 3), direction_of(240, -2), direction_of(60, -40)};
    float last[COUNT_OF(rays)];
    put_sun(sky, 250, 5);
    for (int step = 0; step < 600; step++) {
        stand_at(sky, 0, (float3){0, 10 * powf(1.0135f, (float)step), 0});
        for (int i = 0; i < COUNT_OF(rays); i++) {
            const float now = 0.02f + luminance(billow_haze_colour(&billow_sky_frame(sky)->air, rays[i]));
            assert_near(step ? now / last[i] : 1, 1, 0.05);
            last[i] = now;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_closed_form_agrees_with_a_sum_along_the_path),
        cmocka_unit_test(the_horizon_dips_and_the_zenith_darkens),
        cmocka_unit_test(valley_fog_is_still_there_from_above_and_a_peak_stands_clear_of_it),
        cmocka_unit_test(the_land_and_the_clouds_have_one_light_wherever_the_eye_is),
        cmocka_unit_test(nothing_jumps_in_a_climb),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
