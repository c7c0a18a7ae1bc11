#include "core/field/recipes.h"

#include "core/maths.h"

#define HEAP BILLOW_SHAPE_HEAP
#define SHRED BILLOW_SHAPE_SHRED
#define BANK BILLOW_SHAPE_BANK
#define TOWER BILLOW_SHAPE_TOWER
#define ANVIL BILLOW_SHAPE_ANVIL

/* The columns of a population: kind, cell, reach, smallest, largest, share, stretch, lift, nearest.
 * Those of a sheet: pattern, its period, the noise's period, noise weight, bend, density, murk, relief, sag, excess. */

static const recipe cumulus = {
    .least_height = 900,
    .billboard_cover = 0.46f,
    .sheet_from = 0.43f,
    .cover_gain = 1.27f,
    .crowding_loss = 4.0f,
    .swelling = 1.2f,
    .group_size = 7000,
    .diffuse_transmittance = 0.42f,
    .counted_kind = HEAP,
    .population_count = 6,
    .populations = {{BANK, 10500, 7, 0.28f, 0.55f, 0.8f, 1.15f, 0, 1.8f},
                    {HEAP, 5600, 10, 0.22f, 0.40f, 0.65f, 0.82f, 40, 1.4f},
                    {HEAP, 2600, 11, 0.25f, 0.42f, 1.0f, 0.92f, 40, 0},
                    {HEAP, 1600, 11, 0.21f, 0.42f, 0.65f, 0.92f, 60, 0},
                    {HEAP, 1000, 11, 0.16f, 0.36f, 0.25f, 0.9f, 120, 0},
                    {SHRED, 950, 9, 0.16f, 0.5f, 0.38f, 1.0f, 160, 0}},
    .sheet = {BILLOW_PATTERN_LUMPS, {14000, 14000}, {47000, 41000}, 0.55f, 0.004f, 1.1f, 2.0f, 1.3f, 280, 0.05f},
};

static const recipe congestus = {
    .least_height = 1200,
    .billboard_cover = 0.42f,
    .sheet_from = 0.38f,
    .cover_gain = 1.1f,
    .crowding_loss = 0.8f,
    .swelling = 1.0f,
    .group_size = 12000,
    .diffuse_transmittance = 0.28f,
    .counted_kind = TOWER,
    .population_count = 4,
    .populations = {{TOWER, 8500, 9, 0.20f, 0.36f, 1.0f, 1.0f, 40, 0.9f},
                    {TOWER, 4200, 8, 0.19f, 0.34f, 0.8f, 1.0f, 40, 0},
                    {HEAP, 1900, 11, 0.20f, 0.48f, 0.9f, 1.0f, 60, 0},
                    {SHRED, 900, 9, 0.16f, 0.50f, 0.55f, 1.0f, 100, 0}},
    .sheet = {BILLOW_PATTERN_LUMPS, {16000, 16000}, {53000, 47000}, 0.62f, 0.004f, 1.2f, 3.0f, 1.3f, 320, -0.03f},
};

static const recipe cumulonimbus = {
    .least_height = 1100,
    .billboard_cover = 0.34f,
    .sheet_from = 0.2f,
    .cover_gain = 0.97f,
    .crowding_loss = 2.5f,
    .swelling = 0.8f,
    .group_size = 24000,
    .diffuse_transmittance = 0.07f,
    .counted_kind = ANVIL,
    .population_count = 4,
    .populations = {{ANVIL, 26000, 4.2f, 0.24f, 0.36f, 1.6f, 1.0f, 0, 0.85f},
                    {TOWER, 7000, 7, 0.20f, 0.36f, 0.5f, 1.0f, 40, 0.7f},
                    {HEAP, 3000, 11, 0.28f, 0.5f, 0.9f, 0.8f, -120, 0},
                    {SHRED, 1000, 11, 0.20f, 0.55f, 0.9f, 0.9f, -350, 0}},
    .sheet = {BILLOW_PATTERN_LUMPS, {17000, 17000}, {45000, 38000}, 0.66f, 0.005f, 1.3f, 10, 1.7f, 320, -0.12f},
};

static const recipe stratocumulus = {
    .least_height = 700,
    .billboard_cover = 0.3f,
    .cover_gain = 1.5f,
    .crowding_loss = 2.7f,
    .swelling = 0.4f,
    .group_size = 9000,
    .diffuse_transmittance = 0.38f,
    .counted_kind = BANK,
    .population_count = 4,
    .populations = {{BANK, 5200, 12, 0.28f, 0.50f, 1.0f, 0.55f, -40, 0.9f},
                    {BANK, 2600, 12, 0.30f, 0.55f, 1.0f, 0.6f, -60, 0},
                    {HEAP, 1700, 11, 0.25f, 0.45f, 0.6f, 0.6f, -60, 0},
                    {SHRED, 900, 9, 0.20f, 0.50f, 0.6f, 0.7f, -120, 0}},
    .sheet = {BILLOW_PATTERN_LUMPS, {13000, 12000}, {30000, 24000}, 0.55f, 0.003f, 0.85f, 2.6f, 1.5f, 220, 0.2f},
};

static const recipe stratus = {
    .least_height = 250,
    .diffuse_transmittance = 0.36f,
    .counted_kind = SHRED,
    .sheet = {BILLOW_PATTERN_NOISE, {4200, 2900}, {23000, 17000}, 0.8f, 0.02f, 1.2f, 0.3f, 0.15f, 0, 0},
};

static const recipe altocumulus = {
    .least_height = 1500,
    .diffuse_transmittance = 0.65f,
    .counted_kind = BANK,
    .sheet = {BILLOW_PATTERN_CELLS, {13000, 13000}, {67000, 43000}, 0.72f, 0.005f, 0.17f, 0.42f, 0.65f, 0, 0},
};

static const recipe cirrus = {
    .least_height = 3000,
    .diffuse_transmittance = 0.85f,
    .counted_kind = SHRED,
    .sheet = {BILLOW_PATTERN_FIBRES, {48000, 38000}, {260000, 150000}, 0.7f, 0.007f, 0.055f, 0.01f, 0.1f, 0, 0},
};

const recipe *billow_recipe_for(billow_cloud_type type) {
    static const recipe *const recipes[] = {&cumulus, &congestus,   &cumulonimbus, &stratocumulus,
                                            &stratus, &altocumulus, &cirrus};
    return recipes[type];
}

float billow_billboard_cover(const recipe *type, float cover) {
    float room = type->billboard_cover - type->sheet_from;
    if (cover <= type->sheet_from || room <= 0) {
        return least(cover, type->billboard_cover);
    }
    float beyond = cover - type->sheet_from;
    /* Under a closed sheet a billboard would look pasted on, and would only add overdraw. */
    return (type->sheet_from + room * beyond / (beyond + room)) *
           smoothstep(least(type->sheet_from + 0.68f, 1), type->sheet_from + 0.1f, cover);
}

static float rest_of_cover(float cover, float billboard_cover) {
    return saturate(1 - (1 - cover) / (1 - billboard_cover));
}

float billow_billboard_softening(const recipe *type, float cover) {
    return smoothstep(0.1f, 0.75f, rest_of_cover(cover, billow_billboard_cover(type, cover)));
}

float billow_sheet_cover(const recipe *type, float cover) {
    const float left_when_soft = 0.48f; /* measured */
    float softening = billow_billboard_softening(type, cover);
    return rest_of_cover(cover, billow_billboard_cover(type, cover) * mix(1, left_when_soft, softening));
}
