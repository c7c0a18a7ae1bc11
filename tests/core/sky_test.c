/* The sky object: memory, saving and worlds. */
#include "billow/sprite_files.h"
#include "core/sightings.h"
#include "core/world.h"
#include "support/ration.h"

static billow_sky *create_rationed(ration *memory, billow_error *error) {
    billow_sky_options options = billow_sky_defaults();
    options.allocator = allocator_of(memory);
    return billow_sky_create(&options, error);
}

TEST(a_loaded_sky_has_the_same_clouds_in_mid_change_and_after) {
    billow_sky *sky = sky_showing(preset("scattered"));
    const billow_calendar calendar = billow_calendar_defaults();
    assert_ok(billow_sky_set_calendar(sky, &calendar, NULL));
    billow_sky_set_seed(sky, 99);
    go_to(sky, 100);
    change_weather(sky, preset("storm"), 30);
    go_to(sky, 110.1);
    change_weather(sky, preset("paper"), 20);
    go_to(sky, 110.7);
    size_t size = billow_sky_save(sky, NULL, 0);
    uint8_t *bytes = malloc(size);
    assert_int_equal(billow_sky_save(sky, bytes, size), size);
    billow_sky *joiner = billow_sky_create(NULL, NULL);
    assert_ok(billow_sky_load(joiner, bytes, size, NULL));
    const double times[] = {110.7, 111.3, 120, 1000, 50};
    for (int i = 0; i < COUNT_OF(times); i++) {
        stand_at(sky, times[i], splat3(70));
        stand_at(joiner, times[i], splat3(70));
        assert_int_equal(fingerprint(joiner), fingerprint(sky));
    }
    assert_refused(billow_sky_load(joiner, bytes, size - 1, &error), "");
    stand_at(joiner, 50, splat3(70));
    assert_int_equal(fingerprint(joiner), fingerprint(sky));
    billow_sky_destroy(joiner);
    free(bytes);
}

static void copy_by_saving(const billow_sky *from, billow_sky *to) {
    uint8_t bytes[4096];
    assert_ok(billow_sky_load(to, bytes, billow_sky_save(from, bytes, sizeof bytes), NULL));
}

/* The joiner's own clock is first behind the saved one, then ahead of it; and the game resumes on time, then late. */
TEST(a_change_between_a_load_and_an_update_starts_at_that_update) {
    billow_sky *joiner = billow_sky_create(NULL, NULL);
    for (int round = 0; round < 2; round++) {
        billow_change rain = {.at = 5000, .over = 30};
        assert_ok(billow_weather_from_metar("24010KT 4000 -RA BKN///", &rain.weather, NULL));
        const billow_weather fair = preset("fair");
        billow_sky *sky = sky_showing(fair);
        assert_ok(billow_sky_set_timeline(sky, &fair, &rain, 1, NULL));
        go_to(sky, 5040);
        copy_by_saving(sky, joiner);
        const billow_weather loaded = billow_sky_weather(joiner);
        assert_near(loaded.visibility, 4000, 0);
        assert_true(loaded.layer_count == 1 && loaded.layers[0].assumed);
        change_weather(joiner, preset("scattered"), 60);
        copy_by_saving(joiner, joiner);
        const double resumed = 5040 + 500 * round;
        go_to(sky, resumed);
        change_weather(sky, preset("scattered"), 60);
        for (int step = 0; step < 4; step++) {
            go_to(sky, resumed + 25 * step);
            go_to(joiner, resumed + 25 * step);
            assert_int_equal(fingerprint(joiner), fingerprint(sky));
        }
    }
    billow_sky_destroy(joiner);
}

TEST(a_jump_after_a_load_drops_the_change_that_was_waiting) {
    billow_sky *sky = sky_showing(preset("fair"));
    const billow_weather clear = billow_weather_defaults();
    copy_by_saving(sky, sky);
    change_weather(sky, preset("storm"), 1);
    assert_refused(billow_sky_change_weather(sky, &clear, -1, &error), "seconds");
    assert_ok(billow_sky_jump_weather(sky, &clear, NULL));
    go_to(sky, 10);
    go_to(sky, 20);
    assert_int_equal(billow_sky_weather(sky).layer_count, 0);
}

TEST(a_slider_moved_in_every_frame_is_smooth_and_allocates_nothing) {
    ration memory = {.until_refusal = -1};
    billow_sky *sky = create_rationed(&memory, NULL);
    const int granted = memory.granted;
    billow_weather weather = preset("scattered");
    watch run = {0};
    for (int frame = 0; frame < 900; frame++) {
        weather.layers[0].cover = 0.4f + 0.35f * sinf((float)frame / 20);
        weather.wind.from = (float)(frame % 360);
        change_weather(sky, weather, 0.5);
        go_to(sky, frame / 30.0);
        watch_update(&run, sky);
    }
    end_watch(&run);
    assert_int_equal(memory.granted, granted);
    assert_between(run.arrivals, 100, 1e5);
    assert_between(run.fade, 0, 0.07);
    billow_sky_destroy(sky);
    assert_int_equal(memory.held, 0);
}

/* Each attempt unpacks sprites up to its failure, so only the first few, the last few and a spread are tried. */
static int next_refusal(int refused, int total) {
    enum { ENDS = 10, BETWEEN = 4 };
    if (refused < ENDS || refused >= total - ENDS) {
        return refused + 1;
    }
    int next = refused + 1 + total / BETWEEN;
    return next < total - ENDS ? next : total - ENDS;
}

TEST(a_failed_allocation_in_creation_is_reported_and_leaks_nothing) {
    ration plenty = {.until_refusal = -1};
    billow_sky_destroy(create_rationed(&plenty, NULL));
    for (int refused = 0; refused < plenty.granted; refused = next_refusal(refused, plenty.granted)) {
        ration scarce = {.until_refusal = refused};
        billow_error error = {0};
        assert_null(create_rationed(&scarce, &error));
        assert_int_equal(error.status, BILLOW_OUT_OF_MEMORY);
        assert_int_equal(scarce.held, 0);
    }
}

TEST(a_failed_allocation_in_a_setter_leaves_the_sky_as_it_was) {
    const billow_change change = {0, 1, preset("storm")};
    billow_sky *source = sky_showing(preset("fair"));
    uint8_t saved[1 << 14];
    assert_ok(billow_sky_set_timeline(source, &change.weather, &change, 1, NULL));
    size_t size = billow_sky_save(source, saved, sizeof saved);
    ration memory = {.until_refusal = -1};
    billow_sky *sky = create_rationed(&memory, NULL);
    const uint32_t before = fingerprint(sky);
    const int held = memory.held;
    memory.until_refusal = 0;
    assert_int_equal(billow_sky_set_timeline(sky, &change.weather, &change, 1, NULL), BILLOW_OUT_OF_MEMORY);
    memory.until_refusal = 0;
    assert_int_equal(billow_sky_load(sky, saved, size, NULL), BILLOW_OUT_OF_MEMORY);
    for (int refused = 0; refused < 8; refused++) {
        memory.until_refusal = refused;
        assert_int_equal(billow_sky_set_sprites(sky, billow_sky_sprites(source), NULL), BILLOW_OUT_OF_MEMORY);
    }
    go_to(sky, 0);
    assert_int_equal(fingerprint(sky), before);
    assert_int_equal(memory.held, held);
    billow_sky_destroy(sky);
}

static void *allocate_counted(size_t bytes, void *user) {
    *(size_t *)user += bytes;
    return malloc(bytes);
}

static void release_counted(void *block, void *user) {
    (void)user;
    free(block);
}

TEST(the_built_in_clouds_stay_packed_until_they_are_copied) {
    size_t bytes = 0;
    billow_sky_options options = billow_sky_defaults();
    options.allocator = (billow_allocator){allocate_counted, release_counted, &bytes};
    billow_sky *sky = billow_sky_create(&options, NULL);
    print_message("a sky takes %.1f MB\n", (double)bytes / 1e6);
    assert_between((double)bytes / 1e6, 10, 45);
    billow_error error = {0};
    void *pack = NULL;
    assert_int_equal(billow_sprites_pack(billow_sky_sprites(sky), 90, &pack, &bytes, &error), BILLOW_BAD_INPUT);
    assert_mentions(error.message, "billow_sprites_add");

    billow_shape shape = *billow_sprites_shape(billow_sky_sprites(sky), 0);
    billow_sprites *own = billow_sprites_create(NULL, NULL);
    assert_ok(billow_sprites_add(own, &shape, NULL));
    shape.views[1].height -= BILLOW_VIEW_SIDE_STEP;
    assert_int_equal(billow_sprites_add(own, &shape, NULL), BILLOW_BAD_INPUT);
    assert_int_equal(billow_sprites_count(own), 1);
    billow_sky_destroy(sky);
    assert_ok(billow_sprites_pack(own, 90, &pack, &bytes, NULL));
    free(pack);
    billow_sprites_destroy(own);
}

TEST(a_hosts_shapes_replace_those_of_their_kind_until_taken_back) {
    billow_sky *sky = sky_showing(preset("paper"));
    const billow_frame *frame = billow_sky_frame(sky);
    const uint32_t before = fingerprint(sky);
    billow_sprites *own = billow_sprites_create(NULL, NULL);
    const billow_cloud *nearest = &frame->clouds[frame->cloud_count - 1];
    assert_ok(billow_sprites_add(own, billow_sprites_shape(frame->sprites, nearest->shape), NULL));
    assert_ok(billow_sky_set_sprites(sky, own, NULL));
    billow_sprites_destroy(own);
    for (int i = 0; i < frame->cloud_count; i++) {
        assert_int_equal(frame->clouds[i].shape, 0);
    }
    assert_ok(billow_sky_set_sprites(sky, NULL, NULL));
    assert_int_equal(fingerprint(sky), before);
}

TEST(another_world_has_the_same_sky_in_its_own_terms) {
    enum { RAYS = 60 };
    billow_sky *plain = sky_showing(preset("scattered"));
    billow_sky *other = create_sky_in_feet();
    const billow_world *world = &billow_sky_frame(other)->world;
    stand_at(plain, 40, (float3){700, 100, -200});
    const double eye_in_feet[3] = {200 / 0.3048, 700 / 0.3048, 300 + 100 / 0.3048};
    assert_ok(billow_sky_update(other, 40, eye_in_feet, NULL));
    for (int i = 0; i < RAYS; i++) {
        float3 ray = spread_direction(i, RAYS);
        assert_near(opacity_toward(other, (float3){-ray.z, ray.x, ray.y}), opacity_toward(plain, ray), 0.01);
    }
    float3 sun = direction_to_sky(world, load3(billow_sky_light(other).direction));
    assert_near(dot3(sun, load3(billow_sky_light(plain).direction)), 1, 1e-5);
    billow_sky_destroy(other);
}

TEST(the_farthest_times_and_places_that_are_allowed_work) {
    billow_weather weather = with_layer(counted(50), BILLOW_CUMULUS, 0.7f, 1400);
    weather.wind.speed = 200;
    billow_sky *sky = sky_showing(weather);
    for (int corner = 0; corner < 4; corner++) {
        const double far = corner % 2 ? 1e12 : -1e12;
        assert_ok(billow_sky_update(sky, corner / 2 ? 1e12 : -1e12, (const double[3]){far, 0, -far}, NULL));
        assert_between(billow_sky_billboard_count(sky), 100, 10000);
        float through = NAN;
        assert_ok(billow_sky_transmittance(sky, (const double[3]){-far, -1e12, far}, &through, NULL));
        assert_between(through, 0, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_sky_has_the_same_clouds_in_mid_change_and_after),
        cmocka_unit_test(a_change_between_a_load_and_an_update_starts_at_that_update),
        cmocka_unit_test(a_jump_after_a_load_drops_the_change_that_was_waiting),
        cmocka_unit_test(a_slider_moved_in_every_frame_is_smooth_and_allocates_nothing),
        cmocka_unit_test(a_failed_allocation_in_creation_is_reported_and_leaks_nothing),
        cmocka_unit_test(a_failed_allocation_in_a_setter_leaves_the_sky_as_it_was),
        cmocka_unit_test(the_built_in_clouds_stay_packed_until_they_are_copied),
        cmocka_unit_test(a_hosts_shapes_replace_those_of_their_kind_until_taken_back),
        cmocka_unit_test(another_world_has_the_same_sky_in_its_own_terms),
        cmocka_unit_test(the_farthest_times_and_places_that_are_allowed_work),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
