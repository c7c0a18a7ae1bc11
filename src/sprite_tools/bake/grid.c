#include "sprite_tools/bake/grid.h"

#include "core/support.h"

billow_status billow_grid_allocate(grid *cells, billow_error *error) {
    cells->values = allocate(NULL, grid_count(cells) * sizeof *cells->values, error);
    return cells->values ? BILLOW_OK : BILLOW_OUT_OF_MEMORY;
}
