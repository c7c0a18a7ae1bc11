/* Precipitation and lightning, as a host asks about them. */
#include "support/skies.h"

static billow_weather reported(const char *report) {
    billow_weather weather;
    assert_ok(billow_weather_from_metar(report, &weather, NULL));
    return weather;
}

static billow_precipitation falling_at(const billow_sky *sky, const double point[3]) {
    billow_precipitation falling;
    assert_ok(billow_sky_precipitation(sky, point, &falling, NULL));
    return falling;
}

static billow_strike strike_after(const billow_sky *sky, double time) {
    billow_strike strike;
    assert_ok(billow_sky_next_strike(sky, time, &strike, NULL));
    return strike;
}

TEST(a_report_gives_the_kind_and_the_class_of_rate) {
    const struct {
        const char *report;
        billow_precipitation_kind kind;
        float least, most;
    } cases[] = {{"00000KT 9999 -RA OVC015", BILLOW_RAIN, 0.1f, 2.5f},
                 {"00000KT 6000 RA OVC015", BILLOW_RAIN, 2.6f, 7.6f},
                 {"00000KT 2000 +ra OVC015", BILLOW_RAIN, 7.6f, 50},
                 {"00000KT 3000 FZDZ OVC005", BILLOW_DRIZZLE, 0.25f, 0.5f},
                 {"00000KT 0400 +SN VV002", BILLOW_SNOW, 2.5f, 10},
                 {"00000KT 4000 RASN OVC010", BILLOW_SLEET, 1, 4},
                 {"00000KT 4000 PL OVC010", BILLOW_SLEET, 1, 4},
                 {"00000KT 4000 TSGR OVC010CB", BILLOW_HAIL, 2, 20},
                 {"00000KT 4000 BLSN OVC010", BILLOW_RAIN, 0, 0},
                 {"00000KT 9999 OVC015 12/10 Q1010 RERA TEMPO RA", BILLOW_RAIN, 0, 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const billow_precipitation falling = falling_at(sky_showing(reported(cases[i].report)), NULL);
        assert_int_equal(falling.kind, cases[i].kind);
        assert_between(falling.rate, cases[i].least, cases[i].most);
    }
    assert_near(reported("24010KT 9999 VCSH SCT030").showers, 1, 0);
    assert_between(reported("24010KT 9999 VCTS SCT030").lightning, 1, 24);
    assert_near(reported("24010KT 9999 SHRA SCT030CB").lightning, 0, 0);
}

TEST(rain_comes_smoothly_takes_the_visibility_and_stays_below_its_cloud) {
    billow_weather weather = preset("overcast");
    billow_sky *sky = sky_showing(weather);
    const float clear = billow_sky_light(sky).haze_density;
    weather.rain = 20;
    change_weather(sky, weather, 10);
    for (int second = 0; second <= 10; second++) {
        go_to(sky, second);
        assert_near(falling_at(sky, NULL).rate, 2 * second, 1e-3);
    }
    assert_between(billow_sky_light(sky).haze_density / clear, 5, 20);
    assert_near(falling_at(sky, (const double[3]){0, 3000, 0}).rate, 0, 0);
    const billow_precipitation falling = falling_at(sky, NULL);
    assert_between(falling.velocity[0], 1, 8); /* the wind is from the west */
    assert_between(falling.velocity[1], -9, -5);
    weather.layer_count = 0;
    assert_near(falling_at(sky_showing(weather), NULL).rate, 0, 0);
}

TEST(showers_fall_only_under_their_clouds_and_light_ones_dry_on_the_way) {
    billow_weather weather = becalmed(one_layer(BILLOW_CUMULUS, 0.3f, 1400));
    for (int heavy = 0; heavy < 2; heavy++) {
        weather.rain = heavy ? 20 : 0.5f;
        billow_sky *sky = sky_showing(weather);
        int wet_aloft = 0;
        int wet = 0;
        float cloud_overhead = 0;
        for (int i = 0; i < 400; i++) {
            const float3 place = {(float)i * 1370, 2, (float)i * 530};
            stand_at(sky, 0, place);
            wet_aloft += falling_at(sky, (const double[3]){place.x, 1350, place.z}).rate > 0;
            if (falling_at(sky, NULL).rate > 0.1f * weather.rain) {
                wet++;
                cloud_overhead += opacity_toward(sky, (float3){0, 1, 0});
            }
        }
        assert_in_range(wet_aloft, 4, 100);
        assert_in_range(wet, heavy ? 2 : 0, heavy ? 60 : 0);
        assert_between(cloud_overhead, 0.8 * wet, wet);
    }
}

static int clouds_that_rain(billow_cloud_type type, float cover) {
    billow_weather weather = one_layer(type, cover, 1400);
    weather.rain = 10;
    weather.showers = 1;
    const billow_frame *frame = billow_sky_frame(sky_showing(weather));
    assert_true(frame->precipitation.shower_count > 0);
    int count = 0;
    for (int i = 0; i < frame->precipitation.shower_count * frame->cloud_count; i++) {
        count += frame->precipitation.showers[i / frame->cloud_count].id == frame->clouds[i % frame->cloud_count].id;
    }
    return count;
}

TEST(heaps_rain_and_the_scud_under_a_deck_does_not) {
    assert_true(clouds_that_rain(BILLOW_CUMULUS, 0.4f) > 0);
    assert_int_equal(clouds_that_rain(BILLOW_STRATOCUMULUS, 0.65f), 0);
}

TEST(strikes_come_at_their_rate_and_are_the_same_for_a_late_joiner_near_by) {
    billow_sky *sky = sky_showing(preset("storm"));
    billow_strike strikes[100];
    for (int i = 0; i < COUNT_OF(strikes); i++) {
        strikes[i] = strike_after(sky, i ? strikes[i - 1].time : 0);
        assert_true(strikes[i].found);
    }
    assert_near(COUNT_OF(strikes) / strikes[COUNT_OF(strikes) - 1].time * 60, preset("storm").lightning, 1.5);
    uint8_t bytes[4096];
    const size_t size = billow_sky_save(sky, bytes, sizeof bytes);
    assert_false(strike_after(sky_showing(preset("overcast")), 0).found);
    assert_ok(billow_sky_load(sky, bytes, size, NULL));
    stand_at(sky, 500, (float3){40, 2, -30});
    int alike = 0;
    for (int i = 0; i < COUNT_OF(strikes); i++) {
        const billow_strike again = strike_after(sky, strikes[i].time - 0.01);
        assert_near(again.time, strikes[i].time, 0);
        alike += hypot(again.position[0] - strikes[i].position[0], again.position[2] - strikes[i].position[2]) < 1;
        assert_near(hypot(hypot(again.position[0] - 40, again.position[2] + 30), again.position[1] - 2), again.distance,
                    1);
    }
    assert_in_range(alike, 96, 100);
}

TEST(a_timeline_gives_notice_of_lightning_that_has_not_begun) {
    billow_sky *sky = sky_showing(preset("clear"));
    const billow_weather clear = preset("clear");
    assert_ok(billow_sky_set_timeline(sky, &clear, &(billow_change){600, 60, preset("storm")}, 1, NULL));
    assert_between(strike_after(sky, 0).time, 600, 800);
}

/* The most times that the host's light leaps up within a second, in the busiest of storms. */
static int most_flashes(float limit, double pace) {
    enum { STEPS_A_SECOND = 40, SECONDS = 12 };
    billow_weather weather = preset("storm");
    weather.lightning = 24;
    weather.rain = 0;
    billow_sky *sky = sky_showing(weather);
    billow_look look = billow_look_defaults();
    look.flash_limit = limit;
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    assert_ok(billow_sky_set_pace(sky, pace, NULL));
    put_sun(sky, 0, -30);
    const billow_light dark = billow_sky_light(sky);
    int leaps[STEPS_A_SECOND * SECONDS] = {0};
    int most = 0;
    float before = dark.ambient[1];
    for (int step = 0, in_second = 0; step < COUNT_OF(leaps); step++) {
        go_to(sky, pace * step / STEPS_A_SECOND);
        const billow_light light = billow_sky_light(sky);
        assert_near(light.exposure, dark.exposure, 1e-3 * dark.exposure);
        leaps[step] = light.ambient[1] > 1.02f * before;
        before = light.ambient[1];
        in_second += leaps[step] - (step >= STEPS_A_SECOND ? leaps[step - STEPS_A_SECOND] : 0);
        most = in_second > most ? in_second : most;
    }
    return most;
}

TEST(flashes_light_the_scene_within_their_limit_and_leave_the_exposure_alone) {
    assert_in_range(most_flashes(3, 3), 1, 3);
    assert_int_equal(most_flashes(billow_look_defaults().flash_limit, 1), 3);
    assert_int_equal(most_flashes(1, 1), 1);
    assert_int_equal(most_flashes(0, 1), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_gives_the_kind_and_the_class_of_rate),
        cmocka_unit_test(rain_comes_smoothly_takes_the_visibility_and_stays_below_its_cloud),
        cmocka_unit_test(showers_fall_only_under_their_clouds_and_light_ones_dry_on_the_way),
        cmocka_unit_test(heaps_rain_and_the_scud_under_a_deck_does_not),
        cmocka_unit_test(strikes_come_at_their_rate_and_are_the_same_for_a_late_joiner_near_by),
        cmocka_unit_test(a_timeline_gives_notice_of_lightning_that_has_not_begun),
        cmocka_unit_test(flashes_light_the_scene_within_their_limit_and_leave_the_exposure_alone),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
