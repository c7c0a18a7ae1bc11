/* The light and shade that any photograph of such a sky has. */
#include "pictures/support/stage.h"

#include "core/formulas/display_curve.h"
#include "core/sky_object.h"

static picture taken;

typedef bool pixel_test(const float *rgba);

/* Over nothing, so that a pixel divided by its alpha is the cloud's own colour. */
static void shoot_clouds(billow_weather weather, double sun, viewpoint camera, billow_output output) {
    put_sun(sky_showing(weather), 180, sun);
    billow_pass pass = pass_for(output);
    pass.backdrop = BILLOW_BACKDROP_NONE;
    pass.discs = false;
    shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), camera, pass, &taken);
}

static float share_that(pixel_test *passes) {
    int count = 0;
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        count += passes(taken.pixels[pixel / WIDTH][pixel % WIDTH]);
    }
    return (float)count / (WIDTH * HEIGHT);
}

static float mean_light_of(pixel_test *passes) {
    float sum = 0;
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        const float *rgba = taken.pixels[pixel / WIDTH][pixel % WIDTH];
        sum += passes(rgba) ? rgba[1] / rgba[3] : 0;
    }
    return sum / (WIDTH * HEIGHT * share_that(passes));
}

static bool is_core(const float *rgba) {
    return rgba[3] > 0.9f;
}

static bool is_fringe(const float *rgba) {
    return rgba[3] > 0.3f && rgba[3] < 0.8f;
}

static bool is_glowing_core(const float *rgba) {
    return is_core(rgba) && rgba[0] > 1.15f * rgba[2];
}

static bool is_burnt(const float *rgba) {
    return is_core(rgba) && rgba[1] > 250 * LEVEL;
}

static float fringes_over_cores(double azimuth) {
    shoot_clouds(one_layer(BILLOW_STRATOCUMULUS, 0.6f, 1300), 40, looking(azimuth, 35, 40), BILLOW_OUTPUT_HDR);
    return mean_light_of(is_fringe) / mean_light_of(is_core);
}

TEST(a_deck_has_bright_fringes_only_toward_the_sun) {
    assert_between(fringes_over_cores(180), 2, 12);
    assert_between(fringes_over_cores(0), 0.4, 1.5);
}

static bool is_dark_fringe(const float *rgba) {
    return is_fringe(rgba) && rgba[1] < 0.55f * rgba[3];
}

/* A heap is drawn thinner than it was traced, and the shade of its core would be a smudge on the sky. */
TEST(against_a_high_sun_what_can_be_seen_through_is_not_dark) {
    shoot_clouds(one_layer(BILLOW_CUMULUS, 0.3f, 1400), 50, looking(180, 28, 35), BILLOW_OUTPUT_HDR);
    assert_between(share_that(is_dark_fringe) / share_that(is_fringe), 0, 0.08);
}

TEST(a_setting_sun_lights_some_undersides_and_not_others) {
    shoot_clouds(one_layer(BILLOW_STRATOCUMULUS, 0.75f, 1300), 0, looking(180, 25, 35), BILLOW_OUTPUT_DISPLAY);
    assert_between(share_that(is_glowing_core) / share_that(is_core), 0.15, 0.85);
}

TEST(a_closed_deck_has_no_flat_patches) {
    shoot_clouds(preset("overcast"), 40, looking(60, 35, 45), BILLOW_OUTPUT_DISPLAY);
    int counts[256 / 4] = {0};
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        counts[(int)(taken.pixels[pixel / WIDTH][pixel % WIDTH][1] / LEVEL) / 4]++;
    }
    for (int band = 0; band < COUNT_OF(counts); band++) {
        assert_in_range(counts[band], 0, WIDTH * HEIGHT / 7);
    }
}

/* The mean change in green over so many pixels across. */
static float roughness_over(int pixels) {
    float sum = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = pixels; x < WIDTH; x++) {
            sum += fabsf(taken.pixels[y][x][1] - taken.pixels[y][x - pixels][1]);
        }
    }
    return sum / (float)(HEIGHT * (WIDTH - pixels));
}

TEST(a_calm_deck_is_smoother_than_a_stirred_one_and_about_as_bright) {
    billow_sky *sky = sky_showing(preset("overcast"));
    float fine[2] = {0};
    float light[2] = {0};
    for (int i = 0; i < 12; i++) {
        stand_at(sky, 0, (float3){9000.0f * (float)(i - i % 2), 2, 0});
        sky->frame.layers[0].sheet.calm = (float)(i % 2);
        shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(60, 40, 50), pass_for(BILLOW_OUTPUT_DISPLAY), &taken);
        fine[i % 2] += roughness_over(3) / roughness_over(40);
        light[i % 2] += mean_light_of(is_core);
    }
    assert_between(fine[1] / fine[0], 0.3, 0.85);
    assert_near(light[1] / light[0], 1, 0.08);
}

TEST(a_deck_is_white_from_above) {
    billow_sky *sky = sky_showing(preset("overcast"));
    billow_look look = billow_sky_look(sky);
    look.reachable = true;
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    put_sun(sky, 180, 40);
    stand_at(sky, 0, (float3){0, 3000, 0});
    shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(60, -25, 20), pass_for(BILLOW_OUTPUT_DISPLAY), &taken);
    assert_between(mean_light_of(is_core), 190 * LEVEL, 240 * LEVEL);
}

TEST(towers_that_face_the_sun_keep_their_billows) {
    shoot_clouds(one_layer(BILLOW_CUMULONIMBUS, 0.35f, 900), 30, looking(0, 14, 40), BILLOW_OUTPUT_DISPLAY);
    assert_between(share_that(is_burnt) / share_that(is_core), 0, 0.02);
}

TEST(so_does_one_that_is_placed_in_a_clear_sky) {
    billow_sky *sky = sky_showing(preset("clear"));
    put_sun(sky, 180, 40);
    billow_placed_cloud tower = billow_placed_cloud_defaults();
    tower.shape = first_shape_of(sky, BILLOW_SHAPE_TOWER);
    tower.bearing = (billow_bearing){0, 20};
    tower.width = 30;
    tower.at_once = true;
    assert_ok(billow_sky_place_cloud(sky, &tower, 0, NULL, NULL));
    go_to(sky, 0);
    billow_pass pass = pass_for(BILLOW_OUTPUT_DISPLAY);
    pass.backdrop = BILLOW_BACKDROP_NONE;
    shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(0, 28, 25), pass, &taken);
    assert_between(share_that(is_burnt) / share_that(is_core), 0, 0.05);
}

/* Of the middle of the view. */
static const float *shoot_under(const billow_cloud *cloud, billow_output output) {
    const double azimuth = atan2f(cloud->direction[0], -cloud->direction[2]) / DEGREE;
    const double elevation = 0.55 * asinf(cloud->direction[1]) / DEGREE;
    shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(azimuth, elevation, 10), pass_for(output), &taken);
    return taken.pixels[HEIGHT / 2][WIDTH / 2];
}

TEST(the_air_under_a_tower_is_dark_and_blue_but_is_not_cloud) {
    billow_sky *sky = sky_showing(one_layer(BILLOW_CONGESTUS, 0.3f, 1200));
    put_sun(sky, 180, 45);
    billow_cloud tower = {.distance = INFINITY};
    for (const billow_cloud *cloud = sky->frame.clouds; cloud < sky->frame.clouds + sky->frame.cloud_count; cloud++) {
        const bool whole = kind_of(sky, cloud) == BILLOW_SHAPE_TOWER && cloud->strength * cloud->opacity > 0.99f;
        tower = whole && cloud->distance < tower.distance ? *cloud : tower;
    }
    assert_between(tower.distance, 7000, 20000);
    const float3 shaded = load3(shoot_under(&tower, BILLOW_OUTPUT_HDR));
    const float opacity = shoot_under(&tower, BILLOW_OUTPUT_OPACITY)[3];
    sky->frame.layers[0].follows_eye = true; /* as a counted layer, which shades no air */
    assert_between(shaded.y / shoot_under(&tower, BILLOW_OUTPUT_HDR)[1], 0.25, 0.75);
    assert_between(shaded.z / shaded.x, 1.4, 3.5);
    assert_near(opacity, shoot_under(&tower, BILLOW_OUTPUT_OPACITY)[3], LEVEL);
}

TEST(no_tower_shows_its_shade_through_fog_or_a_deck) {
    static picture unshaded;
    for (int foggy = 0; foggy < 2; foggy++) {
        billow_weather weather = one_layer(BILLOW_CONGESTUS, 0.4f, 900);
        weather.visibility = foggy ? 400 : weather.visibility;
        weather.layers[1] = one_layer(BILLOW_STRATUS, 1, 250).layers[0];
        weather.layer_count += !foggy;
        billow_sky *sky = sky_showing(weather);
        shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(0, 4, 70), pass_for(BILLOW_OUTPUT_DISPLAY), &taken);
        sky->frame.layers[0].follows_eye = true;
        shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(0, 4, 70), pass_for(BILLOW_OUTPUT_DISPLAY), &unshaded);
        assert_between(compare(&taken, &unshaded).worst, 0, 3);
    }
}

static bool is_white(const float *rgba) {
    return minf(rgba[0], minf(rgba[1], rgba[2])) > 250 * LEVEL;
}

/* The sky there runs from orange to blue within the sun's glare, which is added to it after the tone curve. */
TEST(from_aloft_a_low_sun_is_white_all_over) {
    for (int elevation = -1; elevation < 6; elevation += 2) {
        billow_sky *sky = sky_showing(preset("clear"));
        put_sun(sky, 0, elevation);
        stand_at(sky, 0, (float3){0, 11000, 0});
        shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(0, elevation, 0.8), pass_for(BILLOW_OUTPUT_DISPLAY),
              &taken);
        assert_between(share_that(is_white), 0.95, 1);
    }
}

static bool is_lilac(const float *rgba) {
    return rgba[1] < minf(rgba[0], rgba[2]) - 3 * LEVEL;
}

TEST(a_low_sun_has_no_lilac_ring) {
    for (int elevation = 3; elevation < 15; elevation += 3) {
        put_sun(sky_showing(preset("clear")), 0, elevation);
        shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(0, elevation + 2, 8), pass_for(BILLOW_OUTPUT_DISPLAY),
              &taken);
        assert_between(share_that(is_lilac), 0, 0.002);
    }
}

static bool is_lemon(const float *rgba) {
    return rgba[1] > 0.96f * rgba[0] && rgba[2] < 0.8f * rgba[1];
}

static bool is_gold(const float *rgba) {
    return rgba[0] > 0.85f && rgba[1] < 0.92f * rgba[0] && rgba[2] < 0.8f * rgba[1];
}

/* Its red is far past white, and must not be cut off before it is mixed with the sky. */
TEST(thin_cloud_before_a_set_sun_is_gold_and_not_lemon) {
    put_sun(sky_showing(preset("cirrus")), 15, -1);
    shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(0, 28, 35), pass_for(BILLOW_OUTPUT_DISPLAY), &taken);
    assert_between(share_that(is_gold), 0.1, 1);
    assert_between(share_that(is_lemon), 0, 0.02);
}

/* A target that is not HDR blends after the tone curve, where the edge's red has been cut off. */
TEST(a_bright_edge_before_another_clouds_shade_is_no_greener_than_its_light) {
    static picture radiance;
    put_sun(sky_showing(one_layer(BILLOW_CUMULUS, 0.45f, 1400)), 0, 4);
    shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(0, 9, 14), pass_for(BILLOW_OUTPUT_DISPLAY), &taken);
    shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(0, 9, 14), pass_for(BILLOW_OUTPUT_HDR), &radiance);
    int greener = 0;
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        const float *shown = taken.pixels[pixel / WIDTH][pixel % WIDTH];
        const float *light = radiance.pixels[pixel / WIDTH][pixel % WIDTH];
        greener += shown[1] - shown[0] > display_of_radiance(light[1]) - display_of_radiance(light[0]) + 10 * LEVEL;
    }
    assert_in_range(greener, 0, WIDTH * HEIGHT / 70);
}

/* Or its smooth greys would show bands. */
TEST(a_closed_deck_is_dithered_as_much_as_a_clear_sky) {
    static picture dithered;
    const char *const presets[] = {"clear", "overcast"};
    float changes[COUNT_OF(presets)];
    for (int i = 0; i < COUNT_OF(presets); i++) {
        sky_showing(preset(presets[i]));
        billow_pass pass = pass_for(BILLOW_OUTPUT_DISPLAY);
        shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(0, 40, 30), pass, &taken);
        pass.dither = billow_pass_defaults().dither;
        shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(0, 40, 30), pass, &dithered);
        changes[i] = compare(&taken, &dithered).mean;
    }
    assert_between(changes[1] / changes[0], 0.7, 1.4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deck_has_bright_fringes_only_toward_the_sun),
        cmocka_unit_test(a_setting_sun_lights_some_undersides_and_not_others),
        cmocka_unit_test(the_air_under_a_tower_is_dark_and_blue_but_is_not_cloud),
        cmocka_unit_test(no_tower_shows_its_shade_through_fog_or_a_deck),
        cmocka_unit_test(a_low_sun_has_no_lilac_ring),
        cmocka_unit_test(thin_cloud_before_a_set_sun_is_gold_and_not_lemon),
        cmocka_unit_test(a_bright_edge_before_another_clouds_shade_is_no_greener_than_its_light),
        cmocka_unit_test(a_closed_deck_is_dithered_as_much_as_a_clear_sky),
        cmocka_unit_test(against_a_high_sun_what_can_be_seen_through_is_not_dark),
        cmocka_unit_test(from_aloft_a_low_sun_is_white_all_over),
        cmocka_unit_test(a_closed_deck_has_no_flat_patches),
        cmocka_unit_test(a_calm_deck_is_smoother_than_a_stirred_one_and_about_as_bright),
        cmocka_unit_test(a_deck_is_white_from_above),
        cmocka_unit_test(towers_that_face_the_sun_keep_their_billows),
        cmocka_unit_test(so_does_one_that_is_placed_in_a_clear_sky), /* last, since its tower stays */
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
