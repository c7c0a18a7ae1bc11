#include "sprite_tools/bake/beams.h"

#include "core/support.h"
#include "sprite_tools/bake/lighting.h"

/* Droplets turn light a little, so a shadow blurs as it lengthens. Without this, shadows streak along the axes. It is
 * the variance gained in one cloud unit. */
#define SPREAD 0.0014f

/* A level light stands for a sun that is mostly well up, and could not graze the base. Dimming it there keeps bases
 * grey when the lights are mixed. */
#define LIGHT_AT_BASE 0.4f

/* Passes `share` of each value to either neighbour along a line. */
static void spread_line(float *line, int length, int stride, float share) {
    float previous = line[0];
    for (int i = 0; i < length; i++) {
        float here = line[i * stride];
        float next = i + 1 < length ? line[(i + 1) * stride] : here;
        line[i * stride] = here + share * (previous + next - 2 * here);
        previous = here;
    }
}

/* Lights come in pairs, from the high and the low end of an axis. `front` has room for any slice. */
static void trace_beam(const grid *extinction, float shaded_height, grid *beams, int light, float *front) {
    const size_t strides[3] = {1, extinction->size[0], (size_t)extinction->size[0] * extinction->size[1]};
    int axis = light / 2;
    int across = axis == 0 ? 1 : 0;
    int down = 3 - axis - across;
    int width = extinction->size[across];
    int height = extinction->size[down];
    float share = least(SPREAD / extinction->spacing / 2, 1.0f / 3);
    for (int i = 0; i < width * height; i++) {
        int y = axis == 0 ? i % width : i / width;
        float lift = smoothstep(0, shaded_height, grid_position(extinction, 0, y, 0).y);
        front[i] = axis == 1 || shaded_height <= 0 ? 1 : mix(LIGHT_AT_BASE, 1, lift);
    }
    for (int step = 0; step < extinction->size[axis]; step++) {
        size_t slice = strides[axis] * (light % 2 ? step : extinction->size[axis] - 1 - step);
        for (int v = 0; v < height; v++) {
            for (int u = 0; u < width; u++) {
                size_t cell = slice + u * strides[across] + v * strides[down];
                float depth = extinction->values[cell] * extinction->spacing * TRANSPORT_RATIO;
                float halfway = depth > 0 ? expf(-depth / 2) : 1;
                beams->values[cell * LIGHT_LANES + light] = front[v * width + u] * halfway;
                front[v * width + u] *= square(halfway);
            }
            spread_line(front + v * width, width, 1, share);
        }
        for (int u = 0; u < width; u++) {
            spread_line(front + u, height, width, share);
        }
    }
}

billow_status billow_trace_beams(const grid *extinction, float shaded_height, grid *beams, billow_error *error) {
    const int *size = extinction->size;
    size_t slice_room = (size_t)size[0] * size[1] + (size_t)size[1] * size[2] + (size_t)size[2] * size[0];
    float *fronts = allocate(NULL, LIGHT_COUNT * slice_room * sizeof(float), error);
    *beams = grid_like(extinction, 1, LIGHT_LANES);
    billow_status status = fronts ? billow_grid_allocate(beams, error) : BILLOW_OUT_OF_MEMORY;
    if (!status) {
#pragma omp parallel for schedule(dynamic)
        for (int light = 0; light < LIGHT_COUNT; light++) {
            trace_beam(extinction, shaded_height, beams, light, fronts + light * slice_room);
        }
    }
    free(fronts);
    return status;
}
