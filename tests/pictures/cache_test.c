/* A cache may never show: each cached quality against the reference. */
#include "pictures/support/stage.h"

static picture cached, exact;

/* In 8-bit levels. Even fresh tiles are about half this far off, as resampling softens an edge and moves it outward. */
#define MAX_MEAN 2.8f
#define MAX_PATCH 42.0f

static void assert_matches(billow_quality quality, viewpoint camera) {
    shoot(shared_renderer(quality), camera, pass_for(BILLOW_OUTPUT_DISPLAY), &cached);
    shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), camera, pass_for(BILLOW_OUTPUT_DISPLAY), &exact);
    assert_alike(&cached, &exact, MAX_MEAN, MAX_PATCH);
}

static void assert_all_match(viewpoint camera) {
    for (int quality = BILLOW_QUALITY_LOW; quality < BILLOW_QUALITY_REFERENCE; quality++) {
        assert_matches(quality, camera);
    }
}

static float shaded_by(billow_quality quality) {
    return statistics_of(shared_renderer(quality)).shaded;
}

/* Draws every frame, and compares a few. `turn` is in degrees a frame. */
static void run_film(billow_sky *sky, billow_quality quality, double step, double turn) {
    enum { FRAMES = 48, BETWEEN_CHECKS = 12 };
    for (int frame = 0; frame <= FRAMES; frame++) {
        const viewpoint camera = looking(frame * turn, 30, 50);
        stand_at(sky, frame * step, (float3){0, 2, -20 * (float)(frame * step)});
        if (frame % BETWEEN_CHECKS == 0) {
            assert_matches(quality, camera);
        } else {
            draw_sky(shared_renderer(quality), &camera, pass_for(BILLOW_OUTPUT_DISPLAY));
        }
    }
}

TEST(a_still_sky_is_shaded_once) {
    sky_showing(preset("scattered"));
    assert_all_match(looking(0, 25, 50));
    assert_between(shaded_by(BILLOW_QUALITY_MEDIUM), 0.5, 4);
    assert_all_match(looking(0, 25, 50));
    assert_near(shaded_by(BILLOW_QUALITY_MEDIUM), 0, 0);
}

TEST(it_matches_in_motion) {
    for (int quality = BILLOW_QUALITY_LOW; quality < BILLOW_QUALITY_REFERENCE; quality++) {
        run_film(sky_showing(preset(quality == BILLOW_QUALITY_LOW ? "paper" : "scattered")), quality, 0.25, 0);
    }
}

TEST(it_matches_in_fast_turns) {
    run_film(sky_showing(preset("scattered")), BILLOW_QUALITY_MEDIUM, 1.0 / 30, 23);
}

TEST(it_matches_in_a_change_of_weather) {
    billow_sky *sky = sky_showing(preset("scattered"));
    change_weather(sky, preset("broken"), 0);
    run_film(sky, BILLOW_QUALITY_MEDIUM, 1.0 / 30, 0);
}

TEST(it_matches_under_a_running_sun) {
    billow_sky *sky = sky_showing(preset("scattered"));
    billow_calendar calendar = billow_calendar_defaults();
    calendar.unix_time += 7 * 3600;
    calendar.rate = 3000;
    assert_ok(billow_sky_set_calendar(sky, &calendar, NULL));
    run_film(sky, BILLOW_QUALITY_MEDIUM, 1.0 / 30, 0);
}

TEST(it_matches_at_once_after_any_jump) {
    billow_sky *sky = sky_showing(preset("scattered"));
    const viewpoint camera = looking(70, 30, 50);
    const double times[] = {0, 40, 400, -5};
    for (int i = 0; i < COUNT_OF(times); i++) {
        go_to(sky, times[i]);
        assert_matches(BILLOW_QUALITY_MEDIUM, camera);
    }
    const billow_bearing suns[] = {{60, 20}, {250, 20}, {250, 70}, {250, -20}};
    for (int i = 0; i < COUNT_OF(suns); i++) {
        put_sun(sky, suns[i].azimuth, suns[i].elevation);
        assert_matches(BILLOW_QUALITY_MEDIUM, camera);
    }
    billow_sky_set_seed(sky, 5);
    put_sun(sky, 200, 40);
    assert_matches(BILLOW_QUALITY_MEDIUM, camera);
    billow_look look = billow_look_defaults();
    look.cloud_size = 1.2f;
    look.exposure = -1;
    look.tint[0] = 1.5f;
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    go_to(sky, -5);
    assert_matches(BILLOW_QUALITY_MEDIUM, camera);
}

/* Every cloud keeps its id and its shape's number, so only the sprites' revision tells that its tile is stale. */
TEST(it_matches_at_once_after_new_sprites) {
    billow_sky *sky = sky_showing(preset("paper"));
    static const billow_light_mix unlit[BILLOW_STORED_SUNS];
    billow_sprites *sets[2];
    for (int i = 0; i < 2; i++) {
        const billow_frame *frame = billow_sky_frame(sky);
        billow_shape shape = *billow_sprites_shape(frame->sprites, frame->clouds[0].shape);
        for (int view = 0; i && view < shape.view_count; view++) {
            shape.views[view].suns = unlit;
        }
        sets[i] = billow_sprites_create(NULL, NULL);
        assert_ok(billow_sprites_add(sets[i], &shape, NULL));
    }
    put_sun(sky, 0, 85);
    for (int i = 0; i < 3; i++) {
        assert_ok(billow_sky_set_sprites(sky, i < 2 ? sets[i] : NULL, NULL));
        assert_matches(BILLOW_QUALITY_MEDIUM, looking(0, 20, 40));
    }
    billow_sprites_destroy(sets[0]);
    billow_sprites_destroy(sets[1]);
}

TEST(it_matches_when_zoomed_and_for_a_second_coarser_view) {
    sky_showing(preset("scattered"));
    const double fovs[] = {50, 4, 100, 50, 1};
    for (int i = 0; i < COUNT_OF(fovs); i++) {
        assert_matches(BILLOW_QUALITY_MEDIUM, looking(10, 12, fovs[i]));
    }
}

TEST(it_matches_with_thousands_of_clouds) {
    billow_look look = billow_look_defaults();
    look.cloud_size = 0.25f;
    for (int layers = 2; layers <= 8; layers *= 4) {
        billow_weather weather = counted(3000);
        for (; weather.layer_count < layers; weather.layer_count++) {
            weather.layers[weather.layer_count] = weather.layers[0];
        }
        billow_sky *sky = sky_showing(weather);
        assert_ok(billow_sky_set_look(sky, &look, NULL));
        go_to(sky, 0);
        shoot(shared_renderer(BILLOW_QUALITY_HIGH), looking(0, 24, 50), pass_for(BILLOW_OUTPUT_DISPLAY), &cached);
        shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(0, 24, 50), pass_for(BILLOW_OUTPUT_DISPLAY), &exact);
        assert_alike(&cached, &exact, MAX_MEAN, MAX_PATCH);
        assert_between(statistics_of(shared_renderer(BILLOW_QUALITY_HIGH)).billboards, 500 * layers, 1e5);
    }
}

/* One view is kept up while another floods the cache, so its tiles are built over again and again. The
 * opacity output has tiles and no mosaic, and twice the contrast of a picture. */
TEST(it_matches_while_the_cache_fills_and_wraps) {
    const float cache_texels = 1536 * 1024;
    billow_sky *sky = sky_showing(preset("scattered"));
    billow_renderer *renderer = shared_renderer(BILLOW_QUALITY_LOW);
    float shaded = 0;
    for (int round = 0; shaded < 2 * cache_texels; round++) {
        assert_between(round, 0, 400);
        billow_sky_set_seed(sky, round % 4 ? 100 + (uint32_t)round : 1);
        go_to(sky, 0);
        const viewpoint camera = looking(0, 14, 20);
        shoot(renderer, camera, pass_for(BILLOW_OUTPUT_OPACITY), round ? &cached : &exact);
        if (round && round % 4 == 0) {
            /* Against its first picture, as low quality's sprites are coarser than the reference's. */
            assert_alike(&cached, &exact, 0.2, 6);
        }
        shaded += shaded_by(BILLOW_QUALITY_LOW) * WIDTH * HEIGHT;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_sky_is_shaded_once),
        cmocka_unit_test(it_matches_in_motion),
        cmocka_unit_test(it_matches_in_fast_turns),
        cmocka_unit_test(it_matches_in_a_change_of_weather),
        cmocka_unit_test(it_matches_under_a_running_sun),
        cmocka_unit_test(it_matches_at_once_after_any_jump),
        cmocka_unit_test(it_matches_at_once_after_new_sprites),
        cmocka_unit_test(it_matches_when_zoomed_and_for_a_second_coarser_view),
        cmocka_unit_test(it_matches_with_thousands_of_clouds),
        cmocka_unit_test(it_matches_while_the_cache_fills_and_wraps),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
