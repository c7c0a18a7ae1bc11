/* What a look's controls do to the picture. */
#include "pictures/support/stage.h"

#include "core/look/values.h"

static picture before, after;

static void shoot_look(billow_sky *sky, const billow_look *look, picture *taken) {
    assert_ok(billow_sky_set_look(sky, look, NULL));
    go_to(sky, 0);
    shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(0, 22, 50), pass_for(BILLOW_OUTPUT_DISPLAY), taken);
}

/* In which every control has something to work on: what has a bearing is in view, and what has an amount has some. */
static billow_look look_with_everything(void) {
    billow_look look = billow_look_defaults();
    look.moon_size = 12; /* at its own it is one pixel */
    for (int i = SCENE_LOOK_COUNT; i < LOOK_VALUE_COUNT; i++) {
        const billow_look_control *control = billow_look_control_at(i);
        if (control->kind == BILLOW_LOOK_BEARING) {
            set_look_part(&look, control, 0, (float)(i % 3 - 1) * 25);
            set_look_part(&look, control, 1, (float)(20 + i % 4 * 6));
        } else if (control->kind == BILLOW_LOOK_NUMBER && control->minimum == 0 && control->maximum == 1) {
            set_look_part(&look, control, 0, 0.6f);
        }
    }
    return look;
}

TEST(each_control_of_a_style_shows_by_day_at_sunset_or_at_night) {
    billow_sky *sky = sky_showing(one_layer(BILLOW_CUMULUS, 0.15f, 1400));
    const billow_look start = look_with_everything();
    const double suns[] = {30, 2, -25};
    bool shown[LOOK_VALUE_COUNT] = {0};
    for (int sun = 0; sun < COUNT_OF(suns); sun++) {
        put_sun(sky, 10, suns[sun]);
        shoot_look(sky, &start, &before);
        for (int i = SCENE_LOOK_COUNT; i < LOOK_VALUE_COUNT; i++) {
            const billow_look_control *control = billow_look_control_at(i);
            billow_look look = start;
            const float far = mix(control->minimum, control->maximum, 0.9f);
            set_look_part(&look, control, 0,
                          far - get_look_part(&start, control, 0) > 0.35f * far ? far : control->minimum);
            if (!shown[i]) {
                shoot_look(sky, &look, &after);
                shown[i] = compare(&before, &after).worst > 4;
            }
        }
    }
    for (int i = SCENE_LOOK_COUNT; i < LOOK_VALUE_COUNT; i++) {
        if (!shown[i]) {
            fail_msg("%s does not show", billow_look_control_at(i)->name);
        }
    }
}

static float share_half_clear(const picture *taken) {
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        count += fabsf(taken->pixels[i / WIDTH][i % WIDTH][3] - 0.5f) < 0.3f;
    }
    return (float)count / (WIDTH * HEIGHT);
}

TEST(heaps_and_decks_take_hard_edges_and_queries_follow) {
    const billow_weather weathers[] = {one_layer(BILLOW_CUMULUS, 0.4f, 1400),
                                       one_layer(BILLOW_STRATOCUMULUS, 0.6f, 1200)};
    /* Close enough that a natural edge is wider than the pixel which a hard one keeps. */
    const viewpoint camera = looking(0, 35, 16);
    for (int i = 0; i < COUNT_OF(weathers); i++) {
        billow_sky *sky = sky_showing(weathers[i]);
        billow_look look = billow_look_defaults();
        float half_clear[2] = {0};
        for (int hard = 0; hard < 2; hard++) {
            look.cloud_softness = (float)-hard;
            assert_ok(billow_sky_set_look(sky, &look, NULL));
            go_to(sky, 0);
            shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), camera, pass_for(BILLOW_OUTPUT_OPACITY),
                  hard ? &after : &before);
            for (int at = 0; at < WIDTH * HEIGHT; at += 13) {
                half_clear[hard] +=
                    (float)(fabsf(opacity_toward(sky, ray_at(&camera, at % WIDTH, at / WIDTH)) - 0.5f) < 0.3f);
            }
        }
        assert_between(share_half_clear(&after) / share_half_clear(&before), 0, 0.6);
        assert_between(half_clear[1] / half_clear[0], 0, 0.6);
    }
}

TEST(the_caches_follow_a_change_of_style_at_once) {
    billow_sky *sky = sky_showing(preset("scattered"));
    billow_look look = billow_look_defaults();
    for (int i = 0; billow_style_name(i); i++) {
        assert_ok(billow_look_apply_style(&look, billow_style_name(i), NULL));
        shoot_look(sky, &look, &before);
        shoot(shared_renderer(BILLOW_QUALITY_HIGH), looking(0, 22, 50), pass_for(BILLOW_OUTPUT_DISPLAY), &after);
        assert_between(compare(&before, &after).mean_patch, 0, 3);
    }
}

TEST(no_two_styles_are_alike_by_day) {
    billow_sky *sky = sky_showing(preset("scattered"));
    billow_look look = billow_look_defaults();
    for (int one = 1; billow_style_name(one); one++) {
        for (int other = 0; other < one; other++) {
            for (int i = 0; i < 2; i++) {
                assert_ok(billow_look_apply_style(&look, billow_style_name(i ? other : one), NULL));
                look.planet_size = 0.1f;
                shoot_look(sky, &look, i ? &after : &before);
            }
            assert_between(compare(&before, &after).mean, 25, 255);
        }
    }
}

TEST(a_giant_planet_is_lit_from_the_sun_and_its_rings_reach_past_it) {
    billow_sky *sky = sky_showing(preset("clear"));
    billow_look look = billow_look_defaults();
    look.planet[1] = 22;
    look.planet_size = 24;
    look.planet_tilt = look.star_brightness = look.moon_brightness = 0;
    put_sun(sky, 270, -20);
    shoot_look(sky, &look, &before);
    look.planet_rings = 1;
    shoot_look(sky, &look, &after);
    const float radius = tanf(12 * DEGREE_F) / tanf(25 * DEGREE_F) * HEIGHT / 2;
    const int on_globe = (int)(0.7f * radius);
    const int on_rings = (int)(1.75f * radius);
    assert_between(before.pixels[HEIGHT / 2][WIDTH / 2 - on_globe][0], 0.4, 1);
    assert_between(before.pixels[HEIGHT / 2][WIDTH / 2 + on_globe][0], 0, 0.15);
    assert_between(before.pixels[HEIGHT / 2][WIDTH / 2 - on_rings][0], 0, 0.15);
    assert_between(after.pixels[HEIGHT / 2][WIDTH / 2 - on_rings][0], 0.4, 1);
}

TEST(the_aliens_planet_keeps_its_belts_at_night) {
    billow_sky *sky = sky_showing(preset("clear"));
    billow_look look = billow_look_defaults();
    assert_ok(billow_look_apply_style(&look, "alien", NULL));
    look.planet[0] = 0;
    look.planet[1] = 22;
    put_sun(sky, 180, -20);
    shoot_look(sky, &look, &before);
    int burnt = 0;
    for (int i = 0; i < 32 * 32; i++) {
        burnt += before.pixels[HEIGHT / 2 - 16 + i / 32][WIDTH / 2 - 16 + i % 32][1] > 0.96f;
    }
    assert_between(before.pixels[HEIGHT / 2][WIDTH / 2][0], 0.6, 1);
    assert_between(burnt, 0, 100);
}

/* Through a narrow lens on its limb, so that clouds cross as many pixels as they do on a real screen. */
TEST(a_planet_stands_still_while_cached_clouds_slide_over_it) {
    billow_sky *sky = sky_showing(one_layer(BILLOW_ALTOCUMULUS, 0.3f, 2000));
    billow_look look = billow_look_defaults();
    look.planet[1] = 30;
    look.planet_size = 27;
    look.planet_brightness = 3;
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    const viewpoint camera = looking(look.planet[0], look.planet[1] + look.planet_size / 2, 8);
    billow_renderer *renderer = renderer_of(sky, BILLOW_QUALITY_MEDIUM);
    for (int frame = 0; frame < 120; frame++) {
        go_to(sky, frame / 60.0);
        draw_sky(renderer, &camera, pass_for(BILLOW_OUTPUT_DISPLAY));
    }
    shoot(renderer, camera, pass_for(BILLOW_OUTPUT_DISPLAY), &after);
    destroy_renderer(renderer);
    renderer = renderer_of(sky, BILLOW_QUALITY_MEDIUM);
    shoot(renderer, camera, pass_for(BILLOW_OUTPUT_DISPLAY), &before);
    destroy_renderer(renderer);
    assert_alike(&after, &before, 1, 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_control_of_a_style_shows_by_day_at_sunset_or_at_night),
        cmocka_unit_test(heaps_and_decks_take_hard_edges_and_queries_follow),
        cmocka_unit_test(the_caches_follow_a_change_of_style_at_once),
        cmocka_unit_test(no_two_styles_are_alike_by_day),
        cmocka_unit_test(a_giant_planet_is_lit_from_the_sun_and_its_rings_reach_past_it),
        cmocka_unit_test(the_aliens_planet_keeps_its_belts_at_night),
        cmocka_unit_test(a_planet_stands_still_while_cached_clouds_slide_over_it),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
