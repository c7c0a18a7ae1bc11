/* The stars, the Milky Way, the moon, the planet and the host's pictures of them. */
#include "pictures/support/stage.h"

/* Sirius at the date below, from PyEphem 4.1.4, and lifted by refraction. */
#define SIRIUS 324.734, 69.616

static picture taken, starless;

static billow_sky *moonless_night(void) {
    billow_sky *sky = sky_showing(preset("clear"));
    billow_calendar calendar = {.latitude = -34, .longitude = 18};
    assert_ok(billow_parse_date("2028-01-26T22:00Z", &calendar.unix_time, NULL));
    assert_ok(billow_sky_set_calendar(sky, &calendar, NULL));
    return sky;
}

static void shoot_with(billow_sky *sky, billow_look look, viewpoint camera, billow_quality quality, picture *into) {
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    go_to(sky, 0);
    shoot(shared_renderer(quality), camera, pass_for(BILLOW_OUTPUT_HDR), into);
}

/* What the stars add within some degrees of Sirius, on a card that faces them, against a star of magnitude 0. */
static double starlight_near_sirius(billow_sky *sky, billow_look look, double fov, double degrees) {
    const viewpoint camera = looking(SIRIUS, fov);
    shoot_with(sky, look, camera, BILLOW_QUALITY_REFERENCE, &taken);
    const float unit = billow_sky_frame(sky)->heavens.starlight[1];
    const float pixel_area = 4 / (camera.projection[0] * WIDTH * camera.projection[5] * HEIGHT);
    look.star_brightness = 0;
    shoot_with(sky, look, camera, BILLOW_QUALITY_REFERENCE, &starless);
    double sum = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if (dot3(ray_at(&camera, i % WIDTH, i / WIDTH), direction_of(SIRIUS)) > cos(degrees * DEGREE)) {
            sum += taken.pixels[i / WIDTH][i % WIDTH][1] - starless.pixels[i / WIDTH][i % WIDTH][1];
        }
    }
    return sum * pixel_area / PI / unit;
}

TEST(sirius_is_in_its_place_with_the_same_light_in_pixels_of_any_size) {
    billow_sky *sky = moonless_night();
    const double fine = starlight_near_sirius(sky, billow_look_defaults(), 2, 0.15);
    /* Magnitude -1.46, less what the air takes. */
    assert_between(fine, 0.7 * 3.84, 3.84);
    assert_near(starlight_near_sirius(sky, billow_look_defaults(), 8, 0.6) / fine, 1, 0.08);
    assert_near(starlight_near_sirius(sky, billow_look_defaults(), 24, 0.9) / fine, 1, 0.12);
}

TEST(the_moon_and_the_planet_hide_the_stars_unless_they_are_hidden) {
    billow_sky *sky = moonless_night();
    for (int i = 0; i < 3; i++) {
        billow_look look = billow_look_defaults();
        memcpy(i == 0 ? look.planet : look.moon, (const float[2]){324.8f, 69.7f}, sizeof look.moon);
        look.moon_brightness = look.planet_brightness = 0;
        look.moon_opacity = i == 2 ? 0 : 1;
        assert_near(starlight_near_sirius(sky, look, 2, 0.15), i == 2 ? 3.2 : 0, i == 2 ? 0.6 : 0.01);
    }
}

/* Of a picture's middle, which no single star decides. */
static double darkest_near_middle(const picture *of) {
    float darkest = INFINITY;
    for (int i = 0; i < 25; i++) {
        darkest = minf(darkest, of->pixels[HEIGHT / 2 - 2 + i / 5][WIDTH / 2 - 2 + i % 5][1]);
    }
    return darkest;
}

TEST(the_milky_way_is_bright_in_carina_and_not_in_eridanus) {
    billow_sky *sky = moonless_night();
    shoot_with(sky, billow_look_defaults(), looking(143.7, 48.7, 20), BILLOW_QUALITY_MEDIUM, &taken);
    shoot_with(sky, billow_look_defaults(), looking(250, 48.7, 20), BILLOW_QUALITY_MEDIUM, &starless);
    assert_between(darkest_near_middle(&taken) / darkest_near_middle(&starless), 1.5, 8);
}

TEST(stars_behind_clouds_are_as_bright_through_the_caches) {
    billow_sky *sky = moonless_night();
    const billow_weather wisps = one_layer(BILLOW_CIRRUS, 0.05f, 9000);
    assert_ok(billow_sky_jump_weather(sky, &wisps, NULL));
    shoot_with(sky, billow_look_defaults(), looking(SIRIUS, 8), BILLOW_QUALITY_REFERENCE, &starless);
    shoot_with(sky, billow_look_defaults(), looking(SIRIUS, 8), BILLOW_QUALITY_MEDIUM, &taken);
    double sums[2] = {0};
    for (int i = 0; i < 15 * 15; i++) {
        sums[0] += starless.pixels[HEIGHT / 2 - 7 + i / 15][WIDTH / 2 - 7 + i % 15][1];
        sums[1] += taken.pixels[HEIGHT / 2 - 7 + i / 15][WIDTH / 2 - 7 + i % 15][1];
    }
    assert_near(sums[1] / sums[0], 1, 0.15);
}

TEST(a_picture_stands_upright_on_each_body_and_colours_its_light) {
    /* Red above, and green below. */
    uint8_t pixels[8][8][4] = {0};
    for (int i = 0; i < 64; i++) {
        pixels[i / 8][i % 8][i / 32] = pixels[i / 8][i % 8][3] = 255;
    }
    const billow_image image = {8, 8, &pixels[0][0][0]};
    for (billow_body body = BILLOW_SUN; body <= BILLOW_MOON; body++) {
        billow_sky *sky = sky_showing(preset("clear"));
        put_sun(sky, 90, body == BILLOW_SUN ? 40 : -30);
        billow_look look = billow_look_defaults();
        look.sun_size = look.moon_size = 20;
        look.planet_tilt = 0;
        look.planet_brightness = 4;
        if (body != BILLOW_SUN) {
            memcpy(body == BILLOW_MOON ? look.moon : look.planet, (const float[2]){90, 40}, sizeof look.moon);
        }
        shoot_with(sky, look, looking(90, 40, 20), BILLOW_QUALITY_MEDIUM, &starless);
        assert_ok(billow_sky_set_body_picture(sky, body, &image, NULL));
        shoot_with(sky, look, looking(90, 40, 20), BILLOW_QUALITY_MEDIUM, &taken);
        const float *upper = taken.pixels[HEIGHT / 2 + 14][WIDTH / 2];
        const float *lower = taken.pixels[HEIGHT / 2 - 14][WIDTH / 2];
        assert_between(upper[0] - lower[0], 0.3, 8);
        assert_between(lower[1] - upper[1], 0.3, 8);
        assert_near(billow_sky_light(sky).direct[2], 0, 1e-6);
        assert_ok(billow_sky_set_body_picture(sky, body, NULL, NULL));
        shoot_with(sky, look, looking(90, 40, 20), BILLOW_QUALITY_MEDIUM, &taken);
        assert_near(darkest_near_middle(&taken) / darkest_near_middle(&starless), 1, 0.02);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sirius_is_in_its_place_with_the_same_light_in_pixels_of_any_size),
        cmocka_unit_test(the_moon_and_the_planet_hide_the_stars_unless_they_are_hidden),
        cmocka_unit_test(the_milky_way_is_bright_in_carina_and_not_in_eridanus),
        cmocka_unit_test(stars_behind_clouds_are_as_bright_through_the_caches),
        cmocka_unit_test(a_picture_stands_upright_on_each_body_and_colours_its_light),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
