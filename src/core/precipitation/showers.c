#include "core/precipitation/showers.h"

#include "core/field/loop.h"
#include "core/field/occlusion.h"
#include "core/field/population.h"
#include "core/field/sheet.h"
#include "core/random.h"

/* Millimetres an hour in the core of a thundercloud's shower: under an anvil, and under a tower that has none yet. */
#define ANVIL_RATE 22.0f
#define TOWER_RATE 2.5f
/* Cells of a population. Farther showers are lost behind nearer clouds. */
#define SHOWER_REACH 7.0f
/* The grid of showers under a deck: metres, cells, the share of them that rain, and seconds. */
#define DECK_CELL 5600.0f
#define DECK_REACH 5.0f
#define DECK_SHARE 0.55f
#define DECK_LIFETIME 2400.0
/* Seconds in which a shower's streaks fall through one period of the noise. */
#define STREAK_PERIOD 6000.0

typedef struct shower_search {
    const field_inputs *field;
    const layer_inputs *layer;
    bool all;
    billow_shower *showers;
    int count;
} shower_search;

/* The wind is slower below the cloud, so what falls is left behind. `shower` has its place, radius and strength. */
static void add_shower(shower_search *search, billow_shower shower) {
    const float lean_per_wind = 0.03f;
    const layer_inputs *layer = search->layer;
    const float wind[2] = {(float)layer->conditions->velocity[0], (float)layer->conditions->velocity[1]};
    const float speed = hypotf(wind[0], wind[1]) + 1e-6f;
    const float lean = minf(lean_per_wind * speed, 0.6f * shower.radius / layer->height);
    shower.top = layer->above_eye - (square(shower.x) + square(shower.z)) / (2 * BILLOW_EARTH_RADIUS);
    shower.height = layer->height;
    shower.lean[0] = -lean * wind[0] / speed;
    shower.lean[1] = -lean * wind[1] / speed;
    shower.fallen = (float)fraction(swaying_time(search->field) / STREAK_PERIOD);
    if (shower.strength > 0 && search->count < BILLOW_MAX_SHOWERS) {
        search->showers[search->count++] = shower;
    }
}

/* A cloud rains once it is grown, and stops before it frays. */
static float maturity(const cell *seedling, const cell_grid *grid, double time) {
    const float age = (float)((time - seedling->born) / grid->lifetime);
    return smoothstep(0.05f, 0.25f, age) * smoothstep(0.97f, 0.75f, age);
}

/* Whether all of a cell is farther from the eye than so many cells, which spares working it out. In a loop, a
 * shower strays from its cell. */
static bool is_beyond(const living_population *clouds, int32_t column, int32_t row, float reach) {
    return clouds->grid.loop == 0 &&
           square((float)(column + 0.5 - clouds->eye_x)) + square((float)(row + 0.5 - clouds->eye_z)) >
               square(reach + 0.71f);
}

static void find_under_population(const living_population *clouds, void *user) {
    shower_search *search = user;
    const population *kind = clouds->kind;
    const bool thunders = is_tall(kind) && clouds->layer->conditions->type == BILLOW_CUMULONIMBUS;
    /* Under a closed sheet they are only scud. */
    if ((!thunders && !(search->all && kind->rains)) || clouds->closure >= 1) {
        return;
    }
    const bool is_anvil = kind->kind == BILLOW_SHAPE_ANVIL;
    const float reach = minf(kind->reach, SHOWER_REACH);
    for (int32_t row = (int32_t)floor(clouds->eye_z - reach); row <= clouds->eye_z + reach; row++) {
        for (int32_t column = (int32_t)floor(clouds->eye_x - reach); column <= clouds->eye_x + reach; column++) {
            if (is_beyond(clouds, column, row, reach)) {
                continue;
            }
            const cell seedling = billow_cell_at(&clouds->grid, column, row, clouds->field->time);
            const float x = (float)(column - clouds->eye_x) + seedling.x;
            const float z = (float)(row - clouds->eye_z) + seedling.z;
            const float away = sqrtf(x * x + z * z);
            const float depth = is_anvil ? 1 : smoothstep(0.4f, 0.9f, seedling.size);
            billow_cloud cloud;
            if (depth > 0 && away < reach && may_bear_cloud(clouds, &seedling) &&
                billow_grow_cloud(clouds, &seedling, away * clouds->cell_metres, &cloud)) {
                const float whole =
                    cloud.opacity * smoothstep(0.6f, HEAP_STRENGTH, cloud.strength) * square(1 - clouds->closure);
                const float own_rate = is_anvil ? ANVIL_RATE : TOWER_RATE;
                add_shower(search, (billow_shower){.id = seedling.id,
                                                   .x = x * clouds->cell_metres,
                                                   .z = z * clouds->cell_metres,
                                                   .radius = (is_anvil ? 0.5f : 0.6f) * cloud.size,
                                                   .strength = depth * whole * smoothstep(reach, 0.8f * reach, away) *
                                                               maturity(&seedling, &clouds->grid, clouds->field->time),
                                                   .rate = thunders ? own_rate : 0});
            }
        }
    }
}

/* Of five places in a shower, so that none falls through the middle of a gap. */
static float deck_over(const billow_frame *frame, const billow_sheet *sheet, float gap, const billow_shower *shower) {
    static const float places[5][2] = {{0, 0}, {0.45f, 0}, {-0.45f, 0}, {0, 0.45f}, {0, -0.45f}};
    float mean = sheet->closure < 1 ? 0 : 1;
    for (int i = 0; i < 5 && sheet->closure < 1; i++) {
        const float from[2] = {shower->x + places[i][0] * shower->radius, shower->z + places[i][1] * shower->radius};
        mean += billow_sheet_opacity(frame, sheet, from, gap, (float3){0, 1, 0}) / 5;
    }
    return smoothstep(0.55f, 0.95f, mean);
}

static living_population deck_cells(const field_inputs *field, const layer_inputs *layer) {
    living_population cells = {.field = field,
                               .layer = layer,
                               .grid = {.seed = hash_with(layer->seed, BILLOW_MAX_SHOWERS) | 1,
                                        .group_seed = layer->seed,
                                        .groups_per_cell = 0.25f,
                                        .lifetime = DECK_LIFETIME}};
    set_cell_size(&cells, DECK_CELL);
    if (field->loop > 0) {
        billow_loop_population(&cells);
    }
    return cells;
}

static void find_under_deck(shower_search *search, const billow_frame *frame) {
    const field_inputs *field = search->field;
    const layer_inputs *layer = search->layer;
    const billow_sheet sheet = billow_lay_sheet(field, layer);
    const float closed = smoothstep(0.2f, 0.5f, sheet.closure);
    const living_population cells = deck_cells(field, layer);
    const double eye_x = cells.eye_x;
    const double eye_z = cells.eye_z;
    for (int32_t row = (int32_t)floor(eye_z - DECK_REACH); closed > 0 && row <= eye_z + DECK_REACH; row++) {
        for (int32_t column = (int32_t)floor(eye_x - DECK_REACH); column <= eye_x + DECK_REACH; column++) {
            if (is_beyond(&cells, column, row, DECK_REACH)) {
                continue;
            }
            const cell seedling = billow_cell_at(&cells.grid, column, row, field->time);
            const float x = (float)(column - eye_x) + seedling.x;
            const float z = (float)(row - eye_z) + seedling.z;
            billow_shower shower = {.id = seedling.id,
                                    .x = x * DECK_CELL,
                                    .z = z * DECK_CELL,
                                    .radius = mix(0.22f, 0.62f, seedling.size) * DECK_CELL,
                                    .strength = closed * mix(0.08f, 1, square(seedling.shape)) *
                                                smoothstep(DECK_REACH, 0.7f * DECK_REACH, sqrtf(x * x + z * z)) *
                                                maturity(&seedling, &cells.grid, field->time)};
            if (shower.strength > 0 && seedling.threshold < DECK_SHARE * seedling.crowding) {
                /* A looping deck is two that take turns, so neither says where its gaps are. */
                shower.strength *= field->loop > 0 ? 1 : deck_over(frame, &sheet, layer->height, &shower);
                add_shower(search, shower);
            }
        }
    }
}

int billow_find_showers(const field_inputs *field, const billow_frame *frame, bool all,
                        billow_shower showers[BILLOW_MAX_SHOWERS]) {
    shower_search search = {.field = field, .all = all, .showers = showers};
    /* Lowest first, as those are the ones to keep if there are too many. */
    for (int i = field->weather->layer_count - 1; i >= 0; i--) {
        const layer_conditions *now = &field->weather->layers[i];
        if (now->placement == BILLOW_BY_COVER && (all ? can_rain(now) : now->type == BILLOW_CUMULONIMBUS)) {
            const layer_inputs layer = billow_layer_inputs(field, now);
            search.layer = &layer;
            if (all) {
                find_under_deck(&search, frame);
            }
            billow_visit_populations(field, &layer, find_under_population, &search);
        }
    }
    return search.count;
}
