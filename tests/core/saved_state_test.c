#include "weather_samples.h"

#include "core/byte_stream.h"

#include <math.h>

typedef struct block {
    size_t size;
    uint8_t bytes[4096];
} block;

static sky_settings sample_settings;

static int make_sample_settings(void **state) {
    (void)state;
    sample_settings = (sky_settings){.seed = 0xdeadbeef,
                                     .follows_calendar = true,
                                     .fixed_sun = {120, 35},
                                     .calendar = {1.7e9, 60, 48.5, -9.25, {0}},
                                     .look = billow_look_defaults()};
    sample_settings.look.as_photographed = true;
    billow_look_change change = {20, 30, sample_settings.look};
    change.look.exposure = -0.5f;
    billow_look_head_for(&sample_settings.look, &sample_settings.look_changes, change);
    return 0;
}

/* What every block here is written from, and read into. */
static placed_clouds placed;

static block saved(const sky_settings *settings, const forecast *sky) {
    block result = {0};
    result.size = billow_state_write(settings, &(saved_moment){0}, &placed, sky, result.bytes, sizeof result.bytes);
    assert_between(result.size, 1, sizeof result.bytes);
    return result;
}

static block frozen(const char *path) {
    block result = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    result.size = fread(result.bytes, 1, sizeof result.bytes, file);
    fclose(file);
    return result;
}

/* Cumulus turns to stratus from 10 to 50 seconds, while the wind backs and rises. The frozen blocks hold this story:
 * one as a timeline, and one as a live change that is asked for again at 20 seconds. */
static forecast *story(bool live) {
    billow_change change = {10, 40, one_layer(BILLOW_STRATUS, 1, 400)};
    change.weather.wind = (billow_wind){180, 16};
    change.weather.visibility = 600;
    forecast *sky = forecast_of(one_layer(BILLOW_CUMULUS, 0.4f, 1400), &change, 1);
    if (live) {
        change_to(sky, 20, change.weather, 40);
    }
    return sky;
}

/* Returns the block as it is saved again. */
static block assert_tells_the_story(block saved_block) {
    forecast *sky = billow_forecast_create(NULL, NULL);
    sky_settings settings = {.look = billow_look_defaults()};
    assert_ok(
        billow_state_read(saved_block.bytes, saved_block.size, &settings, &(saved_moment){0}, &placed, sky, NULL));
    assert_int_equal(settings.seed, 0xdeadbeef);
    assert_true(settings.follows_calendar);
    assert_near(settings.fixed_sun.elevation, 35, 0);
    assert_near(settings.calendar.longitude, -9.25, 0);

    conditions halfway = conditions_at(sky, 30);
    assert_int_equal(halfway.layer_count, 2);
    assert_near(halfway.visibility, 6000, 0.01);
    assert_near(halfway.layers[0].amounts[0], 0.2, 1e-6);
    assert_near(halfway.layers[0].drift[0], 200, 1e-9);
    assert_near(halfway.layers[0].drift[1], -80, 1e-9);
    assert_near(conditions_at(sky, 20).layers[1].amounts[4], 0.225, 1e-6);

    const block again = saved(&settings, sky);
    billow_forecast_destroy(sky);
    return again;
}

static void assert_same_bytes(block a, block b) {
    assert_int_equal(a.size, b.size);
    assert_memory_equal(a.bytes, b.bytes, a.size);
}

static block saved_story(bool live) {
    const billow_placed_cloud cloud = {.bearing = {40, 15}, .width = 25, .shape = 2, .mirrored = true};
    placed = (placed_clouds){.last_id = 6};
    assert_ok(billow_placed_add(&placed, 5, &cloud, 3, 4, NULL, NULL));
    assert_ok(billow_placed_move(&placed, 10, 7, (billow_bearing){90, 30}, 35, 60, NULL));
    forecast *sky = story(live);
    block result = saved(&sample_settings, sky);
    billow_forecast_destroy(sky);
    return result;
}

TEST(timelines_and_live_changes_survive_saving) {
    assert_same_bytes(assert_tells_the_story(saved_story(false)), saved_story(false));
    assert_same_bytes(assert_tells_the_story(saved_story(true)), saved_story(true));
}

TEST(blocks_of_version_1_stay_readable) {
    const char *const paths[] = {FIXTURES "/saved_sky/version_1_timeline.bin",
                                 FIXTURES "/saved_sky/version_1_live.bin"};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        const block upgraded = assert_tells_the_story(frozen(paths[i]));
        assert_same_bytes(assert_tells_the_story(upgraded), upgraded);
    }
}

/* It holds the story's timeline, saved at 30 seconds, with a change to an assumed layer still waiting; and the story's
 * look and placed cloud. */
TEST(blocks_of_version_2_stay_readable) {
    const block sample = frozen(FIXTURES "/saved_sky/version_2_waiting.bin");
    placed.count = 0;
    assert_tells_the_story(sample);
    forecast *sky = billow_forecast_create(NULL, NULL);
    sky_settings settings = {.look = billow_look_defaults()};
    saved_moment moment = {0};
    assert_ok(billow_state_read(sample.bytes, sample.size, &settings, &moment, &placed, sky, NULL));
    assert_near(moment.time, 30, 0);
    assert_true(settings.look.as_photographed && placed.count == 1 && placed.clouds[0].mirrored);
    assert_near(settings.look.tint[2], 0.8, 1e-6);
    assert_int_equal(placed.clouds[0].id, 7);
    assert_near(placed.clouds[0].to_width, 35, 0);
    assert_true(moment.has_waiting_change && moment.waiting_change.weather.layers[0].assumed);
    assert_near(moment.waiting_change.over, 60, 0);
    billow_forecast_destroy(sky);
}

TEST(too_small_a_buffer_is_left_alone) {
    forecast *sky = story(true);
    block untouched = {.size = billow_state_write(&sample_settings, &(saved_moment){0}, &placed, sky, NULL, 0)};
    assert_int_equal(
        billow_state_write(&sample_settings, &(saved_moment){0}, &placed, sky, untouched.bytes, untouched.size - 1),
        untouched.size);
    assert_memory_equal(untouched.bytes, (block){0}.bytes, sizeof untouched.bytes);
    billow_forecast_destroy(sky);
}

static void assert_refused(const void *bytes, size_t size, const char *cause) {
    forecast *sky = forecast_of(one_layer(BILLOW_CIRRUS, 0.5f, 7000), NULL, 0);
    sky_settings settings = {.seed = 7};
    billow_error error;
    assert_int_equal(billow_state_read(bytes, size, &settings, &(saved_moment){0}, &placed, sky, &error),
                     BILLOW_BAD_INPUT);
    assert_mentions(error.message, cause);
    assert_int_equal(settings.seed, 7);
    assert_near(conditions_at(sky, 0).layers[0].base, 7000, 0);
    billow_forecast_destroy(sky);
}

static block resealed(block edited) {
    seal(edited.bytes, edited.size);
    return edited;
}

TEST(every_truncation_and_every_damaged_byte_is_refused) {
    const block whole = saved_story(false);
    for (size_t i = 0; i < whole.size; i++) {
        block damaged = whole;
        damaged.bytes[i] ^= 1 << i % 8;
        assert_refused(damaged.bytes, damaged.size, "saved sky");
        assert_refused(whole.bytes, i, "saved sky");
        damaged = whole;
        damaged.size = i < CHECKSUM_BYTES ? whole.size + i + 1 : i;
        assert_refused(resealed(damaged).bytes, damaged.size, "saved sky");
    }
    assert_refused(NULL, 100, "NULL");
    assert_refused("BSKY\143\0\0\0....", 12, "version 99");
}

TEST(a_right_checksum_lets_no_impossible_value_through) {
    const block whole = saved_story(true);
    const size_t after_the_seed = 12;
    for (size_t i = after_the_seed; i + 8 <= whole.size - CHECKSUM_BYTES; i++) {
        block edited = whole;
        memset(edited.bytes + i, 0xff, 8); /* NaN in any float that it covers */
        edited = resealed(edited);
        forecast *sky = billow_forecast_create(NULL, NULL);
        sky_settings settings = {.look = billow_look_defaults()};
        if (!billow_state_read(edited.bytes, edited.size, &settings, &(saved_moment){0}, &placed, sky, NULL)) {
            billow_weather weather = billow_forecast_weather(sky, 30);
            assert_ok(billow_weather_check(&weather, NULL));
            assert_ok(billow_settings_check(&settings, NULL));
            assert_true(billow_placed_is_sound(&placed.clouds[0]));
            assert_between(conditions_at(sky, 30).layers[0].drift[0], -1e18, 1e18);
        }
        billow_forecast_destroy(sky);
    }
}

static void *allocate_while_allowed(size_t bytes, void *allowed) {
    return (*(int *)allowed)-- > 0 ? test_malloc(bytes) : NULL;
}

static void release_checked(void *memory, void *allowed) {
    (void)allowed;
    test_free(memory);
}

TEST(without_memory_timelines_are_refused_and_live_changes_still_work) {
    int allowed = 1;
    const billow_allocator scarce = {allocate_while_allowed, release_checked, &allowed};
    forecast *sky = billow_forecast_create(&scarce, NULL);
    assert_null(billow_forecast_create(&scarce, NULL));
    billow_change change = {0, 1, one_layer(BILLOW_STRATUS, 1, 400)};
    block timeline = saved_story(false);
    sky_settings settings = {.look = billow_look_defaults()};
    assert_int_equal(billow_forecast_set_timeline(sky, &change.weather, &change, 1, NULL), BILLOW_OUT_OF_MEMORY);
    assert_int_equal(
        billow_state_read(timeline.bytes, timeline.size, &settings, &(saved_moment){0}, &placed, sky, NULL),
        BILLOW_OUT_OF_MEMORY);
    assert_int_equal(conditions_at(sky, 30).layer_count, 0);
    change_to(sky, 0, change.weather, 1);
    assert_int_equal(conditions_at(sky, 30).layer_count, 1);
    billow_forecast_destroy(sky);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timelines_and_live_changes_survive_saving),
        cmocka_unit_test(blocks_of_version_1_stay_readable),
        cmocka_unit_test(blocks_of_version_2_stay_readable),
        cmocka_unit_test(too_small_a_buffer_is_left_alone),
        cmocka_unit_test(every_truncation_and_every_damaged_byte_is_refused),
        cmocka_unit_test(a_right_checksum_lets_no_impossible_value_through),
        cmocka_unit_test(without_memory_timelines_are_refused_and_live_changes_still_work),
    };
    return cmocka_run_group_tests(tests, make_sample_settings, NULL);
}
