#include "landscape/plant_pictures.h"

#include "landscape/plant_shapes.h"

#include <cglm/util.h>

enum { VOXELS = 64, CHANNELS = 4 * PLANT_LAYERS, PIXEL_COUNT = PLANT_PIXELS * PLANT_PIXELS };
enum { FROM_LEFT, FROM_RIGHT, FROM_ABOVE, FROM_FRONT, FROM_BEHIND, FROM_SKY, WOODY, OPACITY };
/* Less than a dab's area, as leaves are seen aslant and pass some light on. */
#define SHADING_SHARE 0.6f

static int voxel_of(const plant_dab *dab, int voxel[3]) {
    for (int axis = 0; axis < 3; axis++) {
        voxel[axis] = CLAMP((int)((dab->place[axis] + (axis == 1 ? 0 : 0.5f)) * VOXELS), 0, VOXELS - 1);
    }
    return (voxel[2] * VOXELS + voxel[1]) * VOXELS + voxel[0];
}

static float light_through(const float *density, const int from[3], const int step[3]) {
    float depth = 0;
    for (int x = from[0] + step[0], y = from[1] + step[1], z = from[2] + step[2];
         (unsigned)x < VOXELS && (unsigned)y < VOXELS && (unsigned)z < VOXELS;
         x += step[0], y += step[1], z += step[2]) {
        depth += density[(z * VOXELS + y) * VOXELS + x];
    }
    return 0.93f * expf(-depth) + 0.07f / (1 + 0.3f * depth);
}

static void light_voxel(const float *density, const int voxel[3], float light[WOODY]) {
    /* Each side's light comes from somewhat above, as the sun's does. */
    static const int steps[FROM_SKY][2][3] = {{{-1, 0, 0}, {-1, 1, 0}},
                                              {{1, 0, 0}, {1, 1, 0}},
                                              {{0, 1, 0}, {0, 1, 0}},
                                              {{0, 0, 1}, {0, 1, 1}},
                                              {{0, 0, -1}, {0, 1, -1}}};
    for (int side = 0; side < FROM_SKY; side++) {
        light[side] =
            (light_through(density, voxel, steps[side][0]) + light_through(density, voxel, steps[side][1])) / 2;
        light[FROM_SKY] += light[side] * (side == FROM_ABOVE ? 0.36f : 0.16f);
    }
}

static void paint_dab(float *canvas, const plant_dab *dab, const float light[WOODY]) {
    const float x = (dab->place[0] + 0.5f) * PLANT_PIXELS;
    const float y = dab->place[1] * PLANT_PIXELS;
    const float reach = dab->radius * PLANT_PIXELS + 0.5f;
    float colour[CHANNELS] = {[WOODY] = dab->woody, [OPACITY] = 1};
    for (int i = 0; i < WOODY; i++) {
        colour[i] = glm_min(light[i] * dab->tone, 1);
    }
    for (int row = MAX((int)(y - reach), 0); row <= MIN((int)(y + reach), PLANT_PIXELS - 2); row++) {
        for (int column = MAX((int)(x - reach), 1); column <= MIN((int)(x + reach), PLANT_PIXELS - 2); column++) {
            const float dx = (float)column + 0.5f - x;
            const float dy = (float)row + 0.5f - y;
            const float covered = glm_clamp_zo(reach - sqrtf(dx * dx + dy * dy));
            float *pixel = &canvas[CHANNELS * (row * PLANT_PIXELS + column)];
            for (int i = 0; i < CHANNELS; i++) {
                pixel[i] += (colour[i] - pixel[i]) * covered;
            }
        }
    }
}

static int farthest_first(const void *a, const void *b) {
    const float difference = ((const plant_dab *)a)->place[2] - ((const plant_dab *)b)->place[2];
    return (difference > 0) - (difference < 0);
}

uint8_t *billow_land_plant_picture(int shape) {
    g_autoptr(GArray) dabs = billow_land_grow(shape);
    g_autofree float *density = g_new0(float, VOXELS *VOXELS *VOXELS);
    g_autofree float *lights = g_new0(float, VOXELS *VOXELS *VOXELS *WOODY);
    g_autofree float *canvas = g_new0(float, PIXEL_COUNT *CHANNELS);
    int voxel[3];
    g_array_sort(dabs, farthest_first);
    for (guint i = 0; i < dabs->len; i++) {
        const plant_dab *dab = &g_array_index(dabs, plant_dab, i);
        density[voxel_of(dab, voxel)] += SHADING_SHARE * GLM_PIf * glm_pow2(glm_min(dab->radius, 0.006f) * VOXELS);
    }
    for (guint i = 0; i < dabs->len; i++) {
        const plant_dab *dab = &g_array_index(dabs, plant_dab, i);
        float *light = &lights[WOODY * voxel_of(dab, voxel)];
        if (light[FROM_SKY] == 0) {
            light_voxel(density, voxel, light);
        }
        paint_dab(canvas, dab, light);
    }
    uint8_t *layers = g_new(uint8_t, PIXEL_COUNT * CHANNELS);
    for (int i = 0; i < PIXEL_COUNT * CHANNELS; i++) {
        layers[4 * (i % CHANNELS / 4 * PIXEL_COUNT + i / CHANNELS) + i % 4] = (uint8_t)(canvas[i] * 255 + 0.5f);
    }
    return layers;
}
