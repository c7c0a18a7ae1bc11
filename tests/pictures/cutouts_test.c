/* Clouds from pictures: relit, and as photographed. */
#include "billow/cut.h"
#include "core/formulas/display_curve.h"
#include "core/support.h"
#include "pictures/support/stage.h"

static picture taken, other;

/* An oval that is twice as wide as high. Its left half has the first colour, and its right the second. */
static const uint8_t paints[2][4] = {{250, 120, 160, 255}, {60, 200, 110, 153}};

static billow_sky *sky_of_ovals(billow_weather weather, bool as_photographed) {
    enum { WIDE = 128, HIGH = 64 };
    static uint8_t pixels[HIGH][WIDE][4];
    for (int i = 0; i < WIDE * HIGH; i++) {
        const int x = i % WIDE;
        const int y = i / WIDE;
        if (hypot((x + 0.5) / WIDE - 0.5, (y + 0.5) / HIGH - 0.5) < 0.5) {
            memcpy(pixels[y][x], paints[2 * x / WIDE], 4);
        }
    }
    billow_sky *sky = sky_showing(weather);
    if (!billow_sky_frame(sky)->has_pictures) {
        billow_sprites *sprites = billow_sprites_create(NULL, NULL);
        assert_ok(billow_sprites_add_picture(sprites, &(billow_image){WIDE, HIGH, pixels[0][0]}, NULL));
        assert_ok(billow_sky_set_sprites(sky, sprites, NULL));
        const billow_placed_cloud cloud = {.bearing = {0, 20}, .width = 30, .at_once = true};
        static billow_cloud_id placed;
        assert_true(placed || !billow_sky_place_cloud(sky, &cloud, 0, &placed, NULL));
        billow_sprites_destroy(sprites);
    }
    billow_look look = billow_look_defaults();
    look.as_photographed = as_photographed;
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    go_to(sky, 0);
    return sky;
}

#define AT_THE_OVAL looking(0, 24, 24)

static const float *half_of(const picture *shot, int half) {
    return shot->pixels[HEIGHT / 2][WIDTH / 2 + (half ? 30 : -30)];
}

TEST(by_day_it_is_the_picture_at_every_quality_and_in_hdr) {
    for (int quality = BILLOW_QUALITY_LOW; quality <= BILLOW_QUALITY_REFERENCE; quality++) {
        /* What the caches hold from before must not show. */
        sky_of_ovals(preset("clear"), false);
        shoot(shared_renderer(quality), AT_THE_OVAL, pass_for(BILLOW_OUTPUT_DISPLAY), &taken);
        assert_near(half_of(&taken, 0)[0], half_of(&taken, 0)[1], 0.1);
        billow_sky *sky = sky_of_ovals(preset("clear"), true);
        shoot(shared_renderer(quality), AT_THE_OVAL, pass_for(BILLOW_OUTPUT_DISPLAY), &taken);
        shoot(shared_renderer(quality), AT_THE_OVAL, pass_for(BILLOW_OUTPUT_HDR), &other);
        for (int channel = 0; channel < 3; channel++) {
            assert_near(half_of(&taken, 0)[channel], paints[0][channel] * LEVEL, 4 * LEVEL);
            assert_near(display_of_radiance(half_of(&other, 0)[channel]), paints[0][channel] * LEVEL, 4 * LEVEL);
        }
        assert_near(opacity_toward(sky, direction_of(7, 24)), 0.6, 0.02);
    }
}

TEST(it_blends_with_the_pictures_opacity_relit_or_not) {
    billow_pass over_nothing = pass_for(BILLOW_OUTPUT_DISPLAY);
    billow_pass no_clouds = over_nothing;
    billow_renderer *renderer = shared_renderer(BILLOW_QUALITY_REFERENCE);
    over_nothing.backdrop = BILLOW_BACKDROP_NONE;
    no_clouds.clouds = false;
    sky_of_ovals(preset("clear"), true);
    shoot(renderer, AT_THE_OVAL, pass_for(BILLOW_OUTPUT_DISPLAY), &taken);
    shoot(renderer, AT_THE_OVAL, no_clouds, &other);
    for (int channel = 0; channel < 3; channel++) {
        assert_near(half_of(&taken, 1)[channel], mix(half_of(&other, 1)[channel], paints[1][channel] * LEVEL, 0.6f),
                    4 * LEVEL);
    }
    shoot(renderer, AT_THE_OVAL, over_nothing, &taken);
    assert_near(half_of(&taken, 1)[3], 0.6, 0.02);
    sky_of_ovals(preset("clear"), false);
    shoot(renderer, AT_THE_OVAL, pass_for(BILLOW_OUTPUT_OPACITY), &taken);
    assert_near(half_of(&taken, 1)[0], 0.6, 0.02);
}

TEST(the_opacity_output_has_the_pictures_opacity_relit_or_not) {
    for (int as_photographed = 0; as_photographed < 2; as_photographed++) {
        sky_of_ovals(preset("clear"), as_photographed);
        shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), AT_THE_OVAL, pass_for(BILLOW_OUTPUT_OPACITY), &taken);
        assert_near(half_of(&taken, 0)[3], 1, 0.02);
        assert_near(half_of(&taken, 1)[3], 0.6, 0.04);
    }
}

/* Its red is past white there, and must not be cut off before it is mixed with the sky. */
TEST(relit_by_a_low_sun_its_edge_is_no_greener_than_its_light) {
    put_sun(sky_of_ovals(preset("clear"), false), 15, 6);
    shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), AT_THE_OVAL, pass_for(BILLOW_OUTPUT_DISPLAY), &taken);
    shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), AT_THE_OVAL, pass_for(BILLOW_OUTPUT_HDR), &other);
    float greenest = 0;
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        const float *shown = taken.pixels[pixel / WIDTH][pixel % WIDTH];
        const float *light = other.pixels[pixel / WIDTH][pixel % WIDTH];
        greenest = maxf(greenest, shown[1] - shown[0] - display_of_radiance(light[1]) + display_of_radiance(light[0]));
    }
    assert_between(greenest / LEVEL, 0, 8);
}

TEST(dusk_warms_it_and_night_dims_it_but_its_colours_still_show) {
    billow_sky *sky = sky_of_ovals(preset("clear"), true);
    const float *tint = billow_sky_frame(sky)->air.picture_tint;
    put_sun(sky, 180, 1);
    assert_between(tint[0] / tint[2], 1.2, 5);
    put_sun(sky, 180, -30);
    shoot(shared_renderer(BILLOW_QUALITY_MEDIUM), AT_THE_OVAL, pass_for(BILLOW_OUTPUT_DISPLAY), &taken);
    assert_between(half_of(&taken, 0)[1], 0.02, 0.3);
    assert_between(half_of(&taken, 0)[0] / half_of(&taken, 0)[1], 1.5, 5);
}

static int count_built_in_clouds(const billow_sky *sky) {
    const billow_frame *frame = billow_sky_frame(sky);
    int count = 0;
    assert_between(frame->cloud_count, 50, BILLOW_MAX_FRAME_CLOUDS);
    for (const billow_cloud *cloud = frame->clouds; cloud < frame->clouds + frame->cloud_count; cloud++) {
        count += !billow_sprites_shape(frame->sprites, cloud->shape)->is_picture;
        assert_true(!frame->as_photographed || (cloud->strength == 1 && cloud->density == 1 && cloud->distortion == 0));
    }
    return count;
}

TEST(as_photographed_no_built_in_shape_is_drawn_and_no_picture_is_worn) {
    assert_between(count_built_in_clouds(sky_of_ovals(preset("scattered"), false)), 10, BILLOW_MAX_FRAME_CLOUDS);
    assert_int_equal(count_built_in_clouds(sky_of_ovals(preset("scattered"), true)), 0);
    assert_int_equal(count_built_in_clouds(sky_of_ovals(preset("storm"), true)), 0);
    assert_int_equal(count_built_in_clouds(sky_of_ovals(preset("paper"), true)), 0);
}

TEST(a_renderer_follows_a_sky_that_gains_pictures_and_loses_them) {
    /* Its own, since a shared one may still be cut for another test's lens. */
    billow_renderer *renderer = renderer_of(sky_showing(preset("paper")), BILLOW_QUALITY_MEDIUM);
    for (int round = 0; round < 2; round++) {
        billow_sky *sky = sky_showing(preset("paper"));
        assert_ok(billow_sky_set_sprites(sky, NULL, NULL));
        go_to(sky, 0);
        shoot(renderer, looking(180, 24, 40), pass_for(BILLOW_OUTPUT_DISPLAY), round ? &other : &taken);
        static picture with_pictures;
        sky_of_ovals(preset("clear"), true);
        shoot(renderer, AT_THE_OVAL, pass_for(BILLOW_OUTPUT_DISPLAY), &with_pictures);
        assert_near(half_of(&with_pictures, 0)[1], paints[0][1] * LEVEL, 4 * LEVEL);
    }
    destroy_renderer(renderer);
    assert_alike(&taken, &other, 0.5, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_day_it_is_the_picture_at_every_quality_and_in_hdr),
        cmocka_unit_test(it_blends_with_the_pictures_opacity_relit_or_not),
        cmocka_unit_test(the_opacity_output_has_the_pictures_opacity_relit_or_not),
        cmocka_unit_test(relit_by_a_low_sun_its_edge_is_no_greener_than_its_light),
        cmocka_unit_test(dusk_warms_it_and_night_dims_it_but_its_colours_still_show),
        cmocka_unit_test(as_photographed_no_built_in_shape_is_drawn_and_no_picture_is_worn),
        cmocka_unit_test(a_renderer_follows_a_sky_that_gains_pictures_and_loses_them),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
