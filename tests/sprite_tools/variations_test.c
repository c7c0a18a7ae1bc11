/* The shapes that a sky makes out of its pictures. */
#include "billow/cut.h"
#include "core/support.h"
#include "support/composite.h"
#include "support/ration.h"
#include "support/skies.h"
#include "support/sprites.h"

enum { PICTURES = 3 };

static billow_sprites *pictures_of(billow_shape_kind kind) {
    billow_sprites *sprites = billow_sprites_create(NULL, NULL);
    for (int i = 0; i < PICTURES; i++) {
        const composite scene = composite_blank(300, 260);
        composite_cloud(&scene, 150, 130, 70 + 25 * (float)i, 120 + 30 * (float)i, 1);
        assert_ok(billow_sprites_add_picture_as(sprites, &scene.image, kind, NULL));
        composite_release(&scene);
    }
    return sprites;
}

static billow_sky *sky_of(billow_sprites *sprites) {
    billow_sky_options options = billow_sky_defaults();
    const billow_weather paper = preset("paper");
    options.sprites = sprites;
    billow_sky *sky = billow_sky_create(&options, NULL);
    assert_non_null(sky);
    assert_ok(billow_sky_jump_weather(sky, &paper, NULL));
    go_to(sky, 0);
    billow_sprites_destroy(sprites);
    return sky;
}

static int create_sky(void **state) {
    *state = sky_of(pictures_of(BILLOW_SHAPE_HEAP));
    return 0;
}

static int destroy_sky(void **state) {
    billow_sky_destroy(*state);
    return 0;
}

static const billow_shape *shape_at(const billow_sky *sky, int index) {
    return billow_sprites_shape(billow_sky_sprites(sky), index);
}

/* After the pictures and the built-in shapes. */
static int first_variation(const billow_sky *sky) {
    int index = PICTURES;
    while (shape_at(sky, index) && !shape_at(sky, index)->is_picture) {
        index++;
    }
    return index;
}

/* The mean light on the opaque part of a view that is toward one end of its rows, or with a `side` of 0 on all. */
static float light_on(const billow_view *view, float3 sun, int side) {
    float sum = 0;
    float count = 0;
    for (int i = 0; i < view->width * view->height; i += 3) {
        const int x = i % view->width;
        const int y = i / view->width;
        const int beyond = x + side * view->width / 12;
        const bool at_end = !side || !within(beyond, 0, view->width - 1) || optical_depth_at(view, beyond, y) < 0.1f;
        if (at_end && optical_depth_at(view, x, y) > 3) {
            sum += relit(view, sun, x, y);
            count++;
        }
    }
    return sum / count;
}

TEST(three_pictures_give_a_sky_of_many_shapes_with_each_picture_once_and_banks_only_round_the_horizon) {
    const billow_frame *frame = billow_sky_frame(*state);
    int uses[BILLOW_MAX_SHAPES] = {0};
    int of_kind[BILLOW_SHAPE_ANVIL + 1] = {0};
    for (const billow_cloud *cloud = frame->clouds; cloud < frame->clouds + frame->cloud_count; cloud++) {
        const billow_shape *shape = shape_at(*state, cloud->shape);
        assert_true(shape->is_picture);
        uses[cloud->shape] += cloud->opacity_nearer == 0;
        assert_between(uses[cloud->shape], 0, 16);
        assert_between(cloud->direction[1], 0, shape->kind == BILLOW_SHAPE_BANK ? 0.25 : 1);
        of_kind[shape->kind]++;
    }
    for (int picture = 0; picture < PICTURES; picture++) {
        assert_int_equal(uses[picture], 1);
    }
    assert_between(of_kind[BILLOW_SHAPE_BANK], 30, 60);
    assert_between(of_kind[BILLOW_SHAPE_SHRED], 8, 40);
}

TEST(a_heap_is_as_bright_as_its_pictures_and_lit_on_the_suns_side_though_they_be_mirrored) {
    const float3 noon = direction_of(180, 65);
    const float usual = light_on(shape_at(*state, 1)->views, noon, 0);
    int heaps = 0;
    for (int i = first_variation(*state); shape_at(*state, i); i++) {
        const billow_view *view = shape_at(*state, i)->views;
        if (shape_at(*state, i)->kind == BILLOW_SHAPE_HEAP) {
            assert_between(light_on(view, noon, 0) / usual, 0.65, 1.5);
            for (int side = -1; side <= 1; side += 2) {
                const float3 sun = direction_of(90.0 * side, 2);
                assert_between(light_on(view, sun, side) / light_on(view, sun, -side), 1.4, 100);
            }
            heaps++;
        }
    }
    assert_int_equal(heaps, 16);
}

TEST(no_view_is_empty_or_clipped_by_its_edges) {
    for (int i = first_variation(*state); shape_at(*state, i); i++) {
        for (const billow_view *view = shape_at(*state, i)->views; view < shape_at(*state, i)->views + 2; view++) {
            float deepest = 0;
            for (int at = 0; at < view->width * view->height; at++) {
                const int x = at % view->width;
                const int y = at / view->width;
                const bool inner = within(x, 2, view->width - 3) && within(y, 2, view->height - 3);
                assert_between(optical_depth_at(view, x, y), 0, inner ? BILLOW_OPTICAL_DEPTH_RANGE : 0.01);
                deepest = maxf(deepest, optical_depth_at(view, x, y));
            }
            /* A bank is never seen from below, and has only a token of that view. */
            if (shape_at(*state, i)->kind != BILLOW_SHAPE_BANK || view->elevation < 90) {
                assert_between(deepest, 1, BILLOW_OPTICAL_DEPTH_RANGE);
            }
        }
    }
}

TEST(as_photographed_only_the_pictures_themselves_are_drawn) {
    billow_look look = billow_look_defaults();
    look.as_photographed = true;
    assert_ok(billow_sky_set_look(*state, &look, NULL));
    go_to(*state, 1);
    const billow_frame *frame = billow_sky_frame(*state);
    assert_int_equal(billow_sky_billboard_count(*state), 128);
    for (int i = 0; i < frame->cloud_count; i++) {
        assert_between(frame->clouds[i].shape, 0, PICTURES - 1);
    }
}

static billow_sky *sky_as_photographed(ration *memory) {
    billow_sprites *sprites = pictures_of(BILLOW_SHAPE_HEAP);
    billow_sky_options options = billow_sky_defaults();
    options.sprites = sprites;
    options.allocator = allocator_of(memory);
    options.as_photographed = true;
    billow_sky *sky = billow_sky_create(&options, NULL);
    assert_non_null(sky);
    assert_null(shape_at(sky, first_variation(sky)));
    billow_sprites_destroy(sprites);
    return sky;
}

static void assert_same_shapes(const billow_sky *sky, const billow_sky *other) {
    assert_int_equal(billow_sprites_count(billow_sky_sprites(sky)), billow_sprites_count(billow_sky_sprites(other)));
    for (int i = first_variation(sky); shape_at(sky, i); i++) {
        const billow_view *view = shape_at(sky, i)->views;
        assert_memory_equal(view->planes[0], shape_at(other, i)->views->planes[0], (size_t)view->width * view->height);
    }
}

TEST(as_photographed_none_are_made_until_the_look_changes_and_that_may_be_tried_again) {
    ration memory = {.until_refusal = -1};
    billow_sky *sky = sky_as_photographed(&memory);
    const billow_look relit_look = billow_look_defaults();
    const uint64_t revision = billow_sky_frame(sky)->sprites_revision;
    for (int granted = 0; granted < 4; granted++) {
        memory.until_refusal = granted;
        assert_int_equal(billow_sky_set_look(sky, &relit_look, NULL), BILLOW_OUT_OF_MEMORY);
        assert_true(billow_sky_look(sky).as_photographed);
        assert_null(shape_at(sky, first_variation(sky)));
    }
    for (int time = 0; time < 2; time++) {
        assert_ok(billow_sky_set_look(sky, &relit_look, NULL));
        assert_same_shapes(sky, *state);
        assert_int_equal(billow_sky_frame(sky)->sprites_revision, revision + 1);
    }
    billow_sky_destroy(sky);
    assert_int_equal(memory.held, 0);
}

TEST(a_relit_sky_that_is_loaded_over_one_as_photographed_has_its_variations) {
    static uint8_t saved[1 << 16];
    ration memory = {.until_refusal = -1};
    billow_sky *sky = sky_as_photographed(&memory);
    const billow_look relit_look = billow_look_defaults();
    assert_ok(billow_sky_set_look(*state, &relit_look, NULL));
    assert_ok(billow_sky_load(sky, saved, billow_sky_save(*state, saved, sizeof saved), NULL));
    assert_same_shapes(sky, *state);
    billow_sky_destroy(sky);
}

TEST(only_heaps_are_varied) {
    billow_sky *sky = sky_of(pictures_of(BILLOW_SHAPE_SHRED));
    assert_null(shape_at(sky, first_variation(sky)));
    billow_sky_destroy(sky);
}

TEST(pictures_of_any_proportions_are_varied) {
    const int sizes[][2] = {{1, 1}, {3000, 1}, {2, 700}};
    billow_sprites *sprites = billow_sprites_create(NULL, NULL);
    for (int i = 0; i < PICTURES; i++) {
        const composite scene = composite_sky(sizes[i][0], sizes[i][1], splat3(255), splat3(0), 0);
        assert_ok(billow_sprites_add_picture(sprites, &scene.image, NULL));
        composite_release(&scene);
    }
    billow_sky *sky = sky_of(sprites);
    assert_non_null(shape_at(sky, first_variation(sky)));
    assert_int_equal(billow_sky_billboard_count(sky), 128);
    billow_sky_destroy(sky);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            three_pictures_give_a_sky_of_many_shapes_with_each_picture_once_and_banks_only_round_the_horizon),
        cmocka_unit_test(a_heap_is_as_bright_as_its_pictures_and_lit_on_the_suns_side_though_they_be_mirrored),
        cmocka_unit_test(no_view_is_empty_or_clipped_by_its_edges),
        cmocka_unit_test(as_photographed_only_the_pictures_themselves_are_drawn),
        cmocka_unit_test(as_photographed_none_are_made_until_the_look_changes_and_that_may_be_tried_again),
        cmocka_unit_test(a_relit_sky_that_is_loaded_over_one_as_photographed_has_its_variations),
        cmocka_unit_test(only_heaps_are_varied),
        cmocka_unit_test(pictures_of_any_proportions_are_varied),
    };
    return cmocka_run_group_tests(tests, create_sky, destroy_sky);
}
