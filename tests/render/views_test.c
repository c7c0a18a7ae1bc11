/* Several cameras under one sky. */
#include "render/support/model_device.h"
#include "render/uploads.h"

enum { WIDTH = 960, HEIGHT = 540, FRAMES = 60 };

#define FRAME (1.0 / 60)

static model_device *device_for(const billow_sky *sky) {
    return model_create(sky, model_options(BILLOW_QUALITY_MEDIUM));
}

static int mosaic_count(const model_device *device) {
    int targets = 0;
    for (int i = 0; i < BILLOW_MAX_TEXTURES; i++) {
        /* Those of one channel are the light shafts'. */
        targets +=
            i >= TEXTURE_MOSAICS && i < TEXTURE_MOSAICS + BILLOW_MAX_CAMERAS && device->textures[i].layout.is_target;
    }
    return targets;
}

typedef struct cost {
    int patches, mosaics;
} cost;

/* After the first frame. With `together`, all are prepared before any is drawn; each frame starts with another. */
static cost play(const shot *shots, int count, bool together) {
    billow_sky *sky = sky_showing(preset("scattered"));
    model_device *device = device_for(sky);
    cost total = {0};
    for (int frame = 0; frame <= FRAMES; frame++) {
        go_to(sky, frame * FRAME);
        for (int i = 0; i < 2 * count; i++) {
            const shot taken = shots[(frame + (together ? i : i / 2)) % count];
            if (together ? i < count : i % 2 == 0) {
                prepare(device, taken);
                total.patches += frame ? device->patches_drawn : 0;
            } else {
                assert_true(is_prepared(device, taken));
                draw(device, taken);
                assert_true(device->patches_shown > 0);
            }
        }
    }
    total.mosaics = mosaic_count(device);
    model_destroy(device);
    return total;
}

static void assert_no_dearer_than_apart(const shot *shots, int count, int mosaics) {
    cost apart = {0};
    for (int i = 0; i < count; i++) {
        const cost alone = play(&shots[i], 1, false);
        apart.patches += alone.patches;
    }
    for (int together = 0; together < 2; together++) {
        const cost all = play(shots, count, together);
        assert_between(all.patches, 1, 1.1 * apart.patches);
        assert_int_equal(all.mosaics, mosaics);
    }
}

TEST(a_scope_and_a_mirror_cost_the_main_view_nothing) {
    shot shots[] = {aimed(0, 20, 60, WIDTH, HEIGHT), aimed(0, 20, 8, WIDTH / 3, HEIGHT / 3),
                    aimed(180, 10, 90, WIDTH / 4, HEIGHT / 4), aimed(0, 20, 60, WIDTH, HEIGHT)};
    shots[3].pass.output = BILLOW_OUTPUT_HDR;
    assert_no_dearer_than_apart(shots, COUNT_OF(shots), 4);
}

TEST(three_screens_keep_a_cache_each_whether_they_turn_or_look_off_axis) {
    shot shots[3];
    for (int off_axis = 0; off_axis < 2; off_axis++) {
        for (int i = 0; i < 3; i++) {
            shots[i] = aimed(off_axis ? 0 : 40 * (i - 1), 20, 24, WIDTH / 2, HEIGHT / 2);
            shots[i].projection[8] = (float)(off_axis * 2 * (i - 1));
        }
        assert_no_dearer_than_apart(shots, COUNT_OF(shots), 3);
    }
}

TEST(two_eyes_share_one_cache) {
    shot eyes[] = {aimed(0, 20, 80, HEIGHT, HEIGHT), aimed(0, 20, 80, HEIGHT, HEIGHT)};
    eyes[0].projection[8] = -0.15f;
    eyes[1].projection[8] = 0.15f;
    assert_no_dearer_than_apart(eyes, COUNT_OF(eyes), 1);
    assert_between(play(eyes, 2, true).patches, 1, 1.5 * play(eyes, 1, true).patches);
}

TEST(a_camera_that_cuts_zooms_and_is_resized_stays_one_camera) {
    billow_sky *sky = sky_showing(preset("broken"));
    model_device *device = device_for(sky);
    for (int frame = 0; frame < 30; frame++) {
        go_to(sky, frame * FRAME);
        show(device, aimed(frame * 77, 25, frame % 5 ? 60 : 20, WIDTH / 2 + 20 * frame, HEIGHT / 2));
        assert_int_equal(mosaic_count(device), 1);
    }
    model_destroy(device);
}

TEST(named_cameras_keep_their_caches_though_the_sky_is_updated_between_them) {
    billow_sky *sky = sky_showing(preset("broken"));
    model_device *device = device_for(sky);
    for (int i = 0; i < 8; i++) {
        shot taken = aimed(0, 25, 60, WIDTH / 2, HEIGHT / 2);
        taken.pass.camera = 1 + (uint32_t)i % 2;
        stand_at(sky, 0, (float3){(float)(i % 2) * 5000, 2, 0});
        assert_int_equal(show(device, taken).draw_calls == 1, i >= 2);
    }
    model_destroy(device);
}

TEST(caches_are_sized_by_their_views_and_freed_when_those_have_gone) {
    billow_sky *sky = sky_showing(preset("broken"));
    model_device *device = device_for(sky);
    const shot main_view = aimed(0, 20, 60, 1920, 1080);
    const double alone = (double)show(device, main_view).gpu_bytes;
    assert_between((double)show(device, aimed(0, 20, 50, 128, 128)).gpu_bytes - alone, 1e6, 2.5e6);
    for (int frame = 0; frame <= 600; frame++) {
        assert_int_equal(mosaic_count(device), 2);
        show(device, main_view);
    }
    assert_near((double)billow_planner_statistics(device->planner).gpu_bytes, alone, 0);
    model_destroy(device);
}

TEST(of_more_cameras_than_caches_the_large_one_and_the_first_keep_theirs) {
    enum { SMALL = 12 };
    billow_sky *sky = sky_showing(preset("scattered"));
    model_device *device = device_for(sky);
    for (int frame = 0; frame < 4; frame++) {
        int kept = 0;
        go_to(sky, 0);
        for (int i = 0; i <= SMALL; i++) {
            const shot taken =
                i < SMALL ? aimed(30 * i, 20, 15, WIDTH / 4, HEIGHT / 4) : aimed(0, 20, 60, WIDTH, HEIGHT);
            const int draw_calls = show(device, taken).draw_calls;
            assert_true(device->patches_shown > 0 || (i < SMALL && device->tiles_placed > 0));
            assert_int_equal(device->clouds_drawn_directly, 0);
            kept += draw_calls == 1;
        }
        assert_in_range(kept, frame < 2 ? 0 : BILLOW_MAX_CAMERAS, BILLOW_MAX_CAMERAS);
    }
    model_destroy(device);
}

TEST(a_cache_of_any_size_holds_its_view_wherever_that_looks) {
    billow_sky *sky = sky_showing(preset("overcast"));
    model_device *device = device_for(sky);
    for (int height = 32; height < 1200; height += height / 2) {
        for (int fov = 10; fov <= 70; fov += 20) {
            for (int i = 0; i < 12; i++) {
                shot taken = aimed(15 * i, 5 + 10 * (i % 4), fov, height * 16 / 9, height);
                taken.pass.camera = 1;
                show(device, taken);
                assert_true(device->patches_shown > 0);
            }
            model_destroy(device);
            device = device_for(sky);
        }
    }
    model_destroy(device);
}

/* The model fails a draw that places a tile which another camera's prepare has built over. */
TEST(tiles_that_are_lost_between_prepare_and_draw_are_drawn_directly) {
    billow_sky *sky = sky_showing(preset("scattered"));
    model_device *device = model_create(sky, model_options(BILLOW_QUALITY_LOW));
    shot taken = aimed(0, 25, 50, WIDTH, HEIGHT);
    taken.pass.output = BILLOW_OUTPUT_OPACITY;
    show(device, taken);
    const int clouds = device->tiles_placed;
    assert_int_equal(device->clouds_drawn_directly, 0);
    for (int i = 0; !device->clouds_drawn_directly; i++) {
        assert_in_range(i, 0, 100);
        shot flood = aimed(90 + 37 * i % 180, 30, 10 + 7 * i % 30, WIDTH, HEIGHT);
        flood.pass.output = BILLOW_OUTPUT_OPACITY;
        flood.pass.camera = 1;
        prepare(device, flood);
        draw(device, taken);
        assert_int_equal(device->tiles_placed + device->clouds_drawn_directly, clouds);
    }
    model_destroy(device);
}

TEST(a_camera_that_turns_after_it_is_prepared_misses_its_cache_once_at_most) {
    billow_sky *sky = sky_showing(preset("broken"));
    model_device *device = device_for(sky);
    int misses = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        go_to(sky, frame * FRAME);
        prepare(device, aimed(1.5 * frame, 20, 80, WIDTH, WIDTH));
        const shot turned = aimed(1.5 * (frame + 1), 20, 80, WIDTH, WIDTH);
        assert_true(is_prepared(device, turned));
        draw(device, turned);
        misses += !device->patches_shown;
    }
    assert_in_range(misses, 0, 1);
    model_destroy(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scope_and_a_mirror_cost_the_main_view_nothing),
        cmocka_unit_test(three_screens_keep_a_cache_each_whether_they_turn_or_look_off_axis),
        cmocka_unit_test(two_eyes_share_one_cache),
        cmocka_unit_test(a_camera_that_cuts_zooms_and_is_resized_stays_one_camera),
        cmocka_unit_test(named_cameras_keep_their_caches_though_the_sky_is_updated_between_them),
        cmocka_unit_test(caches_are_sized_by_their_views_and_freed_when_those_have_gone),
        cmocka_unit_test(of_more_cameras_than_caches_the_large_one_and_the_first_keep_theirs),
        cmocka_unit_test(a_cache_of_any_size_holds_its_view_wherever_that_looks),
        cmocka_unit_test(tiles_that_are_lost_between_prepare_and_draw_are_drawn_directly),
        cmocka_unit_test(a_camera_that_turns_after_it_is_prepared_misses_its_cache_once_at_most),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
