#include "core/sprites/stock.h"

#include "core/sprites/picture_window.h"
#include "core/wisp_noise.h"

static float stored_value(const billow_view *view, int plane, int x, int y) {
    const int shift = plane >= BILLOW_FULL_PLANES;
    return (float)view->planes[plane][(y >> shift) * (view->width >> shift) + (x >> shift)] * (1.0f / UINT8_MAX);
}

/* The rim is what is translucent. Its luma is taken high, since a base's edge is the shade's and not its own. */
static void measure_light(stock_view *own) {
    enum { STRIDE = 7 };
    const billow_view *view = own->view;
    float body = 1e-6f;
    float rim = 1e-6f;
    for (int y = 0; y < view->height; y += STRIDE) {
        for (int x = 0; x < view->width; x += STRIDE) {
            const float thickness = stored_value(view, BILLOW_OPTICAL_DEPTH, x, y);
            const float luma = stored_value(view, LUMA_PLANE, x, y);
            const float weight = thickness * (thickness < OPAQUE_THICKNESS ? 1 : 1e-3f) * square(square(square(luma)));
            own->mean_luma += thickness * luma;
            body += thickness;
            rim += weight;
            for (int i = 0; weight > 0 && i < BRIDGED_COMPONENTS; i++) {
                own->rim_light[i] += weight * stored_value(view, BILLOW_FIRST_COMPONENT + i, x, y);
            }
        }
    }
    own->mean_luma /= body;
    for (int i = 0; i < BRIDGED_COMPONENTS; i++) {
        own->rim_light[i] /= rim;
    }
}

static void stock_one_view(stock_view *own, const billow_view *view) {
    own->view = view;
    measure_light(own);
    float direction[3];
    for (int sun = 0; billow_stored_sun(sun, direction); sun++) {
        direction[0] = -direction[0];
        own->mirrored_suns[sun] = billow_view_light(view, direction);
    }
}

collage_stock *billow_stock_create(const billow_shape *const *pictures, int count, const billow_allocator *allocator,
                                   billow_error *error) {
    collage_stock *stock = allocate(allocator, sizeof *stock + (size_t)count * sizeof(stock_picture), error);
    if (!stock) {
        return NULL;
    }
    for (int y = 0; y < HOLES_SIDE; y++) {
        for (int x = 0; x < HOLES_SIDE; x++) {
            stock->holes[y][x] =
                (uint8_t)(UINT8_MAX * wisp_noise((float)x / HOLES_PER_FEATURE, (float)y / HOLES_PER_FEATURE) + 0.5f);
        }
    }
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        const float optical_depth = BILLOW_OPTICAL_DEPTH_RANGE * powf((float)byte / UINT8_MAX, 3);
        stock->opacities[byte] = (int)(FULL_OPACITY * (1 - expf(-optical_depth)));
    }
    stock->count = count;
    for (int i = 0; i < count; i++) {
        stock_one_view(&stock->pictures[i].views[0], &pictures[i]->views[0]);
        stock_one_view(&stock->pictures[i].views[1], &pictures[i]->views[pictures[i]->view_count - 1]);
    }
    return stock;
}
