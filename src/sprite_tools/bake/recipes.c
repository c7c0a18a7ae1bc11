#include "sprite_tools/bake/recipes.h"

#include "core/support.h"

/* Columns: cores, satellites, spacing, depth, height, lean, wear, flatness, eddy size, extinction, anvil spread. */
static const cloud_recipe heaps[] = {
    {3, 34, 0.70f, 1.10f, 0.85f, 0.15f, 0.46f, 0.8f, 0.62f, 43, 0}, /* the plain cumulus */
    {4, 30, 0.74f, 1.05f, 0.60f, -0.2f, 0.58f, 0.8f, 0.60f, 48, 0}, /* humilis */
    {3, 38, 0.72f, 1.05f, 1.10f, 0.20f, 0.38f, 0.9f, 0.62f, 40, 0}, /* young mediocris */
    {5, 36, 0.85f, 1.10f, 0.54f, 0.40f, 0.82f, 0.3f, 0.62f, 48, 0}, /* old, with holes */
    {3, 28, 0.80f, 0.95f, 0.80f, 0.50f, 0.62f, 0.5f, 0.66f, 40, 0}, /* sheared */
    {5, 30, 0.70f, 0.85f, 0.56f, 0.00f, 0.52f, 0.9f, 0.54f, 53, 0}, /* long and low */
    {2, 22, 0.76f, 1.05f, 0.88f, -0.3f, 0.72f, 0.3f, 0.78f, 29, 0}, /* a small soft puff */
    {4, 46, 0.76f, 1.05f, 0.86f, -0.1f, 0.40f, 0.9f, 0.56f, 48, 0}, /* turrets */
    {3, 34, 0.92f, 1.15f, 0.70f, 0.20f, 0.62f, 0.6f, 0.64f, 43, 0}, /* lobed */
    {6, 44, 0.70f, 1.15f, 0.50f, 0.30f, 0.60f, 0.9f, 0.54f, 61, 0}, /* broad and flat */
    {2, 26, 1.10f, 1.00f, 0.78f, -0.4f, 0.55f, 0.6f, 0.66f, 40, 0}, /* twins */
    {3, 28, 0.80f, 1.05f, 0.68f, 0.60f, 0.88f, 0.2f, 0.72f, 35, 0}, /* evaporating */
    {3, 40, 0.66f, 1.05f, 0.74f, 0.05f, 0.44f, 0.9f, 0.58f, 48, 0}, /* young humilis */
    {3, 26, 0.84f, 1.00f, 1.00f, 0.35f, 0.66f, 0.5f, 0.68f, 35, 0}, /* a collapsing turret */
};

static const cloud_recipe shreds[] = {
    {3, 20, 0.75f, 0.9f, 0.40f, 0.60f, 1.15f, 0, 0.80f, 26, 0}, /* a torn puff */
    {5, 24, 1.00f, 0.9f, 0.28f, -0.5f, 1.18f, 0, 0.70f, 42, 0}, /* scattered scraps */
    {2, 18, 0.70f, 0.9f, 0.50f, 0.30f, 1.05f, 0, 0.90f, 44, 0}, /* nearly a heap */
    {6, 22, 0.75f, 0.5f, 0.26f, 0.80f, 1.15f, 0, 0.70f, 54, 0}, /* a streak */
    {4, 26, 0.95f, 1.0f, 0.30f, -0.3f, 1.40f, 0, 0.80f, 30, 0}, /* the last traces */
    {3, 20, 0.90f, 0.7f, 0.42f, 0.60f, 1.12f, 0, 0.85f, 52, 0}, /* scud */
};

static const cloud_recipe banks[] = {
    {7, 130, 0.76f, 0.7f, 0.42f, 0.15f, 0.40f, 1.00f, 0.28f, 118, 0},  /* a row of cumulus */
    {9, 200, 0.62f, 1.2f, 0.25f, 0.30f, 0.62f, 0.90f, 0.30f, 200, 0},  /* a closed patch of stratocumulus */
    {8, 150, 0.72f, 0.9f, 0.36f, -0.2f, 0.52f, 1.00f, 0.32f, 130, 0},  /* merged heaps */
    {12, 220, 0.76f, 1.2f, 0.21f, -0.3f, 0.70f, 0.70f, 0.27f, 210, 0}, /* a broken patch */
};

static const cloud_recipe towers[] = {
    {5, 50, 0.50f, 1.15f, 1.70f, 0.05f, 0.24f, 0.8f, 0.52f, 42, 0}, /* a column with shoulders */
    {5, 60, 0.70f, 1.10f, 1.55f, -0.1f, 0.26f, 0.8f, 0.50f, 46, 0}, /* a massif */
    {4, 50, 0.66f, 1.20f, 1.75f, 0.18f, 0.28f, 0.7f, 0.55f, 40, 0}, /* a leaning chimney */
};

static const cloud_recipe anvils[] = {
    {4, 60, 0.62f, 0.85f, 1.40f, 0.10f, 0.22f, 0.9f, 0.42f, 44, 1.08f},  /* tall */
    {4, 60, 0.58f, 0.85f, 1.30f, -0.12f, 0.25f, 0.9f, 0.40f, 46, 1.12f}, /* broad */
};

/* High views are near and fill much of the screen. Tall clouds are large even when low, and show little overhead. */
static const kind_plan plans[] = {
    [BILLOW_SHAPE_HEAP] = {heaps, COUNT_OF(heaps), 5, {{4, 100}, {14, 128}, {28, 156}, {46, 176}, {90, 180}}},
    [BILLOW_SHAPE_SHRED] = {shreds, COUNT_OF(shreds), 3, {{10, 80}, {36, 104}, {90, 114}}},
    [BILLOW_SHAPE_BANK] = {banks, COUNT_OF(banks), 5, {{4, 220}, {14, 190}, {28, 150}, {46, 130}, {90, 120}}},
    [BILLOW_SHAPE_TOWER] = {towers, COUNT_OF(towers), 4, {{4, 190}, {20, 155}, {44, 100}, {90, 80}}},
    [BILLOW_SHAPE_ANVIL] = {anvils, COUNT_OF(anvils), 3, {{4, 200}, {24, 130}, {90, 80}}},
};

const kind_plan *billow_plan_of_kind(billow_shape_kind kind) {
    return &plans[kind];
}
