#include "sprite_tools/bake/recipes.h"

#include "core/support.h"

/* Columns: cores, satellites, spacing, depth, height, lean, wear, eddy size, extinction, anvil spread. */
static const cloud_recipe heaps[] = {
    {3, 26, 0.70f, 1.2f, 0.70f, 0.15f, 0.35f, 0.60f, 50, 0}, /* the plain cumulus */
    {4, 30, 0.75f, 1.2f, 0.50f, -0.2f, 0.55f, 0.55f, 42, 0}, /* humilis */
    {2, 24, 0.65f, 1.3f, 1.00f, 0.10f, 0.20f, 0.60f, 60, 0}, /* young mediocris */
    {5, 36, 0.90f, 1.3f, 0.42f, 0.40f, 0.80f, 0.55f, 34, 0}, /* old, with holes */
    {3, 20, 0.85f, 1.0f, 0.62f, 0.55f, 0.45f, 0.60f, 46, 0}, /* sheared */
    {5, 30, 0.70f, 0.9f, 0.45f, 0.00f, 0.40f, 0.45f, 52, 0}, /* long and low */
    {2, 16, 0.70f, 1.3f, 0.70f, -0.3f, 0.65f, 0.75f, 30, 0}, /* a small soft puff */
    {4, 40, 0.72f, 1.3f, 0.85f, -0.1f, 0.25f, 0.50f, 64, 0}, /* turrets */
    {3, 34, 0.95f, 1.4f, 0.50f, 0.20f, 0.60f, 0.55f, 42, 0}, /* lobed */
    {6, 44, 0.75f, 1.4f, 0.40f, 0.30f, 0.50f, 0.42f, 54, 0}, /* a broad pancake */
    {2, 22, 1.05f, 1.1f, 0.60f, -0.4f, 0.50f, 0.60f, 44, 0}, /* twins */
    {3, 28, 0.80f, 1.2f, 0.55f, 0.70f, 0.90f, 0.70f, 26, 0}, /* evaporating */
    {3, 36, 0.62f, 1.3f, 0.62f, 0.05f, 0.22f, 0.50f, 62, 0}, /* young humilis */
    {4, 26, 0.82f, 1.1f, 0.78f, 0.35f, 0.55f, 0.60f, 46, 0}, /* a collapsing turret */
};

static const cloud_recipe shreds[] = {
    {3, 12, 1.10f, 1.0f, 0.45f, 0.60f, 1.20f, 0.80f, 12, 0}, {4, 16, 1.30f, 1.1f, 0.35f, -0.8f, 1.35f, 0.70f, 9, 0},
    {2, 10, 1.00f, 1.1f, 0.60f, 0.30f, 1.10f, 0.90f, 13, 0}, {5, 14, 1.20f, 0.8f, 0.30f, 1.00f, 1.30f, 0.65f, 11, 0},
    {3, 18, 1.45f, 1.2f, 0.45f, -0.3f, 1.45f, 0.80f, 7, 0},  {2, 14, 1.25f, 0.9f, 0.50f, 0.90f, 1.25f, 0.90f, 10, 0},
};

static const cloud_recipe banks[] = {
    {10, 110, 0.75f, 0.8f, 0.36f, 0.15f, 0.25f, 0.28f, 110, 0}, /* a row of cumulus */
    {12, 170, 0.85f, 1.3f, 0.19f, 0.30f, 0.55f, 0.26f, 80, 0},  /* stratocumulus */
    {8, 130, 0.80f, 1.0f, 0.30f, -0.2f, 0.35f, 0.30f, 100, 0},
    {14, 200, 1.00f, 1.3f, 0.16f, -0.3f, 0.65f, 0.24f, 70, 0},
};

static const cloud_recipe towers[] = {
    {3, 40, 0.62f, 1.3f, 1.90f, 0.10f, 0.05f, 0.50f, 110, 0},
    {4, 46, 0.62f, 1.2f, 1.55f, -0.1f, 0.08f, 0.45f, 120, 0},
    {2, 36, 0.66f, 1.3f, 2.10f, 0.18f, 0.10f, 0.50f, 100, 0},
};

static const cloud_recipe anvils[] = {
    {3, 50, 0.58f, 1.0f, 1.45f, 0.10f, 0.05f, 0.36f, 130, 0.92f},
    {4, 60, 0.58f, 1.0f, 1.30f, -0.12f, 0.08f, 0.34f, 140, 0.95f},
};

/* High views are near and fill much of the screen. Tall clouds are large even when low, and show little overhead. */
static const kind_plan plans[] = {
    [BILLOW_SHAPE_HEAP] = {heaps, COUNT_OF(heaps), {{4, 130}, {14, 150}, {28, 180}, {46, 200}, {90, 200}}},
    [BILLOW_SHAPE_SHRED] = {shreds, COUNT_OF(shreds), {{10, 100}, {36, 130}, {90, 140}}},
    [BILLOW_SHAPE_BANK] = {banks, COUNT_OF(banks), {{4, 220}, {14, 200}, {28, 170}, {46, 150}, {90, 140}}},
    [BILLOW_SHAPE_TOWER] = {towers, COUNT_OF(towers), {{4, 170}, {20, 160}, {44, 110}, {90, 100}}},
    [BILLOW_SHAPE_ANVIL] = {anvils, COUNT_OF(anvils), {{4, 200}, {24, 140}, {90, 90}}},
};

const kind_plan *billow_plan_of_kind(billow_shape_kind kind) {
    return &plans[kind];
}
