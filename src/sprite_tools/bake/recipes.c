#include "sprite_tools/bake/recipes.h"

#include "core/support.h"

/* clang-format off */
#define HEAP .flare = 1, .depth = 1.2f, .stability = 0.91f, .dryness = 0.19f, .lift = 0.06f
#define HUMILIS HEAP, .extinction = 0.32f, .sharpening = 0.45f, .detail = 0.7f, .voxels_per_cell = 1.8f, .stirring = 0.1f, .eddy_size = 0.5f
#define MEDIOCRIS HEAP, .extinction = 0.29f, .sharpening = 0.7f, .detail = 1, .voxels_per_cell = 2, .stirring = 0.08f, .eddy_size = 0.4f

/* From small to large. */
static const cloud_recipe heaps[] = {
    {HUMILIS, .metres = 240, .height = 0.65f, .cores = 4, .satellites = 14, .girth = 0.32f, .start = 0.7f, .age = 3.2f, .shear = 0.08f, .crispness = 0.1f, .softness = 0.85f, .variant = 1},
    {HUMILIS, .metres = 280, .height = 0.5f, .cores = 5, .satellites = 16, .girth = 0.27f, .start = 0.65f, .age = 3.8f, .shear = 0.16f, .root = 0.2f, .softness = 1},
    {HUMILIS, .metres = 320, .height = 0.75f, .cores = 4, .satellites = 22, .girth = 0.34f, .shoulders = 0.5f, .start = 0.7f, .age = 3, .shear = -0.04f, .crispness = 0.3f, .softness = 0.75f, .variant = 2},
    {HUMILIS, .metres = 350, .height = 0.5f, .cores = 6, .satellites = 22, .girth = 0.25f, .start = 0.6f, .age = 3.2f, .shear = 0.08f, .softness = 0.9f},
    {HUMILIS, .metres = 400, .height = 0.65f, .cores = 4, .satellites = 30, .girth = 0.3f, .shoulders = 0.4f, .start = 0.65f, .age = 3, .elder = 3, .shear = 0.06f, .crispness = 0.2f, .softness = 0.8f, .variant = 2},
    {HUMILIS, .metres = 440, .height = 0.45f, .cores = 6, .satellites = 30, .girth = 0.25f, .start = 0.6f, .age = 3.8f, .shear = 0.14f, .root = 0.2f, .softness = 1, .variant = 2},
    {HUMILIS, .metres = 480, .height = 0.7f, .cores = 5, .satellites = 34, .girth = 0.28f, .shoulders = 0.3f, .start = 0.65f, .age = 3.2f, .shear = 0.1f, .crispness = 0.3f, .softness = 0.8f, .variant = 2},
    {MEDIOCRIS, .metres = 600, .height = 0.6f, .cores = 7, .satellites = 50, .girth = 0.24f, .start = 0.6f, .age = 3.4f, .shear = 0.1f, .softness = 0.9f},
    {MEDIOCRIS, .metres = 700, .height = 0.8f, .cores = 6, .satellites = 60, .girth = 0.28f, .shoulders = 0.4f, .start = 0.7f, .age = 3.2f, .shear = 0.04f, .crispness = 0.4f, .softness = 0.75f, .variant = 1},
    {MEDIOCRIS, .metres = 750, .height = 0.55f, .cores = 8, .satellites = 70, .girth = 0.23f, .start = 0.55f, .age = 3, .elder = 3, .shear = 0.1f, .softness = 1, .variant = 2},
    {MEDIOCRIS, .metres = 850, .height = 0.7f, .cores = 7, .satellites = 70, .girth = 0.24f, .shoulders = 0.3f, .start = 0.65f, .age = 3.2f, .elder = 3, .shear = 0.08f, .crispness = 0.15f, .softness = 0.9f, .variant = 3},
    {MEDIOCRIS, .metres = 950, .height = 0.62f, .cores = 9, .satellites = 90, .girth = 0.23f, .start = 0.6f, .age = 3.4f, .shear = -0.04f, .softness = 1, .variant = 1},
    {MEDIOCRIS, .metres = 1100, .height = 0.82f, .cores = 7, .satellites = 80, .girth = 0.25f, .shoulders = 0.4f, .start = 0.68f, .age = 3.8f, .shear = 0.06f, .crispness = 0.35f, .softness = 0.8f, .variant = 1},
};

#define FRACTUS .detail = 1, .voxels_per_cell = 1.5f, .softness = 0.9f, .depth = 0.8f, .start = 0.9f, .root = 0.14f, .stability = 0.95f, .dryness = 0.15f, .lift = 0.06f, .stirring = 0.13f, .eddy_size = 0.55f

static const cloud_recipe shreds[] = {
    {FRACTUS, .metres = 200, .extinction = 0.3f, .height = 0.5f, .cores = 3, .satellites = 10, .girth = 0.28f, .age = 4, .shear = 0.15f},
    {FRACTUS, .metres = 250, .extinction = 0.3f, .height = 0.38f, .cores = 5, .satellites = 14, .girth = 0.21f, .age = 4, .shear = 0.22f},
    {FRACTUS, .metres = 180, .extinction = 0.3f, .height = 0.62f, .cores = 2, .satellites = 10, .girth = 0.34f, .age = 4, .shear = 0.1f},
    {FRACTUS, .metres = 300, .extinction = 0.28f, .height = 0.32f, .cores = 6, .satellites = 16, .girth = 0.2f, .age = 3.5f, .shear = 0.28f},
    {FRACTUS, .metres = 220, .extinction = 0.28f, .height = 0.45f, .cores = 4, .satellites = 12, .girth = 0.22f, .age = 4.5f, .shear = 0.12f},
    {FRACTUS, .metres = 400, .extinction = 0.25f, .height = 0.45f, .cores = 4, .satellites = 22, .girth = 0.26f, .age = 4, .shear = 0.2f},
};

#define BANK .sharpening = 0.3f, .crispness = 0.4f, .extinction = 0.13f, .detail = 1, .voxels_per_cell = 2, .softness = 0.9f, .start = 0.55f, .stability = 0.8f, .dryness = 0.16f, .lift = 0.035f, .stirring = 0.032f, .eddy_size = 0.25f

static const cloud_recipe banks[] = {
    {BANK, .metres = 2600, .height = 0.38f, .depth = 0.6f, .cores = 8, .satellites = 110, .girth = 0.13f, .age = 6, .shear = 0.02f},
    {BANK, .metres = 2200, .height = 0.18f, .depth = 1.1f, .cores = 9, .satellites = 170, .girth = 0.18f, .age = 7, .shear = 0.03f},
    {BANK, .metres = 2400, .height = 0.28f, .depth = 0.8f, .cores = 9, .satellites = 130, .girth = 0.14f, .age = 6, .elder = 5, .shear = -0.01f},
    {BANK, .metres = 2000, .height = 0.14f, .depth = 0.9f, .cores = 12, .satellites = 150, .girth = 0.14f, .age = 8, .shear = 0.04f},
};

#define TOWER .headroom = 1.5f, .sharpening = 0.4f, .detail = 1, .voxels_per_cell = 2.5f, .crispness = 1, .depth = 0.9f, .lift = 0.065f, .stirring = 0.048f, .eddy_size = 0.4f
#define CONGESTUS TOWER, .extinction = 0.17f, .softness = 0.62f, .stability = 0.76f, .dryness = 0.1f
#define FED_CONGESTUS TOWER, .extinction = 0.22f, .softness = 0.55f, .stability = 0.8f, .dryness = 0.07f, .heating = 0.03f, .prelude = 5

static const cloud_recipe towers[] = {
    {FED_CONGESTUS, .metres = 2000, .height = 1.5f, .cores = 7, .satellites = 110, .girth = 0.24f, .shoulders = 0.7f, .start = 0.2f, .age = 6, .shear = 0.03f, .variant = 3},
    {CONGESTUS, .metres = 2200, .height = 1.35f, .cores = 7, .satellites = 110, .girth = 0.24f, .shoulders = 0.7f, .start = 0.46f, .age = 4.4f, .shear = 0.04f, .variant = 2},
    {CONGESTUS, .metres = 2400, .height = 0.85f, .cores = 10, .satellites = 120, .girth = 0.15f, .shoulders = 0.15f, .start = 0.5f, .age = 5, .elder = 5, .shear = 0.05f, .variant = 2},
    {CONGESTUS, .metres = 2600, .height = 1.1f, .cores = 8, .satellites = 110, .girth = 0.19f, .shoulders = 0.6f, .start = 0.5f, .age = 5, .elder = 4, .shear = 0.02f, .variant = 1},
    {CONGESTUS, .metres = 2900, .height = 1.0f, .cores = 10, .satellites = 130, .girth = 0.16f, .shoulders = 0.4f, .start = 0.45f, .age = 6, .shear = -0.03f, .variant = 1},
};

#define CUMULONIMBUS .extinction = 0.1f, .detail = 1, .depth = 0.65f, .sharpening = 0.3f, .voxels_per_cell = 2, .crispness = 1, .softness = 0.62f, .lift = 0.05f, .stirring = 0.035f, .eddy_size = 0.3f, .cores = 7, .satellites = 110, .girth = 0.24f, .shoulders = 0.7f, .start = 0.3f, .age = 9, .headroom = 0.5f, .heating = 0.02f

/* Storms whose anvils flare all round, lean, stand upright and trail far downwind. */
static const cloud_recipe anvils[] = {
    {CUMULONIMBUS, .metres = 9000, .height = 1.2f, .spread = 1.45f, .prelude = 19, .stability = 0.66f, .dryness = 0.08f, .shear = 0.06f, .variant = 3094626510U},
    {CUMULONIMBUS, .metres = 8000, .height = 1.2f, .spread = 1.3f, .prelude = 12, .stability = 0.7f, .dryness = 0.07f, .shear = 0.14f, .variant = 3},
    {CUMULONIMBUS, .metres = 8500, .height = 1.25f, .spread = 1.3f, .prelude = 12, .stability = 0.6f, .dryness = 0.11f, .shear = 0.07f},
    {CUMULONIMBUS, .metres = 9000, .height = 1.2f, .spread = 1.45f, .prelude = 19, .stability = 0.66f, .dryness = 0.08f, .shear = 0.06f, .variant = 3},
};
/* clang-format on */

/* A view's pixels go where its kind is drawn large: heaps high in the sky, and the rest low. */
static const kind_plan plans[] = {
    [BILLOW_SHAPE_HEAP] = {heaps, COUNT_OF(heaps), 4, {{8, 170}, {20, 250}, {38, 270}, {90, 190}}},
    [BILLOW_SHAPE_SHRED] = {shreds, COUNT_OF(shreds), 3, {{14, 100}, {36, 140}, {90, 130}}},
    [BILLOW_SHAPE_BANK] = {banks, COUNT_OF(banks), 4, {{4, 300}, {13, 280}, {38, 110}, {90, 90}}},
    [BILLOW_SHAPE_TOWER] = {towers, COUNT_OF(towers), 3, {{8, 400}, {36, 110}, {90, 70}}},
    [BILLOW_SHAPE_ANVIL] = {anvils, COUNT_OF(anvils), 3, {{6, 310}, {32, 70}, {90, 44}}},
};

const kind_plan *billow_plan_of_kind(billow_shape_kind kind) {
    return &plans[kind];
}
