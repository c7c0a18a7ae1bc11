/* Layers with a count: the paper's clouds. */
#include "core/sightings.h"

#define STEP 0.05
/* No fade may take much under two seconds. */
#define FASTEST_FADE (STEP / 1.7)

TEST(there_are_exactly_so_many_and_all_above_the_horizon) {
    const int counts[] = {0, 1, 3, 128, 1000, BILLOW_MAX_COUNT};
    sightings seen = {0};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        billow_sky *sky = sky_showing(counted(counts[i]));
        for (int hour = 0; hour < 4; hour++) {
            go_to(sky, hour * 3600.0);
            sight(sky, &seen);
            assert_int_equal(billow_sky_billboard_count(sky), counts[i]);
            assert_int_equal(seen.count, counts[i]);
            for (const billow_cloud *cloud = seen.clouds; cloud < seen.clouds + seen.count; cloud++) {
                assert_between(cloud->direction[1], 0.01, 1);
                assert_near(length3(load3(cloud->direction)), 1, 1e-5);
            }
        }
    }
    free(seen.clouds);
}

TEST(they_crowd_the_horizon_on_every_side) {
    billow_sky *sky = sky_showing(counted(128));
    const billow_frame *frame = billow_sky_frame(sky);
    for (int hour = 0; hour < 4; hour++) {
        go_to(sky, hour * 3600.0);
        for (int azimuth = 0; azimuth < 360; azimuth += 30) {
            float low = 0;
            for (const billow_cloud *cloud = frame->clouds; cloud < frame->clouds + frame->cloud_count; cloud++) {
                const bool in_view = dot3(load3(cloud->direction), direction_of(azimuth, 0)) > cosf(35 * DEGREE_F);
                low += in_view && cloud->direction[1] < sinf(7 * DEGREE_F) ? cloud->opacity : 0;
            }
            assert_between(low, 2, 14);
        }
    }
}

TEST(a_stormy_sky_has_its_anvils_on_the_horizon) {
    billow_weather weather = counted(128);
    weather.layers[0].type = BILLOW_CUMULONIMBUS;
    const billow_sky *sky = sky_showing(weather);
    const billow_frame *frame = billow_sky_frame(sky);
    int anvils = 0;
    for (const billow_cloud *cloud = frame->clouds; cloud < frame->clouds + frame->cloud_count; cloud++) {
        if (kind_of(sky, cloud) == BILLOW_SHAPE_ANVIL) {
            assert_between(cloud->direction[1], 0, sinf(12 * DEGREE_F));
            anvils++;
        }
    }
    assert_in_range(anvils, 5, 35);
}

TEST(eight_full_layers_keep_their_count) {
    billow_weather weather = counted(BILLOW_MAX_COUNT);
    for (; weather.layer_count < BILLOW_MAX_LAYERS; weather.layer_count++) {
        weather.layers[weather.layer_count] = weather.layers[0];
    }
    billow_sky *sky = sky_showing(weather);
    /* The list's limit may cost the farthest few. */
    assert_between(billow_sky_frame(sky)->cloud_count, 0.95 * BILLOW_MAX_FRAME_CLOUDS, BILLOW_MAX_FRAME_CLOUDS);
    assert_between(billow_sky_billboard_count(sky), 6 * BILLOW_MAX_COUNT, BILLOW_MAX_LAYERS * BILLOW_MAX_COUNT);
}

TEST(they_travel_with_the_viewer) {
    billow_sky *sky = sky_showing(counted(128));
    watch travel = {0};
    watch_update(&travel, sky);
    stand_at(sky, 0, (float3){1e7f, 5000, -3e5f});
    watch_update(&travel, sky);
    end_watch(&travel);
    assert_near(travel.degrees + travel.swelling + travel.fade, 0, 0);
}

TEST(they_drift_downwind_at_different_rates_and_change_size) {
    billow_sky *sky = sky_showing(counted(512));
    sightings before = {0};
    sightings after = {0};
    sight(sky, &before);
    go_to(sky, 5);
    sight(sky, &after);
    float slowest = INFINITY;
    float fastest = 0;
    int resized = 0;
    for (const billow_cloud *cloud = before.clouds; cloud < before.clouds + before.count; cloud++) {
        const billow_cloud *later = find_cloud(&after, cloud);
        /* High up, where all are about equally far. */
        if (later && cloud->direction[1] > 0.6f) {
            float eastward = later->direction[0] * later->distance - cloud->direction[0] * cloud->distance;
            slowest = minf(slowest, eastward);
            fastest = maxf(fastest, eastward);
            resized += fabsf(later->size * later->distance / (cloud->size * cloud->distance) - 1) > 1e-3f;
        }
    }
    assert_between(slowest, 10, 100);
    assert_between(fastest / slowest, 1.5, 4);
    assert_between(resized, 10, 512);
    free(before.clouds);
    free(after.clouds);
}

TEST(one_that_leaves_and_one_that_enters_both_fade) {
    billow_sky *sky = sky_showing(counted(128));
    watch run = {0};
    watch_for(&run, sky, 240, 0.5);
    end_watch(&run);
    assert_between(run.departures, 5, 128);
    assert_int_equal(run.arrivals, run.departures);
    assert_between(run.fade, 0, 0.1);
}

static const struct {
    double at, over;
    int count;
} changes[] = {{1, 0, 300}, {1.5, 0, 0}, {2, 6, 200}, {4, 0.1, 20}, {4.25, 3, 400}, {6, 0, 64}};

static void assert_only_faded(watch *run, const billow_sky *sky) {
    end_watch(run);
    assert_between(run->fade, 0.01, FASTEST_FADE);
    assert_between(run->degrees, 0, 0.2);
    assert_between(run->arrivals, 150, 1000);
    assert_int_equal(billow_sky_billboard_count(sky), changes[COUNT_OF(changes) - 1].count);
}

TEST(instant_and_interrupted_changes_only_fade) {
    billow_sky *sky = sky_showing(counted(128));
    watch run = {0};
    for (int i = 0; i < COUNT_OF(changes); i++) {
        watch_for(&run, sky, changes[i].at - billow_sky_frame(sky)->time, STEP);
        change_weather(sky, counted(changes[i].count), changes[i].over);
    }
    watch_for(&run, sky, 4, STEP);
    assert_only_faded(&run, sky);
}

TEST(so_do_those_of_a_timeline) {
    billow_change timeline[COUNT_OF(changes)];
    for (int i = 0; i < COUNT_OF(changes); i++) {
        timeline[i] = (billow_change){changes[i].at, changes[i].over, counted(changes[i].count)};
    }
    const billow_weather start = counted(128);
    billow_sky *sky = sky_showing(start);
    assert_ok(billow_sky_set_timeline(sky, &start, timeline, COUNT_OF(timeline), NULL));
    watch run = {0};
    watch_for(&run, sky, 10, STEP);
    assert_only_faded(&run, sky);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(there_are_exactly_so_many_and_all_above_the_horizon),
        cmocka_unit_test(they_crowd_the_horizon_on_every_side),
        cmocka_unit_test(a_stormy_sky_has_its_anvils_on_the_horizon),
        cmocka_unit_test(eight_full_layers_keep_their_count),
        cmocka_unit_test(they_travel_with_the_viewer),
        cmocka_unit_test(they_drift_downwind_at_different_rates_and_change_size),
        cmocka_unit_test(one_that_leaves_and_one_that_enters_both_fade),
        cmocka_unit_test(instant_and_interrupted_changes_only_fade),
        cmocka_unit_test(so_do_those_of_a_timeline),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
