/* The outline of one cloud, as a minimum cut: it takes in hinted cloud, keeps out bare sky, and is short where it
 * cannot follow an edge. As in GrabCut (Rother, Kolmogorov and Blake, 2004), the hint teaches what the cloud looks
 * like. */
#include "sprite_tools/cut/close_up.h"
#include "sprite_tools/cut/paths.h"

#include <string.h>

enum { GAIN_INSIDE = CLOSE_SCRATCH, TOLL, FLOW_ACROSS, FLOW_DOWN, LEADING, SCRATCH, TEXTURE };
enum { CUT_STEPS = 260, COLOUR_STEPS = 12, COLOUR_BINS = COLOUR_STEPS * COLOUR_STEPS * COLOUR_STEPS };

/* The side of a square of a close-up's area, in its pixels. */
#define CLOSE_SIDE 230.0f
/* What a pixel is worth against a pixel's length of outline, times that side. */
#define CLOUD_WORTH 36.0f
#define SKY_COST 22.0f
/* The share of a close-up's width along which a cloud meets the ground if it stands on it. */
#define MIN_CONTACT 0.35f
/* Of its outline, and of its sky. */
#define CRISPEST_WISP 0.22f
#define GREYEST_BLUE 0.66f

/* Chambolle and Pock's (2011) primal-dual steps for the continuous cut, which unlike a graph's favours no direction. */
static void find_minimum_cut(const canvas *sheet) {
    const float step = 0.35f; /* just under 1 / sqrt(8) */
    const int width = sheet->width;
    float *restrict own = sheet->plane[OWN];
    float *restrict leading = sheet->plane[LEADING];
    float *restrict across = sheet->plane[FLOW_ACROSS];
    float *restrict down = sheet->plane[FLOW_DOWN];
    const float *restrict toll = sheet->plane[TOLL];
    const float *restrict gain = sheet->plane[GAIN_INSIDE];
    memcpy(leading, own, sizeof(float) * sheet->area);
    memset(across, 0, sizeof(float) * sheet->area);
    memset(down, 0, sizeof(float) * sheet->area);
    for (int round = 0; round < CUT_STEPS; round++) {
        for (int i = 0; i < sheet->area - width; i++) {
            const float x = across[i] + step * (leading[i + 1] - leading[i]);
            const float y = down[i] + step * (leading[i + width] - leading[i]);
            const float held = toll[i] / maxf(sqrtf(x * x + y * y), toll[i] + 1e-6f);
            across[i] = x * held;
            down[i] = y * held;
        }
        for (int i = width - 1; i < sheet->area; i += width) {
            across[i] = 0;
        }
        for (int i = 0; i < width; i++) {
            leading[i] = own[i] = own[i + width];
        }
        for (int i = width; i < sheet->area; i++) {
            const float next =
                saturate(own[i] + step * (across[i] - across[i - 1] + down[i] - down[i - width] + gain[i]));
            leading[i] = 2 * next - own[i];
            own[i] = next;
        }
    }
}

static int colour_bin(const canvas *sheet, int i) {
    const float3 colour = colour_at(sheet, RED, i);
    const float shares[] = {luma(colour) / 1.2f, 0.5f + 1.2f * (colour.z - colour.x), 4 * sheet->plane[TEXTURE][i]};
    int bin = 0;
    for (int axis = 0; axis < 3; axis++) {
        bin = bin * COLOUR_STEPS + clamp_int((int)(shares[axis] * COLOUR_STEPS), 0, COLOUR_STEPS - 1);
    }
    return bin;
}

/* Leaves in SCRATCH, from -1 to 1, how much more each pixel looks like the hinted cloud than like the cloud round it.
 */
static void compare_looks(const canvas *sheet) {
    float inside[COLOUR_BINS] = {0};
    float outside[COLOUR_BINS] = {0};
    float totals[2] = {1, 0.05f * (float)sheet->area};
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[TEXTURE][i] = sqrtf(slope_at(sheet, i));
    }
    billow_canvas_blur(sheet, TEXTURE, TEXTURE, 3);
    for (int i = 0; i < sheet->area; i++) {
        const float weight = sheet->plane[HINT][i] * sheet->plane[OPEN_SKY][i] * (1 - sheet->plane[BARE][i]);
        (weight > 0 ? inside : outside)[colour_bin(sheet, i)] += square(weight);
        totals[weight <= 0] += square(weight);
    }
    for (int i = 0; i < sheet->area; i++) {
        const float own = inside[colour_bin(sheet, i)] / totals[0];
        const float other = outside[colour_bin(sheet, i)] / totals[1];
        sheet->plane[SCRATCH][i] = (own - other) / (own + other + 0.002f);
    }
    billow_canvas_blur(sheet, SCRATCH, SCRATCH, 2);
}

static void weigh_pixels(const canvas *sheet) {
    compare_looks(sheet);
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[LEADING][i] = maxf(sheet->plane[HINT][i], 0) * sheet->plane[BODY][i];
    }
    const float usual_texture = billow_canvas_quantile(sheet, TEXTURE, LEADING, 0.5f, 0) + 0.001f;
    billow_canvas_blur(sheet, BARE, LEADING, 2);
    for (int i = 0; i < sheet->area; i++) {
        const float hint = sheet->plane[HINT][i];
        const float body = sheet->plane[BODY][i];
        /* Off to the side, what is much smoother than the cloud is a veil behind. */
        const float smooth =
            smoothstep(0.62f, 0.45f, sheet->plane[TEXTURE][i] / usual_texture) * (1 - sheet->plane[SHADE][i]);
        const float belief = hint + (1 - fabsf(hint)) * (0.8f * sheet->plane[SCRATCH][i] - 1.5f * smooth);
        /* What neither stands out nor is known to be sky may be shade, if it is well inside. */
        const float sky = (1 - body) * mix(1 - smoothstep(0.2f, 0.8f, hint), 1, saturate(2 * sheet->plane[LEADING][i]));
        const float gain = CLOUD_WORTH * belief * (belief > 0 ? body : 3) - SKY_COST * sky;
        sheet->plane[GAIN_INSIDE][i] = mix(-4 * SKY_COST, gain, sheet->plane[OPEN_SKY][i]) / CLOSE_SIDE;
        sheet->plane[TOLL][i] = crossing_cost(sheet, i) * mix(1, 0.5f, 4 * body * (1 - body));
        sheet->plane[OWN][i] = sheet->plane[GAIN_INSIDE][i] > 0 ? 1.0f : 0.0f;
    }
}

static void copy_chart(const close_up *view, const billow_image *photograph, const canvas *chart) {
    const canvas *sheet = &view->sheet;
    for (int i = 0; i < sheet->area; i++) {
        const float u = ((float)view->part.left + (float)view->part.width * u_of(sheet, i)) / (float)photograph->width;
        const float v = ((float)view->part.top + (float)view->part.height * v_of(sheet, i)) / (float)photograph->height;
        float values[HINT + 1];
        billow_canvas_sample_planes(chart, OPEN_SKY, HINT + 1 - OPEN_SKY, u, v, &values[OPEN_SKY]);
        for (int plane = RED; plane <= HINT; plane++) {
            sheet->plane[plane][i] = plane < OPEN_SKY ? sheet->plane[plane][i] * view->exposure : values[plane];
        }
    }
}

/* A wisp has gaps between its strands, and no edge to follow. */
static void outline_wisp(const canvas *sheet) {
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[OWN][i] = smoothstep(0.02f, 0.12f, sheet->plane[CONTRAST][i]) * sheet->plane[OPEN_SKY][i];
    }
    billow_canvas_blur(sheet, OWN, OWN, CLOSE_SIDE / 50);
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[OWN][i] = sheet->plane[OWN][i] > 0.15f && sheet->plane[HINT][i] > 0.1f ? 1.0f : 0.0f;
    }
    billow_depth_inside(sheet, OWN, INSIDE_DEPTH, SCRATCH);
}

static bool is_translucent(const canvas *sheet) {
    float area = 0;
    float dense = 0;
    for (int i = 0; i < sheet->area; i++) {
        const float weight = sheet->plane[BODY][i] * maxf(sheet->plane[HINT][i], 0);
        const float shaded = sheet->plane[SHADE][i];
        area += weight;
        dense += weight * maxf(smoothstep(0.7f, 0.95f, sheet->plane[VEIL][i]), shaded);
    }
    return dense <= MIN_DENSE_SHARE * area;
}

/* A cloud that stands on the horizon gets a level base, at the middle height of the skyline under it. */
static void level_ground(const canvas *sheet) {
    float *contact = sheet->plane[LEADING];
    for (int i = 0; i < sheet->area; i++) {
        const int above = beside(sheet, i, 0, -4);
        const float drop = sheet->plane[OPEN_SKY][neighbour(sheet, i, 3)] - sheet->plane[OPEN_SKY][i];
        contact[i] = sheet->plane[HINT][above] > 0 ? maxf(drop, 0) * sheet->plane[BODY][above] : 0;
        sheet->plane[SCRATCH][i] = v_of(sheet, i);
    }
    if (billow_canvas_mean(sheet, LEADING) * (float)sheet->height > MIN_CONTACT) {
        const float level = billow_canvas_quantile(sheet, SCRATCH, LEADING, 0.4f, 1);
        for (int i = 0; i < sheet->area; i++) {
            sheet->plane[OPEN_SKY][i] *= v_of(sheet, i) < level ? 1.0f : 0.0f;
            sheet->plane[BODY][i] *= sheet->plane[OPEN_SKY][i];
        }
    }
}

/* A gap may lie near a cloud's side, but a hole in its very middle is its shaded core. */
static void fill_core(const canvas *sheet) {
    float *hole = sheet->plane[TOLL];
    float *depth = sheet->plane[INSIDE_DEPTH];
    memcpy(hole, sheet->plane[OWN], sizeof(float) * sheet->area);
    billow_fill_hollows(sheet, TOLL, SCRATCH);
    billow_depth_inside(sheet, TOLL, INSIDE_DEPTH, SCRATCH);
    int middle = 0;
    for (int i = 0; i < sheet->area; i++) {
        middle = depth[i] > depth[middle] ? i : middle;
    }
    bool central = false;
    for (int i = 0; i < sheet->area; i++) {
        hole[i] -= sheet->plane[OWN][i];
        sheet->plane[SCRATCH][i] = depth[i] > 0.75f * depth[middle] ? hole[i] : 0;
        central = central || sheet->plane[SCRATCH][i] > 0;
    }
    billow_heaviest_patch(sheet, TOLL, SCRATCH, LEADING);
    for (int i = 0; central && i < sheet->area; i++) {
        sheet->plane[OWN][i] += sheet->plane[LEADING][i];
    }
}

static void outline_body(const canvas *sheet) {
    level_ground(sheet);
    weigh_pixels(sheet);
    find_minimum_cut(sheet);
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[SCRATCH][i] = maxf(sheet->plane[HINT][i], 0) * sheet->plane[BODY][i];
    }
    billow_heaviest_patch(sheet, OWN, SCRATCH, LEADING);
    memcpy(sheet->plane[OWN], sheet->plane[LEADING], sizeof(float) * sheet->area);
    fill_core(sheet);
    billow_depth_inside(sheet, OWN, INSIDE_DEPTH, SCRATCH);
}

static void measure_outline(close_up *view) {
    const canvas *sheet = &view->sheet;
    float *calm = sheet->plane[LEADING];
    for (int i = 0; i < sheet->area; i++) {
        calm[i] =
            smoothstep(0.03f, 0.015f, sheet->plane[CONTRAST][i]) * smoothstep(0.11f, 0.08f, sheet->plane[TEXTURE][i]);
    }
    billow_canvas_blur(sheet, LEADING, LEADING, 6);
    billow_canvas_blur(sheet, OPEN_SKY, SCRATCH, 2);
    float length = 1;
    for (int i = 0; i < sheet->area; i++) {
        length += is_on_outline(sheet, i) ? 1.0f : 0.0f;
        if (is_on_outline(sheet, i) && !on_border(sheet, i) && sheet->plane[SCRATCH][i] > 0.9f) {
            const float crisp = smoothstep(1, 2, sheet->plane[EDGE][i]);
            view->crisp_share += crisp;
            view->clear_share +=
                maxf(crisp, smoothstep(0.02f, 0.08f, calm[i]) * smoothstep(0.01f, 0.02f, slope_at(sheet, i)));
        }
    }
    view->crisp_share /= length;
    view->clear_share /= length;
}

static void measure_top(close_up *view) {
    const canvas *sheet = &view->sheet;
    float length = 1;
    for (int i = 0; i < sheet->area; i++) {
        if (is_on_outline(sheet, i) && (i < sheet->width || sheet->plane[OWN][beside(sheet, i, 0, -3)] == 0)) {
            const int over = beside(sheet, i, 0, -7);
            view->covered += sheet->plane[VEIL][over];
            view->top_step += length3(sub3(colour_at(sheet, RED, beside(sheet, i, 0, 5)), colour_at(sheet, RED, over)));
            length++;
        }
    }
    view->covered /= length;
    view->top_step /= length;
}

/* However dense, what has neither a crisp outline nor shade, on a blue sky, is a wisp. */
static bool is_wisp(const close_up *view) {
    const canvas *sheet = &view->sheet;
    float area = 1;
    float shaded = 0;
    float grey = 0;
    for (int i = 0; i < sheet->area; i++) {
        area += sheet->plane[OWN][i];
        shaded += sheet->plane[OWN][i] * sheet->plane[SHADE][i];
        grey += sheet->plane[OWN][i] * greyness(colour_at(sheet, BACKDROP, i));
    }
    const bool soft = view->crisp_share < CRISPEST_WISP && shaded < 0.02f * area && grey < GREYEST_BLUE * area;
    const bool slight = view->crisp_share < 2 * CRISPEST_WISP || area < 0.05f * (float)sheet->area;
    return soft || (slight && is_translucent(sheet));
}

billow_status billow_outline_cloud(const billow_image *photograph, const canvas *chart, float exposure,
                                   billow_cut_box part, close_up *view, billow_error *error) {
    const int left = clamp_int((int)(part.left * (float)photograph->width), 0, photograph->width - 1);
    const int top = clamp_int((int)(part.top * (float)photograph->height), 0, photograph->height - 1);
    const int right = clamp_int((int)ceilf(part.right * (float)photograph->width), left + 1, photograph->width);
    const int bottom = clamp_int((int)ceilf(part.bottom * (float)photograph->height), top + 1, photograph->height);
    *view = (close_up){.part = {left, top, right - left, bottom - top}, .exposure = exposure};
    const canvas *sheet = &view->sheet;
    const float scale = CLOSE_SIDE / sqrtf((float)view->part.width * (float)view->part.height);
    if (billow_canvas_from_image(&view->sheet, photograph, view->part, scale, CLOSE_PLANES, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    if (sheet->width < 3 || sheet->height < 3) {
        return BILLOW_OK;
    }
    copy_chart(view, photograph, chart);
    billow_find_bodies(sheet, LEADING);
    outline_body(sheet);
    measure_outline(view);
    view->wisp = is_wisp(view);
    if (view->wisp) {
        outline_wisp(sheet);
    }
    measure_top(view);
    view->size = sqrtf(billow_canvas_mean(sheet, OWN) * (float)sheet->area);
    return BILLOW_OK;
}
