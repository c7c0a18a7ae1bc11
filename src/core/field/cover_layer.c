#include "core/field/cover_layer.h"

#include "core/field/flanks.h"
#include "core/field/population.h"

/* A rank puts larger populations in front, then goes by this many bits of the cloud's id. */
enum { RANK_RANDOM_BITS = 6 };
/* Of each population, either way from the middle of a search. Scraps 150 m up then fill a map of 16 km. */
#define MAX_SHADOW_CELLS 80.0f
/* And metres: haze hides the ground beyond, and the largest clouds would only cost time there. */
#define MAX_SHADOW_METRES 70e3f

static float earth_drop(float3 offset) {
    return (square(offset.x) + square(offset.z)) / (2 * BILLOW_EARTH_RADIUS);
}

/* The parts of a cell's cloud for an observer `away` metres off, and how many there are. */
static int grow_parts(const living_population *clouds, const cell *seedling, float away,
                      cloud_part parts[MAX_CLOUD_PARTS]) {
    parts[0].right = parts[0].nearer = 0;
    if (!billow_grow_cloud(clouds, seedling, away, &parts[0].cloud)) {
        return 0;
    }
    return is_tall(clouds->kind) ? billow_add_flanks(clouds->field->shapes, clouds->kind->kind, parts) : 1;
}

/* `middle` is its cell's cloud, and `toward` is the level way in which that is seen, of unit length. */
static float3 place_of(const cloud_part *part, float3 middle, float3 toward) {
    return add_scaled3(add_scaled3(middle, toward, -part->nearer), (float3){-toward.z, 0, toward.x}, part->right);
}

/* `middle` is in metres from the eye, along the ground. */
static void place_cloud(const living_population *clouds, const cell *seedling, float3 middle, cloud_batch *batch) {
    const layer_inputs *layer = clouds->layer;
    const float away = length3(middle);
    cloud_part parts[MAX_CLOUD_PARTS];
    const int count = grow_parts(clouds, seedling, away, parts);
    for (cloud_part *part = parts; part < parts + count; part++) {
        billow_cloud *cloud = &part->cloud;
        float3 offset = part == parts ? middle : place_of(part, middle, scale3(middle, 1 / away));
        offset.y = layer->above_eye + cloud->height - layer->height - earth_drop(offset);
        cloud->opacity *= saturate(offset.y / (0.15f * layer->above_eye));
        if (cloud->opacity > 0) {
            locate_cloud(cloud, offset, cloud->size);
            /* By its near side: a small cloud beside a large one's middle is inside it, and must not be pasted on its
             * face. Its parts are sorted as one. */
            const float near_side = away - 0.7f * size_in_cells(clouds->kind, seedling) * clouds->cell_metres;
            const unsigned rank = (unsigned)(MAX_POPULATIONS - clouds->index) << RANK_RANDOM_BITS;
            /* The rings are laid out for the usual base. */
            billow_batch_add(batch, cloud, near_side * maxf(USUAL_BASE / layer->height, 1),
                             rank | seedling->id >> (32 - RANK_RANDOM_BITS));
        }
    }
}

static int wrap(int32_t index) {
    int wrapped = index % CELL_CACHE_SIDE;
    return wrapped < 0 ? wrapped + CELL_CACHE_SIDE : wrapped;
}

typedef struct placing {
    layer_caches *caches;
    cloud_batch *batch;
} placing;

static void place_population(const living_population *clouds, void *user) {
    const placing *into = user;
    cell_cache *cache = &into->caches->of[clouds->index][clouds->octave % 2 != 0];
    const double time = clouds->field->time;
    const float reach = clouds->kind->reach;
    for (int32_t row = (int32_t)floor(clouds->eye_z - reach); row <= clouds->eye_z + reach; row++) {
        float z = (float)(row - clouds->eye_z);
        float half_width = sqrtf(maxf(square(reach) - square(maxf(maxf(z, -z - 1), 0)), 0));
        cell *cached_row = cache->cells[wrap(row)];
        for (int32_t column = (int32_t)floor(clouds->eye_x - half_width); column <= clouds->eye_x + half_width;
             column++) {
            cell *seedling = &cached_row[wrap(column)];
            if (seedling->column != column || seedling->row != row || seedling->grid != clouds->grid.seed ||
                time < seedling->born || time >= seedling->born + clouds->grid.lifetime) {
                *seedling = billow_cell_at(&clouds->grid, column, row, time);
            }
            if (may_bear_cloud(clouds, seedling)) {
                const float3 in_cells = {(float)(column - clouds->eye_x) + seedling->x, 0, z + seedling->z};
                place_cloud(clouds, seedling, scale3(in_cells, clouds->cell_metres), into->batch);
            }
        }
    }
}

void billow_place_cover_layer(const field_inputs *field, const layer_inputs *layer, layer_caches *caches,
                              cloud_batch *batch) {
    billow_visit_populations(field, layer, place_population, &(placing){caches, batch});
}

/* How far off, along the ground, something at this height is from the place where it hides the light. */
static float away_from_shadow(float height, float3 light) {
    const float level = hypotf(light.x, light.z);
    return 2 * height * level / (light.y + sqrtf(square(light.y) + 2 * height * square(level) / BILLOW_EARTH_RADIUS));
}

/* Each cloud is judged as from the middle of its own shadow, which is how an eye there would see it. */
static void find_population_shadows(const living_population *clouds, void *user) {
    const shadow_search *search = user;
    const population *kind = clouds->kind;
    const float3 light = search->light;
    const float level = hypotf(light.x, light.z) + 1e-9f;
    const float toward[2] = {light.x / level, light.z / level};
    const float base_away = away_from_shadow(clouds->layer->height, light);
    const float unspread = 2.2f * kind->largest * clouds->cell_metres * clouds->swelling;
    const float nearest = kind->nearest * clouds->cell_metres;
    /* A large cloud dissolves before it is near, so an eye at the near end of its shadow sees none. That end is left
     * out. */
    const bool kept_off = nearest > 0;
    const float cut_away = (1 + NEAR_FADE / 2) * nearest;
    const float judged_away =
        kept_off ? maxf(away_from_shadow(clouds->layer->height + 0.25f * unspread, light), (1 + NEAR_FADE) * nearest)
                 : base_away;
    const float radius = unspread * spread_at(clouds, judged_away);
    if (judged_away > kind->reach * clouds->cell_metres || (kept_off && (cut_away - base_away) * light.y > radius)) {
        return;
    }
    const float length = (radius + fabsf(kind->lift) * clouds->cell_metres) / light.y;
    float middle[2];
    float span[2];
    for (int axis = 0; axis < 2; axis++) {
        middle[axis] = (search->middle[axis] + toward[axis] * base_away) / clouds->cell_metres;
        span[axis] = minf((search->reach + radius + fabsf(toward[axis]) * length) / clouds->cell_metres,
                          minf(MAX_SHADOW_CELLS, MAX_SHADOW_METRES / clouds->cell_metres));
    }
    const float lane = (1.42f * search->reach + radius) / clouds->cell_metres + 0.71f;
    for (int32_t row = (int32_t)floor(clouds->eye_z + middle[1] - span[1]); row <= clouds->eye_z + middle[1] + span[1];
         row++) {
        for (int32_t column = (int32_t)floor(clouds->eye_x + middle[0] - span[0]);
             column <= clouds->eye_x + middle[0] + span[0]; column++) {
            const float x = (float)(column - clouds->eye_x);
            const float z = (float)(row - clouds->eye_z);
            if (fabsf((x + 0.5f - middle[0]) * toward[1] - (z + 0.5f - middle[1]) * toward[0]) > lane) {
                continue;
            }
            const cell seedling = billow_cell_at(&clouds->grid, column, row, clouds->field->time);
            cloud_part parts[MAX_CLOUD_PARTS];
            const int count = may_bear_cloud(clouds, &seedling) ? grow_parts(clouds, &seedling, judged_away, parts) : 0;
            for (cloud_part *part = parts; part < parts + count; part++) {
                billow_cloud *cloud = &part->cloud;
                const float away = away_from_shadow(cloud->height, light);
                const float3 at =
                    place_of(part, scale3((float3){x + seedling.x, 0, z + seedling.z}, clouds->cell_metres),
                             (float3){toward[0], 0, toward[1]});
                store3(cloud->direction, light);
                cloud->distance = 1;
                cloud->lowest = kept_off ? (cut_away - part->nearer - away) * light.y / cloud->size : UNCUT;
                search->visit(cloud, (const float[2]){at.x - toward[0] * away, at.z - toward[1] * away}, search->user);
            }
        }
    }
}

void billow_find_shadows(const field_inputs *field, const layer_inputs *layer, shadow_search search) {
    billow_visit_populations(field, layer, find_population_shadows, &search);
}
