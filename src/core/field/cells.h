/* The grid that cover layers grow on. It drifts with the wind, and each cell bears one cloud after another. */
#ifndef BILLOW_CORE_CELLS_H
#define BILLOW_CORE_CELLS_H

#include "core/field/recipes.h"

/* One cloud's lot in life: a pure function of its grid, its cell and its generation. */
typedef struct cell {
    int32_t column, row;
    double born;     /* seconds */
    uint32_t grid;   /* the seed of the grid that it was worked out for */
    float threshold; /* it exists where the layer's density passes this */
    float x, z;      /* within the cell, 0 to 1 */
    uint32_t id;
    float size;                        /* a cloud unit, in cells */
    float crowding;                    /* 1 on average; more in the middle of a group */
    float crowding_slope[2];           /* per group size, along x and z */
    float shape, stretch, lift, shade; /* lots, 0 to 1 */
} cell;

typedef struct cell_grid {
    const population *clouds;
    uint32_t seed;       /* never 0, which marks an empty cache entry */
    uint32_t group_seed; /* shared by a layer's grids, so that small clouds keep company with large ones */
    float groups_per_cell;
    double lifetime; /* seconds */
} cell_grid;

/* The cells around the eye, wrapped both ways. It only saves time. */
enum { CELL_CACHE_SIDE = 2 * MAX_REACH + 2 };
typedef struct cell_cache {
    cell cells[CELL_CACHE_SIDE][CELL_CACHE_SIDE];
} cell_cache;

cell billow_cell_at(const cell_grid *grid, int32_t column, int32_t row, double time);

/* The mean square of a population's sizes. */
float billow_mean_square_size(const population *clouds);

#endif
