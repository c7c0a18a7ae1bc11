#include "core/field/cells.h"

#include "core/field/loop.h"
#include "core/maths.h"
#include "core/random.h"

/* Value noise from -1 to 1. */
static float smooth_noise(uint32_t seed, double x, double z) {
    double column = floor(x);
    double row = floor(z);
    float corners[4];
    for (int i = 0; i < 4; i++) {
        uint32_t hash = hash_with(seed, (uint32_t)((int64_t)column + i % 2));
        corners[i] = 2 * unit_float(hash_with(hash, (uint32_t)((int64_t)row + i / 2))) - 1;
    }
    float u = smoothstep(0, 1, (float)(x - column));
    return mix(mix(corners[0], corners[1], u), mix(corners[2], corners[3], u), smoothstep(0, 1, (float)(z - row)));
}

/* Clumps of two sizes, and streets. Which way the streets run, and how plain they are, is the day's. */
static float crowding_at(const cell_grid *grid, double column, double row) {
    uint32_t rng = grid->group_seed;
    const float turn = random_between(&rng, 0, PI_F);
    const float streets = random_between(&rng, 0.15f, 0.9f);
    const double along = (cosf(turn) * column + sinf(turn) * row) * grid->groups_per_cell;
    const double across = (cosf(turn) * row - sinf(turn) * column) * grid->groups_per_cell;
    const float broad = smooth_noise(grid->group_seed, 0.45 * along + 0.3 * across, 0.7 * across - 0.2 * along);
    const float fine = smooth_noise(grid->group_seed + 1, 2.2 * along - 0.9 * across, 2.9 * across + 0.9 * along);
    const double street = 2.1 * across + 0.5 * broad;
    const float in_street = 2 * smoothstep(0.5f, 0, fabsf((float)(street - floor(street)) - 0.5f)) - 1;
    return 0.02f +
           0.72f * square(maxf(1 + 0.75f * broad + mix(1.1f, 0.6f, streets) * fine + 0.6f * streets * in_street, 0));
}

static uint32_t place_of(const cell_grid *grid, int32_t column, int32_t row) {
    return hash_with(hash_with(grid->seed, (uint32_t)column), (uint32_t)row);
}

cell billow_cell_at(const cell_grid *grid, int32_t column, int32_t row, double time) {
    if (grid->loop > 0) {
        return billow_looped_cell(grid, column, row, time);
    }
    const double phase = unit_float(place_of(grid, column, row));
    const double generation = floor(time / grid->lifetime + phase);
    cell found = billow_cell_in_life(grid, column, row, (uint32_t)(int64_t)generation);
    found.born = (generation - phase) * grid->lifetime;
    return found;
}

cell billow_cell_in_life(const cell_grid *grid, int32_t column, int32_t row, uint32_t generation) {
    cell found = {.column = column, .row = row, .grid = grid->seed};
    found.id = hash_with(place_of(grid, column, row), generation);
    uint32_t rng = found.id;
    found.x = random_unit(&rng);
    found.z = random_unit(&rng);
    found.crowding = crowding_at(grid, column + (double)found.x, row + (double)found.z);
    /* Roberts's R2 sequence, so that any few cells together bear about their share of clouds. */
    found.threshold = unit_float(grid->seed + (uint32_t)column * 0xc13fa9a9U + (uint32_t)row * 0x91e10da5U);
    found.size = random_unit(&rng);
    /* Another lattice, so that clouds which are seen together differ in shape. */
    found.shape = unit_float(scramble(grid->seed) + generation * 0x1c71c71cU + (uint32_t)column * 0x36db6db7U +
                             (uint32_t)row * 0x6b851eb8U);
    found.stretch = random_unit(&rng);
    found.lift = random_unit(&rng);
    return found;
}

float billow_mean_square_size(const population *clouds) {
    float range = clouds->largest - clouds->smallest;
    return square(clouds->smallest) + 2 * clouds->smallest * range / 3 + square(range) / 5;
}
