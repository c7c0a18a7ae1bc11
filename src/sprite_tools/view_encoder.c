#include "sprite_tools/view_encoder.h"

#include "core/sprites/view_storage.h"
#include "core/support.h"
#include "sprite_tools/light_components.h"
#include "sprite_tools/planes.h"

/* Thinner cloud than this cannot be seen, and is cropped away. */
#define FAINTEST_OPTICAL_DEPTH 0.008f
/* The outline that a dissolving cloud shrinks from. */
#define OUTLINE_OPTICAL_DEPTH 0.05f
/* The light of thinner cloud is noisy, and leans on its neighbours'. */
#define TRUSTED_OPTICAL_DEPTH 0.25f
/* Clear pixels on each side, so that filtering never reaches a neighbour in the atlas. */
enum { MARGIN = 6, MAX_PADDING = 2 * MARGIN + BILLOW_VIEW_SIDE_STEP };

billow_status billow_raw_view_allocate(raw_view *view, billow_error *error) {
    size_t area = (size_t)view->width * view->height;
    view->optical_depth = allocate(NULL, area * sizeof(float), error);
    view->heights = allocate(NULL, area * sizeof(float), error);
    view->light = allocate(NULL, area * TRACED_SUNS * sizeof(float), error);
    return view->optical_depth && view->heights && view->light ? BILLOW_OK : BILLOW_OUT_OF_MEMORY;
}

void billow_raw_view_release(raw_view *view) {
    free(view->optical_depth);
    free(view->heights);
    free(view->light);
    view->optical_depth = view->heights = view->light = NULL;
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

/* Shrinks a plane `by` 1 or 2, weighted by opacity, and continues it where there is no cloud. */
static void encode_plane(const crop *window, const float *plane, int by, uint8_t *bytes, float *scratch) {
    const int width = window->width / by;
    const int area = width * window->height / by;
    float *weights = scratch + area;
    for (int i = 0; i < area; i++) {
        float sum = 0;
        float weight = 0;
        for (int corner = 0; corner < by * by; corner++) {
            int x = i % width * by + corner % by;
            int y = i / width * by + corner / by;
            float opacity = minf(cropped(window, window->raw->optical_depth, x, y), 1);
            sum += opacity * cropped(window, plane, x, y);
            weight += opacity;
        }
        scratch[i] = weight > 0 ? sum / weight : 0;
        weights[i] = minf(weight / ((float)(by * by) * TRUSTED_OPTICAL_DEPTH), 1);
    }
    billow_plane_fill_gaps(scratch, weights, weights + area, width, area / width);
    for (int i = 0; i < area; i++) {
        bytes[i] = to_byte(scratch[i]);
    }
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

static billow_view layout_of(const crop *window) {
    const raw_view *raw = window->raw;
    billow_view view = {.elevation = raw->elevation, .width = window->width, .height = window->height};
    view.left = raw->left + (float)window->x * raw->pixel_size;
    view.bottom = raw->bottom + (float)window->y * raw->pixel_size;
    view.right = view.left + (float)view.width * raw->pixel_size;
    view.top = view.bottom + (float)view.height * raw->pixel_size;
    return view;
}

/* `plane` has room for the raw view, and `scratch` for four of the window. */
static void encode_view(const crop *window, const view_storage *stored, float *plane, float *scratch) {
    const raw_view *raw = window->raw;
    for (int i = 0; i < window->width * window->height; i++) {
        float depth = cropped(window, raw->optical_depth, i % window->width, i / window->width);
        stored->planes[BILLOW_OPTICAL_DEPTH][i] = to_byte(cbrtf(depth / BILLOW_OPTICAL_DEPTH_RANGE));
    }
    light_basis basis;
    billow_find_light_basis(raw, &basis);
    memcpy(stored->suns, basis.suns, sizeof basis.suns);
    for (int i = 0; i < BILLOW_LIGHT_COMPONENTS; i++) {
        const int name = BILLOW_FIRST_COMPONENT + i;
        billow_light_component(raw, &basis, i, plane);
        encode_plane(window, plane, plane_shrinkage(name), stored->planes[name], scratch);
    }
    billow_sky_shares(raw, plane);
    encode_plane(window, plane, 2, stored->planes[BILLOW_SKY_SHARE], scratch);
    for (int i = 0; i < raw->width * raw->height; i++) {
        plane[i] = sqrtf(maxf(raw->heights[i], 0) / BILLOW_HEIGHT_RANGE);
    }
    encode_plane(window, plane, 2, stored->planes[BILLOW_HEIGHT], scratch);
    encode_distance(window, stored->planes[BILLOW_OUTLINE_DISTANCE], scratch, scratch + window->width * window->height);
}

billow_status billow_encode_shape(billow_sprites *sprites, billow_shape_kind kind, float metres, const raw_view *views,
                                  int view_count, billow_error *error) {
    if (view_count < 2 || view_count > BILLOW_MAX_VIEWS) {
        return REFUSE(error, "a shape has 2 to %d views, not %d", BILLOW_MAX_VIEWS, view_count);
    }
    crop windows[BILLOW_MAX_VIEWS];
    billow_shape shape = {.kind = kind, .metres = metres, .view_count = view_count};
    size_t area = (size_t)MAX_PADDING * MAX_PADDING;
    size_t all_pixels = 0;
    for (int i = 0; i < view_count; i++) {
        if (!find_crop(&views[i], &windows[i])) {
            return REFUSE(error, "the picture has no cloud in it: it is transparent throughout");
        }
        shape.views[i] = layout_of(&windows[i]);
        all_pixels += (size_t)windows[i].width * windows[i].height;
        const size_t padded = (size_t)(views[i].width + MAX_PADDING) * (views[i].height + MAX_PADDING);
        area = padded > area ? padded : area;
    }
    float *scratch = allocate(NULL, 5 * area * sizeof(float), error);
    uint8_t *pixels = allocate(NULL, all_pixels * BYTES_PER_PIXEL, error);
    billow_light_mix suns[BILLOW_MAX_VIEWS][BILLOW_STORED_SUNS];
    for (size_t i = 0, used = 0; scratch && pixels && i < (size_t)view_count; i++) {
        const view_storage stored = store_view_at(&shape.views[i], pixels + used, suns[i]);
        encode_view(&windows[i], &stored, scratch, scratch + area);
        used += (size_t)windows[i].width * windows[i].height * BYTES_PER_PIXEL;
    }
    billow_status status = scratch && pixels ? billow_sprites_add(sprites, &shape, error) : BILLOW_OUT_OF_MEMORY;
    free(scratch);
    free(pixels);
    return status;
}
