/* Boxes of cubic cells that hold a few floats each. */
#ifndef BILLOW_BAKE_GRID_H
#define BILLOW_BAKE_GRID_H

#include "billow/base.h"
#include "core/maths.h"

typedef struct grid {
    float3 corner; /* the lowest, in cloud units */
    float spacing;
    int size[3];
    int channels;
    float *values; /* x runs fastest, then y; a value belongs to the middle of its cell */
} grid;

/* Gives a grid zeroed values; free() them. */
billow_status billow_grid_allocate(grid *cells, billow_error *error);

/* Allocates a grid over the same box with cells twice as wide, and averages a grid of one channel into it. */
billow_status billow_grid_halve(const grid *fine, grid *coarse, billow_error *error);

/* The same box in other cells, with no values yet. */
static inline grid grid_like(const grid *other, float spacing_ratio, int channels) {
    grid cells = {.corner = other->corner, .spacing = other->spacing * spacing_ratio, .channels = channels};
    for (int axis = 0; axis < 3; axis++) {
        cells.size[axis] = (int)((float)other->size[axis] / spacing_ratio);
    }
    return cells;
}

static inline size_t grid_count(const grid *cells) {
    return (size_t)cells->size[0] * cells->size[1] * cells->size[2];
}

static inline float *grid_at(const grid *cells, int x, int y, int z) {
    return cells->values + (((size_t)z * cells->size[1] + y) * cells->size[0] + x) * cells->channels;
}

static inline float3 grid_position(const grid *cells, int x, int y, int z) {
    return add_scaled3(cells->corner, (float3){(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f}, cells->spacing);
}

/* The inverse of grid_position. */
static inline float3 grid_coordinates(const grid *cells, float3 position) {
    return sub3(scale3(sub3(position, cells->corner), 1 / cells->spacing), splat3(0.5f));
}

/* Trilinear, at coordinates that are inside. Pass `channels` as a constant, and the loop becomes vector arithmetic. */
static inline void grid_blend(const grid *cells, float3 at, int channels, float *restrict result) {
    int x = (int)at.x;
    int y = (int)at.y;
    int z = (int)at.z;
    float3 t = sub3(at, (float3){(float)x, (float)y, (float)z});
    size_t row = (size_t)cells->size[0] * channels;
    size_t slice = row * cells->size[1];
    const float *a = cells->values + z * slice + y * row + (size_t)x * channels;
    const float *b = a + slice;
#ifdef _OPENMP
#pragma omp simd
#endif
    for (int i = 0; i < channels; i++) {
        float back = mix(mix(a[i], a[i + channels], t.x), mix(a[i + row], a[i + row + channels], t.x), t.y);
        float front = mix(mix(b[i], b[i + channels], t.x), mix(b[i + row], b[i + row + channels], t.x), t.y);
        result[i] = mix(back, front, t.z);
    }
}

/* Outside the box, the values on its faces continue. */
static inline void grid_sample(const grid *cells, float3 position, int channels, float *restrict result) {
    const float inset = 1.001f;
    float3 at = grid_coordinates(cells, position);
    at.x = clamp(at.x, 0, (float)cells->size[0] - inset);
    at.y = clamp(at.y, 0, (float)cells->size[1] - inset);
    at.z = clamp(at.z, 0, (float)cells->size[2] - inset);
    grid_blend(cells, at, channels, result);
}

static inline float grid_value(const grid *cells, float3 position) {
    float value = 0;
    grid_sample(cells, position, 1, &value);
    return value;
}

#endif
