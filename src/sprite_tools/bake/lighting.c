/* Multiple scattering by discrete ordinates (Chandrasekhar, "Radiative Transfer", 1950). The fourteen directions of
 * Lebedev's rule join the cells of a cubic lattice, so light is carried from cell to cell with no interpolation. */
#include "sprite_tools/bake/lighting.h"

#include "core/support.h"
#include "sprite_tools/bake/beams.h"

enum { LINE_COUNT = 7, AXIS_COUNT = 3, ITERATIONS = 48 };

/* Each is followed both ways. All step forward in memory. */
static const int lines[LINE_COUNT][3] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},  {1, 1, 1},
                                         {-1, 1, 1}, {1, -1, 1}, {-1, -1, 1}};
#define AXIS_WEIGHT (1.0f / 15)
#define DIAGONAL_WEIGHT (3.0f / 40)

/* Polyak's heavy ball: without it a thick cloud takes hundreds of iterations. It is stable below 2 + 2 * MOMENTUM. */
#define STEP 2.6f
#define MOMENTUM 0.72f

typedef struct lanes {
    float of[LIGHT_LANES];
} lanes;

/* Only cells in or beside cloud take part. They are numbered from 1 in memory order, and 0 stands for open sky. */
typedef struct lattice {
    int count;
    int *numbers;              /* of every cell of the grid */
    int *upstream[LINE_COUNT]; /* the previous numbered cell on each line */
    float *depth;              /* transport optical depth across a cell */
    lanes *beam;               /* light scattered from the beams */
    lanes *diffuse, *change, *gathered, *carried;
} lattice;

static void coordinates_of(const grid *cells, size_t index, int at[3]) {
    at[0] = (int)(index % cells->size[0]);
    at[1] = (int)(index / cells->size[0] % cells->size[1]);
    at[2] = (int)(index / cells->size[0] / cells->size[1]);
}

/* -1 outside the grid. */
static int index_of(const grid *cells, int x, int y, int z) {
    bool inside = x >= 0 && y >= 0 && z >= 0 && x < cells->size[0] && y < cells->size[1] && z < cells->size[2];
    return inside ? (z * cells->size[1] + y) * cells->size[0] + x : -1;
}

static void number_cells(const grid *extinction, lattice *cells) {
    for (size_t i = 0; i < grid_count(extinction); i++) {
        int at[3];
        coordinates_of(extinction, i, at);
        for (int near = 0; near < 27 && extinction->values[i] > 0; near++) {
            int index = index_of(extinction, at[0] + near % 3 - 1, at[1] + near / 3 % 3 - 1, at[2] + near / 9 - 1);
            if (index >= 0) {
                cells->numbers[index] = 1;
            }
        }
    }
    for (size_t i = 0; i < grid_count(extinction); i++) {
        cells->numbers[i] = cells->numbers[i] ? ++cells->count : 0;
    }
}

static billow_status allocate_lattice(lattice *cells, billow_error *error) {
    size_t count = cells->count + 1;
    cells->beam = allocate(NULL, count * (5 * sizeof(lanes) + sizeof(float) + LINE_COUNT * sizeof(int)), error);
    if (!cells->beam) {
        return BILLOW_OUT_OF_MEMORY;
    }
    cells->diffuse = cells->beam + count;
    cells->change = cells->diffuse + count;
    cells->gathered = cells->change + count;
    cells->carried = cells->gathered + count;
    cells->depth = (float *)(cells->carried + count);
    for (int line = 0; line < LINE_COUNT; line++) {
        cells->upstream[line] = (int *)(cells->depth + count) + line * count;
    }
    return BILLOW_OK;
}

static void describe_cell(const grid *extinction, const grid *beams, size_t index, lattice *cells) {
    int number = cells->numbers[index];
    int at[3];
    coordinates_of(extinction, index, at);
    for (int line = 0; line < LINE_COUNT; line++) {
        const int *step = lines[line];
        for (int back = 1, other = 0; other >= 0 && !cells->upstream[line][number]; back++) {
            other = index_of(extinction, at[0] - back * step[0], at[1] - back * step[1], at[2] - back * step[2]);
            cells->upstream[line][number] = other >= 0 ? cells->numbers[other] : 0;
        }
    }
    cells->depth[number] = extinction->values[index] * extinction->spacing * TRANSPORT_RATIO;
    float reaching[LIGHT_LANES];
    grid_sample(beams, grid_position(extinction, at[0], at[1], at[2]), LIGHT_LANES, reaching);
    for (int light = 0; light < LIGHT_COUNT; light++) {
        cells->beam[number].of[light] = EVEN_SCATTERING * reaching[light];
    }
}

/* The diamond difference: it loses no light, and diffuses at the true rate even through thick cells. */
static inline lanes cross_cell(const lattice *cells, int number, lanes entering, float length, float weight) {
    float depth = cells->depth[number] * length;
    float scattered = least(depth / (1 + depth / 2), 1);
    lanes leaving;
#pragma omp simd
    for (int i = 0; i < LIGHT_LANES; i++) {
        leaving.of[i] = mix(entering.of[i], cells->beam[number].of[i] + cells->diffuse[number].of[i], scattered);
        cells->gathered[number].of[i] += weight / 2 * (entering.of[i] + leaving.of[i]);
    }
    return leaving;
}

static void sweep(const lattice *cells, int line) {
    const int *upstream = cells->upstream[line];
    float length = line < AXIS_COUNT ? 1 : sqrtf(3);
    float weight = line < AXIS_COUNT ? AXIS_WEIGHT : DIAGONAL_WEIGHT;
    cells->carried[0] = (lanes){0};
    for (int number = 1; number <= cells->count; number++) {
        cells->carried[number] = cross_cell(cells, number, cells->carried[upstream[number]], length, weight);
    }
    memset(cells->carried, 0, (cells->count + 1) * sizeof(lanes));
    for (int number = cells->count; number > 0; number--) {
        cells->carried[upstream[number]] = cross_cell(cells, number, cells->carried[number], length, weight);
    }
}

static void scatter(const lattice *cells) {
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        for (int line = 0; line < LINE_COUNT; line++) {
            sweep(cells, line);
        }
        for (int number = 1; number <= cells->count; number++) {
#pragma omp simd
            for (int i = 0; i < LIGHT_LANES; i++) {
                float residual = cells->gathered[number].of[i] - cells->diffuse[number].of[i];
                cells->change[number].of[i] = MOMENTUM * cells->change[number].of[i] + STEP * residual;
                cells->diffuse[number].of[i] += cells->change[number].of[i];
                cells->gathered[number].of[i] = 0;
            }
        }
    }
}

static billow_status solve_diffuse(const grid *extinction, lit_cloud *cloud, billow_error *error) {
    lattice cells = {.numbers = allocate(NULL, grid_count(extinction) * sizeof(int), error)};
    if (!cells.numbers) {
        return BILLOW_OUT_OF_MEMORY;
    }
    number_cells(extinction, &cells);
    billow_status status = allocate_lattice(&cells, error);
    if (!status) {
#pragma omp parallel for schedule(dynamic, 4096)
        for (size_t i = 0; i < grid_count(extinction); i++) {
            if (cells.numbers[i]) {
                describe_cell(extinction, &cloud->beams, i, &cells);
            }
        }
        scatter(&cells);
        for (size_t i = 0; i < grid_count(extinction); i++) {
            memcpy(cloud->diffuse.values + i * LIGHT_LANES, &cells.diffuse[cells.numbers[i]], sizeof(lanes));
        }
    }
    free(cells.numbers);
    free(cells.beam);
    return status;
}

billow_status billow_light_cloud(lit_cloud *cloud, billow_error *error) {
    grid half = {0};
    grid quarter = {0};
    cloud->diffuse = grid_like(&cloud->extinction, 4, LIGHT_LANES);
    billow_status status = BILLOW_OUT_OF_MEMORY;
    if (!billow_grid_halve(&cloud->extinction, &half, error) && !billow_grid_halve(&half, &quarter, error) &&
        !billow_trace_beams(&half, cloud->shaded_height, &cloud->beams, error) &&
        !billow_grid_allocate(&cloud->diffuse, error)) {
        status = solve_diffuse(&quarter, cloud, error);
    }
    free(half.values);
    free(quarter.values);
    return status;
}

void billow_lit_cloud_release(lit_cloud *cloud) {
    free(cloud->extinction.values);
    free(cloud->beams.values);
    free(cloud->diffuse.values);
}
