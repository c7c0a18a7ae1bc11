#include "core/field/recipes.h"

#include "core/formulas/slab_fit.h"
#include "core/formulas/slab_light.h"

#define HEAPS .kind = BILLOW_SHAPE_HEAP
#define SHREDS .kind = BILLOW_SHAPE_SHRED, .bulk = {0, 1}
#define BANKS .kind = BILLOW_SHAPE_BANK, .bulk = {0, 1}
#define TOWERS                                                                                                         \
    .kind = BILLOW_SHAPE_TOWER, .bulk = {0, 1}, .distortion = TOWER_DISTORTION, .thinning = 0.55f, .rains = true
#define ANVILS                                                                                                         \
    .kind = BILLOW_SHAPE_ANVIL, .bulk = {0, 1}, .distortion = TOWER_DISTORTION, .thinning = 0.75f, .rains = true

static const recipe cumulus = {
    .billboard_cover = 0.56f,
    .sheet_from = 0.5f,
    .scud_cover = 0.07f,
    .swelling = 1.35f,
    .group_size = 9000,
    .counted_kind = BILLOW_SHAPE_HEAP,
    .population_count = 6,
    .populations = {{BANKS, .cell = 9500, .reach = 10, .nearest = 1.6f, .smallest = 0.2f, .largest = 0.46f,
                     .share = 1.1f, .stretch = 0.95f},
                    {HEAPS, .cell = 3900, .reach = 11, .nearest = 0.75f, .smallest = 0.22f, .largest = 0.43f,
                     .bulk = {0.6f, 1}, .rains = true, .share = 1.2f, .stretch = 1, .lift = 0.01f},
                    {HEAPS, .cell = 1700, .reach = 8, .smallest = 0.29f, .largest = 0.56f, .bulk = {0.5f, 1},
                     .rains = true, .share = 1, .stretch = 0.95f, .lift = 0.03f},
                    {HEAPS, .cell = 1050, .reach = 6, .smallest = 0.21f, .largest = 0.45f, .bulk = {0, 0.6f},
                     .share = 0.36f, .stretch = 0.95f, .lift = 0.08f},
                    {SHREDS, .cell = 850, .reach = 5.5f, .smallest = 0.14f, .largest = 0.4f, .share = 0.55f,
                     .stretch = 1, .lift = 0.3f},
                    /* What is left of dead clouds spreads into thin shelves, which are seen far off, edge on. */
                    {BANKS, .cell = 9000, .reach = 6, .nearest = 1.5f, .smallest = 0.25f, .largest = 0.6f, .share = 1,
                     .stretch = 0.3f, .lift = 0.027f, .shelves = true}},
    .sheet = {.pattern = BILLOW_PATTERN_LUMPS,
              .shape_period = {11000, 11000},
              .grain_period = {3100, 3100},
              .swell_period = {52000, 44000},
              .grain_weight = 0.64f,
              .swell_weight = 0.55f,
              .cell_size = 1000,
              .thickness = 560,
              .optical_depth = 9,
              .relief = 1,
              .bend = 0.02f,
              .closed_threshold = -1.8f,
              .rolls = 0.25f,
              .slices = 8},
};

static const recipe congestus = {
    .billboard_cover = 0.55f,
    .sheet_from = 0.48f,
    .scud_cover = 0.08f,
    .swelling = 1.7f,
    .group_size = 13000,
    .counted_kind = BILLOW_SHAPE_TOWER,
    .population_count = 6,
    .populations = {{TOWERS, .cell = 7200, .reach = 8, .nearest = 1.0f, .smallest = 0.27f, .largest = 0.46f,
                     .share = 0.92f, .stretch = 0.98f},
                    {BANKS, .cell = 8000, .reach = 8, .nearest = 1.6f, .smallest = 0.2f, .largest = 0.46f,
                     .share = 0.3f, .stretch = 1},
                    {HEAPS, .cell = 4400, .reach = 10, .nearest = 1.3f, .smallest = 0.17f, .largest = 0.34f,
                     .bulk = {0.6f, 1}, .rains = true, .share = 0.22f, .stretch = 1},
                    {HEAPS, .cell = 1450, .reach = 4.4f, .smallest = 0.27f, .largest = 0.52f, .bulk = {0.5f, 1},
                     .rains = true, .share = 1, .stretch = 1.05f, .lift = 0.03f},
                    {HEAPS, .cell = 950, .reach = 5.5f, .smallest = 0.16f, .largest = 0.42f, .bulk = {0, 0.6f},
                     .share = 0.25f, .stretch = 1, .lift = 0.08f},
                    {SHREDS, .cell = 800, .reach = 5, .smallest = 0.1f, .largest = 0.33f, .share = 0.8f, .stretch = 1,
                     .lift = 0.3f}},
    .sheet = {.pattern = BILLOW_PATTERN_LUMPS,
              .shape_period = {13000, 13000},
              .grain_period = {3100, 3100},
              .swell_period = {52000, 44000},
              .grain_weight = 0.64f,
              .swell_weight = 0.55f,
              .cell_size = 1200,
              .thickness = 640,
              .optical_depth = 14,
              .relief = 1,
              .bend = 0.02f,
              .closed_threshold = -1.8f,
              .rolls = 0.25f,
              .slices = 8},
};

static const recipe cumulonimbus = {
    .billboard_cover = 0.52f,
    .sheet_from = 0.45f,
    .scud_cover = 0.11f,
    .swelling = 1.3f,
    .group_size = 24000,
    .counted_kind = BILLOW_SHAPE_ANVIL,
    .population_count = 6,
    .populations = {{ANVILS, .cell = 21000, .reach = 4, .nearest = 1.3f, .smallest = 0.35f, .largest = 0.45f,
                     .share = 1, .stretch = 1},
                    {TOWERS, .cell = 9000, .reach = 5, .nearest = 1.1f, .smallest = 0.16f, .largest = 0.33f,
                     .share = 0.36f, .stretch = 0.98f},
                    {BANKS, .cell = 8000, .reach = 7, .nearest = 1.6f, .smallest = 0.2f, .largest = 0.46f,
                     .share = 1.1f, .stretch = 1},
                    {HEAPS, .cell = 4400, .reach = 10, .nearest = 1.3f, .smallest = 0.17f, .largest = 0.34f,
                     .bulk = {0.6f, 1}, .rains = true, .share = 0.5f, .stretch = 1},
                    {HEAPS, .cell = 1400, .reach = 4.6f, .smallest = 0.33f, .largest = 0.6f, .bulk = {0.3f, 1},
                     .rains = true, .share = 1, .stretch = 0.9f, .lift = -0.08f},
                    {SHREDS, .cell = 900, .reach = 6.5f, .smallest = 0.16f, .largest = 0.5f, .share = 1,
                     .stretch = 0.9f, .lift = -0.35f}},
    .sheet = {.pattern = BILLOW_PATTERN_LUMPS,
              .shape_period = {14000, 12000},
              .grain_period = {6000, 5200},
              .swell_period = {44000, 33000},
              .grain_weight = 0.58f,
              .swell_weight = 0.55f,
              .cell_size = 1100,
              .thickness = 650,
              .optical_depth = 40,
              .relief = 1,
              .bend = 0.03f,
              .closed_threshold = -1.8f,
              .rolls = 0.2f,
              .slices = 8},
};

static const recipe stratocumulus = {
    .scud_cover = 0.055f,
    .group_size = 7000,
    .counted_kind = BILLOW_SHAPE_BANK,
    .population_count = 2,
    .populations = {{HEAPS, .cell = 4200, .reach = 5, .nearest = 1.2f, .smallest = 0.26f, .largest = 0.52f,
                     .bulk = {0.6f, 1}, .share = 1, .stretch = 0.7f, .lift = -0.06f},
                    {SHREDS, .cell = 1700, .reach = 8, .smallest = 0.2f, .largest = 0.6f, .share = 1, .stretch = 0.7f,
                     .lift = -0.14f}},
    .sheet = {.pattern = BILLOW_PATTERN_LUMPS,
              .shape_period = {17000, 12500},
              .grain_period = {4800, 3900},
              .swell_period = {40000, 22000},
              .grain_weight = 0.44f,
              .swell_weight = 0.72f,
              .cell_size = 750,
              .thickness = 320,
              .optical_depth = 2.1f,
              .relief = 1,
              .bend = 0.02f,
              .closed_threshold = -2.1f,
              .rolls = 0.25f,
              .slices = 8},
};

static const recipe stratus = {
    .counted_kind = BILLOW_SHAPE_SHRED,
    .sheet = {.pattern = BILLOW_PATTERN_LUMPS,
              .shape_period = {7000, 3200},
              .grain_period = {1550, 1150},
              .swell_period = {20000, 11000},
              .grain_weight = 0.55f,
              .swell_weight = 0.9f,
              .cell_size = 400,
              .thickness = 220,
              .optical_depth = 1.6f,
              .relief = 1,
              .bend = 0.03f,
              .closed_threshold = -2.2f,
              .rolls = 0.3f,
              .slices = 4},
};

static const recipe altocumulus = {
    .counted_kind = BILLOW_SHAPE_BANK,
    .sheet = {.pattern = BILLOW_PATTERN_CELLS,
              .shape_period = {26000, 22000},
              .grain_period = {3100, 3100},
              .swell_period = {46000, 29000},
              .grain_weight = 0.52f,
              .swell_weight = 1.25f,
              .cell_size = 600,
              .thickness = 280,
              .optical_depth = 0.56f,
              .relief = 1,
              .bend = 0.028f,
              .closed_threshold = -3.2f,
              .rolls = 0.3f,
              .slices = 4},
};

static const recipe cirrus = {
    .counted_kind = BILLOW_SHAPE_SHRED,
    .sheet = {.pattern = BILLOW_PATTERN_FIBRES,
              .shape_period = {62000, 52000},
              .grain_period = {24000, 8400},
              .swell_period = {200000, 113000},
              .grain_weight = 0.1f,
              .swell_weight = 0.52f,
              .cell_size = 2500,
              .thickness = 300,
              .optical_depth = 0.23f,
              .bend = 0.014f,
              .closed_threshold = -5,
              .slices = 1},
};

const recipe *billow_recipe_for(billow_cloud_type type) {
    static const recipe *const recipes[] = {&cumulus, &congestus,   &cumulonimbus, &stratocumulus,
                                            &stratus, &altocumulus, &cirrus};
    return recipes[type];
}

float billow_billboard_cover(const recipe *type, float cover) {
    if (type->billboard_cover == 0) {
        return type->scud_cover * smoothstep(0.4f, 0.8f, cover);
    }
    const float room = type->billboard_cover - type->sheet_from;
    if (cover <= type->sheet_from) {
        return cover;
    }
    const float beyond = cover - type->sheet_from;
    const float open = type->sheet_from + room * beyond / (beyond + room);
    /* Under a closed sheet, only scud is left. */
    return mix(open, minf(type->scud_cover, open), smoothstep(type->sheet_from + 0.1f, 1, cover));
}

float billow_sheet_cover(const recipe *type, float cover) {
    return saturate(1 - (1 - cover) / (1 - billow_billboard_cover(type, cover)));
}

float billow_diffuse_transmittance(const recipe *type, float cover) {
    /* As sheet.frag finds it, for the mean of a closed sheet's field. Separate clouds also leak light from their sides.
     */
    const slab_constants fit = {FITTED_SLAB};
    const float closed = 1 / (1 + fit.transport * closed_optical_depth(type->sheet.optical_depth));
    return mix(maxf(closed, 0.42f), closed, smoothstep(0.3f, 1, cover));
}
