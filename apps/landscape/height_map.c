/* Terrain from a user's height map. */
#include "landscape/terrain.h"

#include <cglm/util.h>
#include <glib.h>

/* Cells along the map's longer side. Whole groups keep the margins even, as the hills' shade needs. */
enum { FEWEST_CELLS = 512, MAX_CELLS = 1536, CELL_GROUP = 16 };
#define USUAL_PIXEL 30.0      /* metres, as in SRTM and Copernicus */
#define USUAL_LOWEST 200.0    /* metres above the sea */
#define USUAL_STEEPNESS 0.035 /* the range of heights over the longer side */
#define NO_WATER (-1e5f)

/* Pixels beyond an edge mirror those within it. */
static float mirrored(float place, int count) {
    return fabsf((float)(count - 1) - fabsf((float)(count - 1) - fabsf(place)));
}

static float pixel_at(const land_grid *map, float column, float row) {
    /* The spline reaches two pixels on, and must not come round to the far edge. */
    const float x = glm_clamp(mirrored(column, map->columns), 1, fmaxf((float)map->columns - 2, 1));
    const float y = glm_clamp(mirrored(row, map->rows), 1, fmaxf((float)map->rows - 2, 1));
    return billow_land_grid_sample(map, x, y);
}

/* The map, and past its east and south edges a margin that leads back to its west and north ones. */
static land_grid with_margins(const land_grid *map, const int cells[2]) {
    land_grid result = billow_land_grid(cells[0] + cells[0] / 8, cells[1] + cells[1] / 8);
    const float scale[2] = {(float)map->columns / cells[0], (float)map->rows / cells[1]};
    for (int row = 0; row < result.rows; row++) {
        const float south = glm_smoothstep((float)cells[1], (float)result.rows, (float)row);
        for (int column = 0; column < result.columns; column++) {
            const float east = glm_smoothstep((float)cells[0], (float)result.columns, (float)column);
            for (int j = 0; j <= (south > 0); j++) {
                for (int i = 0; i <= (east > 0); i++) {
                    *grid_at(&result, column, row) +=
                        (i ? east : 1 - east) * (j ? south : 1 - south) *
                        pixel_at(map, (column - i * result.columns) * scale[0], (row - j * result.rows) * scale[1]);
                }
            }
        }
    }
    return result;
}

static void stretch(const land_grid *grid, const land_grid *map, double low, double high) {
    float darkest = INFINITY;
    float lightest = -INFINITY;
    for (int i = 0; i < map->columns * map->rows; i++) {
        darkest = MIN(darkest, map->values[i]);
        lightest = MAX(lightest, map->values[i]);
    }
    const double scale = lightest > darkest ? (high - low) / ((double)lightest - darkest) : 0;
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        grid->values[i] = (float)(low + ((double)grid->values[i] - darkest) * scale);
    }
}

static int cells_along(int pixels, int longer, int longer_cells) {
    return MAX((int)((int64_t)pixels * longer_cells / longer) / CELL_GROUP, 1) * CELL_GROUP;
}

billow_terrain billow_terrain_from_map(const billow_raster *map, double width, const double range[2]) {
    const land_grid pixels = {map->width, map->height, map->samples};
    const int longer = MAX(map->width, map->height);
    const int longer_cells = CLAMP(longer, FEWEST_CELLS, MAX_CELLS);
    const double length = width > 0 ? width * longer / map->width : USUAL_PIXEL * CLAMP(longer, 128, MAX_CELLS);
    const int cells[2] = {cells_along(map->width, longer, longer_cells),
                          cells_along(map->height, longer, longer_cells)};
    land_grid altitudes = with_margins(&pixels, cells);
    if (range[0] != 0 || range[1] != 0) {
        stretch(&altitudes, &pixels, range[0], range[1]);
    } else {
        stretch(&altitudes, &pixels, USUAL_LOWEST, USUAL_LOWEST + USUAL_STEEPNESS * length);
    }
    const int south_of_middle[2] = {cells[0] / 2, cells[1] * 2 / 3};
    return billow_terrain_settle(altitudes, (float)(length / longer_cells), NO_WATER, south_of_middle,
                                 MIN(cells[0], cells[1]) / 10);
}
