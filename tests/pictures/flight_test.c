/* Reachable layers, as any camera sees them. */
#include "pictures/support/stage.h"
#include "support/check.h"

static picture first, second;

static billow_weather half_cover(void) {
    billow_weather weather = preset("scattered");
    weather.layers[0].cover = 0.6f;
    return weather;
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

static void flip(picture *taken, bool upside_down) {
    const picture before = *taken;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const float *from = upside_down ? before.pixels[HEIGHT - 1 - y][x] : before.pixels[y][WIDTH - 1 - x];
            memcpy(taken->pixels[y][x], from, sizeof(float[4]));
        }
    }
}

/* Its view is the camera's times a reflection in the plane through the origin that is square to an axis. */
static viewpoint mirrored(viewpoint camera, int axis) {
    for (int row = 0; row < 3; row++) {
        camera.view[4 * axis + row] *= -1;
    }
    return camera;
}

TEST(a_mirror_shows_the_same_clouds_reversed) {
    billow_renderer *renderer = shared_renderer(BILLOW_QUALITY_MEDIUM);
    const billow_pass pass = pass_for(BILLOW_OUTPUT_DISPLAY);
    flying_at(half_cover(), (float3){700, 3500, 0});
    shoot(renderer, moved_to(looking(40, -20, 50), (float3){-700, 3500, 0}), pass, &first);
    shoot(renderer, mirrored(moved_to(looking(-40, -20, 50), (float3){700, 3500, 0}), 0), pass, &second);
    assert_between(compare(&first, &second).mean, 10, 255);
    flip(&second, false);
    assert_alike(&first, &second, 0.5, 12);

    /* A lake's camera is under the ground, and looks up through it. */
    flying_at(half_cover(), (float3){0, 300, 0});
    shoot(renderer, moved_to(looking(40, 30, 50), (float3){0, -300, 0}), pass, &first);
    shoot(renderer, mirrored(moved_to(looking(40, -30, 50), (float3){0, 300, 0}), 1), pass, &second);
    assert_between(compare(&first, &second).mean, 5, 255);
    flip(&second, true);
    assert_alike(&first, &second, 0.5, 12);
}

static float brightness_at(const picture *taken, int x, int y) {
    return luminance(load3(taken->pixels[y][x]));
}

TEST(the_land_is_dark_where_the_query_has_shadows) {
    const float3 eye = {0, 1200, 0};
    billow_sky *sky = flying_at(half_cover(), eye);
    put_sun(sky, 180, 50);
    float sums[2] = {0};
    float counts[2] = {0};
    for (int place = 0; place < 6; place++) {
        const float3 from = {7000.0f * (float)place, eye.y, 0};
        const viewpoint camera = looking(0, -90, 100);
        stand_at(sky, 0, from);
        shoot(shared_renderer(BILLOW_QUALITY_MEDIUM), camera, pass_for(BILLOW_OUTPUT_DISPLAY), &first);
        for (int i = 0; i < WIDTH * HEIGHT; i += 101) {
            const float3 ray = ray_at(&camera, i % WIDTH, i / WIDTH);
            const float3 on_land = add_scaled3(from, ray, -from.y / ray.y);
            float sunlit = 0;
            assert_ok(billow_sky_transmittance(sky, (const double[3]){on_land.x, 0, on_land.z}, &sunlit, NULL));
            sums[sunlit > 0.5f] += brightness_at(&first, i % WIDTH, i / WIDTH);
            counts[sunlit > 0.5f]++;
        }
    }
    assert_between(counts[0] / (counts[0] + counts[1]), 0.1, 0.9);
    assert_between(sums[0] / counts[0] / (sums[1] / counts[1]), 0.3, 0.8);
}

TEST(inside_cloud_wisps_go_by_and_it_darkens_with_depth) {
    billow_weather weather = one_layer(BILLOW_STRATUS, 1, 500);
    weather.layers[0].top = 1700;
    billow_sky *sky = flying_at(weather, (float3){0, 900, 0});
    billow_renderer *renderer = shared_renderer(BILLOW_QUALITY_MEDIUM);
    shoot(renderer, looking(0, 0, 60), pass_for(BILLOW_OUTPUT_DISPLAY), &first);
    stand_at(sky, 0, (float3){0, 900, -1});
    shoot(renderer, looking(0, 0, 60), pass_for(BILLOW_OUTPUT_DISPLAY), &second);
    const float after_a_metre = compare(&first, &second).mean;
    stand_at(sky, 0, (float3){0, 900, -25});
    shoot(renderer, looking(0, 0, 60), pass_for(BILLOW_OUTPUT_DISPLAY), &second);
    assert_between(compare(&first, &second).mean, maxf(3, 2 * after_a_metre), 40);

    float means[2] = {0};
    for (int i = 0; i < 2; i++) {
        shoot(renderer, moved_to(looking(0, 0, 60), (float3){0, i ? 1100 : 650, 0}), pass_for(BILLOW_OUTPUT_HDR),
              &first);
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
            means[i] += brightness_at(&first, pixel % WIDTH, pixel / WIDTH);
        }
    }
    assert_between(means[0] / means[1], 0.03, 0.6);
}

/* The most that the mean opacity of any block has changed. */
static float greatest_step(const picture *from, const picture *to) {
    enum { SIDE = 12, COLUMNS = WIDTH / SIDE };
    float greatest = 0;
    for (int block = 0; block < COLUMNS * (HEIGHT / SIDE); block++) {
        float sum = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int y = block / COLUMNS * SIDE + i / SIDE;
            const int x = block % COLUMNS * SIDE + i % SIDE;
            sum += to->pixels[y][x][3] - from->pixels[y][x][3];
        }
        greatest = maxf(greatest, fabsf(sum) / (SIDE * SIDE));
    }
    return greatest;
}

TEST(no_shred_pops_up_before_a_slow_flight) {
    billow_sky *sky = flying_at(half_cover(), (float3){0, 1650, 0});
    float greatest = 0;
    float steps[3] = {0};
    for (int frame = 0; frame < 120; frame++) {
        stand_at(sky, 0, (float3){1777.0f * floorf((float)frame / 20), 1650, -8.0f * (float)(frame % 20)});
        shoot(shared_renderer(BILLOW_QUALITY_LOW), looking(0, 0, 60), pass_for(BILLOW_OUTPUT_OPACITY),
              frame % 2 ? &second : &first);
        steps[frame % 3] = greatest_step(&first, &second);
        const float unshared = steps[(frame + 2) % 3] - maxf(steps[frame % 3], steps[(frame + 1) % 3]);
        greatest = frame % 20 > 2 ? maxf(greatest, unshared) : greatest;
    }
    assert_between(greatest, 0, 0.08);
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
        cmocka_unit_test(a_mirror_shows_the_same_clouds_reversed),
        cmocka_unit_test(the_land_is_dark_where_the_query_has_shadows),
        cmocka_unit_test(inside_cloud_wisps_go_by_and_it_darkens_with_depth),
        cmocka_unit_test(no_shred_pops_up_before_a_slow_flight),
        cmocka_unit_test(an_orthographic_camera_is_a_map),
        cmocka_unit_test(out_of_reach_again_it_holds_no_more_memory),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
