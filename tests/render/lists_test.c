/* What draw_list.h promises of every list. The model device checks each one as it goes. */
#include "render/support/model_device.h"
#include "shaders/blocks.h"
#include "support/ration.h"

enum { WIDTH = 640, HEIGHT = 360 };

static shot usual(double azimuth) {
    return aimed(azimuth, 25, 50, WIDTH, HEIGHT);
}

static model_device *device_for(const billow_sky *sky) {
    return model_create(sky, model_options(BILLOW_QUALITY_MEDIUM));
}

TEST(a_first_list_that_is_dropped_is_made_up_for) {
    billow_sky *sky = sky_showing(preset("scattered"));
    model_device *device = device_for(sky);
    const billow_draw_list *list = plan_preparing(device, usual(0));
    const int uploads = list->upload_count;
    spoil(device, list);
    const int patches = device->patches_drawn;
    const int clouds = device->clouds_drawn_directly;
    assert_true(uploads > 50 && patches > 4 && clouds > 20);
    assert_false(is_prepared(device, usual(0)));
    assert_null(plan_drawing(device, usual(0)));

    list = plan_preparing(device, usual(0));
    assert_int_equal(list->upload_count, uploads);
    carry_out(device, list);
    assert_int_equal(device->patches_drawn, patches);
    assert_int_equal(device->clouds_drawn_directly, clouds);
    draw(device, usual(0));
    assert_in_range(device->patches_shown, patches, 2 * patches); /* the horizon cuts some in two */
    model_destroy(device);
}

/* The model fails any draw that reads a tile or a patch which a dropped list has spoilt. */
TEST(lists_may_be_dropped_at_random) {
    billow_sky *sky = sky_showing(preset("scattered"));
    model_device *device = model_create(sky, model_options(BILLOW_QUALITY_LOW));
    uint32_t random = 1;
    int spoilt = 0;
    int read = 0;
    for (int frame = 0; frame < 150; frame++) {
        shot shots[] = {usual(4 * frame), aimed(-3 * frame, 30, 20, WIDTH / 2, HEIGHT / 2)};
        shots[1].pass.output = BILLOW_OUTPUT_OPACITY; /* which places tiles in the host's pass */
        go_to(sky, 0.2 * frame);
        carry_out(device, billow_plan_uploads(device->planner, NULL));
        for (int i = 0; i < 4; i++) {
            const billow_draw_list *list = plan_preparing(device, shots[i % 2]);
            const bool drops = random_between(&random, 0, 1) < 0.4;
            (drops ? spoil : carry_out)(device, list);
            spoilt += drops * (device->tiles_shaded + device->patches_drawn);
        }
        for (int i = 0; i < COUNT_OF(shots); i++) {
            draw(device, shots[i]);
            read += device->tiles_placed + device->patches_shown;
        }
    }
    assert_in_range(spoilt, 500, INT32_MAX);
    assert_in_range(read, 1500, INT32_MAX);
    model_destroy(device);
}

TEST(a_draw_is_refused_until_the_sky_has_been_prepared) {
    billow_sky *sky = sky_showing(preset("scattered"));
    model_device *device = device_for(sky);
    const shot taken = usual(0);
    const billow_camera camera = {taken.view, taken.projection, WIDTH, HEIGHT};
    for (int change = 0; change < 3; change++) {
        show(device, taken);
        if (change == 0) {
            go_to(sky, 1);
        } else if (change == 1) {
            assert_ok(billow_sky_set_sprites(sky, NULL, NULL));
        } else {
            assert_ok(billow_planner_set_photograph(device->planner, &(billow_image){1, 1, (uint8_t[4]){0}}, 1, NULL));
        }
        billow_error error = {0};
        assert_false(is_prepared(device, taken));
        assert_null(billow_plan_draw(device->planner, &camera, NULL, &error));
        assert_mentions(error.message, "prepare");
    }
    carry_out(device, billow_plan_uploads(device->planner, NULL));
    go_to(sky, 1000);
    carry_out(device, billow_plan_shadows(device->planner, 1000, 16, NULL));
    draw(device, taken);
    assert_int_equal(device->patches_shown, 0);
    assert_in_range(device->clouds_drawn_directly, 20, 1000);
    model_destroy(device);
}

TEST(no_weather_needs_a_pipeline_that_was_not_named_ahead) {
    for (int kind = 0; kind < 8; kind++) {
        billow_sky *sky = sky_showing(preset("clear"));
        model_device *device = device_for(sky);
        shot taken = aimed(0, 25, 50, WIDTH / 4, HEIGHT / 4);
        taken.pass.output = (billow_output)(kind % 4);
        taken.pass.backdrop = kind < 4 ? BILLOW_BACKDROP_ATMOSPHERE : BILLOW_BACKDROP_NONE;
        taken.pass.outlines = kind == 5;
        carry_out(device, billow_plan_shaders(device->planner, &taken.pass, NULL));
        const int named = device->pipeline_count;
        for (int i = 0; billow_preset_name(i); i++) {
            const billow_weather weather = preset(billow_preset_name(i));
            assert_ok(billow_sky_jump_weather(sky, &weather, NULL));
            put_sun(sky, 0, 30 - 7 * i);
            show(device, taken);
            carry_out(device, billow_plan_shadows(device->planner, 5000, 16, NULL));
            carry_out(device, billow_plan_environment(device->planner, 16, BILLOW_ALL_FACES, &taken.pass, NULL));
        }
        assert_int_equal(device->pipeline_count, named);
        model_destroy(device);
    }
}

TEST(every_quality_keeps_to_what_a_small_device_can_do) {
    billow_sky *sky = sky_showing(preset("scattered"));
    for (int i = 0; i < 8; i++) {
        billow_planner_options options = billow_planner_defaults();
        options.quality = (billow_quality)(i % 4);
        options.device.largest_texture = i < 4 ? 2048 : 1024;
        options.device.block_alignment = i < 4 ? 256 : 16;
        model_device *device = model_create(sky, options);
        shot taken = aimed(0, 40, i < 4 ? 50 : 10, 3840, 2160);
        assert_between(show(device, taken).overdraw, 0.1, 100);
        taken.pass.output = BILLOW_OUTPUT_HDR;
        show(device, taken);
        assert_int_equal(device->patches_shown, 0);
        assert_int_equal(device->tiles_placed > 0, options.quality != BILLOW_QUALITY_REFERENCE);
        model_destroy(device);
    }
}

static float clip_y_of(const billow_draw_list *list) {
    camera_block block;
    memcpy(&block, (const char *)list->data + list->draws[0].blocks[1], sizeof block);
    return block.to_clip[1] + 2 * block.to_clip[5] + 3 * block.to_clip[9];
}

TEST(where_clip_y_runs_down_the_rows_only_the_hosts_pass_is_left_alone) {
    const billow_sky *sky = sky_showing(preset("scattered"));
    float ys[2][4];
    for (int flipped = 0; flipped < 2; flipped++) {
        billow_planner_options options = model_options(BILLOW_QUALITY_MEDIUM);
        options.device.clip_top_is_row_zero = flipped;
        model_device *device = model_create(sky, options);
        ys[flipped][0] = clip_y_of(billow_plan_shadows(device->planner, 5000, 16, NULL));
        ys[flipped][1] = clip_y_of(billow_plan_environment(device->planner, 16, 0, NULL, NULL));
        ys[flipped][2] = clip_y_of(plan_preparing(device, usual(0)));
        billow_planner_submit(device->planner);
        ys[flipped][3] = clip_y_of(plan_drawing(device, usual(0)));
        model_destroy(device);
    }
    for (int i = 0; i < 4; i++) {
        assert_true(ys[0][i] != 0);
        assert_near(ys[1][i], i < 3 ? -ys[0][i] : ys[0][i], 0);
    }
}

static const billow_upload *find_upload(const billow_draw_list *list, billow_texture_format format, int width) {
    for (const billow_upload *each = list->uploads; each < list->uploads + list->upload_count; each++) {
        if (list->textures[each->texture].format == format && each->area.width == width) {
            return each;
        }
    }
    fail();
    return list->uploads;
}

TEST(the_airs_table_is_packed_to_nine_bits) {
    billow_sky *sky = sky_showing(preset("clear"));
    const billow_table *table = &billow_sky_frame(sky)->air.sunlight;
    model_device *device = device_for(sky);
    const billow_draw_list *list = billow_plan_uploads(device->planner, NULL);
    const billow_upload *upload = find_upload(list, BILLOW_FORMAT_RGB9_E5, table->width);
    const uint32_t *words = billow_planner_pixels(device->planner, (int)(upload - list->uploads));
    for (int i = 0; i < 3 * table->width * table->height; i++) {
        const float *rgb = table->rgb + i / 3 * 3;
        const double value = ldexp(words[i / 3] >> i % 3 * 9 & 511, (int)(words[i / 3] >> 27) - 24);
        assert_near(value, rgb[i % 3], maxf(rgb[0], maxf(rgb[1], rgb[2])) / 500 + 3e-8);
    }
    model_destroy(device);
}

/* A ramp stays a ramp, so a level of an odd side is neither shifted nor cut short. */
TEST(a_photographs_levels_cover_all_of_it) {
    enum { ACROSS = 255, DOWN = 45 };
    static uint8_t ramp[DOWN][ACROSS][4];
    for (int i = 0; i < ACROSS * DOWN; i++) {
        ramp[i / ACROSS][i % ACROSS][0] = (uint8_t)(i % ACROSS);
    }
    model_device *device = device_for(sky_showing(preset("clear")));
    assert_ok(billow_planner_set_photograph(device->planner, &(billow_image){ACROSS, DOWN, ramp[0][0]}, 1, NULL));
    const billow_draw_list *list = billow_plan_uploads(device->planner, NULL);
    const billow_upload *upload = find_upload(list, BILLOW_FORMAT_RGBA8, ACROSS);
    const uint8_t *start = billow_planner_pixels(device->planner, (int)(upload - list->uploads));
    const uint8_t *level = start;
    for (int i = 0; i < list->textures[upload->texture].levels; i++) {
        const int width = ACROSS >> i;
        for (int x = 0; x < width; x++) {
            assert_near(level[4 * x] + 0.5, (x + 0.5) * ACROSS / width, 1.5);
        }
        level += 4 * width * (DOWN >> i);
    }
    assert_int_equal(level - start, upload->bytes);
    model_destroy(device);
}

TEST(a_list_of_every_cloud_grows_once_and_a_refusal_loses_nothing) {
    billow_weather weather = counted(4000);
    for (; weather.layer_count < 6; weather.layer_count++) {
        weather.layers[weather.layer_count] = weather.layers[0];
    }
    ration memory = {.until_refusal = -1};
    billow_planner_options options = model_options(BILLOW_QUALITY_REFERENCE);
    options.allocator = allocator_of(&memory);
    const billow_sky *sky = sky_showing(weather);
    model_device *device = model_create(sky, options);
    show(device, usual(0));
    billow_error error = {0};
    memory.until_refusal = 0;
    assert_null(billow_plan_environment(device->planner, 16, BILLOW_ALL_FACES, NULL, &error));
    assert_int_equal(error.status, BILLOW_OUT_OF_MEMORY);
    int granted = 0;
    for (int i = 0; i < 2; i++) {
        granted = memory.granted;
        carry_out(device, billow_plan_environment(device->planner, 16, BILLOW_ALL_FACES, NULL, NULL));
        assert_in_range(device->clouds_drawn_directly, 20000, 40000);
    }
    assert_int_equal(memory.granted, granted);
    model_destroy(device);
    assert_int_equal(memory.held, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_first_list_that_is_dropped_is_made_up_for),
        cmocka_unit_test(lists_may_be_dropped_at_random),
        cmocka_unit_test(a_draw_is_refused_until_the_sky_has_been_prepared),
        cmocka_unit_test(no_weather_needs_a_pipeline_that_was_not_named_ahead),
        cmocka_unit_test(every_quality_keeps_to_what_a_small_device_can_do),
        cmocka_unit_test(where_clip_y_runs_down_the_rows_only_the_hosts_pass_is_left_alone),
        cmocka_unit_test(the_airs_table_is_packed_to_nine_bits),
        cmocka_unit_test(a_photographs_levels_cover_all_of_it),
        cmocka_unit_test(a_list_of_every_cloud_grows_once_and_a_refusal_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
