#include "sprite_tools/bake/recipes.h"

#include "core/support.h"

/* clang-format off */
#define HUMILIS .extinction = 0.26f, .bud_radius = 0.11f, .rag_size = 0.28f, .detail = 0.7f
#define MEDIOCRIS .extinction = 0.24f, .bud_radius = 0.095f, .rag_size = 0.22f, .detail = 1

/* From small to large. */
static const cloud_recipe heaps[] = {
    {HUMILIS, .metres = 240, .height = 0.5f, .depth = 1.2f, .cores = 4, .satellites = 14, .girth = 0.28f, .lean = 0.3f, .decay = 0.75f, .variant = 1},
    {HUMILIS, .metres = 280, .height = 0.34f, .depth = 1.2f, .cores = 5, .satellites = 16, .girth = 0.22f, .lean = 0.7f, .decay = 0.85f, .drawn_out = 0.5f, .variant = 2},
    {HUMILIS, .metres = 320, .height = 0.58f, .depth = 1.3f, .cores = 4, .satellites = 22, .girth = 0.3f, .shoulders = 0.5f, .lean = -0.1f, .decay = 0.5f},
    {HUMILIS, .metres = 350, .height = 0.32f, .depth = 1.3f, .cores = 6, .satellites = 22, .girth = 0.19f, .lean = 0.3f, .decay = 0.75f, .drawn_out = 0.3f},
    {HUMILIS, .metres = 400, .height = 0.48f, .depth = 1.4f, .cores = 4, .satellites = 30, .girth = 0.27f, .shoulders = 0.4f, .lean = 0.2f, .decay = 0.58f, .variant = 2},
    {HUMILIS, .metres = 440, .height = 0.26f, .depth = 1.4f, .cores = 6, .satellites = 30, .girth = 0.2f, .lean = 0.6f, .decay = 0.8f, .drawn_out = 0.6f},
    {HUMILIS, .metres = 480, .height = 0.52f, .depth = 1.2f, .cores = 5, .satellites = 34, .girth = 0.22f, .shoulders = 0.3f, .lean = 0.5f, .decay = 0.5f},
    {MEDIOCRIS, .metres = 600, .height = 0.4f, .depth = 1.4f, .cores = 7, .satellites = 44, .girth = 0.18f, .lean = 0.4f, .decay = 0.68f, .drawn_out = 0.3f, .variant = 2},
    {MEDIOCRIS, .metres = 700, .height = 0.62f, .depth = 1.3f, .cores = 6, .satellites = 54, .girth = 0.22f, .shoulders = 0.4f, .lean = 0.15f, .decay = 0.34f, .variant = 2},
    {MEDIOCRIS, .metres = 750, .height = 0.34f, .depth = 1.5f, .cores = 8, .satellites = 60, .girth = 0.17f, .lean = 0.6f, .decay = 0.74f, .drawn_out = 0.4f, .variant = 1},
    {MEDIOCRIS, .metres = 850, .height = 0.54f, .depth = 1.4f, .cores = 7, .satellites = 60, .girth = 0.19f, .shoulders = 0.3f, .lean = 0.4f, .decay = 0.44f},
    {MEDIOCRIS, .metres = 950, .height = 0.44f, .depth = 1.5f, .cores = 8, .satellites = 80, .girth = 0.19f, .lean = -0.1f, .decay = 0.56f},
    {MEDIOCRIS, .metres = 1100, .height = 0.68f, .depth = 1.3f, .cores = 7, .satellites = 76, .girth = 0.2f, .shoulders = 0.4f, .lean = 0.2f, .decay = 0.3f, .variant = 2},
};

#define FRACTUS .bud_radius = 0.12f, .rag_size = 0.36f, .detail = 1

static const cloud_recipe shreds[] = {
    {FRACTUS, .metres = 200, .extinction = 0.16f, .height = 0.4f, .depth = 1.0f, .cores = 3, .satellites = 10, .girth = 0.26f, .lean = 0.6f, .decay = 0.95f, .drawn_out = 0.4f},
    {FRACTUS, .metres = 250, .extinction = 0.15f, .height = 0.28f, .depth = 1.1f, .cores = 5, .satellites = 14, .girth = 0.19f, .lean = 0.9f, .decay = 1.0f, .drawn_out = 0.9f},
    {FRACTUS, .metres = 180, .extinction = 0.18f, .height = 0.55f, .depth = 1.0f, .cores = 2, .satellites = 10, .girth = 0.34f, .lean = 0.4f, .decay = 0.8f, .drawn_out = 0.2f},
    {FRACTUS, .metres = 300, .extinction = 0.14f, .height = 0.24f, .depth = 0.7f, .cores = 6, .satellites = 16, .girth = 0.18f, .lean = 1.2f, .decay = 1.0f, .drawn_out = 1.4f},
    {FRACTUS, .metres = 220, .extinction = 0.13f, .height = 0.35f, .depth = 1.2f, .cores = 4, .satellites = 12, .girth = 0.2f, .lean = 0.5f, .decay = 1.0f, .drawn_out = 0.6f},
    {FRACTUS, .metres = 400, .extinction = 0.17f, .height = 0.36f, .depth = 1.1f, .cores = 4, .satellites = 22, .girth = 0.26f, .lean = 0.8f, .decay = 0.9f, .drawn_out = 0.6f},
};

#define BANK .extinction = 0.12f, .bud_radius = 0.05f, .rag_size = 0.1f, .detail = 1

static const cloud_recipe banks[] = {
    {BANK, .metres = 2600, .height = 0.34f, .depth = 0.7f, .cores = 7, .satellites = 110, .girth = 0.15f, .lean = 0.2f, .decay = 0.3f},
    {BANK, .metres = 2200, .height = 0.15f, .depth = 1.2f, .cores = 9, .satellites = 170, .girth = 0.2f, .lean = 0.4f, .decay = 0.55f, .drawn_out = 0.5f},
    {BANK, .metres = 2400, .height = 0.24f, .depth = 0.9f, .cores = 8, .satellites = 130, .girth = 0.16f, .lean = -0.1f, .decay = 0.38f},
    {BANK, .metres = 2000, .height = 0.11f, .depth = 1.0f, .cores = 12, .satellites = 150, .girth = 0.14f, .lean = 0.8f, .decay = 0.7f, .drawn_out = 1.0f},
};

#define CONGESTUS .sharpening = 0.6f, .extinction = 0.23f, .bud_radius = 0.1f, .rag_size = 0.13f, .detail = 1

static const cloud_recipe towers[] = {
    {CONGESTUS, .metres = 2000, .height = 0.95f, .depth = 1.2f, .cores = 8, .satellites = 110, .girth = 0.18f, .shoulders = 0.35f, .lean = 0.3f, .decay = 0.3f, .variant = 3},
    {CONGESTUS, .metres = 2200, .height = 1.1f, .depth = 1.1f, .cores = 7, .satellites = 100, .girth = 0.2f, .shoulders = 0.4f, .lean = 0.15f, .decay = 0.24f, .variant = 2},
    {CONGESTUS, .metres = 2400, .height = 0.7f, .depth = 1.2f, .cores = 10, .satellites = 140, .girth = 0.16f, .shoulders = 0.15f, .lean = 0.2f, .decay = 0.32f, .variant = 2},
    {CONGESTUS, .metres = 2600, .height = 0.95f, .depth = 1.2f, .cores = 9, .satellites = 130, .girth = 0.19f, .shoulders = 0.5f, .lean = 0.05f, .decay = 0.18f},
    {CONGESTUS, .metres = 2900, .height = 0.8f, .depth = 1.2f, .cores = 11, .satellites = 150, .girth = 0.16f, .shoulders = 0.3f, .lean = -0.08f, .decay = 0.24f},
};

#define CUMULONIMBUS .sharpening = 0.6f, .extinction = 0.13f, .bud_radius = 0.068f, .rag_size = 0.1f, .detail = 1

static const cloud_recipe anvils[] = {
    {CUMULONIMBUS, .metres = 7500, .height = 1.0f, .depth = 1.2f, .cores = 13, .satellites = 170, .girth = 0.15f, .shoulders = 0.75f, .lean = 0.04f, .decay = 0.14f, .anvil = 1.0f, .variant = 3},
    {CUMULONIMBUS, .metres = 8000, .height = 1.0f, .depth = 1.2f, .cores = 12, .satellites = 170, .girth = 0.17f, .shoulders = 0.8f, .lean = 0.12f, .decay = 0.12f, .anvil = 1.35f},
    {CUMULONIMBUS, .metres = 9000, .height = 0.85f, .depth = 1.2f, .cores = 15, .satellites = 170, .girth = 0.14f, .shoulders = 0.6f, .lean = 0.18f, .decay = 0.14f, .anvil = 1.45f},
};
/* clang-format on */

/* A view's pixels go where its kind is drawn large: heaps high in the sky, and the rest low. */
static const kind_plan plans[] = {
    [BILLOW_SHAPE_HEAP] = {heaps, COUNT_OF(heaps), 4, {{8, 170}, {20, 250}, {38, 270}, {90, 190}}},
    [BILLOW_SHAPE_SHRED] = {shreds, COUNT_OF(shreds), 3, {{14, 100}, {36, 140}, {90, 130}}},
    [BILLOW_SHAPE_BANK] = {banks, COUNT_OF(banks), 4, {{4, 300}, {13, 280}, {38, 110}, {90, 90}}},
    [BILLOW_SHAPE_TOWER] = {towers, COUNT_OF(towers), 3, {{8, 400}, {36, 110}, {90, 70}}},
    [BILLOW_SHAPE_ANVIL] = {anvils, COUNT_OF(anvils), 3, {{6, 340}, {32, 80}, {90, 50}}},
};

const kind_plan *billow_plan_of_kind(billow_shape_kind kind) {
    return &plans[kind];
}
