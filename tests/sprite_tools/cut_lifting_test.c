/* The pictures that come out of a photograph: chosen unaided, picked or masked. */
#include "billow/cut.h"
#include "core/support.h"
#include "core/wisp_noise.h"
#include "support/check.h"
#include "support/composite.h"

enum { WIDTH = 400, HEIGHT = 280 };

static const float3 blue_top = {45, 85, 170};
static const float3 blue_bottom = {95, 140, 205};

static composite blue_sky(void) {
    return composite_sky(WIDTH, HEIGHT, blue_top, blue_bottom, 0);
}

static billow_cut *cut_with(const composite *scene, const billow_cut_box *picks, int count, const billow_image *mask) {
    billow_cut_options options = billow_cut_defaults();
    options.picks = picks;
    options.pick_count = count;
    options.mask = mask;
    options.matte = false;
    composite_grain(scene, 2);
    billow_cut *cut = billow_cut_photograph_with(&scene->image, &options, NULL);
    assert_non_null(cut);
    assert_null(cut->matte);
    return cut;
}

static billow_cut *cut_one(const composite *scene, const billow_cut_box *pick) {
    billow_cut *cut = cut_with(scene, pick, pick != NULL, NULL);
    assert_int_equal(cut->cloud_count, 1);
    return cut;
}

static void finish(billow_cut *cut, const composite *scene) {
    billow_cut_destroy(cut);
    composite_release(scene);
}

/* The cloud's picture, put back in its place on a transparent photograph. Its box is round what is 30% opaque. */
static composite put_back(const billow_cut_cloud *cloud) {
    const billow_image *picture = &cloud->picture;
    const composite placed = composite_blank(WIDTH, HEIGHT);
    int left = picture->width;
    int top = picture->height;
    for (int i = 0; i < picture->width * picture->height; i++) {
        left = picture->rgba[4 * i + 3] > 76 && i % picture->width < left ? i % picture->width : left;
        top = picture->rgba[4 * i + 3] > 76 && i / picture->width < top ? i / picture->width : top;
    }
    for (int i = 0; i < picture->width * picture->height; i++) {
        const int x = cloud->left + i % picture->width - left;
        const int y = cloud->top + i / picture->width - top;
        if (within(x, 0, WIDTH - 1) && within(y, 0, HEIGHT - 1)) {
            memcpy(&placed.image.rgba[4 * (y * WIDTH + x)], &picture->rgba[4 * i], 4);
            placed.opacity[y * WIDTH + x] = (float)picture->rgba[4 * i + 3] / 255;
        }
    }
    return placed;
}

/* The error in opacity from that of one cloud alone, over that cloud's area. */
static double error_from(const billow_cut_cloud *cloud, float x, float y, float half_width) {
    const composite placed = put_back(cloud);
    const composite alone = composite_blank(WIDTH, HEIGHT);
    composite_cloud(&alone, x, y, half_width, 150, 1);
    double error = 0;
    double area = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        error += fabsf(placed.opacity[i] - alone.opacity[i]);
        area += alone.opacity[i];
    }
    print_message("error %.3f\n", error / area);
    composite_release(&placed);
    composite_release(&alone);
    return error / area;
}

/* Multiplies the colour of what is cloud. */
static void tint_cloud(const composite *scene, const composite *sky, float3 tint) {
    const float factors[] = {tint.x, tint.y, tint.z};
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++) {
        const float behind = (float)sky->image.rgba[i] * (1 - scene->opacity[i / 4]);
        if (i % 4 < 3) {
            scene->image.rgba[i] = (uint8_t)(behind + ((float)scene->image.rgba[i] - behind) * factors[i % 4] + 0.5f);
        }
    }
}

TEST(a_cloud_keeps_its_opacity_and_colour_against_blue_haze_and_sunset) {
    const struct {
        float3 top, bottom, tint;
    } cases[] = {{blue_top, blue_bottom, {1, 1, 1}},
                 {{130, 160, 205}, {195, 205, 220}, {1, 1, 1}},
                 {{85, 90, 115}, {130, 105, 105}, {1, 0.62f, 0.3f}},
                 {{235, 160, 90}, {250, 205, 120}, {0.4f, 0.3f, 0.35f}}};
    const billow_cut_box box = {0.2f, 0.22f, 0.75f, 0.72f};
    for (int i = 0; i < 2 * COUNT_OF(cases); i++) {
        const composite sky = composite_sky(WIDTH, HEIGHT, cases[i / 2].top, cases[i / 2].bottom, 0);
        const composite scene = composite_sky(WIDTH, HEIGHT, cases[i / 2].top, cases[i / 2].bottom, 0);
        composite_cloud(&scene, 190, 130, 110, 150, 1);
        tint_cloud(&scene, &sky, cases[i / 2].tint);
        billow_cut *cut = cut_one(&scene, i % 2 ? &box : NULL);
        assert_between(error_from(&cut->clouds[0], 190, 130, 110), 0, 0.1);
        assert_int_equal(cut->clouds[0].kind, BILLOW_SHAPE_HEAP);
        const composite placed = put_back(&cut->clouds[0]);
        for (int at = 4 * (100 * WIDTH + 190); at < 4 * 160 * WIDTH; at += 4 * WIDTH) {
            for (int channel = 0; channel < 4; channel++) {
                assert_near(placed.image.rgba[at + channel], scene.image.rgba[at + channel], 1);
            }
        }
        composite_release(&placed);
        composite_release(&sky);
        finish(cut, &scene);
    }
}

TEST(a_shaded_core_as_blue_as_the_sky_is_opaque) {
    const composite scene = blue_sky();
    composite_cloud(&scene, 200, 130, 140, 200, 1);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int row = i / WIDTH;
        const float shade = smoothstep(1, 0.4f, hypotf((float)(i % WIDTH - 200) / 90, (float)(row - 135) / 50));
        const float colour[] = {58, 92, 160};
        for (int channel = 0; channel < 3; channel++) {
            scene.image.rgba[4 * i + channel] = (uint8_t)mix(scene.image.rgba[4 * i + channel], colour[channel], shade);
        }
    }
    billow_cut *cut = cut_one(&scene, NULL);
    const composite placed = put_back(&cut->clouds[0]);
    for (int x = 130; x < 270; x++) {
        assert_near(placed.opacity[135 * WIDTH + x], 1, 0);
    }
    composite_release(&placed);
    finish(cut, &scene);
}

TEST(a_cloud_is_parted_from_one_that_it_overlaps) {
    const billow_cut_box box = {0.2f, 0.12f, 0.75f, 0.6f};
    for (int picked = 0; picked < 2; picked++) {
        const composite scene = blue_sky();
        composite_cloud(&scene, 300, 205, 130, 200, 1);
        composite_cloud(&scene, 190, 100, 110, 150, 1);
        billow_cut *cut = cut_with(&scene, &box, picked, NULL);
        const billow_cut_cloud *upper = &cut->clouds[cut->cloud_count > 1 && cut->clouds[1].top < cut->clouds[0].top];
        assert_between(error_from(upper, 190, 100, 110), 0, 0.16);
        finish(cut, &scene);
    }
}

TEST(a_pick_cuts_a_cloud_from_in_front_of_other_cloud) {
    const composite scene = composite_sky(WIDTH, HEIGHT, splat3(105), splat3(125), 0);
    composite_cloud(&scene, 190, 130, 110, 200, 1);
    billow_cut *cut = cut_one(&scene, &(billow_cut_box){0.2f, 0.22f, 0.75f, 0.72f});
    assert_between(error_from(&cut->clouds[0], 190, 130, 110), 0, 0.12);
    finish(cut, &scene);
}

TEST(picks_come_in_order_and_an_empty_one_is_listed) {
    const composite scene = blue_sky();
    composite_cloud(&scene, 290, 80, 90, 150, 1);
    composite_cloud(&scene, 70, 200, 45, 150, 1);
    const billow_cut_box picks[] = {{0.04f, 0.6f, 0.3f, 0.83f}, {0.6f, 0.65f, 0.9f, 0.9f}, {0.48f, 0.08f, 0.97f, 0.5f}};
    billow_cut *cut = cut_with(&scene, picks, COUNT_OF(picks), NULL);
    assert_int_equal(cut->cloud_count, 2);
    assert_between(error_from(&cut->clouds[0], 70, 200, 45), 0, 0.1);
    assert_between(error_from(&cut->clouds[1], 290, 80, 90), 0, 0.1);
    assert_int_equal(cut->rejected_count, 1);
    assert_int_equal(cut->rejected[0].left, 240);
    assert_mentions(cut->rejected[0].reason, "no cloud");
    finish(cut, &scene);
}

TEST(a_rough_mask_of_any_size_cuts_a_cloud_for_each_patch) {
    const composite scene = blue_sky();
    composite_cloud(&scene, 290, 80, 90, 150, 1);
    composite_cloud(&scene, 80, 200, 60, 150, 1);
    composite_cloud(&scene, 290, 215, 70, 150, 1);
    const composite mask = composite_blank(WIDTH / 2, HEIGHT / 2);
    composite_block(&mask, 107, 18, 183, 62, splat3(255), splat3(255)); /* too small */
    composite_block(&mask, 2, 74, 80, 126, splat3(255), splat3(255));   /* too large */
    billow_cut *cut = cut_with(&scene, NULL, 0, &mask.image);
    assert_int_equal(cut->cloud_count, 2);
    assert_between(error_from(&cut->clouds[0], 80, 200, 60), 0, 0.1);
    assert_between(error_from(&cut->clouds[1], 290, 80, 90), 0, 0.1);
    composite_release(&mask);
    finish(cut, &scene);
}

TEST(a_cloud_that_the_frame_clips_a_little_is_mended) {
    const composite scene = blue_sky();
    composite_cloud(&scene, 85, 130, 125, 150, 1);
    billow_cut *cut = cut_one(&scene, NULL);
    const composite placed = put_back(&cut->clouds[0]);
    int starts[WIDTH] = {0};
    for (int y = 85; y < 175; y++) {
        int x = 0;
        while (x < WIDTH - 1 && placed.opacity[y * WIDTH + x] < 0.5f) {
            x++;
        }
        assert_between(x, 2, 60);
        assert_between(++starts[x], 1, 20); /* so the new edge is not straight */
    }
    composite_release(&placed);
    finish(cut, &scene);
}

TEST(a_tall_cloud_on_the_horizon_is_a_tower_with_none_of_the_ground) {
    const composite scene = blue_sky();
    composite_cloud(&scene, 200, 95, 70, 220, 1);
    composite_cloud(&scene, 205, 140, 90, 200, 1);
    composite_cloud(&scene, 200, 195, 110, 150, 1);
    composite_block(&scene, 0, 230, WIDTH, HEIGHT, (float3){60, 90, 40}, (float3){30, 50, 20});
    billow_cut *cut = cut_one(&scene, NULL);
    assert_int_equal(cut->clouds[0].kind, BILLOW_SHAPE_TOWER);
    assert_between(cut->clouds[0].top, 45, 65);
    assert_between(cut->clouds[0].top + cut->clouds[0].height, 212, 230);
    finish(cut, &scene);
}

TEST(the_sun_and_its_glare_are_not_cut) {
    const float reaches[] = {8, 25, 60};
    for (int n = 0; n < COUNT_OF(reaches); n++) {
        const composite scene = blue_sky();
        for (int i = 0; i < WIDTH * HEIGHT * 4; i++) {
            const int row = i / 4 / WIDTH;
            const float glare = expf((35 - hypotf((float)(i / 4 % WIDTH - 200), (float)(row - 130))) / reaches[n]);
            scene.image.rgba[i] = (uint8_t)mix(scene.image.rgba[i], 255, minf(glare, 1));
        }
        billow_cut *cut = cut_with(&scene, NULL, 0, NULL);
        assert_int_equal(cut->cloud_count, 0);
        assert_mentions(cut->why_none, "glare");
        finish(cut, &scene);
    }
}

static void whiten(const composite *scene, int pixel, float white, float opacity) {
    for (int at = 4 * pixel; at < 4 * pixel + 3; at++) {
        scene->image.rgba[at] = (uint8_t)mix(scene->image.rgba[at], white, opacity);
    }
}

/* Level fibres that fade toward the rim of an ellipse. */
static composite sky_with_fibres(float half_width) {
    const composite scene = blue_sky();
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int row = i / WIDTH;
        const float x = (float)(i % WIDTH - 200);
        const float y = (float)(row - 130);
        whiten(&scene, i, 245, 0.7f * wisp_noise(x / 70, y / 7) * smoothstep(1, 0.3f, hypotf(x / half_width, y / 70)));
    }
    return scene;
}

TEST(fibres_are_a_translucent_wisp_that_thins_out_where_a_pick_clips_it) {
    composite scene = sky_with_fibres(130);
    billow_cut *cut = cut_one(&scene, NULL);
    assert_int_equal(cut->clouds[0].kind, BILLOW_SHAPE_SHRED);
    finish(cut, &scene);

    scene = sky_with_fibres(2000);
    cut = cut_one(&scene, &(billow_cut_box){0.2f, 0.2f, 0.8f, 0.75f});
    const billow_image *picture = &cut->clouds[0].picture;
    float densest = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        densest = maxf(densest, picture->rgba[4 * i + 3]);
        assert_between(picture->rgba[4 * i + 3], 0, within(i % picture->width, 6, picture->width - 7) ? 255 : 30);
    }
    assert_between(densest, 60, 220);
    finish(cut, &scene);
}

TEST(a_bright_patch_of_a_sheet_is_cut_only_if_picked) {
    const composite scene = composite_sky(WIDTH, HEIGHT, splat3(150), splat3(160), 0);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int row = i / WIDTH;
        const float away = hypotf((float)(i % WIDTH - 200) / 110, (float)(row - 130) / 70);
        whiten(&scene, i, 215,
               smoothstep(1.15f, 0.75f, away + 0.4f * wisp_noise((float)(i % WIDTH) / 30, (float)row / 20)));
    }
    billow_cut *cut = cut_with(&scene, NULL, 0, NULL);
    assert_int_equal(cut->cloud_count, 0);
    assert_mentions(cut->rejected[0].reason, "no clear outline");
    billow_cut_destroy(cut);
    finish(cut_one(&scene, &(billow_cut_box){0.22f, 0.2f, 0.78f, 0.72f}), &scene);
}

static void note_progress(float share_done, void *latest) {
    assert_between(share_done, *(float *)latest, 1);
    *(float *)latest = share_done;
}

TEST(a_vast_cloud_keeps_over_a_thousand_pixels_and_progress_is_told) {
    const composite scene = composite_sky(2000, 1200, blue_top, blue_bottom, 0);
    composite_cloud(&scene, 1000, 600, 800, 150, 1);
    float latest = 0;
    billow_cut_options options = billow_cut_defaults();
    options.progress = note_progress;
    options.user = &latest;
    billow_cut *cut = billow_cut_photograph_with(&scene.image, &options, NULL);
    assert_int_equal(cut->cloud_count, 1);
    assert_between(cut->clouds[0].picture.width, 1024, 1400);
    assert_near(cut->clouds[0].width, 1530, 100);
    assert_near(latest, 1, 0);
    finish(cut, &scene);
}

TEST(odd_picks_and_masks_do_no_harm) {
    const int sizes[][2] = {{1, 1}, {2, 3}, {1, 900}, {900, 1}, {7, 5}, {120, 80}};
    const billow_cut_box picks[] = {{0, 0, 1, 1}, {0, 0, 1e-30f, 1e-30f}, {0.999f, 0, 1, 1}, {0, 0.5f, 1, 0.5001f}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        const composite scene = composite_sky(sizes[i][0], sizes[i][1], blue_top, blue_bottom, 0);
        const composite mask = composite_sky(sizes[i][0], sizes[i][1], splat3(255), splat3(255), 0);
        billow_cut *cut = cut_with(&scene, picks, COUNT_OF(picks), &mask.image);
        assert_int_equal(cut->cloud_count, 0);
        composite_release(&mask);
        finish(cut, &scene);
    }
}

TEST(wrong_options_are_refused) {
    const composite scene = blue_sky();
    const composite black = composite_blank(WIDTH, HEIGHT);
    const billow_cut_box boxes[] = {{0, 0, NAN, 1}, {0.5f, 0, 0.5f, 1}, {0, -0.1f, 1, 1}, {0, 0, 1, 2}};
    const struct {
        billow_cut_options options;
        const char *word;
    } cases[] = {{{&boxes[0], .pick_count = 1}, "pick"},
                 {{&boxes[1], .pick_count = 1}, "pick"},
                 {{&boxes[2], .pick_count = 1}, "pick"},
                 {{&boxes[3], .pick_count = 1}, "pick"},
                 {{NULL, .pick_count = 1}, "picks"},
                 {{boxes, .pick_count = BILLOW_MAX_PICTURES + 1}, "24"},
                 {{.mask = &(billow_image){HEIGHT, WIDTH, black.image.rgba}}, "shape"},
                 {{.mask = &(billow_image){WIDTH, HEIGHT, NULL}}, "NULL"},
                 {{.mask = &black.image, .clouds = true}, "no white"},
                 {{.reserved = {1}}, "reserved"}};
    billow_error error;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_null(billow_cut_photograph_with(&scene.image, &cases[i].options, &error));
        assert_int_equal(error.status, BILLOW_BAD_INPUT);
        assert_mentions(error.message, cases[i].word);
    }
    assert_null(billow_cut_photograph_with(&scene.image, NULL, NULL));
    composite_release(&black);
    composite_release(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cloud_keeps_its_opacity_and_colour_against_blue_haze_and_sunset),
        cmocka_unit_test(a_shaded_core_as_blue_as_the_sky_is_opaque),
        cmocka_unit_test(a_cloud_is_parted_from_one_that_it_overlaps),
        cmocka_unit_test(a_pick_cuts_a_cloud_from_in_front_of_other_cloud),
        cmocka_unit_test(picks_come_in_order_and_an_empty_one_is_listed),
        cmocka_unit_test(a_rough_mask_of_any_size_cuts_a_cloud_for_each_patch),
        cmocka_unit_test(a_cloud_that_the_frame_clips_a_little_is_mended),
        cmocka_unit_test(a_tall_cloud_on_the_horizon_is_a_tower_with_none_of_the_ground),
        cmocka_unit_test(the_sun_and_its_glare_are_not_cut),
        cmocka_unit_test(fibres_are_a_translucent_wisp_that_thins_out_where_a_pick_clips_it),
        cmocka_unit_test(a_bright_patch_of_a_sheet_is_cut_only_if_picked),
        cmocka_unit_test(a_vast_cloud_keeps_over_a_thousand_pixels_and_progress_is_told),
        cmocka_unit_test(odd_picks_and_masks_do_no_harm),
        cmocka_unit_test(wrong_options_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
