/* No input can go stale unseen. Each number of the frame is changed by itself, whatever its name, so a field that is
 * added to the shaders and not to change_meter.c or tile_cache.c fails here. A planner with no cache says whether the
 * shaders are given it. */
#include "core/sky_object.h"
#include "render/support/model_device.h"
#include "shaders/blocks.h"

typedef enum part { AIR, HEAVENS, LAYERS, SHEETS, CLOUDS, PART_COUNT } part;

enum { MAX_FLOATS = 128 };

static const struct {
    const char *name;
    size_t start, end;
} runs_of_floats[] = {
    {"billow_air", offsetof(billow_air, light_direction), sizeof(billow_air)},
    {"billow_heavens", 0, sizeof(billow_heavens)},
    {"billow_frame_layer", offsetof(billow_frame_layer, sheet_light), offsetof(billow_frame_layer, first_cloud)},
    {"billow_sheet", offsetof(billow_sheet, to_shape), sizeof(billow_sheet)},
    {"billow_cloud", offsetof(billow_cloud, direction), sizeof(billow_cloud)}};

static billow_frame *frame, saved_frame;
static billow_cloud clouds[BILLOW_MAX_FRAME_CLOUDS];
static model_device *cached, *uncached;
static shot taken;

/* Under heaps and a sheet, looking at the sun, the moon or the stars. */
static void set_scene(int scene) {
    billow_sky *sky = sky_showing(with_layer(one_layer(BILLOW_CUMULUS, 0.3f, 1400), BILLOW_ALTOCUMULUS, 0.4f, 4000));
    billow_look look = billow_look_defaults();
    memcpy(look.moon, (const float[2]){10, 25}, sizeof look.moon);
    memcpy(look.planet, (const float[2]){-15, 20}, sizeof look.planet);
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    put_sun(sky, 0, scene ? -25 : 20);
    frame = &sky->frame;
    frame->air.eye_height = 500;
    for (int body = 0; body < BILLOW_BODY_COUNT; body++) {
        store3(frame->heavens.discs[body].earth_shadow, splat3(1));
        frame->heavens.discs[body].radius = 0.1f;
    }
    saved_frame = *frame;
    taken = aimed(0, 15, 50, 320, 180);
    cached = model_create(sky, model_options(BILLOW_QUALITY_MEDIUM));
    uncached = model_create(sky, model_options(BILLOW_QUALITY_REFERENCE));
}

static void restore_frame(void) {
    const uint32_t update_count = frame->update_count;
    *frame = saved_frame;
    frame->update_count = update_count + 1;
}

static void end_scene(void) {
    restore_frame();
    model_destroy(cached);
    model_destroy(uncached);
}

/* Of what a tile would be shaded from. */
static uint32_t hash_of_shading(const billow_draw_list *list) {
    uint32_t hash = 0;
    for (const billow_draw *each = list->draws; each < list->draws + list->draw_count; each++) {
        for (int i = 0; each->count == 8 && i < each->instances; i++) {
            const char *instance = (const char *)list->data + each->blocks[3] + sizeof(shaded_billboard) * (size_t)i;
            for (size_t at = sizeof(placed_billboard); at < sizeof(shaded_billboard); at++) {
                hash = 31 * hash + (uint8_t)instance[at];
            }
        }
    }
    return hash;
}

static uint32_t hash_of_truth(void) {
    prepare(uncached, taken);
    const billow_draw_list *list = plan_drawing(uncached, taken);
    return taken.pass.output == BILLOW_OUTPUT_OPACITY ? hash_of_shading(list) : hash_of_list(list);
}

/* A picture of opacity empties the mosaic, which then has no verdict on how fast the sky is. Returns the hash of the
 * truth. */
static uint32_t begin_trial(void) {
    restore_frame();
    memcpy(clouds, frame->clouds, (size_t)frame->cloud_count * sizeof *clouds);
    /* Halved, a faint cloud would be left out. That changes the list, and leaves no tile stale. */
    for (int i = 0; i < frame->cloud_count; i++) {
        clouds[i].opacity = maxf(clouds[i].opacity, 0.1f);
    }
    frame->clouds = clouds;
    taken.pass.camera = 1;
    shot opacity = taken;
    opacity.pass.output = BILLOW_OUTPUT_OPACITY;
    prepare(cached, opacity);
    for (int i = 0; i == 0 || cached->tiles_shaded; i++) {
        assert_in_range(i, 0, 100);
        prepare(cached, taken);
    }
    assert_int_equal(show(cached, taken).shaded, 0);
    return hash_of_truth();
}

/* The opacity output has tiles and no mosaic. */
static bool is_noticed(void) {
    frame->update_count++;
    prepare(cached, taken);
    return (taken.pass.output == BILLOW_OUTPUT_OPACITY ? cached->tiles_shaded : cached->patches_drawn) > 0;
}

static void disturb(part which, size_t offset, bool by_half) {
    const int count = which <= HEAVENS ? 1 : which == CLOUDS ? frame->cloud_count : frame->layer_count;
    for (int i = 0; i < count; i++) {
        char *object = which == AIR       ? (char *)&frame->air
                       : which == HEAVENS ? (char *)&frame->heavens
                       : which == CLOUDS  ? (char *)&clouds[i]
                       : which == LAYERS  ? (char *)&frame->layers[i]
                                          : (char *)&frame->layers[i].sheet;
        float value;
        memcpy(&value, object + offset, sizeof value);
        value = by_half ? value / 2 : value + (value < 0.7f ? 0.3f : -0.3f);
        memcpy(object + offset, &value, sizeof value);
    }
}

/* Some numbers are 0, some are tiny, and some show only at night: one trial that is noticed clears a number. */
static void assert_every_float_is_watched(part first, billow_output output, int fewest_watched) {
    bool matters[PART_COUNT][MAX_FLOATS] = {0};
    bool noticed[PART_COUNT][MAX_FLOATS] = {0};
    for (int scene = 0; scene < 2; scene++) {
        set_scene(scene);
        taken.pass.output = output;
        for (part which = first; which < PART_COUNT; which++) {
            for (size_t at = runs_of_floats[which].start; at < runs_of_floats[which].end; at += sizeof(float)) {
                for (int by_half = 1; by_half >= 0 && !noticed[which][at / 4]; by_half--) {
                    const uint32_t before = begin_trial();
                    disturb(which, at, by_half);
                    noticed[which][at / 4] = is_noticed();
                    matters[which][at / 4] |= hash_of_truth() != before;
                }
            }
        }
        end_scene();
    }
    int watched = 0;
    int unseen = 0;
    for (int i = 0; i < PART_COUNT * MAX_FLOATS; i++) {
        watched += matters[i / MAX_FLOATS][i % MAX_FLOATS];
        if (matters[i / MAX_FLOATS][i % MAX_FLOATS] && !noticed[i / MAX_FLOATS][i % MAX_FLOATS]) {
            print_error("the float at byte %d of %s can go stale\n", i % MAX_FLOATS * 4,
                        runs_of_floats[i / MAX_FLOATS].name);
            unseen++;
        }
    }
    assert_int_equal(unseen, 0);
    assert_in_range(watched, fewest_watched, PART_COUNT * MAX_FLOATS);
}

TEST(the_mosaic_sees_every_number_of_the_frame) {
    assert_every_float_is_watched(AIR, BILLOW_OUTPUT_DISPLAY, 100);
}

TEST(the_tiles_see_every_number_of_a_cloud) {
    assert_every_float_is_watched(CLOUDS, BILLOW_OUTPUT_OPACITY, 7);
}

static void halve_table(billow_table *table) {
    static float values[3 * 64 * 16];
    assert_in_range(3 * table->width * table->height, 1, COUNT_OF(values));
    for (int i = 0; i < 3 * table->width * table->height; i++) {
        values[i] = table->rgb[i] / 2;
    }
    table->rgb = values;
    table->revision++;
}

typedef enum change {
    ID,
    SHAPE,
    LIGHT,
    SPRITES,
    AS_PHOTOGRAPHED, /* the tiles must see these too */
    SKY_TABLE,
    AUREOLE_TABLE,
    SUNLIGHT_TABLE,
    ABOVE_EYE,
    HEIGHT,
    PATTERN,
    PRESENCE,
    LAYER_COUNT,
    OUTPUT,
    BACKDROP,
    DITHER,
    DISCS,
    DISC_LIMIT,
    TONE_VALUE,
    ZOOM,
    CHANGE_COUNT
} change;

static void make_change(change made) {
    billow_table *const tables[] = {&frame->air.sky, &frame->air.aureole, &frame->air.sunlight};
    billow_frame_layer *sheet_layer = &frame->layers[0];
    assert_true(sheet_layer->sheet.present);
    for (int i = 0; i < frame->cloud_count; i++) {
        clouds[i].id += made == ID;
        clouds[i].shape = made == SHAPE ? !clouds[i].shape : clouds[i].shape;
    }
    if (made >= SKY_TABLE && made <= SUNLIGHT_TABLE) {
        halve_table(tables[made - SKY_TABLE]);
    }
    if (made == LIGHT) {
        store3(frame->air.light_direction, direction_of(20, 30));
    }
    saved_frame.sprites_revision = frame->sprites_revision += made == SPRITES;
    frame->as_photographed = made == AS_PHOTOGRAPHED;
    sheet_layer->above_eye *= made == ABOVE_EYE ? 0.9f : 1;
    sheet_layer->height *= made == HEIGHT ? 0.5f : 1;
    sheet_layer->sheet.pattern = made == PATTERN ? BILLOW_PATTERN_FIBRES : sheet_layer->sheet.pattern;
    sheet_layer->sheet.present = made != PRESENCE;
    frame->layer_count -= made == LAYER_COUNT;
    taken.pass.output = made == OUTPUT ? BILLOW_OUTPUT_LINEAR : taken.pass.output;
    taken.pass.backdrop = made == BACKDROP ? BILLOW_BACKDROP_NONE : BILLOW_BACKDROP_ATMOSPHERE;
    taken.pass.dither = made != DITHER;
    taken.pass.discs = made != DISCS;
    taken.pass.disc_limit /= made == DISC_LIMIT ? 2 : 1;
    taken.pass.tone_values[3] = made == TONE_VALUE;
    taken.projection[5] *= made == ZOOM ? 1.3f : 1;
}

TEST(both_see_what_is_not_a_plain_number_and_neither_sees_a_change_in_nothing) {
    set_scene(0);
    const shot plain = taken;
    for (int i = 0; i <= CHANGE_COUNT + SKY_TABLE; i++) {
        const change made = (change)(i % (CHANGE_COUNT + 1));
        taken = plain;
        taken.pass.output = i > CHANGE_COUNT ? BILLOW_OUTPUT_OPACITY : BILLOW_OUTPUT_DISPLAY;
        begin_trial();
        make_change(made);
        if (is_noticed() != (made != CHANGE_COUNT)) {
            fail_msg("change %d is misjudged by the %s", (int)made, i > CHANGE_COUNT ? "tiles" : "mosaic");
        }
    }
    end_scene();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mosaic_sees_every_number_of_the_frame),
        cmocka_unit_test(the_tiles_see_every_number_of_a_cloud),
        cmocka_unit_test(both_see_what_is_not_a_plain_number_and_neither_sees_a_change_in_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
