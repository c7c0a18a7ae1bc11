/* Each tile tries places along Roberts's R2 sequence, so that any first few of them are evenly spread. A far tile tries
 * only a few; it tries more as the eye comes nearer. */
#include "landscape/planting.h"

#include "landscape/plant_shapes.h"

#include <cglm/util.h>

enum { TREES, GRASS, KIND_COUNT, TILES_ACROSS = 64 };
#define HIGHEST_GRASS 2300.0f /* metres above the sea */

typedef struct plant_kind {
    float tile;  /* metres */
    int places;  /* in a tile */
    float dense; /* within this many metres, every place is tried */
    float reach; /* at most half of TILES_ACROSS tiles */
} plant_kind;

static const plant_kind kinds[KIND_COUNT] = {[TREES] = {256, 800, 1900, 7000}, [GRASS] = {8, 1300, 11, 110}};

typedef struct plant_tile {
    int column, row;
    int tried;
    GArray *plants;
} plant_tile;

struct land_planting {
    const billow_terrain *terrain;
    const land_cover *cover;
    float lushness;
    plant_tile tiles[KIND_COUNT][TILES_ACROSS][TILES_ACROSS];
    GArray *found, *sorted;
};

land_planting *billow_land_planting_create(const billow_terrain *terrain, const land_cover *cover, float lushness) {
    land_planting *self = g_new0(land_planting, 1);
    self->terrain = terrain;
    self->cover = cover;
    self->lushness = lushness;
    self->found = g_array_new(false, false, sizeof(land_plant));
    self->sorted = g_array_new(false, false, sizeof(land_plant));
    return self;
}

void billow_land_planting_destroy(land_planting *planting) {
    for (int i = 0; i < KIND_COUNT * TILES_ACROSS * TILES_ACROSS; i++) {
        plant_tile *tile =
            &planting->tiles[i % KIND_COUNT][i / KIND_COUNT % TILES_ACROSS][i / KIND_COUNT / TILES_ACROSS];
        g_clear_pointer(&tile->plants, g_array_unref);
    }
    g_array_unref(planting->found);
    g_array_unref(planting->sorted);
    g_free(planting);
}

/* Two clumps frame the view from the origin. */
static float in_clump(const land_plant *tree) {
    const bool left = hypotf(tree->root[0] + 49, tree->root[2] + 54) < 12;
    const bool right = hypotf(tree->root[0] - 66, tree->root[2] + 76) < 16;
    return left || right ? 0.5f : 0;
}

static bool shape_tree(land_growth growth, uint32_t *chance, land_plant *tree) {
    const float wooded = glm_smoothstep(0.46f, 0.54f, growth.wood);
    const float strays = growth.wood > 0.01f ? 0.008f + 0.05f * glm_smoothstep(0.3f, 0.5f, growth.wood) : 0;
    const bool near_viewpoint = fabsf(tree->root[0]) < 30 - tree->root[2] / 5 && fabsf(tree->root[2] + 50) < 90;
    if (billow_land_random(chance, 0, 1) > wooded + (strays > 0 ? strays + in_clump(tree) : 0) + growth.hedge ||
        near_viewpoint) {
        return false;
    }
    const bool spruce = billow_land_random(chance, 0, 1) < (0.04f + 0.92f * growth.conifers) * (0.3f + 0.7f * wooded);
    const float age = billow_land_random(chance, 0, 1);
    tree->height = glm_lerp(6 + 13 * age * age + 10 * in_clump(tree), 13 + 11 * age, wooded) * (spruce ? 1.25f : 1);
    tree->width = tree->height * billow_land_random(chance, 0.95f, 1.25f);
    tree->shape = floorf(spruce ? FIRST_SPRUCE + billow_land_random(chance, 0, SPRUCE_COUNT)
                                : FIRST_BROADLEAF + billow_land_random(chance, 0, BROADLEAF_COUNT));
    tree->crowding = glm_smoothstep(0.48f, 0.6f, growth.wood);
    return true;
}

static bool shape_grass(land_growth growth, uint32_t *chance, land_plant *tuft) {
    const float metres = 512; /* before the pattern of rank patches repeats */
    const float rank = billow_land_noise((fractal){64, 3, 0.8f, 6}, tuft->root[0] / metres, tuft->root[2] / metres);
    tuft->shape =
        FIRST_GRASS + floorf(glm_clamp(rank * 1.6f + billow_land_random(chance, 0, 1.5f), 0, GRASS_COUNT - 1));
    tuft->height = (0.42f + 0.15f * rank) * billow_land_random(chance, 0.7f, 1.3f);
    tuft->width = 0.65f + 0.018f * tuft->range; /* the few that are seen from afar stand in for the rest */
    return growth.wood < 0.55f || billow_land_random(chance, 0, 1) < 0.3f;
}

static void try_place(const land_planting *self, int kind, plant_tile *tile) {
    const plant_kind *rules = &kinds[kind];
    const int index = tile->tried++;
    const uint32_t start = billow_land_hash(tile->column, tile->row, kind);
    uint32_t chance = billow_land_hash(index, 0, start);
    const float jitter = 0.45f * rules->tile / sqrtf((float)rules->places);
    land_plant plant = {.range = self->lushness * glm_min(rules->dense * sqrtf(rules->places / (index + 1.0f)),
                                                          rules->reach * billow_land_random(&chance, 0.75f, 1))};
    const uint32_t sequence[2] = {start + (uint32_t)index * 3242174889U, (start << 16) + (uint32_t)index * 2447445413U};
    for (int axis = 0; axis < 2; axis++) {
        plant.root[2 * axis] =
            ((float)(axis ? tile->row : tile->column) + (float)sequence[axis] * 0x1p-32f) * rules->tile +
            billow_land_random(&chance, -jitter, jitter);
    }
    const land_growth growth = billow_land_growth(self->cover, self->terrain, plant.root[0], plant.root[2]);
    if (!(kind == TREES ? shape_tree : shape_grass)(growth, &chance, &plant)) {
        return;
    }
    plant.root[1] = billow_terrain_height(self->terrain, plant.root[0], plant.root[2]);
    plant.hue = billow_land_random(&chance, 0, 1);
    plant.width *= index % 2 ? 1 : -1;
    if (plant.root[1] > self->terrain->water + 1.2f && plant.root[1] + self->terrain->altitude < HIGHEST_GRASS) {
        g_array_append_val(tile->plants, plant);
    }
}

static void gather_tile(land_planting *self, int kind, int column, int row, const float eye[3], float clearance) {
    const plant_kind *rules = &kinds[kind];
    const float dx = glm_max(fabsf((column + 0.5f) * rules->tile - eye[0]) - 0.55f * rules->tile, 0);
    const float dz = glm_max(fabsf((row + 0.5f) * rules->tile - eye[2]) - 0.55f * rules->tile, 0);
    const float nearest = sqrtf(dx * dx + dz * dz + clearance * clearance);
    if (nearest > rules->reach * self->lushness) {
        return;
    }
    plant_tile *tile = &self->tiles[kind][wrapped(row, TILES_ACROSS)][wrapped(column, TILES_ACROSS)];
    if (!tile->plants || tile->column != column || tile->row != row) {
        g_clear_pointer(&tile->plants, g_array_unref);
        *tile = (plant_tile){column, row, 0, g_array_new(false, false, sizeof(land_plant))};
    }
    const float share = glm_pow2(glm_min(rules->dense * self->lushness / (nearest + 1e-3f), 1));
    while ((float)tile->tried < share * (float)rules->places) {
        try_place(self, kind, tile);
    }
    for (guint i = 0; i < tile->plants->len; i++) {
        land_plant plant = g_array_index(tile->plants, land_plant, i);
        plant.distance =
            sqrtf(glm_pow2(plant.root[0] - eye[0]) + glm_pow2(plant.root[2] - eye[2]) + clearance * clearance);
        if (plant.distance < plant.range) {
            g_array_append_val(self->found, plant);
        }
    }
}

/* A counting sort, on steps of distance that are finest near by. */
static void sort_farthest_first(const GArray *found, GArray *sorted) {
    enum { STEPS = 1 << 14 };
    const float scale = (STEPS - 1) / sqrtf(kinds[TREES].reach);
    g_autofree guint *ends = g_new0(guint, STEPS);
    for (guint i = 0; i < found->len; i++) {
        ends[(int)(sqrtf(g_array_index(found, land_plant, i).distance) * scale)]++;
    }
    for (int step = STEPS - 2; step >= 0; step--) {
        ends[step] += ends[step + 1];
    }
    g_array_set_size(sorted, found->len);
    for (guint i = 0; i < found->len; i++) {
        const land_plant *plant = &g_array_index(found, land_plant, i);
        g_array_index(sorted, land_plant, --ends[(int)(sqrtf(plant->distance) * scale)]) = *plant;
    }
}

const GArray *billow_land_plants_around(land_planting *planting, const float eye[3]) {
    const float clearance = eye[1] - billow_terrain_height(planting->terrain, eye[0], eye[2]);
    g_array_set_size(planting->found, 0);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        const int reach = (int)(kinds[kind].reach * planting->lushness / kinds[kind].tile) + 2;
        const int column = (int)floorf(eye[0] / kinds[kind].tile);
        const int row = (int)floorf(eye[2] / kinds[kind].tile);
        for (int j = -reach; j <= reach; j++) {
            for (int i = -reach; i <= reach; i++) {
                gather_tile(planting, kind, column + i, row + j, eye, clearance);
            }
        }
    }
    sort_farthest_first(planting->found, planting->sorted);
    return planting->sorted;
}
