/* Drops, flashes, shafts, the rainbow and the halo. */
#include "pictures/support/stage.h"

#include "core/sky_object.h"

static picture first, second, third;

static void take(viewpoint camera, picture *taken) {
    shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), camera, pass_for(BILLOW_OUTPUT_DISPLAY), taken);
}

static void direct(billow_sky *sky, size_t offset, float value) {
    billow_look look = billow_sky_look(sky);
    memcpy((char *)&look + offset, &value, sizeof value);
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    go_to(sky, billow_sky_frame(sky)->time);
}

TEST(drops_fall_past_a_still_camera_keep_up_with_one_that_falls_and_stay_out_of_a_shelter) {
    billow_weather weather = becalmed(one_layer(BILLOW_STRATUS, 1, 900));
    weather.hail = 30;
    billow_sky *sky = sky_showing(weather);
    const viewpoint camera = looking(0, 30, 40);
    take(camera, &first);
    go_to(sky, 0.1);
    take(camera, &second);
    const float still = compare(&first, &second).mean;
    assert_between(still, 0.3, 30);

    billow_precipitation falling;
    assert_ok(billow_sky_precipitation(sky, NULL, &falling, NULL));
    for (int i = 0; i < 3; i++) {
        stand_at(sky, i * 1e-3, (float3){0, 2 + falling.velocity[1] * (float)i * 1e-3f, 0});
        take(camera, i < 2 ? &first : &second);
    }
    assert_between(compare(&first, &second).mean, 0, 0.4 * still);

    direct(sky, offsetof(billow_look, drops), 0);
    take(camera, &first);
    go_to(sky, 0.1);
    take(camera, &second);
    assert_between(compare(&first, &second).mean, 0, 0.05 * still);
}

TEST(a_bolt_stands_where_and_when_it_was_said_to) {
    billow_weather weather = preset("storm");
    weather.rain = 0;
    billow_sky *sky = sky_showing(weather);
    put_sun(sky, 0, -30);
    billow_strike strike = {0};
    do {
        assert_ok(billow_sky_next_strike(sky, strike.time, &strike, NULL));
        assert_true(strike.found);
    } while (!strike.to_ground || strike.distance < 3000 || strike.distance > 8000);
    const viewpoint camera = looking(strike.azimuth, 10, 30);
    go_to(sky, strike.time - 0.001);
    take(camera, &first);
    go_to(sky, strike.time + 0.001);
    take(camera, &second);
    assert_between(compare(&first, &second).mean, 15, 200);
    const int row = HEIGHT / 2 - 33; /* just over the horizon */
    int brightest = 0;
    for (int x = 0; x < WIDTH; x++) {
        brightest = second.pixels[row][x][1] > second.pixels[row][brightest][1] ? x : brightest;
    }
    assert_near(brightest, WIDTH / 2.0, 4);
    direct(sky, offsetof(billow_look, flash_limit), 0);
    take(camera, &second);
    assert_between(compare(&first, &second).worst, 0, 2);
}

TEST(the_air_is_darker_where_clouds_lie_between_it_and_the_sun) {
    billow_sky *sky = sky_showing(one_layer(BILLOW_CUMULUS, 0.3f, 1400));
    put_sun(sky, 0, 10);
    const viewpoint camera = looking(0, 25, 30);
    take(camera, &first);
    direct(sky, offsetof(billow_look, shafts), 0);
    take(camera, &second);
    float hidden[2] = {0};
    int counts[2] = {0};
    for (int at = 0; at < WIDTH * HEIGHT; at += 37) {
        const float dimmed = second.pixels[at / WIDTH][at % WIDTH][1] - first.pixels[at / WIDTH][at % WIDTH][1];
        for (int step = 1; step <= 8 && fabsf(dimmed) > 2.5f * LEVEL; step++) {
            const float3 ray = ray_at(&camera, at % WIDTH, at / WIDTH);
            hidden[dimmed > 0] += opacity_toward(sky, normalize3(mix3(direction_of(0, 10), ray, (float)step / 9)));
            counts[dimmed > 0]++;
        }
    }
    assert_in_range(counts[0], 80, WIDTH * HEIGHT);
    assert_in_range(counts[1], 80, WIDTH * HEIGHT);
    assert_between(hidden[1] / (float)counts[1] - hidden[0] / (float)counts[0], 0.08, 1);
    direct(sky, offsetof(billow_look, shafts), 1);
    shoot(shared_renderer(BILLOW_QUALITY_HIGH), camera, pass_for(BILLOW_OUTPUT_DISPLAY), &third);
    assert_between(compare(&first, &third).mean_patch, 0, 0.6 * compare(&first, &second).mean_patch);
}

/* Its red has been cut off, so dimming would turn it green or grey. */
TEST(shafts_do_not_dim_the_glare_about_the_sun) {
    for (int i = 0; i < 6; i++) {
        billow_sky *sky = sky_showing(preset(i % 2 ? "broken" : "scattered"));
        billow_sky_set_seed(sky, 1 + (uint32_t)i);
        const double elevation = i % 2 ? 45 : 5;
        put_sun(sky, 0, elevation);
        take(looking(0, elevation, 4), &first);
        direct(sky, offsetof(billow_look, shafts), 0);
        take(looking(0, elevation, 4), &second);
        float dimmed = 0;
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            dimmed = maxf(dimmed, second.pixels[at / WIDTH][at % WIDTH][0] - first.pixels[at / WIDTH][at % WIDTH][0]);
        }
        assert_between(dimmed, 0, 3 * LEVEL);
    }
}

/* Degrees from `centre` of the ring, half a degree wide, that most outshines those a degree and a half to either side,
 * in what has been added since `second` was taken.
 */
static double brightest_ring(viewpoint camera, float3 centre, int channel) {
    enum { RINGS = 360 };
    float sums[RINGS + 1] = {0};
    float counts[RINGS + 1] = {0};
    take(camera, &first);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int ring = (int)(2 * acosf(dot3(ray_at(&camera, i % WIDTH, i / WIDTH), centre)) / DEGREE_F);
        sums[ring] += first.pixels[i / WIDTH][i % WIDTH][channel] - second.pixels[i / WIDTH][i % WIDTH][channel];
        counts[ring]++;
    }
    int best = 0;
    float most = 0;
    for (int ring = 3; ring < RINGS - 3; ring++) {
        if (counts[ring - 3] > 150 && counts[ring + 3] > 150) {
            const float lead =
                2 * sums[ring] / counts[ring] - sums[ring - 3] / counts[ring - 3] - sums[ring + 3] / counts[ring + 3];
            best = lead > most ? ring : best;
            most = maxf(lead, most);
        }
    }
    return (best + 0.5) / 2;
}

TEST(the_rainbow_and_the_halo_have_their_true_angles) {
    billow_weather weather = one_layer(BILLOW_STRATOCUMULUS, 0.62f, 1500);
    weather.rain = 8;
    billow_sky *sky = sky_showing(weather);
    direct(sky, offsetof(billow_look, drops), 0);
    put_sun(sky, 180, 25);
    memset(&second, 0, sizeof second);
    assert_near(brightest_ring(looking(0, 14, 20), direction_of(0, -25), 0), 42.2, 0.5);
    assert_near(brightest_ring(looking(0, 14, 20), direction_of(0, -25), 2), 40.7, 0.5);

    sky = sky_showing(one_layer(BILLOW_CIRRUS, 0.5f, 9000));
    put_sun(sky, 0, 30);
    for (uint32_t seed = 2; billow_sky_frame(sky)->layers[0].sheet.halo < 1; seed++) {
        assert_in_range(seed, 0, 30);
        billow_sky_set_seed(sky, seed);
        go_to(sky, 0);
    }
    sky->frame.layers[0].sheet.halo = 0;
    take(looking(0, 50, 24), &second);
    go_to(sky, 0);
    assert_near(brightest_ring(looking(0, 50, 24), direction_of(0, 30), 1), 22.5, 0.8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drops_fall_past_a_still_camera_keep_up_with_one_that_falls_and_stay_out_of_a_shelter),
        cmocka_unit_test(a_bolt_stands_where_and_when_it_was_said_to),
        cmocka_unit_test(the_air_is_darker_where_clouds_lie_between_it_and_the_sun),
        cmocka_unit_test(shafts_do_not_dim_the_glare_about_the_sun),
        cmocka_unit_test(the_rainbow_and_the_halo_have_their_true_angles),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
