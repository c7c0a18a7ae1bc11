#include "support/check.h"
#include "support/sprites.h"

#include "billow/bake.h"
#include "core/sprites/builtin.h"
#include "core/sprites/sprite_set.h"
#include "core/support.h"
#include "sprite_tools/bake/condense.h"

/* Declared here because clang-tidy does not see GCC's omp.h. */
void omp_set_num_threads(int count);

static billow_bake_options small_options(int each_kind) {
    billow_bake_options options = billow_bake_defaults();
    options.resolution = 0.12f;
    for (int kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        options.shape_counts[kind] = each_kind;
    }
    return options;
}

static void count_progress(int shapes_done, int shape_total, void *user) {
    int *calls = user;
    assert_int_equal(shapes_done, (*calls)++);
    assert_int_equal(shape_total, SHAPE_KIND_COUNT);
}

static int bake_one_of_each(void **state) {
    int calls = 0;
    billow_bake_options options = small_options(1);
    options.progress = count_progress;
    options.user = &calls;
    omp_set_num_threads(3);
    *state = billow_bake(&options, NULL);
    omp_set_num_threads(1);
    assert_int_equal(calls, SHAPE_KIND_COUNT + 1);
    return 0;
}

static int destroy_set(void **state) {
    billow_sprites_destroy(*state);
    return 0;
}

static const billow_view *view_of(void **state, billow_shape_kind kind, bool overhead) {
    const billow_shape *shape = billow_sprites_shape(*state, (int)kind);
    assert_int_equal(shape->kind, kind);
    return &shape->views[overhead ? shape->view_count - 1 : 0];
}

static bool same_pixels(const billow_view *a, const billow_view *b) {
    return a->width == b->width && a->height == b->height &&
           memcmp(a->planes[0], b->planes[0], plane_bytes(a, 0) * BYTES_PER_PIXEL) == 0;
}

TEST(a_shape_depends_on_the_seed_but_not_on_threads_or_other_shapes) {
    billow_bake_options options = small_options(0);
    options.shape_counts[BILLOW_SHAPE_BANK] = 1;
    for (int other_seed = 0; other_seed < 2; other_seed++, options.seed++) {
        billow_sprites *alone = billow_bake(&options, NULL);
        const billow_view *view = billow_sprites_shape(alone, 0)->views;
        assert_int_equal(same_pixels(view, view_of(state, BILLOW_SHAPE_BANK, false)), !other_seed);
        billow_sprites_destroy(alone);
    }
}

typedef struct region {
    float min_depth, max_depth;
    float right, up; /* only pixels on this side of the picture's middle; 0 for all */
} region;

static float mean_light(const billow_view *view, float3 sun, region where) {
    float sum = 0;
    float count = 0;
    for (int i = 0; i < view->width * view->height; i++) {
        int x = i % view->width;
        int y = i / view->width;
        float side = where.right * (float)(2 * x - view->width) + where.up * (float)(2 * y - view->height);
        if (side >= 0 && within(optical_depth_at(view, x, y), where.min_depth, where.max_depth)) {
            sum += relit(view, sun, x, y);
            count++;
        }
    }
    return sum / count;
}

static const float3 from_above = {0, 1, 0};
static const float3 from_front = {0, 0, 1};

TEST(each_light_falls_on_its_own_side) {
    const billow_view *side = view_of(state, BILLOW_SHAPE_TOWER, false);
    const billow_view *under = view_of(state, BILLOW_SHAPE_TOWER, true);
    const struct {
        const billow_view *view;
        float3 sun;
        float right, up;
    } cases[] = {{side, {1, 0, 0}, 1, 0},
                 {side, {-1, 0, 0}, -1, 0},
                 {side, from_above, 0, 1},
                 {under, from_front, 0, 1},
                 {under, {0, 0, -1}, 0, -1}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        float lit = mean_light(cases[i].view, cases[i].sun, (region){2, INFINITY, cases[i].right, cases[i].up});
        float shaded = mean_light(cases[i].view, cases[i].sun, (region){2, INFINITY, -cases[i].right, -cases[i].up});
        assert_between(lit / shaded, 1.2, INFINITY);
    }
}

TEST(thick_faces_are_white_and_bases_grey_and_wisps_never_black) {
    const region core = {2, INFINITY, 0, 0};
    const region wisps = {0.02f, 0.3f, 0, 0};
    float heap_base = mean_light(view_of(state, BILLOW_SHAPE_HEAP, true), from_above, core);
    assert_between(heap_base, 0.15, 0.7);
    assert_between(mean_light(view_of(state, BILLOW_SHAPE_TOWER, true), from_above, core), 0.03, 0.7 * heap_base);
    const float face = mean_light(view_of(state, BILLOW_SHAPE_TOWER, false), from_front, core);
    assert_between(face, 0.35, 1.05);
    const region deep = {20, INFINITY, 0, 0};
    assert_between(mean_light(view_of(state, BILLOW_SHAPE_TOWER, false), (float3){0, 0, -1}, deep), 0.01, face / 2);
    for (int azimuth = 0; azimuth < 360; azimuth += 90) {
        assert_between(mean_light(view_of(state, BILLOW_SHAPE_SHRED, true), direction_of(azimuth, 30), wisps), 0.05,
                       0.8);
    }
}

TEST(each_kind_has_its_proportions_and_stands_on_its_base) {
    for (int kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        const cloud_recipe *recipe = billow_plan_of_kind((billow_shape_kind)kind)->varieties;
        const billow_view *view = view_of(state, (billow_shape_kind)kind, false);
        float pixel = (view->right - view->left) / (float)view->width;
        float3 low = splat3(INFINITY);
        float3 high = splat3(-INFINITY);
        for (int i = 0; i < view->width * view->height; i++) {
            int row = i / view->width;
            float3 at = {view->left + (float)(i % view->width) * pixel, view->bottom + (float)row * pixel, 0};
            if (optical_depth_at(view, i % view->width, row) > 0.1f) {
                low = (float3){minf(low.x, at.x), minf(low.y, at.y), 0};
                high = (float3){maxf(high.x, at.x), maxf(high.y, at.y), 0};
            }
        }
        /* An anvil spreads past its cloud, and its near side is raised. A tower that is fed spreads too, and is then
         * scaled down. */
        assert_between(high.x - low.x - 1.2f * recipe->spread, 1.5, 2.6);
        assert_near(low.y, 0, 0.2);
        assert_near(high.y,
                    is_storm(recipe)      ? recipe->height + 0.35f * recipe->spread
                    : recipe->heating > 0 ? 0.8f * recipe->height
                                          : recipe->height,
                    0.25);
    }
}

/* The base is flat, so only there may a cloud end at a wall. */
static float max_water_on_walls(const volume *cloud) {
    float found = 0;
    for (const brick *each = cloud->bricks; each < cloud->bricks + cloud->brick_count; each++) {
        for (int i = 0; i < BRICK_VOXELS; i++) {
            const int within_brick[3] = {i % BRICK_SIDE, i / BRICK_SIDE % BRICK_SIDE, i / BRICK_SIDE / BRICK_SIDE};
            for (int axis = 0; axis < 3; axis++) {
                const int voxel = each->place[axis] * BRICK_SIDE + within_brick[axis];
                if (voxel == cloud->size[axis] * BRICK_SIDE - 1 || (voxel == 0 && axis != 1)) {
                    found = maxf(found, water_of(each->voxels[i]));
                }
            }
        }
    }
    return found;
}

TEST(no_cloud_touches_the_walls_of_its_volume) {
    for (int kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        const kind_plan *plan = billow_plan_of_kind((billow_shape_kind)kind);
        for (int i = 0; i < plan->variety_count; i += 2) {
            volume cloud;
            assert_ok(billow_condense(&plan->varieties[i], (uint32_t)i, 0.03f, &cloud, NULL));
            assert_in_range(cloud.brick_count, 1, INT32_MAX);
            assert_between(max_water_on_walls(&cloud), 0, 0.05);
            billow_volume_release(&cloud);
        }
    }
}

TEST(wrong_options_are_refused_before_any_work) {
    const char *const causes[] = {"resolution", "resolution", "towers", "not 0", "not 500", "kind", "too many"};
    billow_bake_options wrong[COUNT_OF(causes)] = {small_options(1), small_options(1),   small_options(1),
                                                   small_options(0), small_options(100), small_options(1),
                                                   small_options(20)};
    wrong[0].resolution = NAN;
    wrong[1].resolution = 100;
    wrong[2].shape_counts[BILLOW_SHAPE_TOWER] = -1;
    wrong[5].shape_counts[SHAPE_KIND_COUNT] = 1;
    wrong[6].resolution = BILLOW_BAKE_MAX_RESOLUTION;
    billow_error error;
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        int calls = 0;
        wrong[i].progress = count_progress;
        wrong[i].user = &calls;
        assert_null(billow_bake(&wrong[i], &error));
        assert_mentions(error.message, causes[i]);
        assert_int_equal(calls, 0);
    }
    assert_null(billow_bake(NULL, &error));
    assert_mentions(error.message, "NULL");
}

TEST(the_built_in_set_is_a_default_one_within_its_budget) {
    const size_t pattern_bytes =
        billow_builtin_noise_size + billow_builtin_lumps_size + billow_builtin_cells_size + billow_builtin_fibres_size;
    assert_between(billow_builtin_clouds_size + pattern_bytes, 1, 10e6);
    billow_sprites *sprites = read_sprites(FIXTURES "/../../assets/clouds.billow");
    billow_bake_options found = small_options(0);
    for (int i = 0; i < billow_sprites_count(sprites); i++) {
        found.shape_counts[billow_sprites_shape(sprites, i)->kind]++;
    }
    billow_bake_options defaults = billow_bake_defaults();
    assert_memory_equal(found.shape_counts, defaults.shape_counts, sizeof found.shape_counts);
    billow_sprites_destroy(sprites);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shape_depends_on_the_seed_but_not_on_threads_or_other_shapes),
        cmocka_unit_test(each_light_falls_on_its_own_side),
        cmocka_unit_test(thick_faces_are_white_and_bases_grey_and_wisps_never_black),
        cmocka_unit_test(each_kind_has_its_proportions_and_stands_on_its_base),
        cmocka_unit_test(no_cloud_touches_the_walls_of_its_volume),
        cmocka_unit_test(wrong_options_are_refused_before_any_work),
        cmocka_unit_test(the_built_in_set_is_a_default_one_within_its_budget),
    };
    return cmocka_run_group_tests(tests, bake_one_of_each, destroy_set);
}
