/* The mosaic: a slow sky is redrawn a little at a time, and that never shows. */
#include "pictures/support/stage.h"

#include <malloc.h>

static picture kept, fresh;

#define FRAME (1.0 / 60)

/* A renderer with no past, and so no verdict yet on how fast the sky is. */
static billow_renderer *new_renderer(const billow_sky *sky) {
    return renderer_of(sky, BILLOW_QUALITY_MEDIUM);
}

static bool shows_only_patches(billow_renderer *renderer, viewpoint camera, billow_pass pass) {
    shoot(renderer, camera, pass, &kept);
    return statistics_of(renderer).draw_calls == 1;
}

static void shoot_afresh(const billow_sky *sky, viewpoint camera) {
    billow_renderer *renderer = new_renderer(sky);
    shoot(renderer, camera, pass_for(BILLOW_OUTPUT_DISPLAY), &fresh);
    destroy_renderer(renderer);
}

/* Returns the mean of the pixels drawn, over the viewport's. */
static float run(billow_sky *sky, billow_renderer *renderer, viewpoint camera, double step, int frames) {
    const double start = billow_sky_frame(sky)->time;
    float overdraw = 0;
    for (int frame = 1; frame <= frames; frame++) {
        go_to(sky, start + frame * step);
        draw_sky(renderer, &camera, pass_for(BILLOW_OUTPUT_DISPLAY));
        overdraw += statistics_of(renderer).overdraw / (float)frames;
    }
    return overdraw;
}

TEST(a_still_sky_is_one_draw_call_in_every_output) {
    billow_sky *sky = sky_showing(preset("broken"));
    const viewpoint camera = looking(0, 25, 50);
    const billow_output outputs[] = {BILLOW_OUTPUT_DISPLAY, BILLOW_OUTPUT_LINEAR, BILLOW_OUTPUT_HDR};
    for (int i = 0; i <= COUNT_OF(outputs); i++) {
        billow_renderer *renderer = new_renderer(sky);
        billow_pass pass = pass_for(outputs[i % COUNT_OF(outputs)]);
        pass.backdrop = i < COUNT_OF(outputs) ? BILLOW_BACKDROP_ATMOSPHERE : BILLOW_BACKDROP_NONE;
        pass.dither = i == 0;
        assert_false(shows_only_patches(renderer, camera, pass));
        assert_true(shows_only_patches(renderer, camera, pass));
        shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), camera, pass, &fresh);
        assert_alike(&kept, &fresh, 2.5, 45);
        destroy_renderer(renderer);
    }
}

TEST(patches_leave_no_crack_wherever_the_camera_looks) {
    billow_sky *sky = sky_showing(preset("overcast"));
    billow_renderer *renderer = new_renderer(sky);
    for (int i = 0; i < 40; i++) {
        /* With no update between them, these would be forty cameras in one frame. */
        go_to(sky, billow_sky_frame(sky)->time);
        const viewpoint camera = looking(i * 47.0, -90 + 180.0 * i / 39, 70);
        shoot(renderer, camera, pass_for(BILLOW_OUTPUT_DISPLAY), &fresh);
        assert_true(shows_only_patches(renderer, camera, pass_for(BILLOW_OUTPUT_DISPLAY)));
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
            assert_near(kept.pixels[pixel / WIDTH][pixel % WIDTH][3], 1, 0);
        }
    }
    destroy_renderer(renderer);
}

static double heap_megabytes(void) {
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1e6;
}

/* Lavapipe keeps half a megabyte or more for every draw whose shader loops or branches on a plain uniform. */
TEST(redrawing_a_deck_does_not_make_the_driver_grow) {
    billow_sky *sky = sky_showing(preset("broken"));
    billow_renderer *renderer = renderer_of(sky, BILLOW_QUALITY_REFERENCE);
    double heaps[2];
    for (int i = 0; i < 2; i++) {
        for (int frame = 0; frame < 30; frame++) {
            go_to(sky, billow_sky_frame(sky)->time + FRAME);
            shoot(renderer, looking(0, 35, 50), pass_for(BILLOW_OUTPUT_DISPLAY), &kept);
        }
        heaps[i] = heap_megabytes();
    }
    destroy_renderer(renderer);
    print_message("the heap grew by %.1f MB\n", heaps[1] - heaps[0]);
    assert_between(heaps[1] - heaps[0], -1000, 5);
}

/* Through a narrow lens, so that clouds cross as many pixels as they do on a real screen. */
TEST(a_moving_sky_is_redrawn_in_part_and_keeps_up) {
    const char *const names[] = {"scattered", "broken", "mackerel"};
    const viewpoint camera = looking(0, 35, 12);
    for (int i = 0; i < COUNT_OF(names); i++) {
        billow_sky *sky = sky_showing(preset(names[i]));
        billow_renderer *renderer = new_renderer(sky);
        static picture first;
        shoot(renderer, camera, pass_for(BILLOW_OUTPUT_DISPLAY), &first);
        const float whole = statistics_of(renderer).overdraw - 1;
        assert_between(run(sky, renderer, camera, FRAME, 240) - 1, 0.001 * whole, 0.1 * whole);
        shoot(renderer, camera, pass_for(BILLOW_OUTPUT_DISPLAY), &kept);
        destroy_renderer(renderer);
        shoot_afresh(sky, camera);
        assert_between(compare(&kept, &fresh).mean, 0, 0.25 * compare(&first, &fresh).mean);
        assert_alike(&kept, &fresh, 1, 20);
    }
}

/* The dearest sky: a deck is forming while clouds still swell and fade under it, so patches wait their longest. */
TEST(a_fast_change_of_weather_is_redrawn_in_part_and_keeps_up) {
    const viewpoint camera = looking(0, 30, 12);
    const billow_weather storm = preset("storm");
    billow_sky *sky = sky_showing(preset("scattered"));
    billow_look look = billow_look_defaults();
    look.drops = look.flash_limit = 0; /* no cache holds these */
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    assert_ok(billow_sky_change_weather(sky, &storm, 30, NULL));
    go_to(sky, billow_sky_frame(sky)->time + 15);
    billow_renderer *renderer = new_renderer(sky);
    shoot(renderer, camera, pass_for(BILLOW_OUTPUT_DISPLAY), &kept);
    const float whole = statistics_of(renderer).overdraw - 1;
    assert_between(run(sky, renderer, camera, FRAME, 90) - 1, 0.01 * whole, 0.3 * whole);
    assert_true(shows_only_patches(renderer, camera, pass_for(BILLOW_OUTPUT_DISPLAY)));
    destroy_renderer(renderer);
    shoot_afresh(sky, camera);
    assert_alike(&kept, &fresh, 1, 20);
}

/* Time runs, so patches at the edge are redrawn only in part; then the view moves onto the rest of them. */
TEST(a_turn_never_shows_an_old_part_of_a_patch) {
    billow_sky *sky = sky_showing(preset("mackerel"));
    billow_renderer *renderer = new_renderer(sky);
    begin_picture(BILLOW_TARGET_BYTES);
    for (int turn = 0; turn < 4; turn++) {
        run(sky, renderer, looking(4.0 * turn, 35 + 2.0 * turn, 12), 0, 20);
        run(sky, renderer, looking(4.0 * turn, 35 + 2.0 * turn, 12), 30, 1);
        const viewpoint turned = looking(4.0 * (turn + 1), 35 + 2.0 * (turn + 1), 12);
        shoot(renderer, turned, pass_for(BILLOW_OUTPUT_DISPLAY), &kept);
        shoot_afresh(sky, turned);
        assert_alike(&kept, &fresh, 0.4, 8);
    }
    destroy_renderer(renderer);
}

TEST(a_racing_sky_is_drawn_without_patches_until_it_slows) {
    billow_sky *sky = sky_showing(preset("broken"));
    billow_renderer *renderer = new_renderer(sky);
    const viewpoint camera = looking(0, 35, 50);
    begin_picture(BILLOW_TARGET_BYTES);
    run(sky, renderer, camera, 5, 30);
    assert_false(shows_only_patches(renderer, camera, pass_for(BILLOW_OUTPUT_DISPLAY)));
    run(sky, renderer, camera, 0, 60);
    assert_true(shows_only_patches(renderer, camera, pass_for(BILLOW_OUTPUT_DISPLAY)));
    destroy_renderer(renderer);
}

TEST(each_camera_keeps_its_own_patches) {
    static picture first[3];
    billow_sky *sky = sky_showing(preset("broken"));
    billow_renderer *renderer = new_renderer(sky);
    const viewpoint cameras[] = {looking(0, 25, 30), looking(180, 25, 90), looking(0, 25, 8)};
    for (int i = 0; i < COUNT_OF(cameras); i++) {
        shoot(renderer, cameras[i], pass_for(BILLOW_OUTPUT_DISPLAY), &first[i]);
    }
    for (int i = 0; i < 3 * COUNT_OF(cameras); i++) {
        if (i % 3 == 0) {
            go_to(sky, 0);
        }
        assert_true(shows_only_patches(renderer, cameras[i % 3], pass_for(BILLOW_OUTPUT_DISPLAY)));
        assert_near(compare(&kept, &first[i % 3]).worst, 0, 0);
    }
    destroy_renderer(renderer);
}

/* Each of these changes the picture and nothing else, so each has to be noticed by itself. */
TEST(no_change_goes_unnoticed) {
    enum { EXPOSURE, TINT, GROUND, SIZE, SEED, SUN, EYE, HAZE, CHANGES };
    const viewpoint camera = looking(0, 15, 50);
    billow_weather weather = with_layer(preset("scattered"), BILLOW_ALTOCUMULUS, 0.4f, 4000);
    billow_sky *sky = sky_showing(weather);
    billow_renderer *renderer = new_renderer(sky);
    billow_look look = billow_look_defaults();
    for (int change = 0; change < CHANGES; change++) {
        for (int rest = 0; rest < 12; rest++) {
            shoot(renderer, camera, pass_for(BILLOW_OUTPUT_DISPLAY), &fresh);
        }
        assert_true(shows_only_patches(renderer, camera, pass_for(BILLOW_OUTPUT_DISPLAY)));
        look.exposure -= change == EXPOSURE ? 0.5f : 0;
        look.tint[0] *= change == TINT ? 1.5f : 1;
        look.ground[0] += change == GROUND ? 0.5f : 0;
        look.cloud_size *= change == SIZE ? 1.1f : 1;
        weather.visibility *= change == HAZE ? 0.2f : 1;
        assert_ok(billow_sky_set_look(sky, &look, NULL));
        assert_ok(billow_sky_jump_weather(sky, &weather, NULL));
        billow_sky_set_seed(sky, change >= SEED ? 9 : 1);
        put_sun(sky, change >= SUN ? 30 : 200, 40);
        stand_at(sky, 0, (float3){change >= EYE ? 300 : 0, 2, 0});
        shoot(renderer, camera, pass_for(BILLOW_OUTPUT_DISPLAY), &kept);
        shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), camera, pass_for(BILLOW_OUTPUT_DISPLAY), &fresh);
        assert_alike(&kept, &fresh, 1.8, 40);
    }
    destroy_renderer(renderer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_sky_is_one_draw_call_in_every_output),
        cmocka_unit_test(patches_leave_no_crack_wherever_the_camera_looks),
        cmocka_unit_test(redrawing_a_deck_does_not_make_the_driver_grow),
        cmocka_unit_test(a_moving_sky_is_redrawn_in_part_and_keeps_up),
        cmocka_unit_test(a_fast_change_of_weather_is_redrawn_in_part_and_keeps_up),
        cmocka_unit_test(a_turn_never_shows_an_old_part_of_a_patch),
        cmocka_unit_test(a_racing_sky_is_drawn_without_patches_until_it_slows),
        cmocka_unit_test(each_camera_keeps_its_own_patches),
        cmocka_unit_test(no_change_goes_unnoticed),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
