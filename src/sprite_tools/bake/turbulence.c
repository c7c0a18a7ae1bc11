/* A sum of random waves, each flowing across its own direction: Kraichnan, "Diffusion by a random velocity field",
 * 1970. Whole wave numbers make it tile. */
#include "sprite_tools/bake/turbulence.h"

#include "core/random.h"

enum { WAVE_COUNT = 96, BUMPS_PER_SIDE = 6 };

typedef struct wave {
    int number[3];
    int phases[2]; /* of the flow and of the moisture, in cells */
    float3 flow;
} wave;

static wave random_wave(uint32_t *random) {
    const float middle = (float)TURBULENCE_PERIOD / CELLS_PER_EDDY;
    const float half_octave = 1.42f;
    wave made = {0};
    float3 number = {0};
    while (length3(number) < middle / half_octave || length3(number) > middle * half_octave) {
        for (int axis = 0; axis < 3; axis++) {
            made.number[axis] = (int)lroundf(random_between(random, -2 * middle, 2 * middle));
        }
        number = (float3){(float)made.number[0], (float)made.number[1], (float)made.number[2]};
    }
    float any[3];
    for (int axis = 0; axis < 3; axis++) {
        any[axis] = random_between(random, -1, 1);
    }
    made.flow = scale3(normalize3(cross3(number, load3(any))), sqrtf(3));
    made.phases[0] = (int)random_between(random, 0, TURBULENCE_PERIOD);
    made.phases[1] = (int)random_between(random, 0, TURBULENCE_PERIOD);
    return made;
}

static void add_wave(grid *tile, const wave *added, const float sines[TURBULENCE_PERIOD], int z) {
    for (int y = 0; y < tile->size[1]; y++) {
        float *cell = grid_at(tile, 0, y, z);
        for (int x = 0; x < tile->size[0]; x++, cell += 4) {
            unsigned phase = (unsigned)(added->number[0] * x + added->number[1] * y + added->number[2] * z);
            store3(cell, add_scaled3(load3(cell), added->flow, sines[(phase + added->phases[0]) % TURBULENCE_PERIOD]));
            cell[3] += sines[(phase + added->phases[1]) % TURBULENCE_PERIOD];
        }
    }
}

/* Worley's cellular noise: round bumps with creases between them. It has mean 0 and deviation 1. */
static float bumps_at(float3 position, uint32_t seed) {
    const float mean = 0.30f;
    const float deviation = 0.185f;
    float3 at = scale3(position, (float)BUMPS_PER_SIDE / TURBULENCE_PERIOD);
    float nearest = 1;
    for (int near = 0; near < 27; near++) {
        const int cell[3] = {(int)at.x + near % 3 - 1, (int)at.y + near / 3 % 3 - 1, (int)at.z + near / 9 - 1};
        uint32_t random = seed;
        for (int axis = 0; axis < 3; axis++) {
            random = hash_with(random, (uint32_t)(cell[axis] + BUMPS_PER_SIDE) % BUMPS_PER_SIDE);
        }
        float centre[3];
        for (int axis = 0; axis < 3; axis++) {
            centre[axis] = (float)cell[axis] + random_unit(&random);
        }
        float3 offset = sub3(at, load3(centre));
        nearest = least(nearest, dot3(offset, offset));
    }
    return (mean - nearest) / deviation;
}

static void add_bumps(grid *tile, uint32_t seed, int z) {
    const float share = 0.88f;
    for (int i = 0; i < tile->size[0] * tile->size[1]; i++) {
        int x = i % tile->size[0];
        int y = i / tile->size[0];
        float *moisture = grid_at(tile, x, y, z) + 3;
        float bumps = bumps_at((float3){(float)x, (float)y, (float)z}, seed);
        *moisture = share * bumps + sqrtf(1 - square(share)) * *moisture;
    }
}

billow_status billow_make_turbulence(grid *tile, uint32_t seed, billow_error *error) {
    const int side = TURBULENCE_PERIOD + 1; /* the last cell repeats the first, so that blending never wraps */
    *tile = (grid){.spacing = 1, .size = {side, side, side}, .channels = 4};
    if (billow_grid_allocate(tile, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    float sines[TURBULENCE_PERIOD];
    for (int i = 0; i < TURBULENCE_PERIOD; i++) {
        sines[i] = sinf(2 * PI_F * (float)i / TURBULENCE_PERIOD) * sqrtf(2.0f / WAVE_COUNT);
    }
    wave waves[WAVE_COUNT];
    for (int i = 0; i < WAVE_COUNT; i++) {
        waves[i] = random_wave(&seed);
    }
#pragma omp parallel for schedule(dynamic)
    for (int z = 0; z < side; z++) {
        for (int i = 0; i < WAVE_COUNT; i++) {
            add_wave(tile, &waves[i], sines, z);
        }
        add_bumps(tile, seed, z);
    }
    return BILLOW_OK;
}
