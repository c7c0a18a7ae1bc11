#include "command/bench/bench.h"

#include "headless/headless.h"

#include <glib.h>

enum { PHOTOGRAPH_WIDTH = 4096, PHOTOGRAPH_HEIGHT = 2048 };

billow_status bench_dome_open(bench_dome *dome, billow_error *error) {
    dome->sky = billow_sky_create(NULL, error);
    dome->gl = dome->sky ? billow_gl_create(dome->sky, billow_headless_loader, NULL, error) : NULL;
    if (!dome->gl) {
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
    return billow_gl_set_panorama(dome->gl, &(billow_image){PHOTOGRAPH_WIDTH, PHOTOGRAPH_HEIGHT, rgba}, error);
}

void bench_dome_close(bench_dome *dome) {
    billow_gl_destroy(dome->gl);
    billow_sky_destroy(dome->sky);
}
