/* A sum of plane waves across one octave, each flowing at right angles to its travel: Kraichnan's synthetic
 * turbulence (1970). */
#include "sprite_tools/bake/turbulence.h"

#include "core/random.h"

enum { WAVES = 160 };

typedef struct wave {
    int periods[3], phase, value_phase;
    float3 flow;
} wave;

static float3 random_in_cube(uint32_t *state) {
    float3 point;
    point.x = random_between(state, -1, 1);
    point.y = random_between(state, -1, 1);
    point.z = random_between(state, -1, 1);
    return point;
}

static wave random_wave(uint32_t *state) {
    const float max_periods = 0.72f * EDDY_TEXELS / TEXELS_PER_EDDY;
    float3 travel = {0};
    while (length3(travel) < 0.4f || length3(travel) > 1) {
        travel = random_in_cube(state);
    }
    travel = scale3(travel, max_periods);
    travel = (float3){roundf(travel.x), roundf(travel.y), roundf(travel.z)};
    wave made = {.periods = {(int)travel.x, (int)travel.y, (int)travel.z}};
    made.flow = scale3(normalize3(cross3(travel, random_in_cube(state))), sqrtf(3));
    made.phase = (int)random_between(state, 0, EDDY_TEXELS);
    made.value_phase = (int)random_between(state, 0, EDDY_TEXELS);
    return made;
}

void billow_turbulence_make(turbulence *eddies, uint32_t seed) {
    wave waves[WAVES];
    float sines[EDDY_TEXELS];
    for (int i = 0; i < WAVES; i++) {
        waves[i] = random_wave(&seed);
    }
    for (int i = 0; i < EDDY_TEXELS; i++) {
        sines[i] = sqrtf(2.0f / WAVES) * sinf(2 * PI_F * (float)i / EDDY_TEXELS);
    }
    for (int row = 0; row < EDDY_TEXELS * EDDY_TEXELS; row++) {
        const int y = row % EDDY_TEXELS;
        const int z = row / EDDY_TEXELS;
        for (int x = 0; x < EDDY_TEXELS; x++) {
            eddy sum = {0};
            for (const wave *each = waves; each < waves + WAVES; each++) {
                unsigned angle = (unsigned)(each->periods[0] * x + each->periods[1] * y + each->periods[2] * z);
                sum.flow = add_scaled3(sum.flow, each->flow, sines[(angle + each->phase) % EDDY_TEXELS]);
                sum.value += sines[(angle + each->value_phase) % EDDY_TEXELS];
            }
            store3(eddies->texels[z][y][x], sum.flow);
            eddies->texels[z][y][x][3] = sum.value;
        }
    }
}
