/* One sweep away from the light carries the top of the shadow along, so the cost is the same however low the sun is. */
#include "landscape/hill_shade.h"

#include <cglm/util.h>
#include <glib.h>

#define LOWEST_RISE 0.01f /* any lower, and a shadow would go round the world */

land_grid billow_land_hill_shade(const billow_terrain *terrain, const float toward_light[3]) {
    land_grid shade =
        billow_land_grid(terrain->heights.columns / CELLS_PER_SHADE, terrain->heights.rows / CELLS_PER_SHADE);
    const bool along_x = fabsf(toward_light[0]) > fabsf(toward_light[2]);
    const float forward = toward_light[along_x ? 0 : 2];
    const float run = glm_max(fabsf(forward), 1e-3f);
    const float drift = toward_light[along_x ? 2 : 0] / run;
    const float drop = glm_max(toward_light[1], LOWEST_RISE) / run * terrain->cell * CELLS_PER_SHADE;
    const int line_count = along_x ? shade.columns : shade.rows;
    land_grid tops = billow_land_grid(along_x ? shade.rows : shade.columns, 2);
    for (int i = 0; i < 2 * tops.columns; i++) {
        tops.values[i] = terrain->lowest;
    }
    /* The lines before 0 bring in the shadows that come round from the far side. */
    const int lead_in = (int)glm_min((terrain->highest - terrain->lowest) / drop + 1, (float)line_count);
    for (int step = -lead_in; step < line_count; step++) {
        const int line = forward > 0 ? -step : step;
        for (int i = 0; i < tops.columns; i++) {
            const int column = along_x ? line : i;
            const int row = along_x ? i : line;
            const float ground =
                glm_max(*grid_at(&terrain->heights, column * CELLS_PER_SHADE, row * CELLS_PER_SHADE), terrain->water);
            const float top = glm_lerp(*grid_at(&tops, i, (step + 1) & 1),
                                       *grid_at(&tops, i + (drift < 0 ? -1 : 1), (step + 1) & 1), fabsf(drift)) -
                              drop;
            *grid_at(&shade, column, row) = top - ground;
            *grid_at(&tops, i, step & 1) = glm_max(top, ground);
        }
    }
    g_free(tops.values);
    return shade;
}
