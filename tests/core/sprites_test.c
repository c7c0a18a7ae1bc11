#include "support/check.h"
#include "support/ration.h"
#include "support/sprites.h"

#include "billow/sprite_files.h"
#include "core/support.h"

enum { WIDTH = 32, HEIGHT = 16, AREA = WIDTH * HEIGHT };
/* Bytes into a pack. The last three are the first view's. */
enum { VERSION_AT = 8, COUNT_AT = 12, KIND_AT = 16, WIDTH_AT = 48, CHUNK_COUNT_AT = 56, FIRST_CHUNK_AT = 60 };

/* Slopes that differ in every plane, so that a swap or a flip shows. fixtures/sprites/version-2.billow holds them. */
static billow_shape sample_shape(billow_shape_kind kind) {
    static uint8_t pixels[BILLOW_PLANE_COUNT][AREA];
    static billow_light_mix suns[BILLOW_STORED_SUNS];
    billow_view view = {.left = -1.25f, .right = 0.75f, .bottom = -0.125f, .top = 0.875f, .suns = suns};
    view.width = WIDTH;
    view.height = HEIGHT;
    for (int plane = 0; plane < BILLOW_PLANE_COUNT; plane++) {
        int width = plane < BILLOW_FULL_PLANES ? WIDTH : WIDTH / 2;
        for (int i = 0; i < AREA; i++) {
            pixels[plane][i] = (uint8_t)(15 * plane + 2 * (i % width) + 5 * (i / width));
        }
        view.planes[plane] = pixels[plane];
    }
    for (int sun = 0; sun < BILLOW_STORED_SUNS; sun++) {
        suns[sun].bias = 0.02f * (float)sun;
        for (int i = 0; i < BILLOW_LIGHT_COMPONENTS; i++) {
            suns[sun].weights[i] = 0.1f * (float)i - 0.01f * (float)sun;
        }
    }
    billow_shape shape = {.kind = kind, .metres = 700, .view_count = 2, .views = {view, view}};
    shape.views[0].elevation = 12.5f;
    shape.views[1].elevation = 90;
    return shape;
}

static const billow_shape_kind sample_kinds[] = {BILLOW_SHAPE_SHRED, BILLOW_SHAPE_ANVIL};

static billow_sprites *sample_set(void) {
    billow_sprites *sprites = billow_sprites_create(NULL, NULL);
    for (int i = 0; i < COUNT_OF(sample_kinds); i++) {
        billow_shape shape = sample_shape(sample_kinds[i]);
        assert_ok(billow_sprites_add(sprites, &shape, NULL));
    }
    return sprites;
}

static uint8_t *sample_pack(size_t *size) {
    billow_sprites *sprites = sample_set();
    void *bytes = NULL;
    assert_ok(billow_sprites_pack(sprites, 95, &bytes, size, NULL));
    billow_sprites_destroy(sprites);
    return bytes;
}

static void assert_same_view(const billow_view *view, const billow_view *expected, int tolerance) {
    assert_memory_equal(view, expected, offsetof(billow_view, height) + sizeof view->height);
    for (int plane = 0; plane < BILLOW_PLANE_COUNT; plane++) {
        assert_ptr_not_equal(view->planes[plane], expected->planes[plane]);
        for (int i = 0; i < (plane < BILLOW_FULL_PLANES ? AREA : AREA / 4); i++) {
            assert_near(view->planes[plane][i], expected->planes[plane][i], tolerance);
        }
    }
    assert_ptr_not_equal(view->suns, expected->suns);
    for (int sun = 0; sun < BILLOW_STORED_SUNS; sun++) {
        assert_near(view->suns[sun].bias, expected->suns[sun].bias, 2e-4 * tolerance);
        for (int i = 0; i < BILLOW_LIGHT_COMPONENTS; i++) {
            assert_near(view->suns[sun].weights[i], expected->suns[sun].weights[i], 2e-4 * tolerance);
        }
    }
}

/* Also destroys the set. */
static void assert_is_sample(billow_sprites *sprites, int tolerance) {
    assert_int_equal(billow_sprites_count(sprites), COUNT_OF(sample_kinds));
    for (int i = 0; i < COUNT_OF(sample_kinds); i++) {
        billow_shape expected = sample_shape(sample_kinds[i]);
        const billow_shape *shape = billow_sprites_shape(sprites, i);
        assert_int_equal(shape->kind, expected.kind);
        assert_near(shape->metres, expected.metres, 0);
        assert_false(shape->is_picture);
        assert_int_equal(shape->view_count, expected.view_count);
        for (int view = 0; view < expected.view_count; view++) {
            assert_same_view(&shape->views[view], &expected.views[view], tolerance);
        }
    }
    assert_null(billow_sprites_shape(sprites, -1));
    assert_null(billow_sprites_shape(sprites, COUNT_OF(sample_kinds)));
    billow_sprites_destroy(sprites);
}

TEST(a_set_keeps_its_own_copy_of_each_shape) {
    assert_is_sample(sample_set(), 0);
}

TEST(a_pack_unpacks_to_the_same_set) {
    size_t size = 0;
    uint8_t *bytes = sample_pack(&size);
    assert_is_sample(billow_sprites_unpack(bytes, size, NULL, NULL), 2);
    free(bytes);
}

TEST(the_greatest_weights_survive_packing) {
    const billow_light_mix suns[BILLOW_STORED_SUNS] = {{.weights = {-16, 16}}};
    billow_shape shape = sample_shape(BILLOW_SHAPE_HEAP);
    shape.views[0].suns = suns;
    billow_sprites *sprites = billow_sprites_create(NULL, NULL);
    void *bytes = NULL;
    size_t size = 0;
    assert_ok(billow_sprites_add(sprites, &shape, NULL));
    assert_ok(billow_sprites_pack(sprites, 95, &bytes, &size, NULL));
    billow_sprites_destroy(sprites);
    sprites = billow_sprites_unpack(bytes, size, NULL, NULL);
    assert_memory_equal(billow_sprites_shape(sprites, 0)->views[0].suns, suns, sizeof suns);
    billow_sprites_destroy(sprites);
    free(bytes);
}

TEST(a_version_2_file_still_reads) {
    assert_is_sample(read_sprites(FIXTURES "/sprites/version-2.billow"), 2);
}

/* It is an oval of sRGB (230, 160, 120), as `billow pack` stores a picture. */
TEST(a_version_2_picture_still_reads) {
    billow_sprites *sprites = read_sprites(FIXTURES "/sprites/version-2-picture.billow");
    assert_int_equal(billow_sprites_count(sprites), 1);
    assert_true(billow_sprites_shape(sprites, 0)->is_picture);
    const billow_view *view = billow_sprites_shape(sprites, 0)->views;
    const int components[] = {BILLOW_LUMA_COMPONENT, BILLOW_BLUE_CHROMA_COMPONENT, BILLOW_RED_CHROMA_COMPONENT};
    const float bytes[] = {176, 96, 166};
    for (int i = 0; i < COUNT_OF(components); i++) {
        const float value =
            plane_value(view, BILLOW_FIRST_COMPONENT + components[i], view->width / 2, view->height / 2);
        assert_near(255 * value, bytes[i], 3);
    }
    assert_between(optical_depth_at(view, view->width / 2, view->height / 2), 4, BILLOW_OPTICAL_DEPTH_RANGE);
    assert_near(optical_depth_at(view, 0, 0), 0, 0.01);
    billow_sprites_destroy(sprites);
}

/* The first version's sample has its optical depth, then at half size its six lights and its outline. */
static float version_1_value(int plane, int x, int y) {
    const float shrinkage = plane ? 2 : 1;
    return (20 * (float)plane + (2 * (float)x + 5 * (float)y + 3.5f) / shrinkage - 3.5f) / 255;
}

static void assert_is_version_1_view(const billow_view *view) {
    const struct {
        float3 sun;
        int plane;
    } lights[] = {{{1, 0, 0}, 1}, {{-1, 0, 0}, 2}, {{0, 1, 0}, 3}, {{0, 0, 1}, 5}, {{0, 0, -1}, 6}};
    for (int i = WIDTH; i < AREA - WIDTH; i++) {
        const int x = 1 + i % (WIDTH - 2);
        const int y = i / WIDTH;
        assert_near(plane_value(view, BILLOW_OPTICAL_DEPTH, x, y), version_1_value(0, x, y), 0.01);
        assert_near(plane_value(view, BILLOW_OUTLINE_DISTANCE, x, y), version_1_value(7, x, y), 0.01);
        for (int light = 0; light < COUNT_OF(lights); light++) {
            /* Conversion dims those sets to true light, from a root of 1.41. */
            assert_near(sqrtf(relit(view, lights[light].sun, x, y)) / 1.22, version_1_value(lights[light].plane, x, y),
                        0.02);
        }
    }
}

TEST(a_version_1_file_still_reads) {
    billow_sprites *sprites = read_sprites(FIXTURES "/sprites/version-1.billow");
    assert_int_equal(billow_sprites_count(sprites), COUNT_OF(sample_kinds));
    for (int i = 0; i < COUNT_OF(sample_kinds); i++) {
        const billow_shape expected = sample_shape(sample_kinds[i]);
        const billow_shape *shape = billow_sprites_shape(sprites, i);
        assert_int_equal(shape->kind, expected.kind);
        assert_near(shape->metres, 0, 0);
        assert_int_equal(shape->view_count, expected.view_count);
        for (int view = 0; view < expected.view_count; view++) {
            assert_memory_equal(&shape->views[view], &expected.views[view],
                                offsetof(billow_view, height) + sizeof(int));
            assert_is_version_1_view(&shape->views[view]);
        }
    }
    billow_sprites_destroy(sprites);
}

TEST(a_chunk_that_is_not_known_is_passed_over) {
    const uint8_t chunk[] = {'N', 'E', 'X', 'T', 3, 0, 0, 0, 1, 2, 3};
    size_t size = 0;
    uint8_t *bytes = sample_pack(&size);
    uint8_t *longer = test_malloc(size + sizeof chunk);
    memcpy(longer, bytes, FIRST_CHUNK_AT);
    memcpy(longer + FIRST_CHUNK_AT, chunk, sizeof chunk);
    memcpy(longer + FIRST_CHUNK_AT + sizeof chunk, bytes + FIRST_CHUNK_AT, size - FIRST_CHUNK_AT);
    longer[CHUNK_COUNT_AT]++;
    assert_is_sample(billow_sprites_unpack(longer, size + sizeof chunk, NULL, NULL), 2);
    test_free(longer);
    free(bytes);
}

TEST(a_stored_sun_gives_its_own_light_and_light_between_them_never_jumps) {
    const billow_shape shape = sample_shape(BILLOW_SHAPE_HEAP);
    float sun[3];
    int count = 0;
    for (; billow_stored_sun(count, sun); count++) {
        assert_near(billow_view_light(shape.views, sun).bias, shape.views[0].suns[count].bias, 1e-3);
    }
    assert_int_equal(count, BILLOW_STORED_SUNS);
    float before = 0;
    for (int step = 0; step <= 18000; step++) {
        store3(sun, direction_of(step * 0.2, step * 0.01 - 90));
        const float bias = billow_view_light(shape.views, sun).bias;
        assert_near(bias, before, 0.003);
        before = bias;
    }
}

static void assert_unpack_refused(const uint8_t *bytes, size_t size, const char *cause) {
    billow_error error;
    assert_null(billow_sprites_unpack(bytes, size, NULL, &error));
    assert_int_equal(error.status, BILLOW_BAD_INPUT);
    assert_mentions(error.message, cause);
}

TEST(every_truncation_is_refused) {
    size_t size = 0;
    uint8_t *bytes = sample_pack(&size);
    assert_unpack_refused(NULL, size, "NULL");
    for (size_t kept = 1; kept < size; kept++) {
        uint8_t *part = test_malloc(kept);
        assert_unpack_refused(memcpy(part, bytes, kept), kept, kept < VERSION_AT ? "not a Billow" : "cut short");
        test_free(part);
    }
    free(bytes);
}

TEST(a_wrong_field_is_named) {
    static const struct {
        int at;
        uint8_t value;
        const char *cause;
    } faults[] = {{0, 'X', "not a Billow"},          {VERSION_AT, 3, "version 3"},
                  {COUNT_AT, 0, "shapes"},           {KIND_AT, 9, "kind"},
                  {WIDTH_AT, 33, "multiples of 16"}, {WIDTH_AT, 48, "damaged"},
                  {FIRST_CHUNK_AT, 'X', "damaged"}};
    for (int i = 0; i < COUNT_OF(faults); i++) {
        size_t size = 0;
        uint8_t *bytes = sample_pack(&size);
        bytes[faults[i].at] = faults[i].value;
        assert_unpack_refused(bytes, size, faults[i].cause);
        free(bytes);
    }
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    size_t size = 0;
    uint8_t *bytes = sample_pack(&size);
    ration plenty = {.until_refusal = -1};
    billow_allocator allocator = {allocate_rationed, release_rationed, &plenty};
    assert_is_sample(billow_sprites_unpack(bytes, size, &allocator, NULL), 2);
    assert_int_equal(plenty.held, 0);
    assert_true(plenty.granted > COUNT_OF(sample_kinds));
    for (int refused = 0; refused < plenty.granted; refused++) {
        ration scarce = {.until_refusal = refused};
        allocator.user = &scarce;
        billow_error error;
        assert_null(billow_sprites_unpack(bytes, size, &allocator, &error));
        assert_int_equal(error.status, BILLOW_OUT_OF_MEMORY);
        assert_int_equal(scarce.held, 0);
    }
    free(bytes);
}

TEST(a_full_set_takes_no_more) {
    billow_sprites *sprites = billow_sprites_create(NULL, NULL);
    billow_shape shape = sample_shape(BILLOW_SHAPE_HEAP);
    for (int i = 0; i <= BILLOW_MAX_SHAPES; i++) {
        assert_int_equal(billow_sprites_add(sprites, &shape, NULL),
                         i < BILLOW_MAX_SHAPES ? BILLOW_OK : BILLOW_BAD_INPUT);
    }
    billow_sprites_destroy(sprites);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_keeps_its_own_copy_of_each_shape),
        cmocka_unit_test(a_pack_unpacks_to_the_same_set),
        cmocka_unit_test(a_version_1_file_still_reads),
        cmocka_unit_test(a_version_2_file_still_reads),
        cmocka_unit_test(a_version_2_picture_still_reads),
        cmocka_unit_test(the_greatest_weights_survive_packing),
        cmocka_unit_test(a_chunk_that_is_not_known_is_passed_over),
        cmocka_unit_test(a_stored_sun_gives_its_own_light_and_light_between_them_never_jumps),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(a_wrong_field_is_named),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
        cmocka_unit_test(a_full_set_takes_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
