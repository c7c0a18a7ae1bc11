#include "sprite_tools/bake/sharpen.h"

#include "core/support.h"
#include "sprite_tools/bake/grid.h"

/* Cloud units: about the smallest lobes that shade each other. */
#define DETAIL_SIZE 0.022f

/* The root of each sun's light times the opacity, and then that opacity. */
enum { CHANNELS = TRACED_SUNS + 1 };

billow_status billow_sharpen_light(raw_view *view, float strength, billow_error *error) {
    const ptrdiff_t area = (ptrdiff_t)view->width * view->height;
    const ptrdiff_t row = (ptrdiff_t)view->width * CHANNELS;
    float *blurred = allocate(NULL, area * CHANNELS * sizeof *blurred, error);
    if (!blurred) {
        return BILLOW_OUT_OF_MEMORY;
    }
    for (ptrdiff_t pixel = 0; pixel < area; pixel++) {
        const float opacity = 1 - expf(-view->optical_depth[pixel]);
        for (int i = 0; i < CHANNELS; i++) {
            blurred[pixel * CHANNELS + i] =
                opacity * (i < TRACED_SUNS ? sqrtf(view->light[pixel * TRACED_SUNS + i]) : 1);
        }
    }
    const float kept = expf(-view->pixel_size / DETAIL_SIZE);
    for (ptrdiff_t y = 0; y < view->height; y++) {
        blur_line(blurred + y * row, view->width, CHANNELS, CHANNELS, kept, kept);
    }
    for (ptrdiff_t x = 0; x < view->width; x++) {
        blur_line(blurred + x * CHANNELS, view->height, row, CHANNELS, kept, kept);
    }
    for (ptrdiff_t pixel = 0; pixel < area; pixel++) {
        const float *around = blurred + pixel * CHANNELS;
        /* Thin cloud's light is noisy, and a rim is bright enough already. */
        const float gain = strength * smoothstep(0.5f, 5, view->optical_depth[pixel]);
        for (int i = 0; gain > 0 && i < TRACED_SUNS; i++) {
            float *light = &view->light[pixel * TRACED_SUNS + i];
            const float root = sqrtf(*light);
            *light = square(maxf(root + gain * (root - around[i] / around[TRACED_SUNS]), 0.6f * root));
        }
    }
    free(blurred);
    return BILLOW_OK;
}
