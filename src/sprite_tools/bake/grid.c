#include "sprite_tools/bake/grid.h"

#include "core/support.h"

billow_status billow_grid_allocate(grid *cells, billow_error *error) {
    cells->values = allocate(NULL, grid_count(cells) * cells->channels * sizeof(float), error);
    return cells->values ? BILLOW_OK : BILLOW_OUT_OF_MEMORY;
}

billow_status billow_grid_halve(const grid *fine, grid *coarse, billow_error *error) {
    *coarse = grid_like(fine, 2, 1);
    if (billow_grid_allocate(coarse, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
#pragma omp parallel for schedule(dynamic)
    for (int z = 0; z < coarse->size[2]; z++) {
        for (int y = 0; y < coarse->size[1]; y++) {
            float *to = grid_at(coarse, 0, y, z);
            for (int row = 0; row < 4; row++) {
                const float *from = grid_at(fine, 0, 2 * y + row % 2, 2 * z + row / 2);
                for (int x = 0; x < coarse->size[0]; x++) {
                    to[x] += (from[2 * x] + from[2 * x + 1]) / 8;
                }
            }
        }
    }
    return BILLOW_OK;
}
