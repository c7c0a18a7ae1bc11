/* What a renderer leaves out of its first pictures, and that it makes up for all of it. */
#include "render/support/model_device.h"
#include "render/uploads.h"

enum { WIDTH = 1280, HEIGHT = 720, SHARPENING_DRAWS = 30 };

static model_device *device_for(const billow_sky *sky, billow_quality quality, bool soft_start) {
    billow_planner_options options = model_options(quality);
    options.soft_start = soft_start;
    return model_create(sky, options);
}

static shot large(void) {
    return aimed(0, 20, 60, WIDTH, HEIGHT);
}

/* The model fails a draw that reads a texture of which any part has not been uploaded. */
TEST(a_soft_start_is_coarse_and_ends_as_a_sharp_one_though_lists_are_dropped) {
    billow_sky *sky = sky_showing(preset("scattered"));
    model_device *device = device_for(sky, BILLOW_QUALITY_MEDIUM, false);
    const billow_stats sharp = show(device, large());
    model_destroy(device);
    for (int drops = 0; drops < 2; drops++) {
        device = device_for(sky, BILLOW_QUALITY_MEDIUM, true);
        carry_out(device, billow_plan_uploads(device->planner, NULL));
        billow_stats stats = show(device, large());
        assert_between(stats.resolution / sharp.resolution, 0.25, 0.42);
        assert_between(stats.gpu_bytes, 1, 0.4 * (double)sharp.gpu_bytes);
        for (int i = 0; i < SHARPENING_DRAWS; i++) {
            go_to(sky, 0);
            if (drops) {
                spoil(device, plan_preparing(device, large()));
            }
            stats = show(device, large());
            assert_between(stats.overdraw - 1, 0, 0.3 * (sharp.overdraw - 1));
        }
        assert_near(stats.resolution, sharp.resolution, 0);
        assert_near(stats.overdraw, 1, 0);
        assert_near(stats.gpu_bytes, sharp.gpu_bytes, 1e5);
        model_destroy(device);
    }
}

TEST(the_more_a_sky_costs_the_coarser_it_starts_and_it_sharpens_as_evenly) {
    float first[2];
    for (int stormy = 0; stormy < 2; stormy++) {
        billow_sky *sky = sky_showing(preset(stormy ? "storm" : "cirrus"));
        model_device *device = device_for(sky, BILLOW_QUALITY_MEDIUM, true);
        first[stormy] = show(device, large()).resolution;
        for (int i = 0; i < SHARPENING_DRAWS; i++) {
            go_to(sky, 0);
            prepare(device, large());
            assert_in_range(device->patches_drawn, 0, 4);
            draw(device, large());
        }
        assert_between(billow_planner_statistics(device->planner).resolution, 1, 1.2);
        model_destroy(device);
    }
    assert_between(first[1] / first[0], 0.6, 0.8);
}

TEST(a_small_picture_a_map_and_new_sprites_end_it_at_once) {
    billow_sky *sky = sky_showing(preset("scattered"));
    for (int ending = 0; ending < 3; ending++) {
        model_device *device = device_for(sky, BILLOW_QUALITY_MEDIUM, true);
        carry_out(device, billow_plan_uploads(device->planner, NULL));
        assert_int_equal(device->textures[TEXTURE_SPRITES].layout.format, BILLOW_FORMAT_NONE);
        if (ending == 1) {
            carry_out(device, billow_plan_shadows(device->planner, 5000, 16, NULL));
        } else if (ending == 2) {
            show(device, large());
            assert_ok(billow_sky_set_sprites(sky, NULL, NULL));
        }
        assert_between(show(device, ending == 2 ? large() : aimed(0, 20, 60, 640, 360)).resolution, 1, 1.2);
        const model_texture *fine = &device->textures[TEXTURE_SPRITES];
        assert_int_equal(fine->uploaded_texels, fine->layout.width * fine->layout.height);
        assert_int_equal(fine->layout.width, ATLAS_WIDTH);
        model_destroy(device);
    }
}

TEST(a_scope_that_is_drawn_first_leaves_the_main_camera_its_soft_start) {
    billow_sky *sky = sky_showing(preset("scattered"));
    for (int later = 0; later < 2; later++) {
        model_device *device = device_for(sky, BILLOW_QUALITY_MEDIUM, true);
        show(device, aimed(180, 20, 12, 480, 270));
        if (later) {
            go_to(sky, 0);
        }
        assert_int_equal(show(device, large()).resolution < 0.5f, !later);
        assert_between(show(device, large()).resolution, 1, 1.2);
        model_destroy(device);
    }
}

/* The last level of each upload of sprites, one after another. */
static size_t last_levels(const billow_sky *sky, billow_quality quality, uint8_t *levels, size_t capacity) {
    model_device *device = device_for(sky, quality, false);
    const billow_draw_list *list = billow_plan_uploads(device->planner, NULL);
    size_t used = 0;
    for (int i = 0; i < list->upload_count; i++) {
        const billow_upload *upload = &list->uploads[i];
        const int last = list->textures[upload->texture].levels - 1;
        const size_t bytes = 4 * (size_t)(upload->area.width >> last) * (size_t)(upload->area.height >> last);
        if (within(upload->texture, TEXTURE_SPRITES, TEXTURE_PHOTOGRAPH - 1)) {
            assert_in_range(used + bytes, 1, capacity);
            memcpy(levels + used, (const uint8_t *)billow_planner_pixels(device->planner, i) + upload->bytes - bytes,
                   bytes);
            used += bytes;
        }
    }
    model_destroy(device);
    return used;
}

/* Low quality reads them at a quarter of their sides, as a soft start does. */
TEST(packed_clouds_upload_as_their_unpacked_copies_do) {
    static uint8_t levels[3][1 << 20];
    billow_sky *sky = sky_showing(preset("scattered"));
    const size_t bytes = last_levels(sky, BILLOW_QUALITY_MEDIUM, levels[0], sizeof *levels);
    assert_int_equal(last_levels(sky, BILLOW_QUALITY_LOW, levels[1], sizeof *levels), bytes);
    assert_ok(billow_sky_set_sprites(sky, billow_sky_sprites(sky), NULL));
    assert_null(billow_sprites_shape(billow_sky_sprites(sky), 0)->views->packed);
    assert_int_equal(last_levels(sky, BILLOW_QUALITY_MEDIUM, levels[2], sizeof *levels), bytes);
    assert_ok(billow_sky_set_sprites(sky, NULL, NULL));
    assert_memory_equal(levels[0], levels[2], bytes);
    assert_in_range(bytes, 100000, sizeof *levels);
    for (size_t i = 0; i < bytes; i++) {
        assert_near(levels[1][i], levels[2][i], 3);
    }
}

static bool names_drops(const billow_draw_list *list) {
    bool found = false;
    for (int i = 0; i < list->pipeline_count; i++) {
        found = found || strstr(billow_shader_name(list->pipelines[i].shader), "drops");
    }
    return found;
}

TEST(dry_weather_builds_no_shader_of_storms_unless_it_is_asked_to) {
    model_device *device = device_for(sky_showing(preset("broken")), BILLOW_QUALITY_LOW, true);
    assert_false(names_drops(plan_preparing(device, large())));
    assert_true(names_drops(billow_plan_shaders(device->planner, NULL, NULL)));
    sky_showing(preset("storm"));
    assert_true(names_drops(plan_preparing(device, large())));
    model_destroy(device);
    device = device_for(sky_showing(preset("broken")), BILLOW_QUALITY_LOW, false);
    assert_true(names_drops(plan_preparing(device, large())));
    model_destroy(device);
}

static bool draws_with(const billow_draw_list *list, const char *shader) {
    bool found = false;
    for (const billow_draw *each = list->draws; each < list->draws + list->draw_count; each++) {
        found = found || strstr(billow_shader_name(list->pipelines[each->pipeline].shader), shader);
    }
    return found;
}

TEST(a_soft_start_uses_the_shaders_of_the_sun_and_its_shafts_once_though_they_are_behind) {
    billow_sky *sky = sky_showing(preset("scattered"));
    put_sun(sky, 180, 10);
    model_device *device = device_for(sky, BILLOW_QUALITY_MEDIUM, true);
    int rehearsals = 0;
    for (int i = 0; i < SHARPENING_DRAWS; i++) {
        go_to(sky, 0);
        const billow_draw_list *list = plan_preparing(device, aimed(0, 20, 40, WIDTH, HEIGHT));
        rehearsals += draws_with(list, "sun_") && draws_with(list, "shafts_") && draws_with(list, "shaft_table");
        carry_out(device, list);
    }
    assert_int_equal(rehearsals, 1);
    model_destroy(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_soft_start_is_coarse_and_ends_as_a_sharp_one_though_lists_are_dropped),
        cmocka_unit_test(the_more_a_sky_costs_the_coarser_it_starts_and_it_sharpens_as_evenly),
        cmocka_unit_test(a_small_picture_a_map_and_new_sprites_end_it_at_once),
        cmocka_unit_test(a_scope_that_is_drawn_first_leaves_the_main_camera_its_soft_start),
        cmocka_unit_test(packed_clouds_upload_as_their_unpacked_copies_do),
        cmocka_unit_test(a_soft_start_uses_the_shaders_of_the_sun_and_its_shafts_once_though_they_are_behind),
        cmocka_unit_test(dry_weather_builds_no_shader_of_storms_unless_it_is_asked_to),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
