#include "support/check.h"

#include "billow/files.h"
#include "billow/scene.h"

#include <glib.h>
#include <glib/gstdio.h>

#define SAMPLE FIXTURES "/scenes/version-1.json"

static char path[] = "/tmp/billow-scene-XXXXXX";

static billow_status load_text(const char *text, billow_scene *scene, billow_error *error) {
    assert_ok(billow_write_file(path, text, strlen(text), NULL));
    return billow_scene_load(path, NULL, 0, scene, error);
}

static void assert_has_sample_weather(const billow_scene *scene) {
    const billow_layer *layers = scene->weather.layers;
    assert_near(scene->weather.visibility, 40000, 0);
    assert_true(scene->weather.cumulative_cover && scene->weather.layer_count == 2);
    assert_true(layers[0].type == BILLOW_CUMULUS && layers[0].cover == 0.3f && layers[0].base == 1400);
    assert_true(layers[1].type == BILLOW_CIRRUS && layers[1].placement == BILLOW_BY_COUNT && layers[1].count == 12);
    assert_true(layers[1].wind.from == 270 && layers[1].wind.speed == 30);
    const billow_change *changes = scene->changes;
    assert_int_equal(scene->change_count, 4);
    assert_true(changes[0].at == 10 && changes[0].over == 60 && changes[0].weather.wind.speed == 8);
    assert_true(changes[1].weather.wind.from == 270 && changes[1].weather.wind.speed == 2);
    assert_int_equal(changes[1].weather.layers[0].type, BILLOW_STRATUS);
    assert_true(changes[2].over == 10 && changes[2].weather.layers[0].count == 9);
    assert_true(changes[3].weather.visibility == 800 && changes[3].weather.layers[0].cover == 0.75f);
}

static void assert_has_sample_picture(const billow_scene *scene) {
    assert_memory_equal(scene->size, ((int[]){640, 320}), sizeof scene->size);
    assert_memory_equal(scene->eye, ((double[]){1, 2, 3}), sizeof scene->eye);
    assert_memory_equal(scene->look, ((double[]){90, 10, 5}), sizeof scene->look);
    assert_true(scene->fov == 45 && scene->projection == BILLOW_EQUIRECT && scene->pass == BILLOW_PASS_ALPHA);
    assert_true(scene->sixteen_bits && scene->realtime && scene->quality == BILLOW_QUALITY_HIGH);
    assert_true(scene->landscape && scene->heightmap_width == 60000);
    assert_true(scene->heightmap_range[0] == 454 && scene->heightmap_range[1] == 4810);
    assert_mentions(scene->heightmap, "/fixtures/scenes/alps.png");
    assert_true(scene->frames == 10 && scene->fps == 24 && scene->first_frame == 3);
}

static void assert_is_sample(const billow_scene *scene) {
    assert_int_equal(scene->seed, 7);
    assert_near(scene->time, 100000000.03333333, 0);
    assert_near(scene->calendar.unix_time, 1782057600, 0);
    assert_true(scene->calendar.latitude == 48.1 && scene->calendar.longitude == 11.6 && scene->calendar.rate == 60);
    assert_mentions(scene->clouds, "/fixtures/scenes/my clouds");
    assert_mentions(scene->panorama, "/fixtures/scenes/../faces");
    assert_int_equal(scene->backdrop, BILLOW_BACKDROP_BOX);
    assert_true(scene->art.exposure == -0.5f && scene->art.cloud_size == 1.5f);
    assert_true(scene->art.tint[2] == 0.8f && scene->art.ground[1] == 0.2f);
    assert_has_sample_weather(scene);
    assert_has_sample_picture(scene);
}

TEST(the_frozen_sample_reads_and_survives_being_saved) {
    billow_scene scene;
    assert_ok(billow_scene_load(SAMPLE, NULL, 0, &scene, NULL));
    assert_is_sample(&scene);
    assert_ok(billow_scene_save(path, &scene, NULL));
    billow_scene_release(&scene);
    assert_ok(billow_scene_load(path, NULL, 0, &scene, NULL));
    assert_is_sample(&scene);
    billow_scene_release(&scene);
}

TEST(flags_override_the_file_and_reach_its_changes) {
    const billow_flag flags[] = {{"wind", "90, 20"}, {"sun", "10,-5"}, {"look", "1,2"}, {"size", "30x20"}};
    billow_scene scene;
    assert_ok(billow_scene_load(SAMPLE, flags, G_N_ELEMENTS(flags), &scene, NULL));
    assert_near(scene.changes[0].weather.wind.speed, 20, 0);
    assert_near(scene.changes[1].weather.wind.from, 90, 0);
    assert_int_equal(scene.sun_source, BILLOW_SUN_FIXED);
    assert_near(scene.look[2], 0, 0);
    assert_int_equal(scene.size[0], 30);
    billow_scene_release(&scene);
}

TEST(notepad_files_read_the_same) {
    billow_scene scene;
    assert_ok(load_text("\xef\xbb\xbf{\r\n\"seed\": 4294967295,\r\n\"cover\": 0.5}\r\n", &scene, NULL));
    assert_int_equal(scene.seed, UINT32_MAX);
    assert_near(scene.weather.layers[0].cover, 0.5, 0);
}

TEST(changes_of_look_build_on_each_other_and_survive_being_saved) {
    billow_scene scene;
    assert_ok(load_text("{\"exposure\": 1, \"changes\": [{\"at\": 9, \"over\": 2, \"exposure\": 3},"
                        "{\"at\": 4, \"tint\": [1, 2, 3], \"weather\": {\"cover\": 0.5}}]}",
                        &scene, NULL));
    for (int round = 0; round < 2; round++) {
        const billow_look_change *changes = scene.art_changes;
        assert_true(scene.change_count == 1 && scene.art_change_count == 2);
        assert_true(changes[0].at == 4 && changes[0].look.exposure == 1 && changes[0].look.tint[1] == 2);
        assert_true(changes[1].over == 2 && changes[1].look.exposure == 3 && changes[1].look.tint[1] == 2);
        assert_ok(billow_scene_save(path, &scene, NULL));
        billow_scene_release(&scene);
        assert_ok(billow_scene_load(path, NULL, 0, &scene, NULL));
    }
    billow_scene_release(&scene);
}

TEST(mistakes_are_named) {
    static const char *const cases[][2] = {
        {"", "line 1"},
        {"[]", "must be an object"},
        {"{\n\"seed\": 1,\n\"seed\": 2}", "line 3"},
        {"{\"version\": 2, \"rain\": 1}", "version 2"},
        {"{\"weather\": {\"layres\": []}}", "the nearest is \"layers\""},
        {"{\"changes\": [{\"weather\": {\"layers\": [{\"type\": \"cumulos\"}]}}]}",
         "changes[0].weather.layers[0].type"},
        {"{\"wind\": {\"sped\": 1}}", "the nearest is \"speed\""},
        {"{\"wind\": [0, 201]}", "wind.speed"},
        {"{\"seed\": 1.5}", "whole number"},
        {"{\"changes\": [{\"cloud_size\": 5}]}", "changes[0].cloud_size"},
        {"{\"fov\": \"60\"}", "fov"},
        {"{\"cover\": 0.5, \"count\": 3}", "cannot go with cover"},
        {"{\"layers\": [{},{},{},{},{},{},{},{},{}]}", "at most 8"},
        {"{\"date\": \"2026-06-21T12:00Z\"}", "needs a place"},
        {"{\"sun\": {\"azimuth\": 1}}", "needs both"},
        {"{\"backdrop\": \"dome\"}", "panorama"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        billow_scene scene;
        billow_error error;
        assert_int_equal(load_text(cases[i][0], &scene, &error), BILLOW_BAD_INPUT);
        assert_mentions(error.message, path);
        assert_mentions(error.message, cases[i][1]);
    }
}

TEST(an_endless_file_is_refused) {
    billow_scene scene;
    billow_error error;
    assert_int_equal(billow_scene_load("/dev/zero", NULL, 0, &scene, &error), BILLOW_BAD_INPUT);
    assert_mentions(error.message, "16 MB");
}

/* To bring it in step: build/billow info --schema > schema/scene.schema.json */
TEST(the_published_schema_is_the_readers) {
    g_autofree char *published = NULL;
    g_autofree char *current = billow_scene_schema();
    assert_true(g_file_get_contents(FIXTURES "/../../schema/scene.schema.json", &published, NULL, NULL));
    assert_string_equal(g_strchomp(published), current);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frozen_sample_reads_and_survives_being_saved),
        cmocka_unit_test(flags_override_the_file_and_reach_its_changes),
        cmocka_unit_test(notepad_files_read_the_same),
        cmocka_unit_test(changes_of_look_build_on_each_other_and_survive_being_saved),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(an_endless_file_is_refused),
        cmocka_unit_test(the_published_schema_is_the_readers),
    };
    g_close(g_mkstemp(path), NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    g_remove(path);
    return failures;
}
