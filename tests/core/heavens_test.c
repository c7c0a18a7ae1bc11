/* Where the sun, the moon, the planet and the stars are put, and the light that they give. */
#include "core/sky_object.h"
#include "support/skies.h"

#define DALLAS 32.78, -96.8

static billow_sky *clear_sky_at(const char *date, double latitude, double longitude) {
    billow_sky *sky = sky_showing(preset("clear"));
    billow_calendar calendar = {.rate = 1, .latitude = latitude, .longitude = longitude};
    assert_ok(billow_parse_date(date, &calendar.unix_time, NULL));
    assert_ok(billow_sky_set_calendar(sky, &calendar, NULL));
    go_to(sky, 0);
    return sky;
}

static float3 unexposed_direct(const billow_sky *sky) {
    const billow_light light = billow_sky_light(sky);
    return scale3(load3(light.direct), 1 / light.exposure);
}

static float3 direct_with(billow_sky *sky, billow_look look) {
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    go_to(sky, 0);
    return unexposed_direct(sky);
}

static double top_of(const billow_disc *disc) {
    return (asinf(disc->direction[1]) + disc->radius * disc->flattening) / DEGREE;
}

TEST(the_sun_sets_when_it_is_seen_to_and_is_flattened) {
    billow_sky *sky = clear_sky_at("2026-06-21T20:23:49Z", 52, 0);
    const billow_disc *sun = &sky->frame.heavens.discs[BILLOW_SUN];
    assert_near(billow_sky_almanac(sky).sun.elevation, -0.833, 0.01);
    assert_near(top_of(sun), 0, 0.02);
    assert_between(sun->flattening, 0.78, 0.88);
    assert_near(dot3(load3(billow_sky_light(sky).direction), load3(sun->direction)), 1, 1e-6);
    put_sun(sky, 310, 0);
    assert_near(sun->direction[1], 0, 1e-6);
}

/* From PyEphem 4.1.4, without refraction. Without precession each would be over a degree out. */
TEST(the_stars_precess) {
    const struct {
        const char *date;
        double ascension, declination, azimuth, elevation;
    } cases[] = {{"1900-03-01T20:00Z", 78.6345, -8.2016, 216.783, 26.710}, /* Rigel */
                 {"2200-07-19T23:00Z", 310.358, 45.2803, 92.087, 77.284}}; /* Deneb */
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const billow_heavens *above = &clear_sky_at(cases[i].date, 48, 11)->frame.heavens;
        const float3 listed = direction_of(cases[i].ascension, cases[i].declination);
        float3 found = scale3(load3(above->star_axes[0]), -listed.z);
        found =
            add_scaled3(add_scaled3(found, load3(above->star_axes[1]), listed.x), load3(above->star_axes[2]), listed.y);
        assert_near(length3(sub3(found, direction_of(cases[i].azimuth, cases[i].elevation))) / DEGREE, 0, 0.02);
    }
}

TEST(the_moon_has_its_true_size_and_keeps_its_face_still_overhead) {
    billow_sky *sky = clear_sky_at("2025-02-10T22:58:29Z", 23.29, 0);
    const billow_disc *moon = &sky->frame.heavens.discs[BILLOW_MOON];
    /* PyEphem's, and nearer by the earth's radius. */
    assert_near(2 * moon->radius / DEGREE, 1854.3 / 3600 * 1.0167, 0.002);
    assert_near(moon->facing[0] / DEGREE, 5.04, 0.2);
    assert_near(moon->facing[1] / DEGREE, -5.47, 0.2);
    const float3 pole = load3(moon->up);
    assert_between(-pole.z, 0.9, 1);
    for (int seconds = -300; seconds <= 300; seconds += 20) {
        go_to(sky, seconds);
        assert_between(dot3(pole, load3(moon->up)), cos(1.5 * DEGREE), 1.001);
    }
}

TEST(an_eclipse_takes_the_sun_only_where_it_is_total) {
    billow_sky *sky = clear_sky_at("2024-04-08T18:42:30Z", DALLAS);
    const float total = luminance(unexposed_direct(sky));
    assert_between(sky->frame.heavens.starlight[1], 1e-9, 1);
    go_to(sky, -2400);
    const float partial = luminance(unexposed_direct(sky));
    go_to(sky, 86400);
    const float usual = luminance(unexposed_direct(sky));
    assert_between(total / usual, 0, 2e-6);
    assert_between(partial / usual, 0.5, 0.7);
    /* Houston saw 94%. */
    assert_near(clear_sky_at("2024-04-08T18:40:10Z", 29.76, -95.37)->above.bodies[BILLOW_SUN].shining, 0.06, 0.01);
}

TEST(an_eclipsed_moon_gives_a_faint_red_light) {
    billow_sky *sky = clear_sky_at("2025-03-14T06:59Z", DALLAS);
    const float3 eclipsed = unexposed_direct(sky);
    go_to(sky, -3.2 * 3600);
    assert_between(eclipsed.y / unexposed_direct(sky).y, 1e-5, 1e-3);
    assert_between(eclipsed.x / eclipsed.z, 4, 30);
}

TEST(colour_and_brightness_reach_the_host_and_size_and_opacity_leave_the_light) {
    for (int night = 0; night < 2; night++) {
        billow_sky *sky = sky_showing(preset("clear"));
        put_sun(sky, 200, night ? -30 : 40);
        billow_look look = billow_look_defaults();
        const float3 usual = direct_with(sky, look);
        const float usual_ambient = billow_sky_light(sky).ambient[2] / billow_sky_light(sky).exposure;
        look.sun_size = look.moon_size = 5;
        look.sun_opacity = look.moon_opacity = 0;
        assert_near(direct_with(sky, look).y / usual.y, 1, 1e-4);
        assert_near(billow_sky_light(sky).angular_radius, 5 * 0.2664, 0.01);
        *(night ? &look.moon_brightness : &look.sun_brightness) = 3;
        (night ? look.moon_color : look.sun_color)[0] = 0.5f;
        const float3 directed = direct_with(sky, look);
        assert_near(directed.x / usual.x, 1.5, 0.01);
        assert_near(directed.z / usual.z, 3, 0.01);
        assert_between(billow_sky_light(sky).ambient[2] / billow_sky_light(sky).exposure / usual_ambient, 1.8, 3.1);
    }
}

TEST(the_light_passes_from_a_placed_moon_to_a_planet_without_a_jump) {
    billow_sky *sky = sky_showing(preset("clear"));
    put_sun(sky, 0, -40);
    billow_look look = billow_look_defaults();
    look.moon[0] = 150;
    look.planet[0] = 230;
    look.moon[1] = look.planet[1] = 30;
    float3 before = {0};
    for (int step = 0; step <= 400; step++) {
        look.planet_brightness = (float)step / 400;
        const float direct = direct_with(sky, look).y;
        const float3 now = scale3(load3(billow_sky_light(sky).direction), direct / 2.5e-6f);
        assert_between(length3(sub3(now, before)), 0, step ? 0.04 : 1);
        if (step % 400 == 0) {
            assert_near(dot3(normalize3(now), direction_of(step ? 230 : 150, 30)), 1, 1e-5);
        }
        before = now;
    }
    assert_near(billow_sky_almanac(sky).moon.azimuth, 150, 1e-3);
}

TEST(brighter_stars_give_the_host_more_light) {
    billow_sky *sky = clear_sky_at("2028-01-26T22:00Z", -34, 18);
    const float usual = billow_sky_light(sky).ambient[1];
    billow_look look = billow_look_defaults();
    look.star_brightness = 10;
    direct_with(sky, look);
    assert_between(billow_sky_light(sky).ambient[1] / usual, 2, 8);
}

TEST(the_moon_and_the_stars_follow_the_stops_of_exposure) {
    billow_sky *sky = sky_showing(preset("clear"));
    put_sun(sky, 200, -30);
    const billow_heavens usual = sky->frame.heavens;
    billow_look look = billow_look_defaults();
    look.exposure = -8;
    direct_with(sky, look);
    assert_near(usual.discs[BILLOW_MOON].radiance[1] / sky->frame.heavens.discs[BILLOW_MOON].radiance[1], 256, 0.1);
    assert_near(usual.starlight[1] / sky->frame.heavens.starlight[1], 256, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sun_sets_when_it_is_seen_to_and_is_flattened),
        cmocka_unit_test(the_stars_precess),
        cmocka_unit_test(the_moon_has_its_true_size_and_keeps_its_face_still_overhead),
        cmocka_unit_test(an_eclipse_takes_the_sun_only_where_it_is_total),
        cmocka_unit_test(an_eclipsed_moon_gives_a_faint_red_light),
        cmocka_unit_test(colour_and_brightness_reach_the_host_and_size_and_opacity_leave_the_light),
        cmocka_unit_test(the_light_passes_from_a_placed_moon_to_a_planet_without_a_jump),
        cmocka_unit_test(brighter_stars_give_the_host_more_light),
        cmocka_unit_test(the_moon_and_the_stars_follow_the_stops_of_exposure),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
