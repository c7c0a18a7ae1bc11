/* Reads a view of a picture through a change of shape. */
#ifndef BILLOW_CORE_PICTURE_WINDOW_H
#define BILLOW_CORE_PICTURE_WINDOW_H

#include "billow/sprites.h"
#include "core/maths.h"

enum { LUMA_PLANE = BILLOW_FIRST_COMPONENT + BILLOW_LUMA_COMPONENT };

typedef struct picture_window {
    const billow_view *view;
    float map[6];    /* from the reader's units to the view's, by rows */
    float taper;     /* by how much taller it is one of its units to the right */
    float flat_base; /* 0 to 1: its underside is foreshortened, as it is from far off */
    float scale;     /* the reader's units to one of the view's */
    float taps[2];   /* the view's pixels in one of the reader's, each way */
} picture_window;

/* In the pixels of a view's full planes. */
typedef struct window_place {
    float x, y;
} window_place;

static inline float view_pixel_size(const billow_view *view) {
    return (view->right - view->left) / (float)view->width;
}

static inline window_place place_in_window(const picture_window *through, float x, float y) {
    /* In the view's units: about where its underside begins. */
    const float base_edge = 0.1f;
    const billow_view *view = through->view;
    const float *map = through->map;
    const float u = map[0] * x + map[1] * y + map[2];
    const float upright = (map[3] * x + map[4] * y) / most(1 + through->taper * u, 0.3f) + map[5];
    const float v = upright - 2 * through->flat_base * most(base_edge - upright, 0);
    const float pixels_per_unit = (float)view->width / (view->right - view->left);
    return (window_place){(u - view->left) * pixels_per_unit, (v - view->bottom) * pixels_per_unit};
}

/* Planes are read from 0 to 1, and continued past the view's edges. */
static inline float nearest_texel(const billow_view *view, int plane, window_place at) {
    const int shift = plane >= BILLOW_FULL_PLANES;
    const int column = (int)clamp(at.x, 0, (float)view->width - 1) >> shift;
    const int row = (int)clamp(at.y, 0, (float)view->height - 1) >> shift;
    return (float)view->planes[plane][row * (view->width >> shift) + column] * (1.0f / UINT8_MAX);
}

static inline float bilinear_texel(const billow_view *view, int plane, window_place at) {
    const float x = clamp(at.x - 0.5f, 0, (float)view->width - 1.01f);
    const float y = clamp(at.y - 0.5f, 0, (float)view->height - 1.01f);
    const int column = (int)x;
    const int row = (int)y;
    const uint8_t *low = view->planes[plane] + row * view->width + column;
    const uint8_t *high = low + view->width;
    const float across = x - (float)column;
    return mix(mix(low[0], low[1], across), mix(high[0], high[1], across), y - (float)row) * (1.0f / UINT8_MAX);
}

/* A full plane's mean over one of the reader's pixels. */
static inline float filtered_texel(const picture_window *through, int plane, window_place at) {
    const float across = through->taps[0] / 4;
    const float up = through->taps[1] / 4;
    if (across + up < 1) {
        return bilinear_texel(through->view, plane, at);
    }
    float sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const window_place tap = {at.x + (corner & 1 ? across : -across), at.y + (corner & 2 ? up : -up)};
        sum += bilinear_texel(through->view, plane, tap);
    }
    return sum / 4;
}

/* The reader's units to the outline, positive inside. */
static inline float depth_in_window(const picture_window *through, window_place at) {
    const billow_view *view = through->view;
    const float beyond = most(most(-at.x, at.x - (float)view->width), most(-at.y, at.y - (float)view->height));
    const float inside = BILLOW_DISTANCE_RANGE * (2 * nearest_texel(view, BILLOW_OUTLINE_DISTANCE, at) - 1);
    return (inside - most(beyond, 0) * view_pixel_size(view)) * through->scale;
}

/* How much brighter a place is than those round it. */
static inline float luma_detail(const billow_view *view, window_place at) {
    const float reach = 0.04f / view_pixel_size(view);
    const float around = nearest_texel(view, LUMA_PLANE, (window_place){at.x - reach, at.y - reach / 2}) +
                         nearest_texel(view, LUMA_PLANE, (window_place){at.x + reach, at.y - reach / 2}) +
                         nearest_texel(view, LUMA_PLANE, (window_place){at.x, at.y + reach});
    return bilinear_texel(view, LUMA_PLANE, at) - around / 3;
}

#endif
