#include "landscape/grid.h"

#include <assert.h>
#include <glib.h>
#include <math.h>

land_grid billow_land_grid(int columns, int rows) {
    assert(columns > 0 && rows > 0);
    return (land_grid){columns, rows, g_new0(float, (size_t)columns *rows)};
}

static void spline_weights(float t, float weights[4]) {
    const float s = 1 - t;
    weights[0] = s * s * s / 6;
    weights[1] = 2.0f / 3 - t * t * (1 - t / 2);
    weights[2] = 2.0f / 3 - s * s * (1 - s / 2);
    weights[3] = t * t * t / 6;
}

float billow_land_grid_sample(const land_grid *grid, float column, float row) {
    const int left = (int)floorf(column);
    const int top = (int)floorf(row);
    float across[4];
    float down[4];
    int columns[4];
    spline_weights(column - (float)left, across);
    spline_weights(row - (float)top, down);
    for (int i = 0; i < 4; i++) {
        columns[i] = wrapped(left + i - 1, grid->columns);
    }
    float sum = 0;
    for (int j = 0; j < 4; j++) {
        const float *line = grid_at(grid, 0, top + j - 1);
        for (int i = 0; i < 4; i++) {
            sum += across[i] * down[j] * line[columns[i]];
        }
    }
    return sum;
}

/* The result has its rows and columns swapped, so that a second call blurs the other way. */
static land_grid blur_rows(const land_grid *grid, int radius) {
    land_grid result = billow_land_grid(grid->rows, grid->columns);
    for (int row = 0; row < grid->rows; row++) {
        double sum = 0;
        for (int column = -radius; column <= radius; column++) {
            sum += *grid_at(grid, column, row);
        }
        for (int column = 0; column < grid->columns; column++) {
            result.values[column * grid->rows + row] = (float)(sum / (2 * radius + 1));
            sum += *grid_at(grid, column + radius + 1, row) - *grid_at(grid, column - radius, row);
        }
    }
    return result;
}

land_grid billow_land_grid_blurred(const land_grid *grid, int radius) {
    land_grid half = blur_rows(grid, radius);
    land_grid result = blur_rows(&half, radius);
    g_free(half.values);
    return result;
}
