/* A rectangle of numbers that repeats both ways. Columns run east and rows run south. */
#ifndef BILLOW_LANDSCAPE_GRID_H
#define BILLOW_LANDSCAPE_GRID_H

#include "landscape/noise.h"

typedef struct land_grid {
    int columns, rows;
    float *values; /* g_free() them */
} land_grid;

/* Full of zeros. */
land_grid billow_land_grid(int columns, int rows);

static inline float *grid_at(const land_grid *grid, int column, int row) {
    return &grid->values[wrapped(row, grid->rows) * grid->columns + wrapped(column, grid->columns)];
}

/* Between the cells, by a cubic B-spline as in common.glsl. */
float billow_land_grid_sample(const land_grid *grid, float column, float row);

/* A new grid: the mean over a square that reaches `radius` cells each way. */
land_grid billow_land_grid_blurred(const land_grid *grid, int radius);

#endif
