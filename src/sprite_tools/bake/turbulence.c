/* A sum of random waves, each flowing across its own direction: Kraichnan, "Diffusion by a random velocity field",
 * 1970. Whole wave numbers make it tile. */
#include "sprite_tools/bake/turbulence.h"

#include "core/random.h"

enum { WAVE_COUNT = 96 };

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
    }
    return BILLOW_OK;
}
