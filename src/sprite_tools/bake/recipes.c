#include "sprite_tools/bake/recipes.h"

#include "core/support.h"

/* Columns: cores, satellites, spacing, depth, height, lean, wear, eddy size, extinction, anvil spread. */
static const cloud_recipe heaps[] = {
    {4, 34, 0.72f, 1.1f, 0.68f, 0.15f, 0.50f, 0.60f, 26, 0}, /* the plain cumulus */
    {4, 30, 0.72f, 1.1f, 0.50f, -0.2f, 0.65f, 0.60f, 28, 0}, /* humilis */
    {4, 36, 0.66f, 1.1f, 0.92f, 0.10f, 0.36f, 0.58f, 25, 0}, /* young mediocris */
    {5, 36, 0.85f, 1.2f, 0.42f, 0.40f, 0.88f, 0.58f, 26, 0}, /* old, with holes */
    {3, 26, 0.85f, 0.9f, 0.62f, 0.55f, 0.62f, 0.62f, 26, 0}, /* sheared */
    {5, 30, 0.66f, 0.8f, 0.45f, 0.00f, 0.58f, 0.52f, 34, 0}, /* long and low */
    {2, 20, 0.72f, 1.1f, 0.66f, -0.3f, 0.75f, 0.72f, 18, 0}, /* a small soft puff */
    {5, 46, 0.70f, 1.1f, 0.80f, -0.1f, 0.38f, 0.52f, 30, 0}, /* turrets */
    {3, 34, 0.90f, 1.2f, 0.50f, 0.20f, 0.70f, 0.60f, 28, 0}, /* lobed */
    {6, 44, 0.68f, 1.2f, 0.40f, 0.30f, 0.66f, 0.50f, 38, 0}, /* a broad pancake */
    {2, 26, 1.05f, 1.0f, 0.58f, -0.4f, 0.62f, 0.62f, 25, 0}, /* twins */
    {3, 28, 0.80f, 1.1f, 0.55f, 0.70f, 0.90f, 0.70f, 18, 0}, /* evaporating */
    {4, 40, 0.62f, 1.1f, 0.56f, 0.05f, 0.44f, 0.55f, 32, 0}, /* young humilis */
    {4, 26, 0.80f, 1.0f, 0.76f, 0.35f, 0.68f, 0.62f, 24, 0}, /* a collapsing turret */
};

static const cloud_recipe shreds[] = {
    {3, 14, 1.15f, 0.9f, 0.36f, 0.60f, 1.05f, 0.62f, 9, 0},  /* a torn puff */
    {4, 18, 1.40f, 1.0f, 0.28f, -0.8f, 1.15f, 0.56f, 8, 0},  /* scattered scraps */
    {2, 12, 1.05f, 0.9f, 0.48f, 0.30f, 1.00f, 0.75f, 8, 0},  /* nearly a heap */
    {5, 16, 1.15f, 0.6f, 0.26f, 1.00f, 1.10f, 0.52f, 10, 0}, /* a streak */
    {3, 20, 1.55f, 1.1f, 0.34f, -0.3f, 1.25f, 0.62f, 6, 0},  /* the last traces */
    {2, 16, 1.35f, 0.8f, 0.42f, 0.90f, 1.10f, 0.68f, 8, 0},  /* scud */
};

static const cloud_recipe banks[] = {
    {11, 130, 0.72f, 0.8f, 0.38f, 0.15f, 0.40f, 0.28f, 60, 0}, /* a row of cumulus */
    {9, 200, 0.62f, 1.2f, 0.20f, 0.30f, 0.70f, 0.30f, 58, 0},  /* a closed patch of stratocumulus */
    {8, 150, 0.72f, 1.0f, 0.32f, -0.2f, 0.52f, 0.32f, 56, 0},  /* merged heaps */
    {12, 220, 0.76f, 1.2f, 0.17f, -0.3f, 0.78f, 0.27f, 56, 0}, /* a broken patch */
};

static const cloud_recipe towers[] = {
    {3, 56, 0.70f, 1.2f, 1.80f, 0.10f, 0.22f, 0.55f, 44, 0}, /* one great column */
    {5, 60, 0.62f, 1.1f, 1.50f, -0.1f, 0.24f, 0.50f, 48, 0}, /* a massif */
    {4, 50, 0.66f, 1.2f, 1.75f, 0.18f, 0.28f, 0.55f, 42, 0}, /* a leaning chimney */
};

static const cloud_recipe anvils[] = {
    {5, 60, 0.56f, 0.9f, 1.36f, 0.10f, 0.22f, 0.38f, 60, 1.05f},  /* tall */
    {4, 60, 0.58f, 0.9f, 1.24f, -0.12f, 0.25f, 0.36f, 62, 1.10f}, /* broad */
};

/* High views are near and fill much of the screen. Tall clouds are large even when low, and show little overhead. */
static const kind_plan plans[] = {
    [BILLOW_SHAPE_HEAP] = {heaps, COUNT_OF(heaps), 5, {{4, 112}, {14, 138}, {28, 164}, {46, 186}, {90, 188}}},
    [BILLOW_SHAPE_SHRED] = {shreds, COUNT_OF(shreds), 3, {{10, 90}, {36, 115}, {90, 125}}},
    [BILLOW_SHAPE_BANK] = {banks, COUNT_OF(banks), 5, {{4, 220}, {14, 190}, {28, 155}, {46, 135}, {90, 125}}},
    [BILLOW_SHAPE_TOWER] = {towers, COUNT_OF(towers), 4, {{4, 190}, {20, 165}, {44, 105}, {90, 85}}},
    [BILLOW_SHAPE_ANVIL] = {anvils, COUNT_OF(anvils), 3, {{4, 200}, {24, 130}, {90, 80}}},
};

const kind_plan *billow_plan_of_kind(billow_shape_kind kind) {
    return &plans[kind];
}
