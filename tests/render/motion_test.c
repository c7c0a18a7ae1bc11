/* What the caches redraw while the clouds, the eye or the lens are on the move. */
#include "render/support/model_device.h"

enum { WIDTH = 960, HEIGHT = 540 };

#define FRAME (1.0 / 60)

static model_device *device_for(const billow_sky *sky) {
    return model_create(sky, model_options(BILLOW_QUALITY_MEDIUM));
}

typedef struct effort {
    float mean;     /* patches drawn, over those that the first frame drew */
    float overdraw; /* the mean, less showing them */
    billow_stats first, last;
} effort;

/* Of the second half of a second and a half. */
static effort play(const char *name, shot taken, double pace, float speed) {
    enum { HALF = 45 };
    billow_sky *sky = sky_showing(preset(name));
    model_device *device = device_for(sky);
    effort spent = {0};
    float whole = 0;
    for (int frame = 0; frame < 2 * HALF; frame++) {
        stand_at(sky, pace * frame * FRAME, (float3){0, 2, -speed * (float)(frame * FRAME)});
        prepare(device, taken);
        whole = frame ? whole : (float)device->patches_drawn;
        const float share = frame < HALF ? 0 : (float)device->patches_drawn / whole;
        spent.mean += share / HALF;
        draw(device, taken);
        assert_true(device->patches_shown > 0);
        spent.last = billow_planner_statistics(device->planner);
        spent.first = frame ? spent.first : spent.last;
        spent.overdraw += frame < HALF ? 0 : (spent.last.overdraw - 1) / HALF;
    }
    model_destroy(device);
    return spent;
}

/* In both, clouds cross a pixel or more in every frame. */
TEST(a_time_lapse_and_a_low_flight_are_redrawn_in_part_and_stay_sharp) {
    const shot taken = aimed(0, 25, 30, WIDTH, HEIGHT);
    const effort lapse = play("broken", taken, 30, 0);
    const effort flight = play("overcast", taken, 1, 120);
    assert_between(lapse.mean, 0.02, 0.3);
    assert_between(flight.mean, 0.02, 0.2);
    assert_between(minf(lapse.last.resolution, flight.last.resolution), 0.85, 1.5);
}

TEST(a_budget_costs_sharpness_only_where_it_must) {
    shot taken = aimed(0, 25, 30, WIDTH, HEIGHT);
    const effort unlimited = play("overcast", taken, 1, 120);
    taken.pass.budget = 1.8f;
    const effort limited = play("overcast", taken, 1, 120);
    assert_between(limited.last.resolution, 0.38, 0.85 * unlimited.last.resolution);
    assert_between(limited.first.resolution, 0.35, 0.6);
    assert_between(limited.overdraw, 0.001, 0.5 * unlimited.overdraw);
    assert_near(play("overcast", taken, 0, 0).last.resolution, unlimited.last.resolution, 0.07);
}

TEST(a_budget_finds_its_resolution_in_few_steps_and_without_overshooting) {
    billow_sky *sky = sky_showing(preset("overcast"));
    model_device *device = device_for(sky);
    shot taken = aimed(0, 25, 30, WIDTH, HEIGHT);
    taken.pass.budget = 1.8f;
    float before = show(device, taken).resolution;
    int steps = 0;
    for (int frame = 1; frame < 90; frame++) {
        stand_at(sky, frame * FRAME, (float3){0, 2, -120 * (float)(frame * FRAME)});
        const float resolution = show(device, taken).resolution;
        assert_between(resolution, before, 1);
        steps += resolution != before;
        before = resolution;
    }
    assert_in_range(steps, 0, 2);
    model_destroy(device);
}

TEST(a_zoom_is_spread_over_frames_and_ends_sharp) {
    billow_sky *sky = sky_showing(preset("overcast"));
    model_device *device = device_for(sky);
    const float whole = show(device, aimed(0, 30, 60, WIDTH, HEIGHT)).overdraw - 1;
    for (int frame = 0; frame < 220; frame++) {
        const shot taken = aimed(0, 30, 40 + 20 * cosf(minf((float)frame / 20, 2 * PI_F)), WIDTH, HEIGHT);
        go_to(sky, 0);
        assert_between(show(device, taken).overdraw - 1, -0.01, 0.5 * whole);
        assert_true(device->patches_shown > 0);
        assert_between(billow_planner_statistics(device->planner).resolution, frame < 200 ? 0.6 : 1, 1.25);
    }
    model_destroy(device);
}

/* Or the patches above it would not hear of its changes. */
TEST(no_cloud_reaches_above_its_extent) {
    for (int name = 0; billow_preset_name(name); name++) {
        const billow_sky *sky = sky_showing(with_layer(preset(billow_preset_name(name)), BILLOW_CONGESTUS, 0.2f, 900));
        const billow_frame *frame = billow_sky_frame(sky);
        assert_true(frame->cloud_count > 100);
        for (const billow_cloud *cloud = frame->clouds; cloud < frame->clouds + frame->cloud_count; cloud++) {
            const billow_pose pose = billow_sky_pose(sky, cloud);
            const float3 top = add_scaled3(load3(cloud->direction), load3(pose.up), cloud->size * pose.outline[2]);
            const float rise = normalize3(top).y - cloud->direction[1];
            assert_between(rise, -1, cloud->size * billow_sky_cloud_extent(sky, cloud).top);
        }
    }
}

/* Patches drawn in the last five of six seconds, while the view turns by so many degrees a frame. */
static int redraws_in_style(const char *style, float turn, int *backed) {
    billow_sky *sky = sky_showing(preset("scattered"));
    billow_look look = billow_look_defaults();
    assert_ok(billow_look_apply_style(&look, style, NULL));
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    model_device *device = device_for(sky);
    int drawn = 0;
    for (int frame = 0; frame < 360; frame++) {
        const shot taken = aimed(20 + turn * (float)frame, 25, 40, WIDTH, HEIGHT);
        go_to(sky, frame * FRAME);
        prepare(device, taken);
        drawn += frame < 60 ? 0 : device->patches_drawn;
        draw(device, taken);
        assert_true(device->patches_shown > 0);
    }
    *backed = device->patches_backed;
    model_destroy(device);
    return drawn;
}

TEST(clouds_slide_over_a_planet_as_they_do_over_the_sky) {
    int backed = 0;
    const int natural = redraws_in_style("natural", 0, &backed);
    assert_int_equal(backed, 0);
    assert_between((double)redraws_in_style("alien", 0, &backed) / natural, 0.7, 1.5);
    assert_true(backed > 0);
    redraws_in_style("alien", 0.2f, &backed); /* pages run short, and the device checks what is shown */
}

static int redraws_of_shadows(model_device *device, bool submits) {
    const billow_draw_list *list = billow_plan_shadows(device->planner, 16000, 512, NULL);
    const int passes = list->pass_count;
    (submits ? carry_out : spoil)(device, list);
    return passes;
}

TEST(shadows_are_redrawn_now_and_then_and_after_any_jump_or_dropped_list) {
    billow_sky *sky = sky_showing(preset("scattered"));
    model_device *device = device_for(sky);
    assert_int_equal(redraws_of_shadows(device, false), 1);
    assert_int_equal(redraws_of_shadows(device, true), 1);
    int redraws = 0;
    for (int frame = 0; frame < 120; frame++) {
        stand_at(sky, frame * FRAME, (float3){0, 2, -6 * (float)(frame * FRAME)});
        redraws += redraws_of_shadows(device, true);
    }
    assert_in_range(redraws, 1, 15);
    for (int jump = 0; jump < 4; jump++) {
        billow_sky_set_seed(sky, jump > 0 ? 7 : 1);
        put_sun(sky, jump > 1 ? 100 : 200, 40);
        stand_at(sky, 100, (float3){jump > 2 ? 1000 : 0, 2, 0});
        assert_int_equal(redraws_of_shadows(device, true), 1);
        assert_int_equal(redraws_of_shadows(device, true), 0);
    }
    model_destroy(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_lapse_and_a_low_flight_are_redrawn_in_part_and_stay_sharp),
        cmocka_unit_test(a_budget_costs_sharpness_only_where_it_must),
        cmocka_unit_test(a_budget_finds_its_resolution_in_few_steps_and_without_overshooting),
        cmocka_unit_test(a_zoom_is_spread_over_frames_and_ends_sharp),
        cmocka_unit_test(no_cloud_reaches_above_its_extent),
        cmocka_unit_test(clouds_slide_over_a_planet_as_they_do_over_the_sky),
        cmocka_unit_test(shadows_are_redrawn_now_and_then_and_after_any_jump_or_dropped_list),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
