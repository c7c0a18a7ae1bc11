/* A layer of cloud radiates from its top. The chilled air sinks in narrow sheets, and takes dry air from above with it.
 * Those sheets are the cracks between the cells. This simulates that, in units of the layer's depth and of the speed at
 * which its air sinks. */
#include "sprite_tools/patterns/cellular.h"

#include "core/random.h"
#include "core/support.h"
#include "sprite_tools/bake/flow.h"
#include "sprite_tools/patterns/tiling_noise.h"

/* How fast the air loses its speed, its chill and its dryness. Without these, cells would merge without end. */
#define DRAG 0.15f
#define WARMING 0.5f
#define MOISTENING 0.9f

/* What is asked of one column. */
typedef struct column {
    float floor; /* the air under it is still */
    float shear;
} column;

static void plan_columns(cooled_layer layer, const grid *cells, int side, column *columns) {
    for (int i = 0; i < cells->size[0] * cells->size[2]; i++) {
        const int row = i / cells->size[0];
        const float x = (float)((i % cells->size[0] - FLOW_OVERLAP) & (side - 1)) / (float)side;
        const float z = (float)((row - FLOW_OVERLAP) & (side - 1)) / (float)side;
        columns[i].floor =
            (1 - layer.shallowest) * smoothstep(-0.7f, 1.3f, billow_tiling_fractal(layer.seed, x, z, 3, 2, 0.5f));
        columns[i].shear = layer.shear * smoothstep(-0.5f, 1.1f, billow_tiling_noise(layer.seed + 7, x, z, 2, 3));
    }
}

static void force_row(flow *air, const column *columns, int y, int z, float time) {
    const grid *cells = air->fields;
    const float height = grid_position(cells, 0, y, z).y;
    const float cooling_depth = 0.14f;
    const float at_top = expf((height - 1) / cooling_depth) / cooling_depth;
    float *across = grid_at(&air->fields[FLOW_X], 0, y, z);
    float *up = grid_at(&air->fields[FLOW_Y], 0, y, z);
    float *along = grid_at(&air->fields[FLOW_Z], 0, y, z);
    float *heat = grid_at(&air->fields[FLOW_HEAT], 0, y, z);
    float *moisture = grid_at(&air->fields[FLOW_MOISTURE], 0, y, z);
    const float *heat_below = heat - cells->size[0];
#pragma omp simd
    for (int x = 0; x < cells->size[0]; x++) {
        const float stillness = saturate((columns[x].floor - height) / cells->spacing + 0.5f);
        const float kept = 1 - minf(time * (DRAG + 12 * stillness), 1);
        across[x] = kept * across[x] + time * columns[x].shear * (height - 0.5f - 0.5f * columns[x].floor);
        along[x] *= kept;
        up[x] = kept * (up[x] + 0.5f * time * (heat[x] + heat_below[x]));
        heat[x] += time * (1 - at_top - (WARMING + 4 * stillness) * heat[x]);
        moisture[x] += time * (1 - at_top - MOISTENING * moisture[x]);
    }
}

/* The dry air spreads from each crack as it sinks, and a cell's top swells over its updraught. */
static void sum_columns(const flow *air, int levels, int side, float *moisture) {
    const int reach = (int)minf(0.4f * (float)levels, FLOW_OVERLAP - FLOW_RIM);
    float *columns = air->spares[0].values;
    const grid *cells = &air->fields[FLOW_MOISTURE];
    const int row = cells->size[0];
    for (int i = 0; i < row * cells->size[2]; i++) {
        columns[i] = 0;
        for (int level = 0; level < levels; level++) {
            const float weight = smoothstep(0.15f, 0.7f, ((float)level + 0.5f) / (float)levels) / (float)levels;
            columns[i] += weight * (2 * *grid_at(cells, i % row, level + FLOW_RIM, i / row) +
                                    1.5f * *grid_at(&air->fields[FLOW_Y], i % row, level + FLOW_RIM, i / row));
        }
    }
    for (int i = 0; i < side * side; i++) {
        const float *middle = columns + (ptrdiff_t)(i / side + FLOW_OVERLAP) * row + i % side + FLOW_OVERLAP;
        float sum = 0;
        float total = 0;
        for (int z = -reach; z <= reach; z++) {
            for (int x = -reach; x <= reach; x++) {
                const float weight = expf(-3.2f * sqrtf((float)(x * x + z * z)) / (float)reach);
                sum += weight * middle[z * row + x];
                total += weight;
            }
        }
        moisture[i] = 1.6f * sum / total;
    }
}

billow_status billow_make_cells(cooled_layer layer, float *moisture, int side, billow_error *error) {
    const float spacing = 1 / (float)layer.levels;
    const grid box = {{0, -FLOW_RIM * spacing, 0},
                      spacing,
                      {side + 2 * FLOW_OVERLAP, layer.levels + 2 * FLOW_RIM, side + 2 * FLOW_OVERLAP},
                      NULL};
    flow air;
    billow_status status = billow_flow_start(&air, box, error);
    column *columns = status ? NULL : allocate(NULL, (size_t)box.size[0] * box.size[2] * sizeof *columns, error);
    if (!columns) {
        billow_flow_release(&air);
        return BILLOW_OUT_OF_MEMORY;
    }
    plan_columns(layer, &box, side, columns);
    air.is_layer = true;
    air.fastest = 1;
    for (size_t i = 0; i < grid_count(&box); i++) {
        air.fields[FLOW_HEAT].values[i] = random_between(&layer.seed, -3, 3);
    }
    for (float age = 0; age < layer.age;) {
        const float time = billow_flow_step(&air, spacing);
#pragma omp parallel for
        for (int z = 0; z < box.size[2]; z++) {
            for (int y = FLOW_RIM; y < FLOW_RIM + layer.levels; y++) {
                force_row(&air, columns + (ptrdiff_t)z * box.size[0], y, z, time);
            }
        }
        age += time;
    }
    sum_columns(&air, layer.levels, side, moisture);
    free(columns);
    billow_flow_release(&air);
    return BILLOW_OK;
}
