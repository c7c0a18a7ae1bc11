/* Stacks of float planes, which every stage of cutting works on. Rows run from the top. */
#ifndef BILLOW_CUT_CANVAS_H
#define BILLOW_CUT_CANVAS_H

#include "billow/base.h"
#include "core/maths.h"

enum { MAX_PLANES = 44 };

/* The first planes of a canvas made from an image: sRGB values from 0 to 1, premultiplied. */
enum { RED, GREEN, BLUE, ALPHA, IMAGE_PLANES };

/* The planes follow each other in memory. */
typedef struct canvas {
    int width, height, area;
    float *plane[MAX_PLANES];
} canvas;

typedef struct box {
    int left, top, width, height;
} box;

/* Zeroed. Releasing is safe after a failure too. */
billow_status billow_canvas_allocate(canvas *sheet, int width, int height, int planes, billow_error *error);
void billow_canvas_release(canvas *sheet);

/* Allocates a canvas, and fills its first planes with a part of an image, resized by `scale`. */
billow_status billow_canvas_from_image(canvas *sheet, const billow_image *image, box part, float scale, int planes,
                                       billow_error *error);

/* Allocates a canvas no larger than `longest_side`, whose first planes are the averages of `from`'s. */
billow_status billow_canvas_shrink(canvas *sheet, const canvas *from, int longest_side, int kept, int planes,
                                   billow_error *error);

/* Blurs a copy; `to` may be `from`. */
void billow_canvas_blur(const canvas *sheet, int from, int to, float deviation);

/* Bilinear, with u and v from 0 to 1 across the canvas. */
float billow_canvas_sample(const canvas *sheet, int plane, float u, float v);

/* The same, for `count` planes in a row. */
void billow_canvas_sample_planes(const canvas *sheet, int first, int count, float u, float v, float *values);

/* The value, from -2 to 2, below which lies `share` of the weight; `otherwise` if there is no weight. */
float billow_canvas_quantile(const canvas *sheet, int plane, int weights, float share, float otherwise);

float billow_canvas_mean(const canvas *sheet, int plane);

/* Refuses a NULL, empty or vast image, which the message calls `name`. */
billow_status billow_check_image(const billow_image *image, const char *name, billow_error *error);

/* The index of the pixel (dx, dy) from pixel i, held inside the canvas. */
static inline int beside(const canvas *sheet, int i, int dx, int dy) {
    return clamp_int(i / sheet->width + dy, 0, sheet->height - 1) * sheet->width +
           clamp_int(i % sheet->width + dx, 0, sheet->width - 1);
}

/* One of the four neighbours of pixel i, or i itself at the border. */
static inline int neighbour(const canvas *sheet, int i, int side) {
    return beside(sheet, i, (side == 0) - (side == 1), (side == 2) - (side == 3));
}

static inline bool on_border(const canvas *sheet, int i) {
    return i < sheet->width || i >= sheet->area - sheet->width || i % sheet->width == 0 || (i + 1) % sheet->width == 0;
}

static inline float u_of(const canvas *sheet, int i) {
    return ((float)(i % sheet->width) + 0.5f) / (float)sheet->width;
}

static inline float v_of(const canvas *sheet, int i) {
    int row = i / sheet->width;
    return ((float)row + 0.5f) / (float)sheet->height;
}

static inline float3 colour_at(const canvas *sheet, int first_plane, int i) {
    return (float3){sheet->plane[first_plane][i], sheet->plane[first_plane + 1][i], sheet->plane[first_plane + 2][i]};
}

static inline void set_colour(const canvas *sheet, int first_plane, int i, float3 colour) {
    sheet->plane[first_plane][i] = colour.x;
    sheet->plane[first_plane + 1][i] = colour.y;
    sheet->plane[first_plane + 2][i] = colour.z;
}

/* The change of colour in a pixel, across and down. */
static inline float3 slope_along(const canvas *sheet, int i, int dx, int dy) {
    return scale3(
        sub3(colour_at(sheet, RED, beside(sheet, i, dx, dy)), colour_at(sheet, RED, beside(sheet, i, -dx, -dy))), 0.5f);
}

static inline float slope_at(const canvas *sheet, int i) {
    const float3 across = slope_along(sheet, i, 1, 0);
    const float3 down = slope_along(sheet, i, 0, 1);
    return sqrtf(dot3(across, across) + dot3(down, down));
}

/* JPEG's weights: the one mix of the channels that it keeps at full resolution. */
static inline float luma(float3 colour) {
    return dot3(colour, (float3){0.299f, 0.587f, 0.114f});
}

static inline uint8_t byte_of(float unit) {
    return (uint8_t)(saturate(unit) * 255 + 0.5f);
}

#endif
