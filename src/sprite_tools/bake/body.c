#include "sprite_tools/bake/body.h"

#include "core/random.h"
#include "core/support.h"
#include "sprite_tools/bake/plumes.h"

/* Each generation of buds is this much smaller than the one that it grows on. */
#define GENERATION_RATIO 2.1f

/* A ball that may be flattened. */
typedef struct bubble {
    float3 centre;
    float radius, half_height;
} bubble;

static void span_of(const grid *cells, int axis, float middle, float reach, int span[2]) {
    const float corner = axis == 0 ? cells->corner.x : axis == 1 ? cells->corner.y : cells->corner.z;
    span[0] = (int)clamp((middle - reach - corner) / cells->spacing, 0, (float)cells->size[axis]);
    span[1] = (int)clamp((middle + reach - corner) / cells->spacing + 1, 0, (float)cells->size[axis]);
}

/* Joins a bubble to the surface. Its distance is steepened toward `reach`, so that the box's edge leaves no step. */
static void add_bubble(const grid *cells, bubble added, float reach) {
    int spans[3][2];
    span_of(cells, 0, added.centre.x, added.radius + reach, spans[0]);
    span_of(cells, 1, added.centre.y, added.half_height + reach, spans[1]);
    span_of(cells, 2, added.centre.z, added.radius + reach, spans[2]);
    const float squash = square(added.radius / added.half_height);
    for (int z = spans[2][0]; z < spans[2][1]; z++) {
        for (int y = spans[1][0]; y < spans[1][1]; y++) {
            const float3 from = sub3(grid_position(cells, 0, y, z), added.centre);
            const float spacing = cells->spacing;
            float *row = grid_at(cells, 0, y, z);
            for (int x = spans[0][0]; x < spans[0][1]; x++) {
                /* The ellipsoid's implicit function over its gradient. */
                const float level = square(from.x + (float)x * spacing) + square(from.z) + 1e-9f;
                const float scaled = level + squash * square(from.y);
                const float distance =
                    (sqrtf(scaled) - added.radius) * sqrtf(scaled / (level + square(squash * from.y)));
                row[x] = minf(row[x], distance + 2 * maxf(distance - reach / 2, 0));
            }
        }
    }
}

/* A plume is a wandering column of bubbles, the last of which reaches its top. */
static float3 raise_plume(const cloud_body *body, const plume *raised, uint32_t *random) {
    const cloud_recipe *recipe = body->recipe;
    const float half_height = minf(raised->radius, 0.62f * raised->top);
    const float rise = raised->top - 1.3f * half_height;
    const int count = 1 + (int)(rise / (0.7f * half_height));
    float3 foot = {raised->x, 0, raised->z};
    float3 centre = foot;
    for (int i = 0; i <= count; i++) {
        /* A thermal widens as it rises, and leaves a narrower stem. */
        const float swelling =
            i ? random_between(random, 0.6f, 1.0f) * mix(1, 1.2f, square((float)i / (float)count)) : 1;
        const float y =
            0.3f * half_height + rise * (float)i / (float)count + (1 - swelling) * half_height * (i == count);
        foot.x += random_between(random, -0.5f, 0.5f) * raised->radius;
        foot.z += random_between(random, -0.5f, 0.5f) * raised->radius;
        foot = mix3(foot, (float3){raised->x, 0, raised->z}, 0.25f);
        centre = (float3){foot.x + recipe->lean * (y - 0.3f * recipe->height), y, foot.z};
        add_bubble(&body->hull, (bubble){centre, swelling * raised->radius, swelling * half_height}, HULL_REACH);
    }
    return (float3){centre.x, raised->top, centre.z};
}

static float3 normal_at(const grid *cells, float3 place, float span) {
    const float3 axes[3] = {{span, 0, 0}, {0, span, 0}, {0, 0, span}};
    float slope[3];
    for (int i = 0; i < 3; i++) {
        slope[i] = grid_value(cells, add3(place, axes[i])) - grid_value(cells, sub3(place, axes[i])) + 1e-9f;
    }
    return normalize3(load3(slope));
}

/* Buds come in patches, and favour what is rising and what faces up. False if none grows here. */
static bool try_bud(const cloud_body *body, const grid *cells, float3 place, float radius, uint32_t *random,
                    bubble *bud) {
    const float3 normal = normal_at(cells, place, maxf(cells->spacing, 0.5f * radius));
    const float patch = eddy_of_size(body->eddies, place, 6 * radius).value + 0.8f * normal.y;
    const float chance = smoothstep(-1.3f, 0.4f, patch) * mix(0.25f, 1, rising_at(body, place));
    const float size = radius * exp2f(random_between(random, -0.75f, 0.5f));
    const float sunk = grid_value(cells, place) + size * random_between(random, -0.3f, 0.4f);
    *bud = (bubble){add_scaled3(place, normal, -sunk), size, size};
    return random_unit(random) < chance * smoothstep(0, 0.1f * body->recipe->height + radius, place.y);
}

static billow_status add_buds(const cloud_body *body, const grid *cells, float radius, uint32_t *random,
                              billow_error *error) {
    enum { MAX_BUDS = 1 << 19 };
    bubble *buds = allocate(NULL, MAX_BUDS * sizeof *buds, error);
    if (!buds) {
        return BILLOW_OUT_OF_MEMORY;
    }
    /* About one try for each bud's own area of the surface. */
    const float tries = (radius > 0.07f ? 0.8f : 1.1f) * square(cells->spacing / radius) / PI_F;
    int count = 0;
    for (int row = 0; row < cells->size[1] * cells->size[2]; row++) {
        const int y = row % cells->size[1];
        const int z = row / cells->size[1];
        const float *distances = grid_at(cells, 0, y, z);
        for (int x = 0; x < cells->size[0] && count < MAX_BUDS; x++) {
            if (fabsf(distances[x]) < cells->spacing / 2 && random_unit(random) < tries) {
                count += try_bud(body, cells, grid_position(cells, x, y, z), radius, random, &buds[count]);
            }
        }
    }
    for (int i = 0; i < count; i++) {
        add_bubble(cells, buds[i], 1.2f * radius + 3 * cells->spacing);
    }
    free(buds);
    return BILLOW_OK;
}

/* Carries a surface through eddies into another grid of the same box, so that no bubble stays a perfect ball. */
static billow_status stir_into(const cloud_body *body, grid *from, grid *into, float spacing, float eddy_size,
                               billow_error *error) {
    const float strength = 0.075f * eddy_size;
    const grid source = *from;
    grid made = {.corner = source.corner, .spacing = spacing};
    for (int axis = 0; axis < 3; axis++) {
        made.size[axis] = (int)((float)source.size[axis] * source.spacing / spacing + 0.5f);
    }
    if (billow_grid_allocate(&made, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    const float ratio = spacing / source.spacing;
#pragma omp parallel for schedule(dynamic)
    for (int z = 0; z < made.size[2]; z++) {
        for (int i = 0; i < made.size[0] * made.size[1]; i++) {
            const int x = i % made.size[0];
            const int y = i / made.size[0];
            float distance =
                *grid_at(&source, (int)((float)x * ratio), (int)((float)y * ratio), (int)((float)z * ratio));
            if (fabsf(distance) < (ratio < 1 ? 0.05f + 4 * strength : HULL_REACH)) {
                const float3 place = grid_position(&made, x, y, z);
                const float3 flow = eddy_of_size(body->eddies, place, eddy_size).flow;
                distance = grid_value(&source, add_scaled3(place, flow, strength));
            }
            *grid_at(&made, x, y, z) = distance;
        }
    }
    free(into->values);
    *into = made;
    return BILLOW_OK;
}

static billow_status start_hull(cloud_body *body, float spacing, billow_error *error) {
    const cloud_recipe *recipe = body->recipe;
    const float margin = 0.26f;
    const float half_width = 1 + margin + 0.5f * fabsf(recipe->lean) * recipe->height;
    const float half_depth = recipe->depth / 2 + margin;
    body->hull =
        (grid){.corner = {-half_width, -0.12f, -half_depth},
               .spacing = spacing,
               .size = {(int)(2 * half_width / spacing) + 2, (int)((recipe->height + 0.12f + margin) / spacing) + 2,
                        (int)(2 * half_depth / spacing) + 2}};
    if (billow_grid_allocate(&body->hull, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < grid_count(&body->hull); i++) {
        body->hull.values[i] = 2 * HULL_REACH;
    }
    return BILLOW_OK;
}

billow_status billow_body_grow(cloud_body *body, const cloud_recipe *recipe, uint32_t seed, float voxel_size,
                               billow_error *error) {
    *body = (cloud_body){.recipe = recipe, .eddies = allocate(NULL, sizeof *body->eddies, error)};
    /* The hull is the same at any resolution, so a quick bake shows the cloud that a full one will. */
    if (!body->eddies || start_hull(body, 0.02f, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    billow_turbulence_make(body->eddies, hash_with(seed, 0));
    plume plumes[MAX_PLUMES];
    uint32_t random = hash_with(seed, 1);
    for (int i = billow_lay_out_plumes(recipe, hash_with(seed, 2), plumes) - 1; i >= 0; i--) {
        body->summit = raise_plume(body, &plumes[i], &random);
    }
    float radius = recipe->bud_radius;
    billow_status status = add_buds(body, &body->hull, radius, &random, error);
    status = status ? status : stir_into(body, &body->hull, &body->hull, body->hull.spacing, 0.4f, error);
    radius /= GENERATION_RATIO;
    status = status ? status : add_buds(body, &body->hull, radius, &random, error);
    status = status ? status : stir_into(body, &body->hull, &body->budded, 2 * voxel_size, 3 * radius, error);
    while (!status && radius / GENERATION_RATIO > 2.4f * voxel_size) {
        radius /= GENERATION_RATIO;
        status = add_buds(body, &body->budded, radius, &random, error);
    }
    return status;
}

void billow_body_release(cloud_body *body) {
    free(body->eddies);
    free(body->hull.values);
    free(body->budded.values);
    *body = (cloud_body){0};
}
