/* Reachable layers, as any camera sees them. */
#include "pictures/support/stage.h"
#include "support/check.h"

static picture first, second;

static billow_sky *flying_at(billow_weather weather, float3 eye) {
    billow_sky *sky = sky_showing(weather);
    billow_look look = billow_sky_look(sky);
    look.reachable = true;
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    stand_at(sky, 0, eye);
    return sky;
}

static billow_weather half_cover(void) {
    billow_weather weather = preset("scattered");
    weather.layers[0].cover = 0.6f;
    return weather;
}

static viewpoint moved_to(viewpoint camera, float3 place) {
    for (int row = 0; row < 3; row++) {
        camera.view[12 + row] = -dot3((float3){camera.view[row], camera.view[4 + row], camera.view[8 + row]}, place);
    }
    return camera;
}

static float mean_opacity(const picture *taken) {
    float sum = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        sum += taken->pixels[i / WIDTH][i % WIDTH][3] / (WIDTH * HEIGHT);
    }
    return sum;
}

TEST(the_small_picture_is_like_the_reference) {
    flying_at(half_cover(), (float3){0, 4000, 0});
    shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), looking(0, -20, 50), pass_for(BILLOW_OUTPUT_DISPLAY), &first);
    shoot(shared_renderer(BILLOW_QUALITY_MEDIUM), looking(0, -20, 50), pass_for(BILLOW_OUTPUT_DISPLAY), &second);
    assert_alike(&first, &second, 3, 60);
    assert_between(statistics_of(shared_renderer(BILLOW_QUALITY_MEDIUM)).shaded, 0.5, 1.01);
}

TEST(the_picture_has_the_opacity_of_the_query) {
    const billow_sky *sky = flying_at(half_cover(), (float3){0, 5000, 0});
    const viewpoint camera = looking(30, -60, 50);
    shoot(shared_renderer(BILLOW_QUALITY_MEDIUM), camera, pass_for(BILLOW_OUTPUT_OPACITY), &first);
    float apart = 0;
    for (int y = 0; y < HEIGHT; y += 6) {
        for (int x = 0; x < WIDTH; x += 6) {
            apart += fabsf(first.pixels[y][x][3] - opacity_toward(sky, ray_at(&camera, x, y))) * 36 / (WIDTH * HEIGHT);
        }
    }
    assert_between(mean_opacity(&first), 0.1, 0.9);
    assert_between(apart, 0, 0.04);
}

TEST(a_camera_away_from_the_eye_sees_what_is_before_it) {
    const float3 place = {2500, 5000, -1200};
    billow_renderer *renderer = shared_renderer(BILLOW_QUALITY_MEDIUM);
    billow_sky *sky = flying_at(half_cover(), place);
    shoot(renderer, looking(30, -60, 50), pass_for(BILLOW_OUTPUT_OPACITY), &first);
    stand_at(sky, 0, (float3){0, 300, 0});
    shoot(renderer, moved_to(looking(30, -60, 50), place), pass_for(BILLOW_OUTPUT_OPACITY), &second);
    assert_between(mean_opacity(&first), 0.1, 0.9);
    assert_alike(&first, &second, 0.5, 20);
}

TEST(an_orthographic_camera_is_a_map) {
    const float half_height = 5000;
    const float metres = 2 * half_height / HEIGHT;
    billow_weather weather = half_cover();
    weather.layer_count = 1;
    weather.visibility = 1e6f;
    const billow_sky *sky = flying_at(weather, (float3){0, 8000, 0});
    viewpoint camera = looking(0, -90, 50);
    memcpy(camera.projection,
           (const float[16]){[0] = 2 / (metres * WIDTH), [5] = 1 / half_height, [10] = -2e-4f, [14] = -1, [15] = 1},
           sizeof camera.projection);
    shoot(shared_renderer(BILLOW_QUALITY_MEDIUM), camera, pass_for(BILLOW_OUTPUT_OPACITY), &first);
    float apart = 0;
    for (int y = 0; y < HEIGHT; y += 6) {
        for (int x = 0; x < WIDTH; x += 6) {
            const double east = (x + 0.5 - WIDTH / 2.0) * metres;
            const double south = (HEIGHT / 2.0 - y - 0.5) * metres;
            float clear = 0;
            assert_ok(billow_sky_visibility(sky, (const double[3]){east, 3000, south},
                                            (const double[3]){east, 1300, south}, &clear, NULL));
            apart += fabsf(first.pixels[y][x][3] - (1 - clear)) * 36 / (WIDTH * HEIGHT);
        }
    }
    assert_between(mean_opacity(&first), 0.1, 0.9);
    assert_between(apart, 0, 0.08);
}

TEST(out_of_reach_again_it_holds_no_more_memory) {
    billow_renderer *renderer = shared_renderer(BILLOW_QUALITY_MEDIUM);
    size_t bytes[3];
    for (int i = 0; i < 3; i++) {
        if (i == 1) {
            flying_at(preset("clear"), splat3(0));
        } else {
            sky_showing(preset("clear"));
        }
        shoot(renderer, looking(0, 0, 50), pass_for(BILLOW_OUTPUT_DISPLAY), &first);
        bytes[i] = statistics_of(renderer).gpu_bytes;
    }
    assert_true(bytes[1] > bytes[0]);
    assert_int_equal(bytes[2], bytes[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_small_picture_is_like_the_reference),
        cmocka_unit_test(the_picture_has_the_opacity_of_the_query),
        cmocka_unit_test(a_camera_away_from_the_eye_sees_what_is_before_it),
        cmocka_unit_test(an_orthographic_camera_is_a_map),
        cmocka_unit_test(out_of_reach_again_it_holds_no_more_memory),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
