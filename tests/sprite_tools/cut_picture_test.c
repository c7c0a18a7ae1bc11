#include "billow/cut.h"
#include "core/support.h"
#include "support/check.h"
#include "support/composite.h"

/* A set of one cloud, far smaller than its picture, whose base is this grey and whose colours are scaled. */
static billow_sprites *set_of_one(float base, float exposure) {
    composite scene = composite_blank(300, 260);
    composite_cloud(&scene, 120, 90, 80, base, 1);
    for (int i = 0; i < 4 * 300 * 260; i++) {
        scene.image.rgba[i] = (uint8_t)((float)scene.image.rgba[i] * (i % 4 == 3 ? 1 : exposure));
    }
    billow_sprites *sprites = billow_sprites_create(NULL, NULL);
    assert_ok(billow_sprites_add_picture(sprites, &scene.image, NULL));
    composite_release(&scene);
    return sprites;
}

static int texel(const billow_view *view, float x, float y, int step) {
    int column = (int)((x - view->left) / (view->right - view->left) * (float)view->width);
    int row = (int)((y - view->bottom) / (view->top - view->bottom) * (float)view->height);
    return row / step * (view->width / step) + column / step;
}

static float light_at(const billow_view *view, billow_plane plane, float x, float y) {
    return BILLOW_LIGHT_RANGE * square((float)view->planes[plane][texel(view, x, y, 2)] / 255);
}

static float depth_of(const billow_view *view, int i) {
    return BILLOW_OPTICAL_DEPTH_RANGE * powf((float)view->optical_depth[i] / 255, 3);
}

TEST(a_picture_becomes_a_heap_seen_from_the_side_and_from_below) {
    billow_sprites *sprites = set_of_one(150, 1);
    const billow_shape *shape = billow_sprites_shape(sprites, 0);
    const billow_view *side = &shape->views[0];
    const billow_view *base = &shape->views[1];
    assert_int_equal(shape->kind, BILLOW_SHAPE_HEAP);
    assert_int_equal(shape->view_count, 2);
    assert_near(side->left, -1, 0.08);
    assert_near(side->right, 1, 0.08);
    assert_between(-side->bottom / (side->top - side->bottom), 0.2, 0.4);
    assert_between(depth_of(side, texel(side, 0, 0.2f, 1)), 8, 32);
    assert_between(depth_of(base, texel(base, 0, 0, 1)), 8, 32);
    assert_near((base->top - base->bottom) / (base->right - base->left), 1, 0.2);
    assert_between(light_at(base, BILLOW_LIT_FROM_ABOVE, 0, 0), 0.18, 0.35);
    assert_between(light_at(base, BILLOW_LIT_FROM_ABOVE, 0, 0.72f), 0.5, 1.2);
    billow_sprites_destroy(sprites);
}

TEST(tops_and_bases_match_whatever_the_exposure_or_shading) {
    const float cases[][2] = {{150, 1}, {150, 0.6f}, {205, 1}, {248, 1}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        billow_sprites *sprites = set_of_one(cases[i][0], cases[i][1]);
        const billow_view *side = &billow_sprites_shape(sprites, 0)->views[0];
        assert_between(light_at(side, BILLOW_LIT_FROM_ABOVE, 0, 0.6f), 0.8, 1.05);
        assert_between(light_at(side, BILLOW_LIT_FROM_ABOVE, 0, -0.15f), 0.18, 0.35);
        billow_sprites_destroy(sprites);
    }
}

TEST(the_side_toward_a_light_is_brighter_and_thin_edges_stay_white) {
    billow_sprites *sprites = set_of_one(150, 1);
    for (int v = 0; v < 2; v++) {
        const billow_view *view = &billow_sprites_shape(sprites, 0)->views[v];
        for (int light = BILLOW_LIT_FROM_RIGHT; light <= BILLOW_LIT_FROM_LEFT; light++) {
            float toward = light == BILLOW_LIT_FROM_RIGHT ? 0.6f : -0.6f;
            assert_between(light_at(view, light, toward, 0.2f) / light_at(view, light, -toward, 0.2f), 1.4, 5);
        }
        for (int i = 0; i < view->width * view->height; i++) {
            int half = i / view->width / 2 * (view->width / 2) + i % view->width / 2;
            for (int light = 0; light <= BILLOW_LIT_FROM_BEHIND && within(depth_of(view, i), 0.03, 0.1); light++) {
                assert_between(BILLOW_LIGHT_RANGE * square((float)view->planes[light][half] / 255), 0.5, 2);
            }
        }
    }
    billow_sprites_destroy(sprites);
}

TEST(pictures_of_any_size_stay_within_their_share_of_a_set) {
    const int sizes[][2] = {{1, 1}, {900, 900}, {1000, 500}, {3000, 1}, {2, 700}};
    const int share = (6 << 20) / BILLOW_MAX_PICTURES;
    billow_sprites *sprites = billow_sprites_create(NULL, NULL);
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        composite scene = composite_sky(sizes[i][0], sizes[i][1], splat3(255), splat3(0), 0);
        assert_ok(billow_sprites_add_picture(sprites, &scene.image, NULL));
        const billow_view *views = billow_sprites_shape(sprites, i)->views;
        assert_between(views[0].width * views[0].height + views[1].width * views[1].height, 1, share);
        composite_release(&scene);
    }
    billow_sprites_destroy(sprites);
}

TEST(the_preview_shows_both_views_on_blue) {
    billow_sprites *sprites = set_of_one(150, 1);
    billow_image sheet;
    assert_ok(billow_sprites_preview(sprites, &sheet, NULL));
    assert_between(sheet.rgba[2] - sheet.rgba[0], 60, 255);
    const uint8_t *top = &sheet.rgba[4 * (sheet.height * 3 / 8 * sheet.width + sheet.width / 4)];
    const uint8_t *base = &sheet.rgba[4 * (sheet.height / 2 * sheet.width + sheet.width * 3 / 4)];
    assert_between(top[0], 210, 255);
    assert_between(base[0], 130, 200);
    assert_near(base[2], base[0], 25);
    free(sheet.rgba);
    billow_sprites_destroy(sprites);
}

TEST(wrong_input_is_refused) {
    billow_sprites *sprites = billow_sprites_create(NULL, NULL);
    composite blank = composite_blank(8, 8);
    billow_image sheet;
    billow_error error;
    assert_int_equal(billow_sprites_add_picture(sprites, &blank.image, &error), BILLOW_BAD_INPUT);
    assert_mentions(error.message, "transparent");
    assert_int_equal(billow_sprites_add_picture(NULL, &blank.image, &error), BILLOW_BAD_INPUT);
    assert_mentions(error.message, "set is NULL");
    assert_int_equal(billow_sprites_add_picture(sprites, NULL, NULL), BILLOW_BAD_INPUT);
    assert_int_equal(billow_sprites_preview(sprites, &sheet, &error), BILLOW_BAD_INPUT);
    assert_mentions(error.message, "at least one");
    assert_int_equal(billow_sprites_count(sprites), 0);
    composite_release(&blank);
    billow_sprites_destroy(sprites);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_picture_becomes_a_heap_seen_from_the_side_and_from_below),
                                       cmocka_unit_test(tops_and_bases_match_whatever_the_exposure_or_shading),
                                       cmocka_unit_test(the_side_toward_a_light_is_brighter_and_thin_edges_stay_white),
                                       cmocka_unit_test(pictures_of_any_size_stay_within_their_share_of_a_set),
                                       cmocka_unit_test(the_preview_shows_both_views_on_blue),
                                       cmocka_unit_test(wrong_input_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
