#include "sprite_tools/bake/grid.h"

#include "core/support.h"

billow_status billow_grid_allocate(grid *cells, billow_error *error) {
    cells->values = allocate(NULL, grid_count(cells) * sizeof *cells->values, error);
    return cells->values ? BILLOW_OK : BILLOW_OUT_OF_MEMORY;
}

void billow_grid_resample(grid *into, const grid *from, float3 offset) {
#pragma omp parallel for schedule(dynamic)
    for (int z = 0; z < into->size[2]; z++) {
        for (int y = 0; y < into->size[1]; y++) {
            for (int x = 0; x < into->size[0]; x++) {
                *grid_at(into, x, y, z) = grid_value(from, add3(grid_position(into, x, y, z), offset));
            }
        }
    }
}
