#include "core/sightings.h"

static billow_cloud_id place(billow_sky *sky, billow_bearing bearing, double fade_seconds) {
    billow_placed_cloud cloud = billow_placed_cloud_defaults();
    billow_cloud_id id = 0;
    cloud.bearing = bearing;
    /* Some heaps are mere scraps. */
    cloud.shape = first_shape_of(sky, BILLOW_SHAPE_TOWER);
    assert_ok(billow_sky_place_cloud(sky, &cloud, fade_seconds, &id, NULL));
    assert_int_not_equal(id, 0);
    return id;
}

static const billow_cloud *last_cloud_at(billow_sky *sky, double time) {
    const billow_frame *frame = billow_sky_frame(sky);
    go_to(sky, time);
    assert_true(frame->cloud_count > 0);
    return &frame->clouds[frame->cloud_count - 1];
}

static void assert_stands_at(const billow_cloud *cloud, double azimuth, double elevation) {
    assert_near(length3(sub3(load3(cloud->direction), direction_of(azimuth, elevation))), 0, 1e-3);
}

static int create_clear_sky(void **state) {
    const billow_weather clear = preset("clear");
    *state = billow_sky_create(NULL, NULL);
    return (int)billow_sky_jump_weather(*state, &clear, NULL);
}

static int destroy_sky(void **state) {
    billow_sky_destroy(*state);
    return 0;
}

TEST(it_fades_in_where_it_was_put_and_hides_the_sky_there) {
    billow_sky *sky = *state;
    place(sky, (billow_bearing){70, 20}, 4);
    go_to(sky, 0);
    assert_int_equal(billow_sky_billboard_count(sky), 0);
    assert_near(last_cloud_at(sky, 1)->opacity, 0.25, 0.1);
    stand_at(sky, 4, (float3){9000, 500, 0});
    assert_stands_at(billow_sky_frame(sky)->clouds, 70, 20);
    assert_between(opacity_toward(sky, direction_of(70, 22)), 0.7, 1);
    assert_near(opacity_toward(sky, direction_of(88, 22)), 0, 0.01);
    assert_near(opacity_toward(sky, direction_of(52, 22)), 0, 0.01);
}

TEST(it_leaves_the_clear_sky_as_it_was) {
    billow_sky *sky = *state;
    const billow_table *colours = &billow_sky_frame(sky)->air.sky;
    go_to(sky, 0);
    const float3 before = load3(colours->rgb);
    place(sky, (billow_bearing){70, 20}, 2);
    last_cloud_at(sky, 4);
    assert_near(length3(sub3(load3(colours->rgb), before)), 0, 1e-4);
}

TEST(it_is_drawn_in_front_of_the_layers) {
    billow_sky *sky = *state;
    const billow_weather weather = preset("scattered");
    assert_ok(billow_sky_jump_weather(sky, &weather, NULL));
    place(sky, (billow_bearing){0, 3}, 0);
    assert_stands_at(last_cloud_at(sky, 2), 0, 3);
}

TEST(it_moves_smoothly_by_the_shortest_way_and_can_be_turned_back) {
    billow_sky *sky = *state;
    billow_cloud_id id = place(sky, (billow_bearing){340, 0}, 0);
    float size = last_cloud_at(sky, 2)->size;
    assert_ok(billow_sky_move_cloud(sky, id, (billow_bearing){20, 0}, 40, 10, NULL));
    assert_stands_at(last_cloud_at(sky, 7), 0, 0);
    watch run = {0};
    watch_for(&run, sky, 1, 0.1);
    assert_ok(billow_sky_move_cloud(sky, id, (billow_bearing){184, 0}, 40, 18, NULL));
    watch_for(&run, sky, 19, 0.1);
    end_watch(&run);
    assert_between(run.degrees, 0.9, 1.1);
    assert_stands_at(last_cloud_at(sky, 30), 184, 0);
    assert_near(last_cloud_at(sky, 30)->size / size, 2, 0.1);
}

TEST(it_never_dips_below_the_horizon_between_any_two_places) {
    billow_sky *sky = *state;
    billow_cloud_id id = place(sky, (billow_bearing){0, 0}, 0);
    const billow_bearing stops[] = {{180, 0}, {0, 0}, {0, 90}, {90, 0}, {270, 0}, {270, 0}, {89.99, 0}};
    for (int i = 0; i < COUNT_OF(stops); i++) {
        assert_ok(billow_sky_move_cloud(sky, id, stops[i], 20, 8, NULL));
        for (int second = 1; second <= 8; second++) {
            const billow_cloud *cloud = last_cloud_at(sky, 8 * i + second);
            assert_between(cloud->direction[1], -1e-6, 1);
            assert_between(billow_sky_pose(sky, cloud).outline[0], 0.1, 5);
        }
    }
}

TEST(no_fade_is_shorter_than_two_seconds_even_when_interrupted) {
    billow_sky *sky = *state;
    billow_cloud_id id = place(sky, (billow_bearing){0, 30}, 0);
    watch run = {0};
    watch_for(&run, sky, 1.5, 0.1);
    assert_ok(billow_sky_remove_cloud(sky, id, 0, NULL));
    watch_for(&run, sky, 2.1, 0.1);
    end_watch(&run);
    assert_near(run.fade, 0.05, 0.001);
    assert_int_equal(billow_sky_billboard_count(sky), 0);
    assert_refused(billow_sky_move_cloud(sky, id, (billow_bearing){0, 30}, 20, 1, &error), "no placed cloud");
}

TEST(removing_it_in_every_frame_does_not_keep_it_alive) {
    billow_sky *sky = *state;
    billow_cloud_id id = place(sky, (billow_bearing){0, 30}, 0);
    for (int frame = 0; frame < 30; frame++) {
        go_to(sky, 2 + frame * 0.1);
        assert_ok(billow_sky_remove_cloud(sky, id, 3, NULL));
    }
    go_to(sky, 5.01);
    assert_int_equal(billow_sky_billboard_count(sky), 0);
}

TEST(there_is_a_limit_and_a_faded_cloud_makes_room_under_a_new_id) {
    billow_sky *sky = *state;
    billow_cloud_id last = 0;
    for (int i = 0; i < BILLOW_MAX_PLACED_CLOUDS; i++) {
        last = place(sky, (billow_bearing){i, 30}, 0);
    }
    go_to(sky, 2);
    assert_int_equal(billow_sky_billboard_count(sky), BILLOW_MAX_PLACED_CLOUDS);
    const billow_placed_cloud cloud = billow_placed_cloud_defaults();
    assert_ok(billow_sky_remove_cloud(sky, last, 0, NULL));
    assert_refused(billow_sky_place_cloud(sky, &cloud, 0, NULL, &error), "at most");
    go_to(sky, 4);
    assert_int_not_equal(place(sky, cloud.bearing, 0), last);
}

TEST(at_once_it_is_whole_at_every_time) {
    billow_placed_cloud cloud = billow_placed_cloud_defaults();
    cloud.at_once = true;
    assert_ok(billow_sky_place_cloud(*state, &cloud, 5, NULL, NULL));
    for (int time = -1; time <= 1; time++) {
        assert_near(last_cloud_at(*state, time)->opacity, 1, 0);
    }
}

static void load_fixture(billow_sky *sky, const char *path) {
    uint8_t bytes[2048];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    assert_ok(billow_sky_load(sky, bytes, size, NULL));
}

TEST(it_is_saved_in_mid_move_with_its_id_and_the_look) {
    billow_sky *joiner = sky_showing(preset("clear"));
    billow_look look = billow_look_defaults();
    look.cloud_size = 3;
    look.as_photographed = true;
    assert_ok(billow_sky_set_look(*state, &look, NULL));
    place(*state, (billow_bearing){200, 10}, 0);
    const billow_cloud_id id = place(*state, (billow_bearing){0, 20}, 0);
    assert_ok(billow_sky_move_cloud(*state, id, (billow_bearing){0, 60}, 20, 10, NULL));
    uint8_t bytes[2048];
    assert_ok(billow_sky_load(joiner, bytes, billow_sky_save(*state, bytes, sizeof bytes), NULL));
    assert_stands_at(last_cloud_at(joiner, 5), 0, 40);
    assert_near(billow_sky_look(joiner).cloud_size, 3, 0);
    assert_true(billow_sky_frame(joiner)->as_photographed);
    assert_ok(billow_sky_remove_cloud(joiner, id, 0, NULL));
    assert_stands_at(last_cloud_at(joiner, 8), 200, 10);
    assert_int_equal(place(joiner, (billow_bearing){0, 20}, 0), id + 1);
    /* The first version held neither, and leaves both alone. */
    load_fixture(*state, FIXTURES "/saved_sky/version_1_live.bin");
    assert_stands_at(last_cloud_at(*state, 10), 0, 60);
    assert_near(billow_sky_look(*state).cloud_size, 3, 0);
}

#define WITH_A_NEW_SKY(test) cmocka_unit_test_setup_teardown(test, create_clear_sky, destroy_sky)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_A_NEW_SKY(it_fades_in_where_it_was_put_and_hides_the_sky_there),
        WITH_A_NEW_SKY(it_leaves_the_clear_sky_as_it_was),
        WITH_A_NEW_SKY(it_is_drawn_in_front_of_the_layers),
        WITH_A_NEW_SKY(it_moves_smoothly_by_the_shortest_way_and_can_be_turned_back),
        WITH_A_NEW_SKY(it_never_dips_below_the_horizon_between_any_two_places),
        WITH_A_NEW_SKY(no_fade_is_shorter_than_two_seconds_even_when_interrupted),
        WITH_A_NEW_SKY(removing_it_in_every_frame_does_not_keep_it_alive),
        WITH_A_NEW_SKY(there_is_a_limit_and_a_faded_cloud_makes_room_under_a_new_id),
        WITH_A_NEW_SKY(at_once_it_is_whole_at_every_time),
        WITH_A_NEW_SKY(it_is_saved_in_mid_move_with_its_id_and_the_look),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
