#include "support/check.h"
#include "support/ration.h"

#include "billow/sprite_files.h"
#include "core/support.h"

#include <math.h>

enum { WIDTH = 32, HEIGHT = 16, AREA = WIDTH * HEIGHT, VERSION_AT = 8, COUNT_AT = 12, KIND_AT = 16, WIDTH_AT = 44 };

/* Slopes that differ in every plane, so that a swap or a flip shows. fixtures/sprites/version-1.billow holds them. */
static billow_shape sample_shape(billow_shape_kind kind) {
    static uint8_t pixels[1 + BILLOW_PLANE_COUNT][AREA];
    billow_view view = {.left = -1.25f, .right = 0.75f, .bottom = -0.125f, .top = 0.875f};
    view.width = WIDTH;
    view.height = HEIGHT;
    for (int plane = 0; plane <= BILLOW_PLANE_COUNT; plane++) {
        int width = plane ? WIDTH / 2 : WIDTH;
        for (int i = 0; i < AREA; i++) {
            pixels[plane][i] = (uint8_t)(20 * plane + 2 * (i % width) + 5 * (i / width));
        }
        *(plane ? &view.planes[plane - 1] : &view.optical_depth) = pixels[plane];
    }
    billow_shape shape = {.kind = kind, .view_count = 2, .views = {view, view}};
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
    for (int i = 0; i < AREA; i++) {
        assert_near(view->optical_depth[i], expected->optical_depth[i], tolerance);
        for (int plane = 0; plane < BILLOW_PLANE_COUNT && i < AREA / 4; plane++) {
            assert_near(view->planes[plane][i], expected->planes[plane][i], tolerance);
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
        assert_int_equal(shape->view_count, expected.view_count);
        for (int view = 0; view < expected.view_count; view++) {
            assert_ptr_not_equal(shape->views[view].optical_depth, expected.views[view].optical_depth);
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

TEST(a_version_1_file_still_reads) {
    static uint8_t bytes[8192];
    FILE *file = fopen(FIXTURES "/sprites/version-1.billow", "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    assert_is_sample(billow_sprites_unpack(bytes, size, NULL, NULL), 2);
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
    } faults[] = {{0, 'X', "not a Billow"}, {VERSION_AT, 2, "version 2"},      {COUNT_AT, 0, "shapes"},
                  {KIND_AT, 9, "kind"},     {WIDTH_AT, 33, "multiples of 16"}, {WIDTH_AT, 48, "damaged"}};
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
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(a_wrong_field_is_named),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
        cmocka_unit_test(a_full_set_takes_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
