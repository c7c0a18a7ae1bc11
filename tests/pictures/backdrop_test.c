/* The dome and the box, and the atmosphere's backdrop. */
#include "pictures/support/stage.h"

enum { SIDE = 64 };

static picture taken, expected;

/* Each texel of the test photographs is coloured by its direction: east is red, up is green and south is blue. */
static void paint(uint8_t rgba[4], float3 direction) {
    float3 colour = add_scaled3(splat3(128), normalize3(direction), 127);
    memcpy(rgba, (uint8_t[4]){(uint8_t)colour.x, (uint8_t)colour.y, (uint8_t)colour.z, 255}, 4);
}

static void set_panorama(billow_renderer *renderer) {
    static uint8_t rgba[2 * SIDE][4 * SIDE][4];
    for (int y = 0; y < 2 * SIDE; y++) {
        for (int x = 0; x < 4 * SIDE; x++) {
            paint(rgba[y][x], direction_of((x + 0.5) * 90 / SIDE - 180, 90 - (y + 0.5) * 90 / SIDE));
        }
    }
    assert_ok(canvas->set_photograph(renderer, &(billow_image){4 * SIDE, 2 * SIDE, (uint8_t *)rgba}, 1, NULL));
}

/* As the header has it: what a camera inside sees, turned east, west, up, down, north and south. */
static void set_faces(billow_renderer *renderer) {
    static const billow_bearing turns[6] = {{90, 0}, {270, 0}, {0, 90}, {0, -90}, {0, 0}, {180, 0}};
    static uint8_t rgba[6][SIDE * SIDE][4];
    billow_image faces[6];
    for (int face = 0; face < 6; face++) {
        const billow_bearing turn = turns[face];
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int row = i / SIDE;
            float3 ray = add_scaled3(direction_of(turn.azimuth, turn.elevation), direction_of(turn.azimuth + 90, 0),
                                     (float)(2 * (i % SIDE) + 1) / SIDE - 1);
            float3 up = direction_of(turn.azimuth, turn.elevation + 90);
            paint(rgba[face][i], add_scaled3(ray, up, 1 - (float)(2 * row + 1) / SIDE));
        }
        faces[face] = (billow_image){SIDE, SIDE, (uint8_t *)rgba[face]};
    }
    assert_ok(canvas->set_photograph(renderer, faces, 6, NULL));
}

static void assert_shows_directions(billow_renderer *renderer) {
    static const billow_bearing views[] = {{0, 10}, {100, 35}, {180, 0}, {300, 90}, {225, -50}, {45, -90}};
    for (int i = 0; i < 2 * COUNT_OF(views); i++) {
        billow_pass pass = pass_for(BILLOW_OUTPUT_DISPLAY);
        pass.backdrop = i % 2 ? BILLOW_BACKDROP_BOX : BILLOW_BACKDROP_DOME;
        pass.clouds = false;
        const viewpoint camera = looking(views[i / 2].azimuth, views[i / 2].elevation, 80);
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
            uint8_t rgba[4];
            paint(rgba, ray_at(&camera, pixel % WIDTH, pixel / WIDTH));
            for (int channel = 0; channel < 4; channel++) {
                expected.pixels[pixel / WIDTH][pixel % WIDTH][channel] = rgba[channel] * LEVEL;
            }
        }
        shoot(renderer, camera, pass, &taken);
        assert_alike(&taken, &expected, 1.5, 3);
        assert_between(compare(&taken, &expected).worst, 0, 4);
    }
}

TEST(a_dome_without_a_photograph_and_a_wrong_photograph_are_refused) {
    billow_renderer *renderer = shared_renderer(BILLOW_QUALITY_LOW);
    const viewpoint camera = looking(0, 0, 60);
    billow_pass pass = billow_pass_defaults();
    pass.backdrop = BILLOW_BACKDROP_DOME;
    uint8_t rgba[8] = {0};
    billow_image faces[6] = {{1, 1, rgba}, {1, 1, rgba}, {1, 1, rgba}, {2, 1, rgba}, {1, 1, rgba}, {1, 1, rgba}};
    assert_refused(canvas->set_photograph(renderer, faces, 6, &error), "face 3");
    assert_refused(canvas->draw(canvas, renderer, camera.view, camera.projection, &pass, &error), "photograph");
}

TEST(dome_and_box_show_a_panorama_the_right_way_round) {
    set_panorama(shared_renderer(BILLOW_QUALITY_REFERENCE));
    assert_shows_directions(shared_renderer(BILLOW_QUALITY_REFERENCE));
}

TEST(dome_and_box_show_faces_the_right_way_round) {
    set_faces(shared_renderer(BILLOW_QUALITY_REFERENCE));
    assert_shows_directions(shared_renderer(BILLOW_QUALITY_REFERENCE));
}

TEST(a_photograph_finer_than_the_screen_is_averaged) {
    enum { FINE = 1023 };
    static uint8_t rgba[FINE][2 * FINE][4];
    for (int i = 0; i < FINE * 2 * FINE; i++) {
        memset(rgba[i / (2 * FINE)][i % (2 * FINE)], (i + i / (2 * FINE)) % 2 * 255, 4);
    }
    billow_renderer *renderer = shared_renderer(BILLOW_QUALITY_REFERENCE);
    assert_ok(canvas->set_photograph(renderer, &(billow_image){2 * FINE, FINE, (uint8_t *)rgba}, 1, NULL));
    billow_pass pass = pass_for(BILLOW_OUTPUT_DISPLAY);
    pass.backdrop = BILLOW_BACKDROP_DOME;
    pass.clouds = false;
    shoot(renderer, looking(0, 0, 60), pass, &taken);
    for (int x = 0; x < WIDTH; x++) {
        assert_near(taken.pixels[HEIGHT / 2][x][1], 0.5, 0.1);
    }
}

TEST(the_atmosphere_leaves_no_hole_in_any_direction_or_weather) {
    const char *const presets[] = {"clear", "overcast", "storm"};
    for (int i = 0; i < 18; i++) {
        put_sun(sky_showing(preset(presets[i % 3])), 50 * i, 90 - 7 * i);
        shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(70 * i, 45 * (i % 5) - 90, 110),
              pass_for(BILLOW_OUTPUT_HDR), &taken);
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
            const float *rgba = taken.pixels[pixel / WIDTH][pixel % WIDTH];
            assert_between(minf(rgba[0], minf(rgba[1], rgba[2])), 1e-6, 65504);
            assert_between(maxf(rgba[0], maxf(rgba[1], rgba[2])), 1e-6, 65504);
            assert_near(rgba[3], 1, 0.01);
        }
    }
}

TEST(the_sun_is_where_the_light_comes_from) {
    billow_sky *sky = sky_showing(preset("clear"));
    put_sun(sky, 123, 30);
    const viewpoint camera = looking(115, 26, 20);
    shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), camera, pass_for(BILLOW_OUTPUT_HDR), &taken);
    float3 sum = {0};
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        float excess = maxf(taken.pixels[pixel / WIDTH][pixel % WIDTH][1] - 1000, 0);
        sum = add_scaled3(sum, ray_at(&camera, pixel % WIDTH, pixel / WIDTH), excess);
    }
    assert_between(length3(sub3(normalize3(sum), load3(billow_sky_light(sky).direction))) / DEGREE, 0, 0.1);
}

TEST(the_haze_query_matches_the_horizon) {
    const char *const presets[] = {"clear", "scattered", "overcast", "storm"};
    const double suns[] = {60, 8, -3, -25};
    for (int i = 0; i < COUNT_OF(presets) * COUNT_OF(suns); i++) {
        billow_weather weather = preset(presets[i % COUNT_OF(presets)]);
        weather.visibility = i % 3 ? weather.visibility : 800;
        billow_sky *sky = sky_showing(weather);
        put_sun(sky, 200, suns[i / COUNT_OF(presets)]);
        const viewpoint camera = looking(150 * i, 0, 20);
        shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), camera, pass_for(BILLOW_OUTPUT_HDR), &taken);
        float error = 0;
        for (int x = 0; x < WIDTH; x++) {
            float ray[3];
            float haze[3];
            store3(ray, ray_at(&camera, x, HEIGHT / 2));
            assert_ok(billow_sky_haze(sky, ray, haze, NULL));
            error += length3(sub3(load3(taken.pixels[HEIGHT / 2][x]), load3(haze))) / length3(load3(haze)) / WIDTH;
        }
        assert_between(error, 0, 0.04);
    }
}

/* Averaged over blocks, a dithered gradient follows the true one to within a fraction of a level; a banded one strays
 * by up to half a level. */
static float worst_block_error(const picture *bytes, const picture *exact) {
    enum { BLOCK = 12 };
    float worst = 0;
    for (int block = 0; block < (WIDTH / BLOCK) * HEIGHT / BLOCK; block++) {
        float sum = 0;
        for (int i = 0; i < BLOCK * BLOCK; i++) {
            int x = block % (WIDTH / BLOCK) * BLOCK + i % BLOCK;
            int y = block / (WIDTH / BLOCK) * BLOCK + i / BLOCK;
            sum += bytes->pixels[y][x][1] - exact->pixels[y][x][1];
        }
        worst = maxf(worst, fabsf(sum) / (BLOCK * BLOCK * LEVEL));
    }
    return worst;
}

TEST(smooth_skies_have_no_banding) {
    billow_renderer *renderer = shared_renderer(BILLOW_QUALITY_REFERENCE);
    const viewpoint camera = looking(40, 60, 4);
    for (int i = 0; i < 3; i++) {
        put_sun(sky_showing(i < 2 ? preset("clear") : one_layer(BILLOW_STRATUS, 1, 3000)), 200, i == 1 ? -6 : 40);
        begin_picture(BILLOW_TARGET_FLOATS);
        draw_sky(renderer, &camera, pass_for(BILLOW_OUTPUT_DISPLAY));
        read_canvas(&expected);
        shoot(renderer, camera, pass_for(BILLOW_OUTPUT_DISPLAY), &taken);
        assert_between(worst_block_error(&taken, &expected), i < 2 ? 0.25 : 0, 0.6);
        shoot(renderer, camera, billow_pass_defaults(), &taken);
        assert_between(worst_block_error(&taken, &expected), 0, 0.12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dome_without_a_photograph_and_a_wrong_photograph_are_refused),
        cmocka_unit_test(dome_and_box_show_a_panorama_the_right_way_round),
        cmocka_unit_test(dome_and_box_show_faces_the_right_way_round),
        cmocka_unit_test(a_photograph_finer_than_the_screen_is_averaged),
        cmocka_unit_test(the_atmosphere_leaves_no_hole_in_any_direction_or_weather),
        cmocka_unit_test(the_sun_is_where_the_light_comes_from),
        cmocka_unit_test(the_haze_query_matches_the_horizon),
        cmocka_unit_test(smooth_skies_have_no_banding),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
