/* Every row of core/look/values.h, whatever it is. */
#include "support/skies.h"

#include "core/look/changes.h"

#define FOR_EACH_ROW for (const look_row *row = billow_look_rows; row < billow_look_rows + LOOK_VALUE_COUNT; row++)

/* Each value so far through its range. A switch is on past the middle. */
static billow_look look_through_ranges(float share) {
    billow_look look = billow_look_defaults();
    FOR_EACH_ROW {
        const billow_look_control *control = &row->control;
        for (int part = 0; part < look_part_count(control); part++) {
            const float value =
                clamp(mix(control->minimum, control->maximum, share), control->minimum, control->maximum);
            set_look_part(&look, control, part, control->kind == BILLOW_LOOK_SWITCH ? roundf(share) : value);
        }
    }
    return look;
}

static void assert_same_look(billow_look a, billow_look b) {
    FOR_EACH_ROW {
        for (int part = 0; part < look_part_count(&row->control); part++) {
            assert_near(get_look_part(&a, &row->control, part), get_look_part(&b, &row->control, part), 0);
        }
    }
}

static void assert_light_is_finite(const billow_sky *sky) {
    const billow_light light = billow_sky_light(sky);
    for (int i = 0; i < 3; i++) {
        assert_between(light.direct[i] + light.ambient[i] + light.haze[i], 0, 1e37);
    }
}

TEST(each_value_holds_to_its_range_and_is_refused_by_name) {
    billow_sky *sky = sky_showing(preset("fair"));
    FOR_EACH_ROW {
        const billow_look_control *control = &row->control;
        const int last = look_part_count(control) - 1;
        billow_look look = billow_look_defaults();
        for (int end = 0; end < 2; end++) {
            set_look_part(&look, control, last, end ? control->maximum : control->minimum);
            assert_ok(billow_sky_set_look(sky, &look, NULL));
            go_to(sky, 0);
            assert_light_is_finite(sky);
        }
        const float wrong[] = {nextafterf(control->minimum, -INFINITY), nextafterf(control->maximum, INFINITY), NAN};
        for (int i = 0; control->kind != BILLOW_LOOK_SWITCH && i < COUNT_OF(wrong); i++) {
            set_look_part(&look, control, last, wrong[i]);
            assert_refused(billow_sky_set_look(sky, &look, &error), control->name);
        }
    }
}

TEST(each_value_moves_or_fades_in_a_change) {
    const billow_look from = look_through_ranges(0);
    static look_changes changes;
    billow_look_sort_changes(&changes, &(billow_look_change){10, 20, look_through_ranges(0.75f)}, 1);
    const passing_look halfway = billow_look_at(&from, &changes, 20);
    assert_same_look(billow_look_at(&from, &changes, 9).values, from);
    assert_same_look(billow_look_at(&from, &changes, 30).values, changes.entries[0].look);
    FOR_EACH_ROW {
        const int last = look_part_count(&row->control) - 1;
        const float first = get_look_part(&from, &row->control, last);
        const float target = get_look_part(&changes.entries[0].look, &row->control, last);
        const bool fades = (row->control.zero_is_off || row->control.kind == BILLOW_LOOK_SWITCH) && first == 0;
        const float middle = row->control.logarithmic && first > 0 ? sqrtf(first * target) : (first + target) / 2;
        assert_near(get_look_part(&halfway.values, &row->control, last),
                    fades || row->motion & AT_ONCE ? target : middle, 1e-4 * (1 + fabsf(middle)));
        assert_near(halfway.presence[row - billow_look_rows], fades && !(row->motion & AT_ONCE) ? 0.5 : 1, 1e-6);
    }
}

TEST(a_change_can_be_interrupted_and_is_not_put_off_by_asking_again) {
    billow_sky *sky = sky_showing(preset("clear"));
    const float usual = billow_sky_light(sky).exposure;
    billow_look look = billow_look_defaults();
    look.exposure = 4;
    for (int second = 1; second <= 2; second++) {
        assert_ok(billow_sky_change_look(sky, &look, 4, NULL));
        go_to(sky, second);
    }
    assert_near(billow_sky_light(sky).exposure / usual, 4, 0.01);
    look.exposure = 0;
    assert_ok(billow_sky_change_look(sky, &look, 10, NULL));
    go_to(sky, 7);
    assert_near(billow_sky_look(sky).exposure, 1, 1e-5);
}

TEST(a_timeline_is_sorted_sought_in_and_saved) {
    static uint8_t bytes[16384];
    billow_sky *sky = sky_showing(preset("clear"));
    const billow_look start = look_through_ranges(0.25f);
    const billow_look_change changes[] = {{20, 10, look_through_ranges(0.1f)}, {10, 20, look_through_ranges(0.6f)}};
    assert_ok(billow_sky_set_look_timeline(sky, &start, changes, COUNT_OF(changes), NULL));
    go_to(sky, 25);
    const billow_look passing = billow_sky_look(sky);
    assert_near(passing.exposure, (-3 - 16) / 2.0, 1e-4);
    const size_t size = billow_sky_save(sky, bytes, sizeof bytes);
    sky = sky_showing(preset("clear"));
    assert_ok(billow_sky_load(sky, bytes, size, NULL));
    assert_same_look(billow_sky_look(sky), passing);
    go_to(sky, 0);
    assert_same_look(billow_sky_look(sky), start);

    /* After a load, a change waits for the host's clock. */
    assert_ok(billow_sky_load(sky, bytes, size, NULL));
    assert_ok(billow_sky_change_look(sky, &start, 10, NULL));
    go_to(sky, 1000);
    assert_near(billow_sky_look(sky).exposure, passing.exposure, 0);
    go_to(sky, 1010);
    assert_same_look(billow_sky_look(sky), start);
}

TEST(a_style_is_in_range_replaces_the_last_and_leaves_the_scenes_values) {
    billow_look look = look_through_ranges(0.25f);
    for (int i = 0; billow_style_name(i); i++) {
        assert_ok(billow_look_apply_style(&look, billow_style_name(i), NULL));
        assert_ok(billow_look_check(&look, NULL));
        assert_near(look.exposure, -10, 0);
    }
    assert_refused(billow_look_apply_style(&look, "baroque", &error), "baroque");
    look = billow_look_defaults();
    assert_ok(billow_look_apply_style(&look, "anime", NULL));
    assert_ok(billow_look_apply_style(&look, "natural", NULL));
    assert_same_look(look, billow_look_defaults());
}

TEST(the_colour_of_a_deck_reaches_the_hosts_light_and_haze) {
    billow_sky *sky = sky_showing(preset("overcast"));
    const billow_light grey = billow_sky_light(sky);
    billow_look look = billow_look_defaults();
    look.cloud_lit_color[0] = look.cloud_shade_color[0] = 2;
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    go_to(sky, 0);
    const billow_light pink = billow_sky_light(sky);
    assert_near(pink.ambient[0] / grey.ambient[0], 2, 0.05);
    assert_near(pink.ambient[1] / grey.ambient[1], 1, 0.01);
    assert_between(pink.haze[0] / grey.haze[0], 1.7, 2.05);
}

TEST(a_vivid_look_strengthens_shafts_unless_they_are_off) {
    billow_sky *sky = sky_showing(preset("scattered"));
    billow_look look = billow_look_defaults();
    look.cloud_saturation = 1.2f;
    for (int shafts = 0; shafts < 2; shafts++) {
        look.shafts = (float)shafts;
        assert_ok(billow_sky_set_look(sky, &look, NULL));
        go_to(sky, 0);
        assert_near(billow_sky_frame(sky)->shafts, 2 * shafts, 1e-4);
    }
}

TEST(a_vivid_look_rakes_clouds_from_the_side_that_the_sun_is_on) {
    billow_sky *sky = sky_showing(preset("scattered"));
    put_sun(sky, 200, 15);
    const billow_cloud north = {.direction = {0, 0.1f, -0.995f}, .size = 0.1f, .stretch = 1};
    const billow_cloud south = {.direction = {0, 0.1f, 0.995f}, .size = 0.1f, .stretch = 1};
    billow_pose poses[2][2];
    for (int vivid = 0; vivid < 2; vivid++) {
        billow_look look = billow_look_defaults();
        look.cloud_saturation = vivid ? 1.2f : 1;
        assert_ok(billow_sky_set_look(sky, &look, NULL));
        go_to(sky, 0);
        poses[vivid][0] = billow_sky_pose(sky, &north);
        poses[vivid][1] = billow_sky_pose(sky, &south);
    }
    assert_between(poses[0][0].views[0].light[0], -0.4, -0.25);
    assert_between(poses[1][0].views[0].light[0], -1, -0.8);
    assert_near(poses[1][0].views[0].light[1], poses[0][0].views[0].light[1], 0.08);
    assert_memory_equal(poses[1][1].views[0].light, poses[0][1].views[0].light, sizeof(float[3]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_value_holds_to_its_range_and_is_refused_by_name),
        cmocka_unit_test(each_value_moves_or_fades_in_a_change),
        cmocka_unit_test(a_change_can_be_interrupted_and_is_not_put_off_by_asking_again),
        cmocka_unit_test(a_style_is_in_range_replaces_the_last_and_leaves_the_scenes_values),
        cmocka_unit_test(the_colour_of_a_deck_reaches_the_hosts_light_and_haze),
        cmocka_unit_test(a_vivid_look_strengthens_shafts_unless_they_are_off),
        cmocka_unit_test(a_vivid_look_rakes_clouds_from_the_side_that_the_sun_is_on),
        cmocka_unit_test(a_timeline_is_sorted_sought_in_and_saved),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
