#include "support/check.h"
#include "support/sprites.h"

#include "core/maths.h"
#include "sprite_tools/planes.h"
#include "sprite_tools/view_encoder.h"

enum { SIDE = 101, MIDDLE = 50, AREA = SIDE * SIDE };
#define PIXEL 0.02f
#define RADIUS 0.5f
#define DISC_X 0.3f
#define DISC_Y (-0.2f)

static float pixels_from_middle(int i) {
    int row = i / SIDE;
    return hypotf((float)(i % SIDE - MIDDLE), (float)(row - MIDDLE));
}

TEST(blur_keeps_the_total_and_has_the_deviation_asked_for) {
    static float plane[AREA];
    plane[MIDDLE * SIDE + MIDDLE] = 1;
    billow_plane_blur(plane, SIDE, SIDE, 5);
    double total = 0;
    double variance = 0;
    for (int i = 0; i < AREA; i++) {
        total += plane[i];
        variance += plane[i] * square(pixels_from_middle(i)) / 2;
    }
    assert_near(total, 1, 0.001);
    assert_near(sqrt(variance), 5, 0.02);
}

TEST(gaps_take_the_nearest_values_and_known_ones_stay) {
    static float values[AREA];
    static float weights[AREA];
    static float scratch[2 * AREA];
    for (int i = 0; i < AREA; i++) {
        weights[i] = i % SIDE < 10 || i % SIDE > 90 ? 1 : 0;
        values[i] = weights[i] * (i % SIDE < MIDDLE ? 2.0f : 4.0f);
    }
    billow_plane_fill_gaps(values, weights, scratch, SIDE, SIDE);
    assert_near(values[9], 2, 0);
    assert_near(values[12], 2, 0.05);
    assert_near(values[MIDDLE], 3, 0.05);
    assert_near(values[88], 4, 0.05);
}

TEST(signed_distance_matches_a_circle) {
    static float plane[AREA];
    static float scratch[AREA];
    for (int i = 0; i < AREA; i++) {
        plane[i] = pixels_from_middle(i) < 30 ? 1 : -1;
    }
    billow_plane_signed_distance(plane, scratch, SIDE, SIDE);
    for (int i = 0; i < AREA; i++) {
        float distance = 30 - pixels_from_middle(i);
        assert_near(plane[i], distance, 0.75 + 0.03 * fabsf(distance));
    }
}

/* It is brightest on the side that faces the sun. */
static float disc_light(float3 sun, float x, float y) {
    return square(0.6f + 0.1f * sun.z + 0.3f * (sun.x * (x - DISC_X) + sun.y * (y - DISC_Y)));
}

/* A disc off the middle. Outside it the light is rubbish, which must not be read. */
static raw_view disc_view(float elevation, float depth) {
    raw_view view = {.elevation = elevation, .left = -1, .bottom = -1, .pixel_size = PIXEL};
    view.width = view.height = SIDE;
    assert_ok(billow_raw_view_allocate(&view, NULL));
    for (int i = 0; i < AREA; i++) {
        int row = i / SIDE;
        float x = view.left + ((float)(i % SIDE) + 0.5f) * PIXEL;
        float y = view.bottom + ((float)row + 0.5f) * PIXEL;
        bool inside = hypotf(x - DISC_X, y - DISC_Y) < RADIUS;
        view.optical_depth[i] = inside ? depth : 0;
        view.heights[i] = inside ? 0.4f : NAN;
        for (int sun = 0; sun < TRACED_SUNS; sun++) {
            view.light[i * TRACED_SUNS + sun] = inside ? disc_light(billow_traced_sun(sun), x, y) : NAN;
        }
    }
    return view;
}

static billow_status encode_disc(billow_sprites *sprites, float depth, int view_count, billow_error *error) {
    raw_view views[2] = {disc_view(10, depth), disc_view(90, depth)};
    billow_status status = billow_encode_shape(sprites, BILLOW_SHAPE_BANK, 0, views, view_count, error);
    billow_raw_view_release(&views[0]);
    billow_raw_view_release(&views[1]);
    return status;
}

static float distance_inside_disc(const billow_view *view, int pixel, int side) {
    int row = pixel / side;
    float x = mix(view->left, view->right, ((float)(pixel % side) + 0.5f) / (float)side);
    float y = mix(view->bottom, view->top, ((float)row + 0.5f) / (float)side);
    return RADIUS - hypotf(x - DISC_X, y - DISC_Y);
}

TEST(a_view_is_cropped_and_decodes_to_what_went_in) {
    billow_sprites *sprites = billow_sprites_create(NULL, NULL);
    assert_ok(encode_disc(sprites, 3, 2, NULL));
    const billow_view *view = &billow_sprites_shape(sprites, 0)->views[1];
    assert_int_equal(view->width, 64);
    assert_int_equal(view->height, 64);
    for (int i = 0; i < 64 * 64; i++) {
        const int row = i / 64;
        const float x = view->left + ((float)(i % 64) + 0.5f) * PIXEL;
        const float y = view->bottom + ((float)row + 0.5f) * PIXEL;
        const bool inside = distance_inside_disc(view, i, 64) > 0;
        assert_near(optical_depth_at(view, i % 64, row), inside ? 3 : 0, 0.05);
        for (int sun = 0; sun < BILLOW_STORED_SUNS; sun++) {
            const float light = relit(view, billow_traced_sun(sun), i % 64, row);
            assert_near(light, inside ? disc_light(billow_traced_sun(sun), x, y) : 0.45, inside ? 0.015 : 0.35);
        }
    }
    for (int i = 0; i < 32 * 32; i++) {
        assert_near(BILLOW_HEIGHT_RANGE * pow(view->planes[BILLOW_HEIGHT][i] / 255.0, 2), 0.4, 0.01);
        assert_near(BILLOW_DISTANCE_RANGE * (view->planes[BILLOW_OUTLINE_DISTANCE][i] / 127.5 - 1),
                    distance_inside_disc(view, i, 32), PIXEL);
    }
    assert_near(plane_value(view, BILLOW_SKY_SHARE, 32, 32), 0.5, 0.07);
    assert_between(plane_value(view, BILLOW_SKY_SHARE, 32, 52) - plane_value(view, BILLOW_SKY_SHARE, 32, 12), 0.1, 0.3);
    billow_sprites_destroy(sprites);
}

TEST(empty_pictures_and_too_few_views_are_refused) {
    billow_sprites *sprites = billow_sprites_create(NULL, NULL);
    billow_error error;
    assert_int_equal(encode_disc(sprites, 0, 2, &error), BILLOW_BAD_INPUT);
    assert_mentions(error.message, "no cloud");
    assert_int_equal(encode_disc(sprites, 3, 1, &error), BILLOW_BAD_INPUT);
    assert_mentions(error.message, "views");
    assert_int_equal(billow_sprites_count(sprites), 0);
    billow_sprites_destroy(sprites);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blur_keeps_the_total_and_has_the_deviation_asked_for),
        cmocka_unit_test(gaps_take_the_nearest_values_and_known_ones_stay),
        cmocka_unit_test(signed_distance_matches_a_circle),
        cmocka_unit_test(a_view_is_cropped_and_decodes_to_what_went_in),
        cmocka_unit_test(empty_pictures_and_too_few_views_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
