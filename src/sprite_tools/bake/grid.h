/* A box of cubic cells that hold one float each. */
#ifndef BILLOW_BAKE_GRID_H
#define BILLOW_BAKE_GRID_H

#include "billow/base.h"
#include "core/maths.h"

typedef struct grid {
    float3 corner; /* the lowest, in cloud units */
    float spacing;
    int size[3];
    float *values; /* x runs fastest, then y; a value belongs to the middle of its cell */
} grid;

/* Gives a grid zeroed values; free() them. */
billow_status billow_grid_allocate(grid *cells, billow_error *error);

/* Fills a grid from another, which is read `offset` from each cell. */
void billow_grid_resample(grid *into, const grid *from, float3 offset);

static inline size_t grid_count(const grid *cells) {
    return (size_t)cells->size[0] * cells->size[1] * cells->size[2];
}

static inline float *grid_at(const grid *cells, int x, int y, int z) {
    return cells->values + ((size_t)z * cells->size[1] + y) * cells->size[0] + x;
}

static inline float3 grid_position(const grid *cells, int x, int y, int z) {
    return add_scaled3(cells->corner, (float3){(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f}, cells->spacing);
}

/* How far a position is within the box's sides and its top. */
static inline float grid_clearance(const grid *cells, float3 position) {
    const float3 low = sub3(position, cells->corner);
    const float3 high = sub3(grid_position(cells, cells->size[0], cells->size[1], cells->size[2]), position);
    return minf(minf(minf(low.x, high.x), minf(low.z, high.z)), high.y);
}

/* An exponential filter, there and back, along `count` cells of `channels` floats each. A cell takes `forward` of its
 * value from the one before it, and then `back` from the one after. */
static inline void blur_line(float *first, int count, ptrdiff_t stride, int channels, float forward, float back) {
    for (int step = 1; step < 2 * count - 1; step++) {
        float *cell = first + (step < count ? step : 2 * count - 2 - step) * stride;
        const float *before = step < count ? cell - stride : cell + stride;
        for (int i = 0; i < channels; i++) {
            cell[i] = mix(cell[i], before[i], step < count ? forward : back);
        }
    }
}

/* Trilinear. Outside the box, the values on its faces continue. */
static inline float grid_value(const grid *cells, float3 position) {
    const float inset = 1.001f;
    float3 at = sub3(scale3(sub3(position, cells->corner), 1 / cells->spacing), splat3(0.5f));
    at.x = clamp(at.x, 0, (float)cells->size[0] - inset);
    at.y = clamp(at.y, 0, (float)cells->size[1] - inset);
    at.z = clamp(at.z, 0, (float)cells->size[2] - inset);
    const int row = cells->size[0];
    const float *back = grid_at(cells, (int)at.x, (int)at.y, (int)at.z);
    const float *front = back + (size_t)row * cells->size[1];
    const float3 t = sub3(at, (float3){(float)(int)at.x, (float)(int)at.y, (float)(int)at.z});
    return mix(mix(mix(back[0], back[1], t.x), mix(back[row], back[row + 1], t.x), t.y),
               mix(mix(front[0], front[1], t.x), mix(front[row], front[row + 1], t.x), t.y), t.z);
}

#endif
