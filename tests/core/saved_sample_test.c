/* The frozen sample of saved sky version 3, which holds a value of its own for every row of the look's and the
 * weather's tables. Until that version is released, this remakes it:
 *
 *     build/tests/core-saved_sample tests/fixtures/saved_sky/version_3_directed.bin
 */
#include "support/skies.h"

#include "core/look/values.h"
#include "core/random.h"

enum { SAMPLE_VERSION = 3, SAMPLE_BYTES = 16384 };

/* It goes by the name, so that rows which trade places are caught. */
static float lot_of(const char *name, int which, float minimum, float maximum) {
    uint32_t hash = (uint32_t)which;
    while (*name) {
        hash = hash_with(hash, (uint8_t)*name++);
    }
    return mix(minimum, maximum, 0.1f + 0.8f * unit_float(hash));
}

static billow_look sample_look(int which) {
    billow_look look = billow_look_defaults();
    for (const look_row *row = billow_look_rows; row < billow_look_rows + LOOK_VALUE_COUNT; row++) {
        const billow_look_control *control = &row->control;
        for (int part = 0; row->since <= SAMPLE_VERSION && part < look_part_count(control); part++) {
            const float lot = lot_of(control->name, 3 * which + part, control->minimum, control->maximum);
            set_look_part(&look, control, part, control->kind == BILLOW_LOOK_SWITCH ? (float)which : lot);
        }
    }
    return look;
}

static void fill(void *owner, const value_row *rows, int count) {
    for (const value_row *row = rows; row < rows + count; row++) {
        if (row->since <= SAMPLE_VERSION) {
            set_value(owner, row, lot_of(row->info.name, 0, row->info.minimum, row->info.maximum));
        }
    }
}

static billow_weather sample_weather(void) {
    billow_weather weather = one_layer(BILLOW_CUMULONIMBUS, 0.4f, 1400);
    fill(&weather, billow_weather_rows, WEATHER_VALUE_COUNT);
    fill(&weather.layers[0], billow_layer_rows, LAYER_VALUE_COUNT);
    return weather;
}

/* Saved at 10 seconds, as a change of look sets out that ends at 30. */
static int freeze(const char *path) {
    static uint8_t bytes[SAMPLE_BYTES];
    billow_sky *sky = sky_showing(sample_weather());
    const billow_look looks[] = {sample_look(0), sample_look(1)};
    assert_ok(billow_sky_set_look(sky, &looks[0], NULL));
    go_to(sky, 10);
    assert_ok(billow_sky_change_look(sky, &looks[1], 20, NULL));
    const size_t size = billow_sky_save(sky, bytes, sizeof bytes);
    FILE *file = size <= sizeof bytes ? fopen(path, "wb") : NULL;
    const bool written = file && fwrite(bytes, 1, size, file) == size;
    return destroy_shared_sky(NULL) || !file || fclose(file) || !written;
}

static void assert_look_at(billow_sky *sky, double time, billow_look expected) {
    go_to(sky, time);
    const billow_look found = billow_sky_look(sky);
    for (const look_row *row = billow_look_rows; row < billow_look_rows + LOOK_VALUE_COUNT; row++) {
        for (int part = 0; part < look_part_count(&row->control); part++) {
            const float wanted = get_look_part(&expected, &row->control, part);
            assert_near(get_look_part(&found, &row->control, part), wanted, 1e-5 * fabsf(wanted));
        }
    }
}

static void assert_values(const void *found, const void *expected, const value_row *rows, int count) {
    for (const value_row *row = rows; row < rows + count; row++) {
        assert_near(get_value(found, row), get_value(expected, row), 1e-5 * fabsf(get_value(expected, row)));
    }
}

TEST(blocks_of_version_3_stay_readable) {
    static uint8_t bytes[SAMPLE_BYTES];
    FILE *file = fopen(FIXTURES "/saved_sky/version_3_directed.bin", "rb");
    assert_non_null(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    billow_sky *sky = sky_showing(preset("clear"));
    assert_ok(billow_sky_load(sky, bytes, size, NULL));
    assert_look_at(sky, 9, sample_look(0));
    assert_look_at(sky, 30, sample_look(1));
    const billow_weather found = billow_sky_weather(sky);
    const billow_weather expected = sample_weather();
    assert_int_equal(found.layer_count, 1);
    assert_values(&found, &expected, billow_weather_rows, WEATHER_VALUE_COUNT);
    assert_values(found.layers, expected.layers, billow_layer_rows, LAYER_VALUE_COUNT);
}

int main(int count, char **words) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(blocks_of_version_3_stay_readable)};
    return count > 1 ? freeze(words[1]) : cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
