#include "core/field/cells.h"

#include "core/maths.h"
#include "core/random.h"

typedef struct noise_sample {
    float value, slope[2];
} noise_sample;

/* Value noise from -1 to 1. */
static noise_sample smooth_noise(uint32_t seed, double x, double z) {
    double column = floor(x);
    double row = floor(z);
    float corners[4];
    for (int i = 0; i < 4; i++) {
        uint32_t hash = hash_with(seed, (uint32_t)((int64_t)column + i % 2));
        corners[i] = 2 * unit_float(hash_with(hash, (uint32_t)((int64_t)row + i / 2))) - 1;
    }
    float u = smoothstep(0, 1, (float)(x - column));
    float v = smoothstep(0, 1, (float)(z - row));
    return (noise_sample){mix(mix(corners[0], corners[1], u), mix(corners[2], corners[3], u), v),
                          {mix(corners[1] - corners[0], corners[3] - corners[2], v),
                           mix(corners[2] - corners[0], corners[3] - corners[1], u)}};
}

/* Two octaves, each turned against the grid so that no axis shows. */
static void find_crowding(const cell_grid *grid, cell *found) {
    double x = (found->column + (double)found->x) * grid->groups_per_cell;
    double z = (found->row + (double)found->z) * grid->groups_per_cell;
    noise_sample broad = smooth_noise(grid->group_seed, 0.8 * x + 0.6 * z, 0.8 * z - 0.6 * x);
    noise_sample fine = smooth_noise(grid->group_seed + 1, 3.0 * x - 1.25 * z, 3.0 * z + 1.25 * x);
    found->crowding = most(1 + 0.75f * broad.value + 1.15f * fine.value, 0.04f);
    found->crowding_slope[0] = 0.8f * broad.slope[0] - 0.6f * broad.slope[1];
    found->crowding_slope[1] = 0.6f * broad.slope[0] + 0.8f * broad.slope[1];
}

cell billow_cell_at(const cell_grid *grid, int32_t column, int32_t row, double time) {
    uint32_t place = hash_with(hash_with(grid->seed, (uint32_t)column), (uint32_t)row);
    double phase = unit_float(place);
    double generation = floor(time / grid->lifetime + phase);
    cell found = {.column = column, .row = row, .grid = grid->seed, .born = (generation - phase) * grid->lifetime};
    found.id = hash_with(place, (uint32_t)(int64_t)generation);
    uint32_t lots = found.id;
    found.x = random_unit(&lots);
    found.z = random_unit(&lots);
    find_crowding(grid, &found);
    found.threshold = random_unit(&lots) / found.crowding;
    /* Small clouds outnumber large ones. */
    found.size = mix(grid->clouds->smallest, grid->clouds->largest, square(random_unit(&lots)));
    found.shape = random_unit(&lots);
    found.stretch = random_unit(&lots);
    found.lift = random_unit(&lots);
    found.shade = random_unit(&lots);
    return found;
}

float billow_mean_square_size(const population *clouds) {
    float range = clouds->largest - clouds->smallest;
    return square(clouds->smallest) + 2 * clouds->smallest * range / 3 + square(range) / 5;
}
