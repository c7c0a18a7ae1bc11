/* Reads a view of a picture through a change of shape. It runs millions of times, so pixels are read in integers. */
#ifndef BILLOW_CORE_PICTURE_WINDOW_H
#define BILLOW_CORE_PICTURE_WINDOW_H

#include "billow/sprites.h"
#include "core/maths.h"

enum { LUMA_PLANE = BILLOW_FIRST_COMPONENT + BILLOW_LUMA_COMPONENT };

/* Places within a view, and shares, are counted in these parts of one. */
enum { PART_BITS = 8, PARTS = 1 << PART_BITS };

typedef struct view_point {
    int x, y; /* in parts of a pixel of the full planes */
} view_point;

typedef struct picture_window {
    const billow_view *view;
    float map[6];    /* from the reader's units to the view's, by rows */
    float taper;     /* by how much taller it is one of its units to the right */
    float flat_base; /* 0 to 1: its underside is foreshortened, as it is from far off */
    float scale;     /* the reader's units to one of the view's */
    /* The rest is set by focus_window. */
    float pixels_per_unit, pixel_size; /* the view's */
    view_point right, up;              /* half of one of the reader's pixels, before taper and foreshortening */
    view_point tap;                    /* a quarter of one, or 0 if it covers under two of the view's */
} picture_window;

typedef struct window_place {
    view_point point; /* the nearest one in the view */
    int half_index;   /* in the planes of half size */
    float beyond;     /* the view's pixels past its edge */
    float steepness;  /* what taper and foreshortening make of a step upward */
} window_place;

/* As stored. */
typedef struct form_texel {
    int thickness, luma;
} form_texel;

static inline float view_pixel_size(const billow_view *view) {
    return (view->right - view->left) / (float)view->width;
}

static inline int parts_of_pixel(float pixels) {
    return (int)(clamp(pixels, -BILLOW_MAX_VIEW_SIDE, BILLOW_MAX_VIEW_SIDE) * PARTS);
}

/* For a reader with pixels of this size, each of which covers so many of its units across and upward. */
static inline picture_window focus_window(picture_window window, float pixel_size, float across, float upward) {
    window.pixel_size = view_pixel_size(window.view);
    window.pixels_per_unit = 1 / window.pixel_size;
    const float half = pixel_size * window.pixels_per_unit / 2;
    window.right = (view_point){parts_of_pixel(half * window.map[0]), parts_of_pixel(half * window.map[3])};
    window.up = (view_point){parts_of_pixel(half * window.map[1]), parts_of_pixel(half * window.map[4])};
    if (half * (across + upward) >= 2) {
        window.tap = (view_point){parts_of_pixel(half * across / 2), parts_of_pixel(half * upward / 2)};
    }
    return window;
}

static inline window_place place_in_window(const picture_window *through, float x, float y) {
    /* In the view's units: about where its underside begins. */
    const float base_edge = 0.1f;
    const billow_view *view = through->view;
    const float *map = through->map;
    const float u = map[0] * x + map[1] * y + map[2];
    window_place at = {.steepness = 1 / maxf(1 + through->taper * u, 0.3f)};
    float v = (map[3] * x + map[4] * y) * at.steepness + map[5];
    if (v < base_edge) {
        v -= 2 * through->flat_base * (base_edge - v);
        at.steepness *= 1 + 2 * through->flat_base;
    }
    const float column = (u - view->left) * through->pixels_per_unit;
    const float row = (v - view->bottom) * through->pixels_per_unit;
    const float kept_column = clamp(column, 0, (float)(view->width - 1));
    const float kept_row = clamp(row, 0, (float)(view->height - 1));
    at.beyond = maxf(fabsf(column - kept_column), fabsf(row - kept_row));
    at.point = (view_point){(int)(kept_column * PARTS), (int)(kept_row * PARTS)};
    at.half_index = (at.point.y >> (PART_BITS + 1)) * (view->width >> 1) + (at.point.x >> (PART_BITS + 1));
    return at;
}

/* Planes are continued past the view's edges. */
static inline int column_at(const billow_view *view, int x) {
    return clamp_int(x, 0, view->width * PARTS - 1) >> PART_BITS;
}

static inline int row_start_at(const billow_view *view, int y) {
    return (clamp_int(y, 0, view->height * PARTS - 1) >> PART_BITS) * view->width;
}

static inline int full_index_at(const billow_view *view, int x, int y) {
    return row_start_at(view, y) + column_at(view, x);
}

/* Both planes in the halves of one word, so that they are filtered together. */
static inline uint32_t form_pair(const billow_view *view, int index) {
    return view->planes[BILLOW_OPTICAL_DEPTH][index] | (uint32_t)view->planes[LUMA_PLANE][index] << 16;
}

static inline uint32_t mix_pairs(uint32_t from, uint32_t to, uint32_t share) {
    return (from * (PARTS - share) + to * share + 0x800080U) >> PART_BITS & 0xff00ffU;
}

static inline uint32_t bilinear_pair(const billow_view *view, view_point at) {
    const int x = clamp_int(at.x - PARTS / 2, 0, (view->width - 1) * PARTS - 1);
    const int y = clamp_int(at.y - PARTS / 2, 0, (view->height - 1) * PARTS - 1);
    const int low = (y >> PART_BITS) * view->width + (x >> PART_BITS);
    const int high = low + view->width;
    const uint32_t across = (uint32_t)x % PARTS;
    return mix_pairs(mix_pairs(form_pair(view, low), form_pair(view, low + 1), across),
                     mix_pairs(form_pair(view, high), form_pair(view, high + 1), across), (uint32_t)y % PARTS);
}

static inline uint32_t mean_of_four_pairs(const billow_view *view, view_point at, view_point tap) {
    const int left = column_at(view, at.x - tap.x);
    const int right = column_at(view, at.x + tap.x);
    const int low = row_start_at(view, at.y - tap.y);
    const int high = row_start_at(view, at.y + tap.y);
    const uint32_t sum = form_pair(view, low + left) + form_pair(view, low + right) + form_pair(view, high + left) +
                         form_pair(view, high + right);
    return (sum + 0x20002U) >> 2;
}

/* The means over the reader's two by two pixels round a place, from the bottom left. */
static inline void read_form(const picture_window *through, const window_place *at, form_texel texels[4]) {
    const view_point right = through->right;
    const view_point up = {through->up.x, (int)((float)through->up.y * at->steepness)};
    for (int pixel = 0; pixel < 4; pixel++) {
        const int across = pixel & 1 ? 1 : -1;
        const int upward = pixel & 2 ? 1 : -1;
        const view_point point = {at->point.x + across * right.x + upward * up.x,
                                  at->point.y + across * right.y + upward * up.y};
        const uint32_t pair = through->tap.x ? mean_of_four_pairs(through->view, point, through->tap)
                                             : bilinear_pair(through->view, point);
        texels[pixel] = (form_texel){(int)(pair & UINT8_MAX), (int)(pair >> 16 & UINT8_MAX)};
    }
}

static inline float stored_distance(uint8_t byte) {
    return (float)byte * (2 * BILLOW_DISTANCE_RANGE / UINT8_MAX) - BILLOW_DISTANCE_RANGE;
}

/* The reader's units to the outline, positive inside. */
static inline float depth_in_window(const picture_window *through, const window_place *at) {
    const float inside = stored_distance(through->view->planes[BILLOW_OUTLINE_DISTANCE][at->half_index]);
    return (inside - at->beyond * through->pixel_size) * through->scale;
}

/* How much brighter a place is than those round it, where 1 is white. */
static inline float luma_detail(const picture_window *through, view_point at) {
    const billow_view *view = through->view;
    const uint8_t *luma = view->planes[LUMA_PLANE];
    const int reach = parts_of_pixel(0.04f * through->pixels_per_unit);
    const int around = luma[full_index_at(view, at.x - reach, at.y - reach / 2)] +
                       luma[full_index_at(view, at.x + reach, at.y - reach / 2)] +
                       luma[full_index_at(view, at.x, at.y + reach)];
    return (float)(3 * luma[full_index_at(view, at.x, at.y)] - around) * (1.0f / (3 * UINT8_MAX));
}

#endif
