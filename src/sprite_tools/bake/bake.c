/* A cloud is simulated (convection.c), given fine detail (condense.c), and photographed by a path tracer (camera.c,
 * tracer.c). */
#include "billow/bake.h"

#include "core/random.h"
#include "core/sprites/builtin.h"
#include "core/sprites/sprite_set.h"
#include "core/support.h"
#include "sprite_tools/bake/camera.h"
#include "sprite_tools/bake/condense.h"
#include "sprite_tools/bake/even_light.h"
#include "sprite_tools/bake/sharpen.h"

enum { PATHS_PER_PIXEL = 40 };

billow_bake_options billow_bake_defaults(void) {
    billow_bake_options options = {.seed = 1, .resolution = 1};
    for (int kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        options.shape_counts[kind] = billow_plan_of_kind((billow_shape_kind)kind)->variety_count;
    }
    return options;
}

static billow_status count_shapes(const billow_bake_options *options, int *total, billow_error *error) {
    for (int kind = 0; kind < COUNT_OF(options->shape_counts); kind++) {
        int count = options->shape_counts[kind];
        if (count && !billow_shape_kind_name(kind)) {
            return REFUSE(error, "there is no kind of shape numbered %d", kind);
        }
        if (!within(count, 0, BILLOW_MAX_SHAPES)) {
            return REFUSE(error, "the number of %ss must be 0 to %d, not %d", billow_shape_kind_name(kind),
                          BILLOW_MAX_SHAPES, count);
        }
        *total += count;
    }
    if (!within(*total, 1, BILLOW_MAX_SHAPES)) {
        return REFUSE(error, "a set holds 1 to %d shapes, not %d", BILLOW_MAX_SHAPES, *total);
    }
    return BILLOW_OK;
}

static const cloud_recipe *recipe_of(billow_shape_kind kind, int index) {
    const kind_plan *plan = billow_plan_of_kind(kind);
    return &plan->varieties[index % plan->variety_count];
}

static int likely_side(float cloud_units, float pixels_per_unit) {
    return ((int)(cloud_units * pixels_per_unit) / BILLOW_VIEW_SIDE_STEP + 2) * BILLOW_VIEW_SIDE_STEP;
}

static billow_shape likely_layout(billow_shape_kind kind, int index, float resolution) {
    const kind_plan *plan = billow_plan_of_kind(kind);
    const cloud_recipe *recipe = recipe_of(kind, index);
    billow_shape layout = {.kind = kind, .view_count = plan->view_count};
    for (int i = 0; i < plan->view_count; i++) {
        float elevation = plan->views[i].elevation;
        float pixels_per_unit = plan->views[i].pixels_per_unit * recipe->detail * resolution;
        float height = hypotf(recipe->height * cosf(elevation * DEGREE_F), recipe->depth * sinf(elevation * DEGREE_F));
        layout.views[i] = (billow_view){.elevation = elevation, .right = 1, .top = 1};
        layout.views[i].width = likely_side(2 + 1.2f * recipe->spread, pixels_per_unit);
        layout.views[i].height = likely_side(height + 0.1f + 0.35f * recipe->spread, pixels_per_unit);
    }
    return layout;
}

static unsigned kinds_left_out(const billow_bake_options *options) {
    unsigned kinds = 0;
    for (int kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        kinds |= options->shape_counts[kind] ? 0 : 1U << kind;
    }
    return kinds;
}

/* Fills a set as a sky will, with blanks and the built-in shapes of the other kinds, so that one which is too large is
 * refused before minutes of work, not after. */
static billow_status check_room(const billow_bake_options *options, billow_error *error) {
    billow_sprites *blanks = billow_sprites_create(NULL, error);
    billow_status status = blanks ? BILLOW_OK : BILLOW_OUT_OF_MEMORY;
    for (int kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        for (int index = 0; !status && index < options->shape_counts[kind]; index++) {
            billow_shape layout = likely_layout((billow_shape_kind)kind, index, options->resolution);
            view_storage stored[BILLOW_MAX_VIEWS];
            status = billow_sprites_reserve(blanks, &layout, stored, error);
        }
    }
    if (!status) {
        status = billow_sprites_add_packed(blanks, billow_builtin_clouds, billow_builtin_clouds_size,
                                           kinds_left_out(options), error);
    }
    billow_sprites_destroy(blanks);
    return status;
}

static billow_status check_options(const billow_bake_options *options, int *total, billow_error *error) {
    if (!options) {
        return REFUSE(error, "the options are NULL: start from billow_bake_defaults()");
    }
    if (!within(options->resolution, BILLOW_BAKE_MIN_RESOLUTION, BILLOW_BAKE_MAX_RESOLUTION)) {
        return REFUSE(error, "the resolution must be %g to %g, not %g", BILLOW_BAKE_MIN_RESOLUTION,
                      BILLOW_BAKE_MAX_RESOLUTION, options->resolution);
    }
    return count_shapes(options, total, error) ? BILLOW_BAD_INPUT : check_room(options, error);
}

static billow_status photograph_cloud(const volume *cloud, raw_view *views, int view_count, const cloud_recipe *recipe,
                                      billow_error *error) {
    float3 suns[TRACED_SUNS];
    for (int i = 0; i < TRACED_SUNS; i++) {
        suns[i] = billow_traced_sun(i);
    }
    tracer light;
    billow_status status = billow_tracer_start(&light, cloud, suns, error);
    status = status ? status : billow_tracer_cache_diffuse(&light, error);
    for (int i = 0; !status && i < view_count; i++) {
        status = billow_trace_view(&light, PATHS_PER_PIXEL, &views[i], error);
        if (!status) {
            billow_remove_shared_noise(&views[i]);
            status = billow_sharpen_light(&views[i], recipe->sharpening, error);
        }
    }
    billow_tracer_release(&light);
    return status;
}

static billow_status bake_shape(const billow_bake_options *options, billow_shape_kind kind, int index,
                                billow_sprites *sprites, billow_error *error) {
    const kind_plan *plan = billow_plan_of_kind(kind);
    const cloud_recipe *recipe = recipe_of(kind, index);
    raw_view views[BILLOW_MAX_VIEWS] = {0};
    float finest = INFINITY;
    for (int i = 0; i < plan->view_count; i++) {
        views[i].elevation = plan->views[i].elevation;
        views[i].pixel_size = 1 / (plan->views[i].pixels_per_unit * recipe->detail * options->resolution);
        finest = minf(finest, views[i].pixel_size);
    }
    volume cloud;
    uint32_t seed = hash_with(hash_with(scramble(options->seed), kind), (uint32_t)index) + recipe->variant;
    billow_status status = billow_condense(recipe, seed, finest, &cloud, error);
    status = status ? status : photograph_cloud(&cloud, views, plan->view_count, recipe, error);
    billow_volume_release(&cloud);
    status = status ? status : billow_encode_shape(sprites, kind, recipe->metres, views, plan->view_count, error);
    for (int i = 0; i < plan->view_count; i++) {
        billow_raw_view_release(&views[i]);
    }
    return status;
}

static void report(const billow_bake_options *options, const billow_sprites *sprites, int total) {
    if (options->progress) {
        options->progress(billow_sprites_count(sprites), total, options->user);
    }
}

billow_sprites *billow_bake(const billow_bake_options *options, billow_error *error) {
    int total = 0;
    billow_sprites *sprites = check_options(options, &total, error) ? NULL : billow_sprites_create(NULL, error);
    if (!sprites) {
        return NULL;
    }
    report(options, sprites, total);
    for (int kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        for (int index = 0; index < options->shape_counts[kind]; index++) {
            if (bake_shape(options, (billow_shape_kind)kind, index, sprites, error)) {
                billow_sprites_destroy(sprites);
                return NULL;
            }
            report(options, sprites, total);
        }
    }
    return sprites;
}
