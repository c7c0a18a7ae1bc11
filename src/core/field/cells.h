/* The grid that cover layers grow on. It drifts with the wind, and each cell bears one cloud after another. */
#ifndef BILLOW_CORE_CELLS_H
#define BILLOW_CORE_CELLS_H

#include "core/field/recipes.h"

/* One cloud's lot in life: a pure function of its grid, its cell and its generation. */
typedef struct cell {
    int32_t column, row;
    double born;     /* seconds */
    uint32_t grid;   /* the seed of the grid that it was worked out for */
    float threshold; /* it exists where the layer's density, times its crowding, passes this */
    float crowding;  /* 1 on average; more in the middle of a group or a street */
    float x, z;      /* within the cell, 0 to 1 */
    uint32_t id;
    float size, shape, stretch, lift; /* random, 0 to 1 */
} cell;

typedef struct cell_grid {
    uint32_t seed;       /* never 0, which marks an empty cache entry */
    uint32_t group_seed; /* shared by a layer's grids, so that small clouds keep company with large ones */
    float groups_per_cell;
    double lifetime; /* seconds */
    /* For a field that repeats, after `loop` seconds; see loop.c. */
    double loop;
    int32_t lives_per_loop, slide[2];
    float stray[2];
} cell_grid;

/* The cells around the eye, wrapped both ways. It only saves time. */
enum { CELL_CACHE_SIDE = 2 * MAX_REACH + 2 };
typedef struct cell_cache {
    cell cells[CELL_CACHE_SIDE][CELL_CACHE_SIDE];
} cell_cache;

/* A population has two sizes while its base passes from one octave to the next. */
typedef struct layer_caches {
    cell_cache of[MAX_POPULATIONS][2];
} layer_caches;

cell billow_cell_at(const cell_grid *grid, int32_t column, int32_t row, double time);

/* All of a cell but when it was born. */
cell billow_cell_in_life(const cell_grid *grid, int32_t column, int32_t row, uint32_t generation);

/* The mean square of a population's sizes, which go with the square of a cell's lot. */
float billow_mean_square_size(const population *clouds);

#endif
