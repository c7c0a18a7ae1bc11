#include "sprite_tools/patterns/tiling_noise.h"

#include "core/maths.h"
#include "core/random.h"

static uint32_t cell_hash(uint32_t seed, int column, int row, int columns, int rows) {
    uint32_t wrapped_column = (uint32_t)((column % columns + columns) % columns);
    return hash_with(hash_with(seed, wrapped_column), (uint32_t)((row % rows + rows) % rows));
}

float billow_tiling_noise(uint32_t seed, float x, float y, int columns, int rows) {
    /* Each octave has its own origin, or their lattices would line up. */
    x = (x + unit_float(scramble(seed))) * (float)columns;
    y = (y + unit_float(scramble(~seed))) * (float)rows;
    int column = (int)floorf(x);
    int row = (int)floorf(y);
    float sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int corner_column = column + corner % 2;
        int corner_row = row + corner / 2;
        uint32_t rng = cell_hash(seed, corner_column, corner_row, columns, rows);
        float dx = x - (float)corner_column;
        float dy = y - (float)corner_row;
        float value = random_between(&rng, -0.4f, 0.4f);
        value += dx * random_between(&rng, -1, 1);
        value += dy * random_between(&rng, -1, 1);
        sum += value * smoothstep(1, 0, fabsf(dx)) * smoothstep(1, 0, fabsf(dy));
    }
    return 4 * sum;
}

float billow_tiling_fractal(uint32_t seed, float x, float y, int cells, int octaves, float gain) {
    float sum = 0;
    float strength = 1;
    for (int octave = 0; octave < octaves; octave++) {
        sum += strength * billow_tiling_noise(hash_with(seed, (uint32_t)octave), x, y, cells, cells);
        cells = 2 * cells - 1;
        strength *= gain;
    }
    return sum * sqrtf(1 - square(gain));
}
