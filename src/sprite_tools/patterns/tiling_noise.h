/* Noise that repeats on the unit square. */
#ifndef BILLOW_SPRITE_TOOLS_TILING_NOISE_H
#define BILLOW_SPRITE_TOOLS_TILING_NOISE_H

#include <stdint.h>

/* Gradient noise with about unit deviation, with so many cells along x and y. */
float billow_tiling_noise(uint32_t seed, float x, float y, int columns, int rows);

/* Octaves of it from `cells` up, each `gain` times as strong as the one before. */
float billow_tiling_fractal(uint32_t seed, float x, float y, int cells, int octaves, float gain);

#endif
