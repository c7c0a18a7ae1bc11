#include "sprite_tools/view_encoder.h"

#include "core/maths.h"
#include "core/support.h"
#include "sprite_tools/planes.h"

/* Thinner cloud than this cannot be seen, and is cropped away. */
#define FAINTEST_OPTICAL_DEPTH 0.008f
/* The outline that a dissolving cloud shrinks from. */
#define OUTLINE_OPTICAL_DEPTH 0.05f
/* Cloud units. Nearness warps a view, and a step in it would tear the picture. */
#define NEARNESS_BLUR 0.05f
/* Clear pixels on each side, so that filtering never reaches a neighbour in the atlas. */
enum { MARGIN = 6 };

billow_status billow_raw_view_allocate(raw_view *view, billow_error *error) {
    size_t area = (size_t)view->width * view->height;
    view->optical_depth = allocate(NULL, area * (LIGHT_COUNT + 2) * sizeof(float), error);
    if (!view->optical_depth) {
        return BILLOW_OUT_OF_MEMORY;
    }
    view->nearness = view->optical_depth + area;
    for (int light = 0; light < LIGHT_COUNT; light++) {
        view->light[light] = view->nearness + area * (light + 1);
    }
    return BILLOW_OK;
}

void billow_raw_view_release(raw_view *view) {
    free(view->optical_depth);
    view->optical_depth = NULL;
}

/* A window onto a raw view, which may reach past its edges. */
typedef struct crop {
    const raw_view *raw;
    int x, y, width, height;
} crop;

static void pad_span(int first, int last, int *start, int *length) {
    int used = last - first + 1;
    *length = (used + 2 * MARGIN + BILLOW_VIEW_SIDE_STEP - 1) / BILLOW_VIEW_SIDE_STEP * BILLOW_VIEW_SIDE_STEP;
    *start = first - (*length - used) / 2;
}

static bool find_crop(const raw_view *raw, crop *window) {
    int low[2] = {raw->width, raw->height};
    int high[2] = {-1, -1};
    for (int i = 0; i < raw->width * raw->height; i++) {
        const int at[2] = {i % raw->width, i / raw->width};
        for (int axis = 0; axis < 2 && raw->optical_depth[i] > FAINTEST_OPTICAL_DEPTH; axis++) {
            low[axis] = at[axis] < low[axis] ? at[axis] : low[axis];
            high[axis] = at[axis] > high[axis] ? at[axis] : high[axis];
        }
    }
    window->raw = raw;
    pad_span(low[0], high[0], &window->x, &window->width);
    pad_span(low[1], high[1], &window->y, &window->height);
    return high[0] >= 0;
}

static float cropped(const crop *window, const float *plane, int x, int y) {
    const raw_view *raw = window->raw;
    x += window->x;
    y += window->y;
    bool inside = x >= 0 && y >= 0 && x < raw->width && y < raw->height;
    return inside && raw->optical_depth[y * raw->width + x] > FAINTEST_OPTICAL_DEPTH ? plane[y * raw->width + x] : 0;
}

static uint8_t to_byte(float unit) {
    return (uint8_t)(saturate(unit) * 255 + 0.5f);
}

/* Halves a plane, weighted by opacity, and continues it where there is no cloud. `weights` has room for three. */
static void halve(const crop *window, const float *plane, float *values, float *weights) {
    int width = window->width / 2;
    int height = window->height / 2;
    for (int i = 0; i < width * height; i++) {
        float sum = 0;
        float weight = 0;
        for (int corner = 0; corner < 4; corner++) {
            int x = i % width * 2 + corner % 2;
            int y = i / width * 2 + corner / 2;
            float opacity = least(cropped(window, window->raw->optical_depth, x, y), 1);
            sum += opacity * cropped(window, plane, x, y);
            weight += opacity;
        }
        values[i] = weight > 0 ? sum / weight : 0;
        weights[i] = least(weight / (4 * OUTLINE_OPTICAL_DEPTH), 1);
    }
    billow_plane_fill_gaps(values, weights, weights + width * height, width, height);
}

static void encode_distance(const crop *window, uint8_t *plane, float *distances, float *scratch) {
    int width = window->width;
    for (int i = 0; i < width * window->height; i++) {
        distances[i] = cropped(window, window->raw->optical_depth, i % width, i / width) - OUTLINE_OPTICAL_DEPTH;
    }
    billow_plane_signed_distance(distances, scratch, width, window->height);
    for (int i = 0; i < width * window->height / 4; i++) {
        const float *block = &distances[i / (width / 2) * 2 * width + i % (width / 2) * 2];
        float units = (block[0] + block[1] + block[width] + block[width + 1]) / 4 * window->raw->pixel_size;
        plane[i] = to_byte(0.5f + 0.5f * units / BILLOW_DISTANCE_RANGE);
    }
}

/* `scratch` holds two floats for each pixel of the window. */
static billow_view encode_view(const crop *window, uint8_t *pixels, float *scratch) {
    const raw_view *raw = window->raw;
    int area = window->width * window->height;
    billow_view view = {.elevation = raw->elevation, .width = window->width, .height = window->height};
    view.left = raw->left + (float)window->x * raw->pixel_size;
    view.bottom = raw->bottom + (float)window->y * raw->pixel_size;
    view.right = view.left + (float)view.width * raw->pixel_size;
    view.top = view.bottom + (float)view.height * raw->pixel_size;
    view.optical_depth = pixels;
    for (int i = 0; i < area; i++) {
        float depth = cropped(window, raw->optical_depth, i % view.width, i / view.width);
        pixels[i] = to_byte(cbrtf(depth / BILLOW_OPTICAL_DEPTH_RANGE));
    }
    uint8_t *planes[BILLOW_PLANE_COUNT];
    for (int plane = 0; plane < BILLOW_PLANE_COUNT; plane++) {
        view.planes[plane] = planes[plane] = pixels + area + plane * (area / 4);
    }
    for (int light = 0; light < LIGHT_COUNT; light++) {
        halve(window, raw->light[light], scratch, scratch + area);
        for (int i = 0; i < area / 4; i++) {
            planes[light][i] = to_byte(sqrtf(most(scratch[i], 0) / BILLOW_LIGHT_RANGE));
        }
    }
    halve(window, raw->nearness, scratch, scratch + area);
    billow_plane_blur(scratch, view.width / 2, view.height / 2, NEARNESS_BLUR / raw->pixel_size / 2);
    for (int i = 0; i < area / 4; i++) {
        planes[BILLOW_NEARNESS][i] = to_byte(0.5f + 0.5f * scratch[i] / BILLOW_NEARNESS_RANGE);
    }
    encode_distance(window, planes[BILLOW_OUTLINE_DISTANCE], scratch, scratch + area);
    return view;
}

billow_status billow_encode_shape(billow_sprites *sprites, billow_shape_kind kind, const raw_view *views,
                                  int view_count, billow_error *error) {
    if (view_count < 2 || view_count > BILLOW_MAX_VIEWS) {
        return REFUSE(error, "a shape has 2 to %d views, not %d", BILLOW_MAX_VIEWS, view_count);
    }
    crop windows[BILLOW_MAX_VIEWS];
    size_t area = 0;
    for (int i = 0; i < view_count; i++) {
        if (!find_crop(&views[i], &windows[i])) {
            return REFUSE(error, "the picture has no cloud in it: it is transparent throughout");
        }
        area += (size_t)windows[i].width * windows[i].height;
    }
    const size_t bytes_per_pixel = 1 + BILLOW_PLANE_COUNT / 4;
    float *scratch = allocate(NULL, area * (2 * sizeof(float) + bytes_per_pixel), error);
    if (!scratch) {
        return BILLOW_OUT_OF_MEMORY;
    }
    uint8_t *pixels = (uint8_t *)(scratch + 2 * area);
    billow_shape shape = {.kind = kind, .view_count = view_count};
    for (int i = 0; i < view_count; i++) {
        shape.views[i] = encode_view(&windows[i], pixels, scratch);
        pixels += bytes_per_pixel * windows[i].width * windows[i].height;
    }
    billow_status status = billow_sprites_add(sprites, &shape, error);
    free(scratch);
    return status;
}
