/* A cloud is grown (envelope.c), stirred (condense.c), lit (lighting.c) and photographed (camera.c). */
#include "billow/bake.h"

#include "core/random.h"
#include "core/sprites/sprite_set.h"
#include "core/support.h"
#include "sprite_tools/bake/camera.h"
#include "sprite_tools/bake/condense.h"
#include "sprite_tools/bake/envelope.h"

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

static billow_status check_options(const billow_bake_options *options, int *total, billow_error *error) {
    if (!options) {
        return REFUSE(error, "the options are NULL: start from billow_bake_defaults()");
    }
    if (!within(options->resolution, BILLOW_BAKE_LEAST_RESOLUTION, BILLOW_BAKE_MOST_RESOLUTION)) {
        return REFUSE(error, "the resolution must be %g to %g, not %g", BILLOW_BAKE_LEAST_RESOLUTION,
                      BILLOW_BAKE_MOST_RESOLUTION, options->resolution);
    }
    return count_shapes(options, total, error);
}

static billow_status make_cloud(const cloud_recipe *recipe, uint32_t seed, float spacing, lit_cloud *cloud,
                                billow_error *error) {
    grid envelope = {0};
    billow_status status = billow_grow_envelope(recipe, hash_with(seed, 0), 2 * spacing, &envelope, error);
    status = status ? status : billow_condense(recipe, hash_with(seed, 1), &envelope, &cloud->extinction, error);
    free(envelope.values);
    return status ? status : billow_light_cloud(cloud, error);
}

static billow_status bake_shape(const billow_bake_options *options, billow_shape_kind kind, int index,
                                billow_sprites *sprites, billow_error *error) {
    const kind_plan *plan = billow_plan_of_kind(kind);
    raw_view views[BILLOW_MAX_VIEWS] = {0};
    int view_count = 0;
    float finest = INFINITY;
    for (; view_count < BILLOW_MAX_VIEWS && plan->views[view_count].pixels_per_unit > 0; view_count++) {
        views[view_count].elevation = plan->views[view_count].elevation;
        views[view_count].pixel_size = 1 / (plan->views[view_count].pixels_per_unit * options->resolution);
        finest = least(finest, views[view_count].pixel_size);
    }
    lit_cloud cloud = {0};
    uint32_t seed = hash_with(hash_with(scramble(options->seed), kind), (uint32_t)index);
    billow_status status = make_cloud(&plan->varieties[index % plan->variety_count], seed, finest, &cloud, error);
    for (int i = 0; !status && i < view_count; i++) {
        status = billow_photograph_cloud(&cloud, &views[i], error);
    }
    billow_lit_cloud_release(&cloud);
    status = status ? status : billow_encode_shape(sprites, kind, views, view_count, error);
    for (int i = 0; i < view_count; i++) {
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
