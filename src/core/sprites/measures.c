#include "core/sprites/measures.h"

#include "core/maths.h"

static void widen_outline(float outline[8], float x, float y) {
    const float reach[4] = {x, x + y, y, y - x};
    for (int i = 0; i < 4; i++) {
        outline[i] = maxf(outline[i], reach[i]);
        outline[i + 4] = maxf(outline[i + 4], -reach[i]);
    }
}

/* Widens the outline to hold the row's first and last pixels that can show. */
static void outline_row(const billow_view *view, const uint8_t *line, float y, float outline[8]) {
    enum { FAINTEST_THICKNESS = 24 };
    const float step = (view->right - view->left) / (float)view->width;
    int first = 0;
    int last = view->width - 1;
    while (first <= last && line[first] < FAINTEST_THICKNESS) {
        first++;
    }
    while (first <= last && line[last] < FAINTEST_THICKNESS) {
        last--;
    }
    if (first <= last) {
        widen_outline(outline, view->left + (float)first * step, y);
        widen_outline(outline, view->left + (float)(last + 1) * step, y);
    }
}

/* Every other row and column is enough, and this runs while a game starts. */
static view_measures measure_view(const billow_view *view, const float opacities[256]) {
    const float step_x = (view->right - view->left) / (float)view->width;
    const float step_y = (view->top - view->bottom) / (float)view->height;
    view_measures measures = {0};
    float moments[3] = {1e-6f, 0, 0};
    for (int side = 0; side < 8; side++) {
        measures.outline[side] = -INFINITY;
    }
    for (int row = 0; row < view->height; row += 2) {
        const uint8_t *line = view->planes[BILLOW_OPTICAL_DEPTH] + row * view->width;
        float y = view->bottom + ((float)row + 0.5f) * step_y;
        float sum = 0;
        for (int column = 0; column < view->width; column += 2) {
            sum += opacities[line[column]];
        }
        outline_row(view, line, y, measures.outline);
        moments[0] += sum;
        moments[1] += sum * y;
        moments[2] += sum * y * y;
    }
    measures.area = moments[0] * 4 * step_x * step_y;
    measures.centre = moments[1] / moments[0];
    measures.spread = sqrtf(maxf(moments[2] / moments[0] - square(measures.centre), square(step_y)));
    widen_outline(measures.outline, (view->left + view->right) / 2, measures.centre);
    for (int side = 0; side < 8; side++) {
        measures.outline[side] += step_y;
    }
    return measures;
}

static float radius_of(const view_measures *view) {
    const float octagon_corner = 1.0824f; /* 1 / cos 22.5 degrees */
    float radius = 0;
    for (int i = 0; i < 8; i++) {
        radius = maxf(radius, view->outline[i] * (i % 2 ? 0.7072f : 1));
    }
    return radius * octagon_corner;
}

/* Seen at elevation e, a cloud hides area / sin e of its layer. Cover averages that over the sky above 10 degrees. */
static float covering_area(const billow_shape *shape, const shape_measures *measures) {
    enum { BANDS = 16 };
    const float lowest = sinf(10 * DEGREE_F);
    float sum = 0;
    for (int band = 0; band < BANDS; band++) {
        float sine = mix(lowest, 1, ((float)band + 0.5f) / BANDS);
        float elevation = asinf(sine) / DEGREE_F;
        int below = 0;
        while (shape->views[below + 1].elevation < elevation) {
            below++;
        }
        const billow_view *views = &shape->views[below];
        float upward = saturate((elevation - views[0].elevation) / (views[1].elevation - views[0].elevation));
        sum += mix(measures->views[below].area, measures->views[below + 1].area, upward) / sine;
    }
    return sum / BANDS;
}

shape_measures billow_measure_shape(const billow_shape *shape) {
    float opacities[256];
    for (int byte = 0; byte < 256; byte++) {
        opacities[byte] = 1 - expf(-BILLOW_OPTICAL_DEPTH_RANGE * powf((float)byte / 255, 3));
    }
    shape_measures measures = {0};
    for (int view = 0; view < shape->view_count; view++) {
        measures.views[view] = measure_view(&shape->views[view], opacities);
        measures.radius = maxf(measures.radius, radius_of(&measures.views[view]));
    }
    measures.height = measures.views[0].outline[2];
    measures.covering_area = covering_area(shape, &measures);
    return measures;
}
