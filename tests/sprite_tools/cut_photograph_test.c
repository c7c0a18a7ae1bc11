#include "billow/cut.h"
#include "core/support.h"
#include "support/check.h"
#include "support/composite.h"

enum { WIDTH = 400, HEIGHT = 280, AREA = WIDTH * HEIGHT };

static const struct {
    const char *name;
    float3 top, bottom;
    float glare;
} skies[] = {{"deep", {45, 85, 170}, {95, 140, 205}, 0},
             {"pale", {135, 170, 220}, {170, 195, 228}, 0},
             {"dim", {70, 88, 135}, {110, 130, 170}, 0},
             {"hazy", {90, 135, 205}, {195, 208, 226}, 0},
             {"glaring", {75, 120, 195}, {110, 150, 210}, 0.65f}};

static composite sky_number(int i) {
    return composite_sky(WIDTH, HEIGHT, skies[i].top, skies[i].bottom, skies[i].glare);
}

static billow_cut *cut_of(const composite *scene) {
    composite_grain(scene, 2);
    billow_cut *cut = billow_cut_photograph(&scene->image, NULL);
    assert_non_null(cut);
    assert_int_equal(cut->width, scene->image.width);
    assert_int_equal(cut->height, scene->image.height);
    assert_true((cut->cloud_count == 0) == (cut->why_none != NULL));
    return cut;
}

static void finish(billow_cut *cut, const composite *scene) {
    billow_cut_destroy(cut);
    composite_release(scene);
}

/* Over the pixels whose true opacity is from `low` to `high`. */
static double mean_error(const billow_cut *cut, const composite *scene, float low, float high) {
    double sum = 0;
    int count = 0;
    for (int i = 0; i < cut->width * cut->height; i++) {
        if (within(scene->opacity[i], low, high)) {
            sum += fabs(cut->matte[i] / 255.0 - scene->opacity[i]);
            count++;
        }
    }
    return sum / count;
}

static double agreement(const billow_cut *cut, const composite *scene, float threshold) {
    int agreed = 0;
    for (int i = 0; i < AREA; i++) {
        agreed += (cut->matte[i] > 127) == (scene->opacity[i] > threshold);
    }
    return (double)agreed / AREA;
}

TEST(the_matte_matches_a_known_opacity_on_every_sky) {
    for (int i = 0; i < COUNT_OF(skies); i++) {
        composite scene = sky_number(i);
        composite_cloud(&scene, 190, 130, 110, 150, 1);
        billow_cut *cut = cut_of(&scene);
        double in_cloud = mean_error(cut, &scene, 0.001f, 1);
        print_message("%s: mean error %.3f in the cloud, %.4f round it\n", skies[i].name, in_cloud,
                      mean_error(cut, &scene, 0, 0));
        assert_between(in_cloud, 0, 0.05);
        assert_between(mean_error(cut, &scene, 0, 0), 0, 0.01);
        assert_between(mean_error(cut, &scene, 1, 1), 0, 0.01);
        assert_between(mean_error(cut, &scene, 0.2f, 0.8f), 0, 0.15); /* a hard edge scores 0.35 */
        assert_int_equal(cut->cloud_count, 1);
        finish(cut, &scene);
    }
}

TEST(a_clear_sky_has_no_cloud) {
    for (int i = 0; i < COUNT_OF(skies); i++) {
        composite scene = sky_number(i);
        billow_cut *cut = cut_of(&scene);
        assert_between(mean_error(cut, &scene, 0, 0), 0, 0.002);
        assert_mentions(cut->why_none, "clear");
        finish(cut, &scene);
    }
}

TEST(an_overcast_sky_is_all_cloud) {
    const float3 greys[] = {{150, 150, 152}, {140, 148, 162}, {70, 74, 80}, {205, 198, 188}};
    for (int i = 0; i < COUNT_OF(greys); i++) {
        composite scene = composite_sky(WIDTH, HEIGHT, greys[i], scale3(greys[i], 1.2f), 0);
        composite_cloud(&scene, 120, 100, 150, 90, 0.5f);
        billow_cut *cut = cut_of(&scene);
        assert_near(agreement(cut, &scene, -1), 1, 0);
        assert_mentions(cut->why_none, "overcast");
        finish(cut, &scene);
    }
}

TEST(a_veil_is_found_but_stays_translucent) {
    composite scene = sky_number(0);
    composite_cloud(&scene, 190, 130, 130, 248, 0.35f);
    billow_cut *cut = cut_of(&scene);
    assert_between(agreement(cut, &scene, 0.175f), 0.97, 1);
    assert_between(cut->matte[130 * WIDTH + 190], 128, 200);
    assert_int_equal(cut->cloud_count, 1);
    assert_int_equal(cut->clouds[0].kind, BILLOW_SHAPE_SHRED);
    const billow_image *picture = &cut->clouds[0].picture;
    const int middle = picture->height / 2 * picture->width + picture->width / 2;
    assert_near(picture->rgba[4 * middle + 3], 0.35 * 255, 20);
    finish(cut, &scene);
}

TEST(small_gaps_in_cloud_are_clear) {
    composite scene = sky_number(0);
    for (int i = 0; i < 4; i++) {
        composite_cloud(&scene, i % 2 ? 330 : 70, i < 2 ? 50 : 230, 175, 140, 1);
    }
    billow_cut *cut = cut_of(&scene);
    assert_between(agreement(cut, &scene, 0.5f), 0.95, 1);
    assert_between(mean_error(cut, &scene, 0, 0), 0, 0.05);
    assert_mentions(cut->why_none, "frame");
    finish(cut, &scene);
}

TEST(snow_a_white_tower_and_the_sea_are_not_cloud) {
    composite scene = sky_number(0);
    composite_cloud(&scene, 110, 70, 70, 170, 1);
    composite_block(&scene, 0, 170, WIDTH, 200, (float3){50, 100, 165}, (float3){48, 98, 163});
    composite_block(&scene, 0, 200, WIDTH, HEIGHT, splat3(245), (float3){50, 45, 40});
    composite_block(&scene, 290, 50, 360, 200, splat3(245), splat3(243));
    billow_cut *cut = cut_of(&scene);
    assert_between(mean_error(cut, &scene, 0, 0), 0, 0.005);
    assert_int_equal(cut->cloud_count, 1);
    assert_between(cut->clouds[0].left, 20, 50);
    finish(cut, &scene);
}

TEST(dark_blue_sky_under_a_hard_white_edge_is_not_ground) {
    composite scene = composite_sky(WIDTH, HEIGHT, (float3){40, 65, 120}, (float3){45, 70, 125}, 0);
    composite_block(&scene, 0, 0, WIDTH, 100, splat3(250), splat3(250));
    composite_cloud(&scene, 200, 190, 90, 170, 1);
    billow_cut *cut = cut_of(&scene);
    assert_between(mean_error(cut, &scene, 1, 1), 0, 0.01);
    finish(cut, &scene);
}

TEST(a_cloud_that_cannot_be_cut_gives_its_reason) {
    const struct {
        float x, y, half_width;
        const char *reason;
    } cases[] = {{10, 100, 110, "frame"}, {200, 272, 150, "ground"}, {200, 100, 30, "small"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        composite scene = sky_number(0);
        composite_cloud(&scene, cases[i].x, cases[i].y, cases[i].half_width, 170, 1);
        composite_block(&scene, 0, 230, WIDTH, HEIGHT, (float3){60, 90, 40}, (float3){30, 50, 20});
        billow_cut *cut = cut_of(&scene);
        assert_int_equal(cut->cloud_count, 0);
        assert_mentions(cut->why_none, cases[i].reason);
        assert_between(cut->rejected_count, 1, 3);
        assert_mentions(cut->rejected[0].reason, cases[i].reason);
        assert_near(cut->rejected[0].left + cut->rejected[0].width / 2.0, cases[i].x, 0.6 * cases[i].half_width);
        finish(cut, &scene);
    }
}

static void assert_clean_picture(const billow_image *picture, int width) {
    assert_near(picture->width, width, 0.15 * width);
    int blue = 0;
    int fringe = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        const uint8_t *pixel = &picture->rgba[4 * i];
        int column = i % picture->width;
        int row = i / picture->width;
        if (column == 0 || row == 0 || column == picture->width - 1 || row == picture->height - 1) {
            assert_int_equal(pixel[3], 0);
        }
        /* Neither the sky's blue nor its darkness may stay in the fringe. The sky has 115 levels, and grain 4. */
        assert_near(pixel[2], pixel[0], 10);
        blue += pixel[3] && pixel[3] < 255 ? pixel[2] - pixel[0] : 0;
        fringe += pixel[3] && pixel[3] < 255;
        assert_between(pixel[0], pixel[3] && 3 * row < picture->height ? 180 : 0, 255);
    }
    assert_near((double)blue / fringe, 0, 2);
    assert_int_equal(picture->rgba[4 * (picture->height * 2 / 3 * picture->width + picture->width / 2) + 3], 255);
}

TEST(touching_clouds_are_parted_and_the_larger_comes_first) {
    composite scene = sky_number(0);
    composite_cloud(&scene, 95, 150, 75, 150, 1);
    composite_cloud(&scene, 258, 140, 105, 150, 1);
    billow_cut *cut = cut_of(&scene);
    assert_int_equal(cut->cloud_count, 2);
    assert_near(cut->clouds[0].left + cut->clouds[0].width / 2.0, 258, 12);
    assert_near(cut->clouds[1].left + cut->clouds[1].width / 2.0, 95, 12);
    assert_between(cut->clouds[1].quality, 0.01, cut->clouds[0].quality - 0.01);
    assert_clean_picture(&cut->clouds[0].picture, 205);
    assert_clean_picture(&cut->clouds[1].picture, 140);
    finish(cut, &scene);
}

TEST(a_photograph_larger_than_the_survey_keeps_its_size) {
    composite scene = composite_sky(1500, 1000, skies[0].top, skies[0].bottom, 0);
    composite_cloud(&scene, 900, 400, 400, 150, 1);
    billow_cut *cut = cut_of(&scene);
    assert_between(mean_error(cut, &scene, 0.001f, 1), 0, 0.05);
    assert_int_equal(cut->cloud_count, 1);
    assert_near(cut->clouds[0].left + cut->clouds[0].width / 2.0, 900, 40);
    assert_clean_picture(&cut->clouds[0].picture, 800);
    finish(cut, &scene);
}

TEST(odd_photographs_give_no_clouds) {
    const int sizes[][2] = {{1, 1}, {2, 3}, {1, 3000}, {3000, 1}, {7, 5}};
    for (int i = 0; i < 2 * COUNT_OF(sizes); i++) {
        const int *size = sizes[i / 2];
        composite scene = i % 2 ? composite_blank(size[0], size[1])
                                : composite_sky(size[0], size[1], skies[0].top, skies[0].bottom, 0);
        billow_cut *cut = cut_of(&scene);
        assert_int_equal(cut->cloud_count, 0);
        finish(cut, &scene);
    }
}

TEST(wrong_photographs_are_refused) {
    uint8_t pixel[4] = {0};
    const billow_image wrong[] = {{0, 1, pixel}, {1, -1, pixel}, {90000, 90000, pixel}};
    billow_error error;
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        assert_null(billow_cut_photograph(&wrong[i], &error));
        assert_int_equal(error.status, BILLOW_BAD_INPUT);
        assert_mentions(error.message, "sides");
    }
    assert_null(billow_cut_photograph(NULL, &error));
    assert_mentions(error.message, "NULL");
    assert_null(billow_cut_photograph(&(billow_image){1, 1, NULL}, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_matte_matches_a_known_opacity_on_every_sky),
                                       cmocka_unit_test(a_clear_sky_has_no_cloud),
                                       cmocka_unit_test(an_overcast_sky_is_all_cloud),
                                       cmocka_unit_test(a_veil_is_found_but_stays_translucent),
                                       cmocka_unit_test(small_gaps_in_cloud_are_clear),
                                       cmocka_unit_test(snow_a_white_tower_and_the_sea_are_not_cloud),
                                       cmocka_unit_test(dark_blue_sky_under_a_hard_white_edge_is_not_ground),
                                       cmocka_unit_test(a_cloud_that_cannot_be_cut_gives_its_reason),
                                       cmocka_unit_test(touching_clouds_are_parted_and_the_larger_comes_first),
                                       cmocka_unit_test(a_photograph_larger_than_the_survey_keeps_its_size),
                                       cmocka_unit_test(odd_photographs_give_no_clouds),
                                       cmocka_unit_test(wrong_photographs_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
