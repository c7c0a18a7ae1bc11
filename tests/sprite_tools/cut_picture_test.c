#include "billow/cut.h"
#include "billow/sky.h"
#include "billow/sprite_files.h"
#include "core/sprites/view_storage.h"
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

/* From 0 to 1, at a place in cloud units. */
static float plane_at(const billow_view *view, int plane, float x, float y) {
    const int step = plane_shrinkage(plane);
    const int column = (int)((x - view->left) / (view->right - view->left) * (float)view->width);
    const int row = (int)((y - view->bottom) / (view->top - view->bottom) * (float)view->height);
    const int at = row / step * (view->width / step) + column / step;
    return (float)view->planes[plane][at] / 255;
}

static float root_of_light(const billow_view *view, float3 sun, float x, float y) {
    const billow_light_mix light = billow_view_light(view, (float[]){sun.x, sun.y, sun.z});
    float root = light.bias;
    for (int i = 0; i < BILLOW_LIGHT_COMPONENTS; i++) {
        root += light.weights[i] * plane_at(view, BILLOW_FIRST_COMPONENT + i, x, y);
    }
    return root;
}

static float depth_at(const billow_view *view, float x, float y) {
    return BILLOW_OPTICAL_DEPTH_RANGE * powf(plane_at(view, BILLOW_OPTICAL_DEPTH, x, y), 3);
}

/* An ellipse that fills its picture. `paint` gives its grey and its opacity, at a place in cloud units. */
static billow_sprites *set_of_oval(int width, int height, float3 (*paint)(float x, float y)) {
    composite scene = composite_blank(width, height);
    for (int i = 0; i < width * height; i++) {
        const int row = i / width;
        const float x = 2 * ((float)(i % width) + 0.5f) / (float)width - 1;
        const float y = 1 - 2 * ((float)row + 0.5f) / (float)height;
        const float3 paint_here = paint(x, y);
        memset(scene.image.rgba + 4 * i, (int)(255 * paint_here.x), 3);
        scene.image.rgba[4 * i + 3] = (uint8_t)(x * x + y * y < 1 ? 255 * paint_here.y + 0.5f : 0);
    }
    billow_sprites *sprites = billow_sprites_create(NULL, NULL);
    assert_ok(billow_sprites_add_picture(sprites, &scene.image, NULL));
    composite_release(&scene);
    return sprites;
}

#define HIGH_SUN direction_of(180, 60)

TEST(a_picture_becomes_a_heap_seen_from_the_side_and_from_below) {
    billow_sprites *sprites = set_of_one(150, 1);
    const billow_shape *shape = billow_sprites_shape(sprites, 0);
    const billow_view *side = &shape->views[0];
    const billow_view *base = &shape->views[1];
    assert_true(shape->kind == BILLOW_SHAPE_HEAP && shape->is_picture && shape->view_count == 2);
    assert_near(side->left, -1, 0.12);
    assert_near(side->right, 1, 0.12);
    assert_between(-side->bottom / (side->top - side->bottom), 0.2, 0.4);
    assert_between(depth_at(side, 0, 0.2f), 8, 32);
    assert_between(depth_at(base, 0, 0), 8, 32);
    /* From below, a high sun leaves the middle grey and the rim bright. */
    const float3 zenith = {0, 1, 0};
    assert_between(root_of_light(base, zenith, 0.85f, 0) - root_of_light(base, zenith, 0, 0), 0.08, 0.6);
    billow_sprites_destroy(sprites);
}

/* The path-traced heaps have about 0.75 on their bright side, and 0.15 to 0.45 beneath. */
TEST(the_level_of_light_is_the_built_in_clouds_whatever_the_exposure_or_shading) {
    const float cases[][2] = {{150, 1}, {150, 0.75f}, {248, 1}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        billow_sprites *sprites = set_of_one(cases[i][0], cases[i][1]);
        const billow_view *side = &billow_sprites_shape(sprites, 0)->views[0];
        assert_between(root_of_light(side, HIGH_SUN, 0, 0.6f), 0.62, 0.9);
        assert_between(root_of_light(side, HIGH_SUN, 0, -0.15f), 0.15, 0.5);
        billow_sprites_destroy(sprites);
    }
}

static float3 lit_from_the_left(float x, float y) {
    return (float3){0.8f - 0.15f * x + 0.03f * y, 1, 0};
}

TEST(a_low_sun_lights_its_own_side_whichever_was_bright_in_the_picture) {
    billow_sprites *sprites = set_of_oval(300, 200, lit_from_the_left);
    for (int i = 0; i < 4; i++) {
        const billow_view *view = &billow_sprites_shape(sprites, 0)->views[i / 2];
        const float toward = i % 2 ? 0.7f : -0.7f;
        const float3 sun = direction_of(i % 2 ? 90 : 270, 2);
        assert_between(root_of_light(view, sun, toward, 0.2f) / root_of_light(view, sun, -toward, 0.2f), 1.5, 8);
    }
    const billow_view *side = &billow_sprites_shape(sprites, 0)->views[0];
    const float3 behind = direction_of(0, 10);
    assert_between(root_of_light(side, behind, 0.96f, 0.3f) / root_of_light(side, behind, 0, 0.3f), 1.3, 8);
    billow_sprites_destroy(sprites);
}

/* Stripes four pixels wide, in a picture of 1,024. */
static float3 finely_striped(float x, float y) {
    return (float3){0.8f + 0.1f * y + ((int)((x + 1) * 128) % 2 ? 0.04f : -0.04f), 1, 0};
}

TEST(the_finest_billows_of_a_large_picture_show_under_every_sun) {
    billow_sprites *sprites = set_of_oval(1024, 400, finely_striped);
    const billow_view *side = &billow_sprites_shape(sprites, 0)->views[0];
    float sun[3];
    for (int i = 0; billow_stored_sun(i, sun); i++) {
        const float contrast =
            root_of_light(side, load3(sun), 1.5f / 128, 0.2f) - root_of_light(side, load3(sun), 0.5f / 128, 0.2f);
        assert_between(contrast, 0.05, 0.25);
    }
    billow_sprites_destroy(sprites);
}

static float3 in_three_bands(float x, float y) {
    return (float3){0.9f + 0.05f * y, x < -0.33f ? 0.6f : x < 0.33f ? 0.8f : 0.9f, 0};
}

TEST(opacity_is_kept_through_packing_and_the_base_is_the_last_to_fray) {
    billow_sprites *loose = set_of_oval(300, 200, in_three_bands);
    void *bytes = NULL;
    size_t size = 0;
    assert_ok(billow_sprites_pack(loose, 90, &bytes, &size, NULL));
    billow_sprites *sprites = billow_sprites_unpack(bytes, size, NULL, NULL);
    assert_true(billow_sprites_shape(sprites, 0)->is_picture);
    const billow_view *side = &billow_sprites_shape(sprites, 0)->views[0];
    for (int band = -1; band <= 1; band++) {
        const float x = 0.66f * (float)band;
        assert_near(1 - expf(-depth_at(side, x, 0.3f)), in_three_bands(x, 0).y, 0.02);
    }
    const float above_base = plane_at(side, BILLOW_OUTLINE_DISTANCE, 0, side->bottom + 0.15f) - 0.5f;
    assert_between(above_base / (plane_at(side, BILLOW_OUTLINE_DISTANCE, 0, side->top - 0.15f) - 0.5f), 2, 3);
    free(bytes);
    billow_sprites_destroy(sprites);
    billow_sprites_destroy(loose);
}

TEST(the_most_pictures_of_any_size_fit_beside_the_built_in_clouds) {
    const int sizes[][2] = {{1100, 1100}, {1, 1}, {3000, 1}, {2, 700}};
    billow_sprites *sprites = billow_sprites_create(NULL, NULL);
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        composite scene = composite_sky(sizes[i][0], sizes[i][1], splat3(255), splat3(0), 0);
        assert_ok(billow_sprites_add_picture_as(sprites, &scene.image, BILLOW_SHAPE_HEAP, NULL));
        composite_release(&scene);
    }
    billow_sky_options options = billow_sky_defaults();
    billow_sprites *full = billow_sprites_create(NULL, NULL);
    for (int i = 0; i < BILLOW_MAX_PICTURES; i++) {
        assert_ok(billow_sprites_add(full, billow_sprites_shape(sprites, 0), NULL));
    }
    options.sprites = full;
    billow_sky *sky = billow_sky_create(&options, NULL);
    assert_non_null(sky);
    billow_sky_destroy(sky);
    billow_sprites_destroy(full);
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
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_becomes_a_heap_seen_from_the_side_and_from_below),
        cmocka_unit_test(the_level_of_light_is_the_built_in_clouds_whatever_the_exposure_or_shading),
        cmocka_unit_test(a_low_sun_lights_its_own_side_whichever_was_bright_in_the_picture),
        cmocka_unit_test(the_finest_billows_of_a_large_picture_show_under_every_sun),
        cmocka_unit_test(opacity_is_kept_through_packing_and_the_base_is_the_last_to_fray),
        cmocka_unit_test(the_most_pictures_of_any_size_fit_beside_the_built_in_clouds),
        cmocka_unit_test(the_preview_shows_both_views_on_blue),
        cmocka_unit_test(wrong_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
