#include "support/check.h"

#include "billow/bake.h"
#include "core/random.h"
#include "core/sprites/sprite_set.h"
#include "core/support.h"
#include "sprite_tools/bake/envelope.h"
#include "sprite_tools/bake/lighting.h"

/* Declared here because clang-tidy does not see GCC's omp.h. */
void omp_set_num_threads(int count);

static billow_bake_options small_options(int each_kind) {
    billow_bake_options options = billow_bake_defaults();
    options.resolution = 0.2f;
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
    size_t bytes = (size_t)a->width * a->height * (4 + BILLOW_PLANE_COUNT) / 4;
    return a->width == b->width && a->height == b->height && memcmp(a->optical_depth, b->optical_depth, bytes) == 0;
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

static float depth_at(const billow_view *view, int pixel) {
    return BILLOW_OPTICAL_DEPTH_RANGE * powf((float)view->optical_depth[pixel] / 255, 3);
}

typedef struct region {
    float least_depth, most_depth;
    float right, up; /* only pixels on this side of the picture's middle; 0 for all */
} region;

static float mean_light(const billow_view *view, billow_plane plane, region where) {
    float sum = 0;
    float count = 0;
    for (int i = 0; i < view->width * view->height; i++) {
        int x = i % view->width;
        int y = i / view->width;
        float side = where.right * (float)(2 * x - view->width) + where.up * (float)(2 * y - view->height);
        if (side >= 0 && within(depth_at(view, i), where.least_depth, where.most_depth)) {
            int halved = y / 2 * (view->width / 2) + x / 2;
            sum += BILLOW_LIGHT_RANGE * square((float)view->planes[plane][halved] / 255);
            count++;
        }
    }
    return sum / count;
}

TEST(each_light_falls_on_its_own_side) {
    const billow_view *side = view_of(state, BILLOW_SHAPE_TOWER, false);
    const billow_view *under = view_of(state, BILLOW_SHAPE_TOWER, true);
    const struct {
        const billow_view *view;
        billow_plane plane;
        float right, up;
    } cases[] = {{side, BILLOW_LIT_FROM_RIGHT, 1, 0},  {side, BILLOW_LIT_FROM_LEFT, -1, 0},
                 {side, BILLOW_LIT_FROM_ABOVE, 0, 1},  {side, BILLOW_LIT_FROM_BELOW, 0, -1},
                 {under, BILLOW_LIT_FROM_FRONT, 0, 1}, {under, BILLOW_LIT_FROM_BEHIND, 0, -1}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        float lit = mean_light(cases[i].view, cases[i].plane, (region){2, INFINITY, cases[i].right, cases[i].up});
        float shaded = mean_light(cases[i].view, cases[i].plane, (region){2, INFINITY, -cases[i].right, -cases[i].up});
        assert_between(lit / shaded, 1.2, INFINITY);
    }
}

TEST(faces_are_white_and_bases_grey_and_wisps_never_dark) {
    const region core = {6, INFINITY, 0, 0};
    float heap_base = mean_light(view_of(state, BILLOW_SHAPE_HEAP, true), BILLOW_LIT_FROM_ABOVE, core);
    assert_between(heap_base, 0.15, 0.4);
    assert_between(mean_light(view_of(state, BILLOW_SHAPE_TOWER, true), BILLOW_LIT_FROM_ABOVE, core), 0.03, heap_base);
    assert_between(mean_light(view_of(state, BILLOW_SHAPE_HEAP, false), BILLOW_LIT_FROM_FRONT, core), 0.75, 1.05);
    for (int light = 0; light < LIGHT_COUNT; light++) {
        const region wisps = {0.02f, 0.3f, 0, 0};
        assert_between(mean_light(view_of(state, BILLOW_SHAPE_SHRED, true), (billow_plane)light, wisps), 0.45, 0.8);
    }
}

TEST(each_kind_has_its_proportions_and_stands_on_its_base) {
    static const float heights[SHAPE_KIND_COUNT][2] = {
        {0.4f, 1}, {0.15f, 0.7f}, {0.15f, 0.5f}, {1.5f, 2.3f}, {1.2f, 1.8f}};
    for (int kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        const billow_view *view = view_of(state, (billow_shape_kind)kind, false);
        float pixel = (view->right - view->left) / (float)view->width;
        float3 low = splat3(INFINITY);
        float3 high = splat3(-INFINITY);
        for (int i = 0; i < view->width * view->height; i++) {
            int row = i / view->width;
            float3 at = {view->left + (float)(i % view->width) * pixel, view->bottom + (float)row * pixel, 0};
            if (depth_at(view, i) > 0.1f) {
                low = (float3){least(low.x, at.x), least(low.y, at.y), 0};
                high = (float3){most(high.x, at.x), most(high.y, at.y), 0};
            }
        }
        assert_between(high.x - low.x, 1.5, 2.4);
        assert_near(low.y, 0, 0.2);
        assert_between(high.y, heights[kind][0], heights[kind][1]);
    }
}

TEST(no_billow_touches_the_walls_of_its_grid) {
    const kind_plan *towers = billow_plan_of_kind(BILLOW_SHAPE_TOWER);
    for (int seed = 0; seed < 12; seed++) {
        grid envelope;
        assert_ok(billow_grow_envelope(&towers->varieties[seed % towers->variety_count], seed, 0.04f, &envelope, NULL));
        const int *size = envelope.size;
        for (int i = 0; i < (int)grid_count(&envelope); i++) {
            int y = i / size[0] % size[1];
            if (i % size[0] % (size[0] - 1) == 0 || y == size[1] - 1 || i / size[0] / size[1] % (size[2] - 1) == 0) {
                assert_between(envelope.values[i], -INFINITY, -0.1);
            }
        }
        free(envelope.values);
    }
}

/* How often, on average, a photon from above scatters again after its first time, in a unit cube. */
static double traced_rescatterings(float depth) {
    enum { PHOTONS = 20000 };
    uint32_t random = 1;
    int count = 0;
    for (int photon = 0; photon < PHOTONS; photon++) {
        float3 at = {random_unit(&random), 1, 0};
        at.z = random_unit(&random);
        float3 way = {0, -1, 0};
        for (bool first = true;; first = false) {
            at = add_scaled3(at, way, -logf(1 - random_unit(&random)) / depth);
            if (!within(at.x, 0, 1) || !within(at.y, 0, 1) || !within(at.z, 0, 1)) {
                break;
            }
            count += !first;
            double elevation = asinf(random_between(&random, -1, 1)) / DEGREE;
            way = direction_of(random_between(&random, 0, 360), elevation);
        }
    }
    return (double)count / PHOTONS;
}

TEST(scattered_light_matches_traced_photons) {
    enum { SIDE = 80 };
    const float depths[] = {1, 6, 20};
    for (int i = 0; i < COUNT_OF(depths); i++) {
        lit_cloud cube = {.extinction = {.spacing = 1.0f / SIDE, .size = {SIDE, SIDE, SIDE}, .channels = 1}};
        assert_ok(billow_grid_allocate(&cube.extinction, NULL));
        for (size_t cell = 0; cell < grid_count(&cube.extinction); cell++) {
            cube.extinction.values[cell] = depths[i] / TRANSPORT_RATIO;
        }
        assert_ok(billow_light_cloud(&cube, NULL));
        double total = 0;
        for (size_t cell = 0; cell < grid_count(&cube.diffuse); cell++) {
            total += cube.diffuse.values[cell * LIGHT_LANES + BILLOW_LIT_FROM_ABOVE];
        }
        double rescatterings = total / (double)grid_count(&cube.diffuse) / EVEN_SCATTERING * depths[i];
        assert_near(rescatterings / traced_rescatterings(depths[i]), 1, 0.06);
        billow_lit_cloud_release(&cube);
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
    wrong[6].resolution = 1;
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

TEST(the_built_in_set_is_a_default_one_within_its_budgets) {
    enum { MOST_BYTES = 3300000, MOST_PIXELS = 8000000 };
    static uint8_t bytes[MOST_BYTES];
    FILE *file = fopen(FIXTURES "/../../assets/clouds.billow", "rb");
    assert_non_null(file);
    billow_sprites *sprites = billow_sprites_unpack(bytes, fread(bytes, 1, sizeof bytes, file), NULL, NULL);
    fclose(file);
    assert_non_null(sprites);
    billow_bake_options found = small_options(0);
    int pixels = 0;
    for (int i = 0; i < billow_sprites_count(sprites); i++) {
        const billow_shape *shape = billow_sprites_shape(sprites, i);
        found.shape_counts[shape->kind]++;
        for (int view = 0; view < shape->view_count; view++) {
            pixels += shape->views[view].width * shape->views[view].height;
        }
    }
    billow_bake_options defaults = billow_bake_defaults();
    assert_memory_equal(found.shape_counts, defaults.shape_counts, sizeof found.shape_counts);
    assert_between(pixels, 1, MOST_PIXELS);
    billow_sprites_destroy(sprites);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shape_depends_on_the_seed_but_not_on_threads_or_other_shapes),
        cmocka_unit_test(each_light_falls_on_its_own_side),
        cmocka_unit_test(faces_are_white_and_bases_grey_and_wisps_never_dark),
        cmocka_unit_test(each_kind_has_its_proportions_and_stands_on_its_base),
        cmocka_unit_test(no_billow_touches_the_walls_of_its_grid),
        cmocka_unit_test(scattered_light_matches_traced_photons),
        cmocka_unit_test(wrong_options_are_refused_before_any_work),
        cmocka_unit_test(the_built_in_set_is_a_default_one_within_its_budgets),
    };
    return cmocka_run_group_tests(tests, bake_one_of_each, destroy_set);
}
