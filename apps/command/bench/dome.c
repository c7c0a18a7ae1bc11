#include "command/bench/bench.h"

#include <glib.h>

enum { PHOTOGRAPH_WIDTH = 4096, PHOTOGRAPH_HEIGHT = 2048 };

billow_status bench_dome_open(bench_dome *dome, billow_headless_device device, billow_error *error) {
    billow_canvas *canvas = dome->canvas = billow_canvas_open(device, error);
    if (!canvas) {
        return error->status;
    }
    canvas->is_timed = true;
    dome->sky = billow_sky_create(NULL, error);
    dome->renderer = dome->sky ? canvas->create_renderer(canvas, dome->sky, BILLOW_QUALITY_MEDIUM, error) : NULL;
    if (!dome->renderer) {
        return error->status;
    }
    /* Every texel differs from its neighbours, as in a photograph, so that no device can compress it away. */
    size_t pixels = (size_t)PHOTOGRAPH_WIDTH * PHOTOGRAPH_HEIGHT;
    g_autofree uint8_t *rgba = g_malloc(4 * pixels);
    g_autoptr(GRand) grain = g_rand_new_with_seed(1);
    for (size_t i = 0; i < pixels; i++) {
        guint32 bits = g_rand_int(grain);
        for (int c = 0; c < 4; c++) {
            rgba[4 * i + c] = c == 3 ? UINT8_MAX : (uint8_t)(bits >> 8 * c);
        }
    }
    return canvas->set_photograph(dome->renderer, &(billow_image){PHOTOGRAPH_WIDTH, PHOTOGRAPH_HEIGHT, rgba}, 1, error);
}

void bench_dome_close(bench_dome *dome) {
    if (dome->canvas) {
        dome->canvas->destroy_renderer(dome->canvas, dome->renderer);
        dome->canvas->close(dome->canvas);
    }
    billow_sky_destroy(dome->sky);
}
