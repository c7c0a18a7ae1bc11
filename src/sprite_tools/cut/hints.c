/* Three ways of saying roughly where one cloud is, each brought to the same form. */
#include "sprite_tools/cut/chart.h"
#include "sprite_tools/cut/paths.h"

enum { SCRATCH = CHART_SCRATCH, MORE_SCRATCH };

/* Shares of a cloud's size: how far off a found outline and a painted one may be, and the room to leave round it. */
#define FOUND_SLACK 0.08f
#define PAINTED_SLACK 0.16f
#define ROOM 0.22f
/* And how far in from the frame a merged cloud is more likely not the subject, which may stand on its bottom. */
#define FRAME_DOUBT 0.3f
/* A box may fall short of its cloud by this share of its own half. */
#define BOX_SLACK 0.1f

static billow_cut_box with_room(const canvas *chart, billow_cut_box part, float size) {
    const float across = (ROOM * size + 2) / (float)chart->width;
    const float down = (ROOM * size + 2) / (float)chart->height;
    return (billow_cut_box){saturate(part.left - across), saturate(part.top - down), saturate(part.right + across),
                            saturate(part.bottom + down)};
}

/* From ones and zeros in HINT. */
static billow_cut_box soften_hint(const canvas *chart, float slack) {
    float *hint = chart->plane[HINT];
    billow_cut_box part = {1, 1, 0, 0};
    float area = 0;
    for (int i = 0; i < chart->area; i++) {
        if (hint[i] > 0) {
            part = (billow_cut_box){minf(part.left, u_of(chart, i)), minf(part.top, v_of(chart, i)),
                                    maxf(part.right, u_of(chart, i)), maxf(part.bottom, v_of(chart, i))};
            area++;
        }
    }
    billow_depth_inside(chart, HINT, HINT, SCRATCH);
    for (int i = 0; i < chart->area; i++) {
        hint[i] = clamp(hint[i] / (slack * sqrtf(area) + 1) + 0.25f, -1, 1);
    }
    return area > 0 ? with_room(chart, part, sqrtf(area)) : (billow_cut_box){0};
}

billow_cut_box billow_hint_at_candidate(const canvas *chart, const candidate *cloud, bool merged) {
    for (int i = 0; i < chart->area; i++) {
        chart->plane[HINT][i] = (int)chart->plane[LABEL][i] == cloud->label ? 1.0f : 0.0f;
    }
    const billow_cut_box part = soften_hint(chart, FOUND_SLACK);
    if (merged) {
        float *to_frame = chart->plane[SCRATCH];
        for (int i = 0; i < chart->area; i++) {
            to_frame[i] =
                on_border(chart, i) && i < chart->area - chart->width && (int)chart->plane[LABEL][i] == cloud->label
                    ? 0
                    : INFINITY;
        }
        billow_spread_cost(chart, SCRATCH, INFINITY, 1 / sqrtf(cloud->area));
        for (int i = 0; i < chart->area; i++) {
            chart->plane[HINT][i] = minf(chart->plane[HINT][i], 2 * (to_frame[i] - FRAME_DOUBT));
        }
    }
    return part;
}

billow_cut_box billow_hint_at_mask(const canvas *chart) {
    for (int i = 0; i < chart->area; i++) {
        chart->plane[SCRATCH][i] = 1;
    }
    billow_heaviest_patch(chart, LABEL, SCRATCH, HINT);
    for (int i = 0; i < chart->area; i++) {
        chart->plane[LABEL][i] *= 1 - chart->plane[HINT][i];
    }
    return soften_hint(chart, PAINTED_SLACK);
}

/* A neighbour that only reaches into the box is not wanted. */
static void discourage_neighbours(const canvas *chart) {
    float inside[MAX_CANDIDATES] = {0};
    bool spills[MAX_CANDIDATES] = {0};
    float *hint = chart->plane[HINT];
    float main_cloud = 0;
    for (int i = 0; i < chart->area; i++) {
        const int label = (int)chart->plane[LABEL][i];
        if (label >= 0) {
            inside[label] += maxf(hint[i], 0);
            spills[label] = spills[label] || hint[i] < -0.9f || on_border(chart, i);
            main_cloud = maxf(main_cloud, inside[label]);
        }
    }
    for (int i = 0; i < chart->area; i++) {
        const int label = (int)chart->plane[LABEL][i];
        if (label >= 0 && spills[label] && inside[label] < 0.25f * main_cloud) {
            hint[i] = maxf(hint[i] - 0.6f, -1);
        }
    }
}

/* A cloud reaches the sides of its box, but seldom the corners. */
billow_cut_box billow_hint_at_box(const canvas *chart, billow_cut_box pick) {
    const float width = pick.right - pick.left;
    const float height = pick.bottom - pick.top;
    for (int i = 0; i < chart->area; i++) {
        const float x = fabsf(2 * (u_of(chart, i) - pick.left) / width - 1);
        const float y = fabsf(2 * (v_of(chart, i) - pick.top) / height - 1);
        const float inside = mix(1, -0.1f, smoothstep(0.4f, 1.35f, sqrtf(x * x + y * y)));
        chart->plane[HINT][i] = mix(inside, -1, smoothstep(1 - BOX_SLACK / 2, 1 + 2 * BOX_SLACK, maxf(x, y)));
    }
    discourage_neighbours(chart);
    return with_room(chart, pick, sqrtf(0.6f * width * height * (float)chart->area));
}
