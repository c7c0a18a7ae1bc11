/* What the weather and the look do to the air, as the host is told of it. */
#include "core/formulas/display_curve.h"
#include "support/skies.h"

static float3 sky_toward(const billow_sky *sky, double azimuth, double elevation) {
    float ray[3];
    float colour[3];
    store3(ray, direction_of(azimuth, elevation));
    assert_ok(billow_sky_haze(sky, ray, colour, NULL));
    return load3(colour);
}

static float3 ambient_of(const billow_sky *sky) {
    const billow_light light = billow_sky_light(sky);
    return load3(light.ambient);
}

static float3 glow_before_land(const billow_sky *sky) {
    billow_aerial_perspective found;
    assert_ok(billow_sky_aerial_perspective(sky, (const double[3]){0, 200, -8000}, &found, NULL));
    return load3(found.glow);
}

static float warmth(float3 colour) {
    return colour.x / colour.z;
}

static billow_weather reported(const char *report) {
    billow_weather weather;
    assert_ok(billow_weather_from_metar(report, &weather, NULL));
    return weather;
}

static billow_sky *looking_as(billow_weather weather, const billow_look *look, double sun_elevation) {
    billow_sky *sky = sky_showing(weather);
    assert_ok(billow_sky_set_look(sky, look, NULL));
    put_sun(sky, 180, sun_elevation);
    return sky;
}

TEST(each_kind_in_a_report_has_its_colour_and_keeps_the_visibility) {
    const struct {
        const char *report;
        float least_warmth, most_warmth;
    } cases[] = {{"24020KT 1000 DS NSC", 2.2f, 5},  {"24020KT 1000 BLSA NSC", 1.5f, 2.2f},
                 {"24002KT 1000 FU NSC", 1.35f, 3}, {"24002KT 1000 HZ NSC", 1, 1.4f},
                 {"24002KT 1000 BR NSC", 0.75f, 1}, {"24020KT 1000 DU OVC030", 2, 5}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const billow_sky *sky = sky_showing(reported(cases[i].report));
        assert_between(warmth(sky_toward(sky, 0, 2)), cases[i].least_warmth, cases[i].most_warmth);
        assert_between(warmth(glow_before_land(sky)), cases[i].least_warmth, cases[i].most_warmth);
        assert_between(warmth(ambient_of(sky)), 0.7 * cases[i].least_warmth, cases[i].most_warmth);
        assert_near(expf(-1000 * billow_sky_light(sky).haze_density), 0.02, 0.003);
    }
    const billow_weather mixed = reported("24002KT 3000 HZ FU VCDS NSC");
    assert_near(mixed.haze, 0.5, 0);
    assert_near(mixed.smoke, 0.5, 0);
    assert_near(mixed.dust, 0, 0);
}

TEST(closed_layers_give_a_grey_that_deepens_slowly_and_no_blue_horizon) {
    billow_weather weather = one_layer(BILLOW_STRATUS, 1, 500);
    const float under_one = luminance(ambient_of(sky_showing(weather)));
    for (int layers = 1; layers <= 5; layers++) {
        const billow_sky *sky = sky_showing(weather);
        assert_between(luminance(ambient_of(sky)) / under_one, 0.15, 1);
        assert_between(luminance(sky_toward(sky, 0, 1)) / luminance(ambient_of(sky)), 0.6, 1.2);
        assert_between(warmth(sky_toward(sky, 0, 1)), 0.72, 1.1);
        weather = with_layer(weather, BILLOW_STRATUS, 1, 500 + 1000 * (float)layers);
    }
    assert_between(warmth(sky_toward(sky_showing(one_layer(BILLOW_CUMULUS, 0.95f, 1400)), 0, 1)), 0.68, 1.1);
}

TEST(a_sky_colour_reaches_the_sky_the_skylight_and_the_haze_but_not_the_sun) {
    billow_look look = billow_look_defaults();
    const billow_light natural = billow_sky_light(looking_as(preset("clear"), &look, 45));
    store3(look.sky_color, (float3){0.3f, 1, 0.3f});
    const billow_sky *sky = looking_as(preset("clear"), &look, 45);
    const float3 zenith = sky_toward(sky, 0, 90);
    assert_near(zenith.x / zenith.y, 0.3, 0.2);
    assert_near(zenith.z / zenith.y, 0.3, 0.2);
    assert_between(ambient_of(sky).y / ambient_of(sky).z, 1.3, 4);
    assert_between(glow_before_land(sky).y / glow_before_land(sky).z, 1.1, 4);
    assert_near(billow_sky_light(sky).direct[1], natural.direct[1], 1e-5);
    store3(look.sky_color, (float3){0.03f, 0.1f, 0.03f});
    assert_near(sky_toward(looking_as(preset("clear"), &look, 45), 0, 90).y, zenith.y, 1e-4);
}

TEST(thicker_air_has_a_brighter_zenith_more_haze_and_a_redder_low_sun) {
    const float thicknesses[] = {0.1f, 1, 3};
    float3 last = {0};
    for (int i = 0; i < COUNT_OF(thicknesses); i++) {
        billow_look look = billow_look_defaults();
        look.air_thickness = thicknesses[i];
        const billow_light low = billow_sky_light(looking_as(preset("clear"), &look, 8));
        const float3 now = {luminance(sky_toward(looking_as(preset("clear"), &look, 45), 0, 90)), low.haze_density,
                            warmth(load3(low.direct))};
        assert_true(now.x > 1.5f * last.x && now.y > 1.5f * last.y && now.z > 1.5f * last.z);
        last = now;
    }
}

TEST(a_painted_sky_shows_as_painted_at_its_hour_and_lights_the_scene) {
    billow_look look = billow_look_defaults();
    const float natural_night = sky_toward(looking_as(preset("clear"), &look, -20), 0, 90).z;
    /* The first of these is 0.735 in sRGB, and the second 0.349. */
    store3(look.day_zenith, (float3){0.5f, 0.1f, 0.1f});
    store3(look.day_horizon, (float3){0.1f, 0.5f, 0.1f});
    store3(look.sunset_zenith, (float3){0.1f, 0.1f, 0.5f});
    store3(look.sunset_glow, (float3){0.5f, 0.1f, 0.5f});
    const billow_sky *sky = looking_as(preset("clear"), &look, 30);
    assert_near(display_of_radiance(sky_toward(sky, 0, 90).x), 0.735, 0.02);
    assert_near(display_of_radiance(sky_toward(sky, 0, 90).y), 0.349, 0.02);
    assert_near(display_of_radiance(sky_toward(sky, 0, 0).y), 0.735, 0.02);
    assert_between(warmth(ambient_of(sky)), 2, 5);
    assert_between(warmth(load3(billow_sky_frame(sky)->air.ground)), 1.6, 5);
    sky = looking_as(preset("clear"), &look, 0);
    assert_near(display_of_radiance(sky_toward(sky, 0, 90).z), 0.735, 0.02);
    assert_near(display_of_radiance(sky_toward(sky, 180, 1).z), 0.735, 0.03);
    assert_near(sky_toward(looking_as(preset("clear"), &look, -20), 0, 90).z, natural_night, 1e-6);
}

TEST(a_painted_gold_passes_into_blue_through_rose_and_not_grey) {
    billow_look look = billow_look_defaults();
    store3(look.sunset_zenith, (float3){0.02f, 0.08f, 0.3f});
    store3(look.sunset_horizon, (float3){0.02f, 0.08f, 0.3f});
    store3(look.sunset_glow, (float3){1, 0.55f, 0.12f});
    const billow_sky *sky = looking_as(preset("clear"), &look, 0);
    float3 colour = sky_toward(sky, 180, 1);
    for (int tenths = 10; warmth(colour) > 1 && tenths < 900; tenths++) {
        colour = sky_toward(sky, 180, tenths / 10.0);
    }
    assert_between(warmth(colour), 0.9, 1);
    assert_between(colour.y / colour.x, 0.5, 0.82);
}

TEST(above_the_haze_the_sky_glows_round_a_high_sun_and_does_not_burn_out_at_sunset) {
    const billow_look look = billow_look_defaults();
    billow_sky *sky = looking_as(preset("clear"), &look, 30);
    stand_at(sky, 0, (float3){0, 8000, 0});
    assert_between(sky_toward(sky, 188, 30).x / sky_toward(sky, 0, 30).x, 4, 15);
    put_sun(sky, 180, -1);
    stand_at(sky, 0, (float3){0, 11e3f, 0});
    assert_between(display_of_radiance(sky_toward(sky, 180, 3).x), 0.3, 0.9);
}

TEST(a_fixed_exposure_keeps_all_in_proportion_and_in_physical_units) {
    const double suns[] = {60, 0, -6, -30};
    /* The lux of a clear sky's own light, at those. The last has a bright moon. */
    const float skylight[][2] = {{8e3f, 25e3f}, {300, 1500}, {2, 20}, {0.005f, 0.1f}};
    for (int i = 0; i < COUNT_OF(suns); i++) {
        billow_look look = billow_look_defaults();
        const billow_light automatic = billow_sky_light(looking_as(preset("clear"), &look, suns[i]));
        look.fixed_exposure = 1;
        const billow_light once = billow_sky_light(looking_as(preset("clear"), &look, suns[i]));
        look.fixed_exposure = 250;
        look.exposure = 2;
        const billow_light more = billow_sky_light(looking_as(preset("clear"), &look, suns[i]));
        assert_near(once.exposure, 1, 0);
        assert_near(more.ambient[2] / once.ambient[2], 1000, 1);
        assert_near(more.haze[0] / once.haze[0], 1000, 1);
        assert_between(once.ambient_lux, skylight[i][0], skylight[i][1]);
        /* The automatic exposure shows the stars brighter than they are. */
        assert_near(automatic.ambient_lux / once.ambient_lux, 1, suns[i] < -18 ? 0.15 : 0.05);
        if (i == 0) {
            assert_between(more.direct_lux, 85e3, 115e3);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_in_a_report_has_its_colour_and_keeps_the_visibility),
        cmocka_unit_test(closed_layers_give_a_grey_that_deepens_slowly_and_no_blue_horizon),
        cmocka_unit_test(a_sky_colour_reaches_the_sky_the_skylight_and_the_haze_but_not_the_sun),
        cmocka_unit_test(thicker_air_has_a_brighter_zenith_more_haze_and_a_redder_low_sun),
        cmocka_unit_test(a_painted_sky_shows_as_painted_at_its_hour_and_lights_the_scene),
        cmocka_unit_test(a_painted_gold_passes_into_blue_through_rose_and_not_grey),
        cmocka_unit_test(above_the_haze_the_sky_glows_round_a_high_sun_and_does_not_burn_out_at_sunset),
        cmocka_unit_test(a_fixed_exposure_keeps_all_in_proportion_and_in_physical_units),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
