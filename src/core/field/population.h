/* One population of a layer by cover, at one size, in one frame: which of its cells bear a cloud, and what cloud. */
#ifndef BILLOW_CORE_POPULATION_H
#define BILLOW_CORE_POPULATION_H

#include "core/field/cells.h"
#include "core/field/placement.h"

/* Of a population's `nearest`: the distance beyond that over which its clouds dissolve. */
#define NEAR_FADE 0.125f

typedef struct living_population {
    const field_inputs *field;
    const layer_inputs *layer;
    const population *kind;
    int index, octave; /* among its recipe's populations; and the times that its size has been doubled */
    cell_grid grid;
    float cell_metres;
    double eye_x, eye_z;               /* in cells */
    float densities[REMEMBERED_TICKS]; /* the share of its cells that bear a cloud */
    float greatest_density;
    float closure; /* of its layer's sheet, 0 to 1 */
    float swelling, stretch, mistiness;
    float opaqueness;  /* multiplies its clouds' optical depth */
    double churn_rate; /* periods of the noise a second */
} living_population;

typedef void population_visitor(const living_population *clouds, void *user);

/* Visits each that has any clouds, in the recipe's order. */
void billow_visit_populations(const field_inputs *field, const layer_inputs *layer, population_visitor *visit,
                              void *user);

/* The cell's cloud as it is for an observer `away` metres off along the ground, with its size in metres and no
 * direction or distance. False if there is none. */
bool billow_grow_cloud(const living_population *clouds, const cell *seedling, float away, billow_cloud *cloud);

/* Cell numbers repeat after this many, which keeps them in 32 bits however far the wind has blown. */
enum { CELLS_ROUND = 1 << 30 };

/* Also finds the eye among cells of that size. */
static inline void set_cell_size(living_population *clouds, float metres) {
    const double *drift = clouds->layer->conditions->drift;
    clouds->cell_metres = metres;
    clouds->eye_x = fmod((clouds->field->eye[0] - drift[0]) / metres, CELLS_ROUND);
    clouds->eye_z = fmod((clouds->field->eye[2] - drift[1]) / metres, CELLS_ROUND);
}

/* Towers are as tall under a low base as under a high one. Other clouds are sized to their layer. */
static inline bool is_tall(const population *kind) {
    return kind->kind == BILLOW_SHAPE_TOWER || kind->kind == BILLOW_SHAPE_ANVIL;
}

/* A quick test that rules out most empty cells. */
static inline bool may_bear_cloud(const living_population *clouds, const cell *seedling) {
    return seedling->threshold < clouds->greatest_density * maxf(seedling->crowding, 1);
}

/* The smallest populations end near by. Those that go on grow by this factor to stand for them, and so crowd and merge
 * toward the horizon as real clouds do. It goes by the grid and not by the layer, whose base may move. */
static inline float spread_at(const living_population *clouds, float away) {
    const float usual_away = away / clouds->cell_metres * clouds->kind->cell;
    return is_tall(clouds->kind) || clouds->kind->nearest == 0 ? 1 : 1 + 0.6f * smoothstep(7e3f, 22e3f, usual_away);
}

static inline float size_in_cells(const population *kind, const cell *seedling) {
    /* Small clouds outnumber large ones. */
    return mix(kind->smallest, kind->largest, square(seedling->size));
}

#endif
