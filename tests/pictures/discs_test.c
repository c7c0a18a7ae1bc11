/* The light of the sun's disc, and the fields of the pass that hold it back. */
#include "pictures/support/stage.h"

static picture with_sun, without_sun;

static billow_pass limited_to(float disc_limit) {
    billow_pass pass = pass_for(BILLOW_OUTPUT_HDR);
    pass.disc_limit = disc_limit;
    return pass;
}

static billow_pass without_discs(void) {
    billow_pass pass = pass_for(BILLOW_OUTPUT_HDR);
    pass.discs = false;
    return pass;
}

static float3 brightest_pixel(const picture *taken) {
    float3 brightest = {0};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const float3 colour = load3(taken->pixels[i / WIDTH][i % WIDTH]);
        brightest = colour.x > brightest.x ? colour : brightest;
    }
    return brightest;
}

/* What the disc adds to a white card that faces it. */
static float3 light_of_disc(billow_renderer *renderer, viewpoint camera) {
    shoot(renderer, camera, limited_to(BILLOW_NO_DISC_LIMIT), &with_sun);
    shoot(renderer, camera, without_discs(), &without_sun);
    const float3 forward = {-camera.view[2], -camera.view[6], -camera.view[10]};
    const float pixel_area = 4 / (camera.projection[0] * WIDTH * camera.projection[5] * HEIGHT);
    float3 sum = {0};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH;
        const int y = i / WIDTH;
        const float solid_angle = pixel_area * powf(dot3(ray_at(&camera, x, y), forward), 3);
        sum = add_scaled3(sum, sub3(load3(with_sun.pixels[y][x]), load3(without_sun.pixels[y][x])), solid_angle / PI_F);
    }
    return sum;
}

TEST(an_unlimited_disc_carries_the_direct_light_at_any_size) {
    static const double fovs[] = {1.5, 4, 6.5, 8, 13, 25, 50, 90, 120};
    billow_sky *sky = sky_showing(preset("clear"));
    put_sun(sky, 120, 40);
    const billow_light light = billow_sky_light(sky);
    for (int i = 0; i < 3 * COUNT_OF(fovs); i++) {
        const double fov = fovs[i / 3];
        billow_renderer *renderer = shared_renderer(i % 2 ? BILLOW_QUALITY_MEDIUM : BILLOW_QUALITY_REFERENCE);
        const float3 found =
            light_of_disc(renderer, looking(120 + 0.17 * fov * (i % 3), 40 - 0.11 * fov * (i % 3), fov));
        assert_near(found.x / light.direct[0], 1, 0.035);
        assert_near(found.y / light.direct[1], 1, 0.035);
        assert_near(found.z / light.direct[2], 1, 0.035);
    }
}

TEST(a_limit_dims_the_disc_and_keeps_its_colour) {
    put_sun(sky_showing(preset("clear")), 120, 15);
    billow_renderer *renderer = shared_renderer(BILLOW_QUALITY_REFERENCE);
    const viewpoint camera = looking(120, 15, 10);
    shoot(renderer, camera, limited_to(BILLOW_NO_DISC_LIMIT), &with_sun);
    const float3 whole = brightest_pixel(&with_sun);
    shoot(renderer, camera, limited_to(500), &with_sun);
    const float3 held = brightest_pixel(&with_sun);
    assert_near(held.x, 500, 2);
    assert_near(held.z / held.x, whole.z / whole.x, 0.02);
}

TEST(a_cached_sky_follows_the_discs_of_each_pass) {
    put_sun(sky_showing(one_layer(BILLOW_CIRRUS, 0.3f, 9000)), 120, 40);
    billow_renderer *renderer = shared_renderer(BILLOW_QUALITY_MEDIUM);
    const billow_pass passes[] = {limited_to(BILLOW_HALF_FLOAT_LIMIT), without_discs(), limited_to(100)};
    const float peaks[][2] = {{1000, 65504}, {0, 30}, {30, 101}};
    for (int i = 0; i < COUNT_OF(passes); i++) {
        /* Long enough for the cache to pass to this kind of picture. */
        for (int draw = 0; draw < 40; draw++) {
            shoot(renderer, looking(120, 40, 20), passes[i], &with_sun);
            assert_between(brightest_pixel(&with_sun).x, peaks[i][0], peaks[i][1]);
        }
    }
}

TEST(the_dark_half_of_a_large_moon_has_no_ring_of_glare) {
    billow_sky *sky = sky_showing(preset("clear"));
    billow_look look = billow_sky_look(sky);
    look.moon[0] = 0;
    look.moon[1] = 30;
    look.moon_size = 20;
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    put_sun(sky, 270, -18);
    shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(0, 30, 13), limited_to(100), &with_sun);
    shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(0, 30, 13), without_discs(), &without_sun);
    /* Up and to the right, between the edge of the day and the middle of the dark limb. */
    float added[2];
    for (int i = 0; i < 2; i++) {
        const float pixels = (i ? 1.06f : 0.6f) * 5.2f / 13 * HEIGHT;
        const int x = WIDTH / 2 + (int)(0.55f * pixels);
        const int y = HEIGHT / 2 + (int)(0.83f * pixels);
        added[i] = with_sun.pixels[y][x][1] - without_sun.pixels[y][x][1];
    }
    assert_between(added[1] / added[0], 0.01, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unlimited_disc_carries_the_direct_light_at_any_size),
        cmocka_unit_test(the_dark_half_of_a_large_moon_has_no_ring_of_glare),
        cmocka_unit_test(a_limit_dims_the_disc_and_keeps_its_colour),
        cmocka_unit_test(a_cached_sky_follows_the_discs_of_each_pass),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
