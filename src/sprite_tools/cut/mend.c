/* Where the frame, the ground or a neighbour clips a cloud, its outline is made up: a little way in, rounded, and level
 * underneath. Lifting then bends it to the billows that it passes. */
#include "core/random.h"
#include "sprite_tools/cut/close_up.h"
#include "sprite_tools/cut/paths.h"

enum { SCRATCH = CLOSE_SCRATCH, CLIPPED, ROUNDED, NEAR_CLIP, BROAD, THICKNESS };

/* Shares of the cloud's size: the radius of rounding, and the width of a made-up edge. */
#define ROUNDING 0.13f
#define EDGE_WIDTH 0.055f
#define WISP_WIDTH 0.15f

/* Marks in CLIPPED the stretches of outline that are mostly not the cloud's own. Returns the share that is. */
static float mark_clips(const close_up *view, float radius) {
    const canvas *sheet = &view->sheet;
    float *outline = sheet->plane[ROUNDED];
    float *clipped = sheet->plane[CLIPPED];
    billow_canvas_blur(sheet, EDGE, NEAR_CLIP, 0.7f);
    billow_dilate(sheet, NEAR_CLIP, SCRATCH, 1);
    billow_canvas_blur(sheet, OPEN_SKY, SCRATCH, 2);
    for (int i = 0; i < sheet->area; i++) {
        const float unlike = length3(sub3(colour_at(sheet, CLOUD_COLOUR, i), colour_at(sheet, BEHIND_COLOUR, i)));
        const float crisp = smoothstep(1, 2, sheet->plane[NEAR_CLIP][i]) * smoothstep(0.06f, 0.14f, unlike);
        const float by_ground = smoothstep(0.97f, 0.85f, sheet->plane[SCRATCH][i]);
        outline[i] = is_on_outline(sheet, i) ? 1.0f : 0.0f;
        clipped[i] = outline[i] * (on_border(sheet, i) ? 1 : maxf(by_ground, sheet->plane[JOINT][i] * (1 - crisp)));
    }
    const float own_share = 1 - billow_canvas_mean(sheet, CLIPPED) / maxf(billow_canvas_mean(sheet, ROUNDED), 1e-6f);
    /* A wisp has no edge of its own, and so is clipped wherever its outline passes through cloud. */
    for (int i = 0; view->wisp && i < sheet->area; i++) {
        clipped[i] = maxf(clipped[i], outline[i] * smoothstep(0.08f, 0.16f, sheet->plane[CONTRAST][i]));
    }
    billow_canvas_blur(sheet, CLIPPED, NEAR_CLIP, 0.25f * radius);
    billow_canvas_blur(sheet, ROUNDED, SCRATCH, 0.25f * radius);
    for (int i = 0; i < sheet->area; i++) {
        const bool mostly = sheet->plane[NEAR_CLIP][i] > 0.35f * sheet->plane[SCRATCH][i];
        clipped[i] = mostly || on_border(sheet, i) ? outline[i] : 0;
    }
    return own_share;
}

/* The share of a blur that falls short of a straight edge at this distance. */
static float share_within(float distance, float deviation) {
    return smoothstep(-2.2f * deviation, 2.2f * deviation, distance);
}

/* Blurring repeats the border, as if the cloud went on; this ends it there. */
static void blur_cloud(const canvas *sheet, int to, float deviation) {
    billow_canvas_blur(sheet, OWN, to, deviation);
    for (int i = 0; i < sheet->area; i++) {
        const float across = minf(u_of(sheet, i), 1 - u_of(sheet, i)) * (float)sheet->width;
        const float down = minf(v_of(sheet, i), 1 - v_of(sheet, i)) * (float)sheet->height;
        sheet->plane[to][i] *= share_within(across, deviation) * share_within(down, deviation);
    }
}

/* Round bumps from 0 to 1, about 1 apart, with creases between them. */
static float billows(float x, float y) {
    float nearest = 1;
    for (int n = 0; n < 9; n++) {
        const int column = (int)floorf(x) + n % 3 - 1;
        const int row = (int)floorf(y) + n / 3 - 1;
        const uint32_t hash = hash_with((uint32_t)column, (uint32_t)row);
        nearest = minf(nearest, square((float)column + unit_float(hash) - x) +
                                    square((float)row + unit_float(hash_with(hash, 1)) - y));
    }
    return 1 - nearest;
}

/* Leaves in CLIPPED the depth inside the nearest clip, and in NEAR_CLIP how much there is to mend, up to 1: less for
 * a short clip, or on a thin lobe that would be eaten away. */
static void measure_clips(const canvas *sheet, float radius) {
    billow_canvas_blur(sheet, CLIPPED, NEAR_CLIP, 0.7f * radius);
    billow_dilate(sheet, NEAR_CLIP, SCRATCH, (int)(1.5f * radius));
    billow_canvas_blur(sheet, NEAR_CLIP, NEAR_CLIP, 0.5f * radius);
    billow_depth_inside(sheet, CLIPPED, CLIPPED, SCRATCH);
    billow_canvas_blur(sheet, INSIDE_DEPTH, THICKNESS, 1);
    billow_dilate(sheet, THICKNESS, SCRATCH, (int)(1.3f * radius));
    billow_canvas_blur(sheet, THICKNESS, THICKNESS, 0.3f * radius);
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[NEAR_CLIP][i] = minf(saturate(1.6f * radius * sheet->plane[NEAR_CLIP][i]),
                                          square(saturate(sheet->plane[THICKNESS][i] / (1.2f * radius))));
        sheet->plane[CLIPPED][i] = -sheet->plane[CLIPPED][i] - 1.2f * maxf(-sheet->plane[INSIDE_DEPTH][i], 0);
    }
    billow_canvas_blur(sheet, CLIPPED, CLIPPED, 0.15f * radius);
}

float billow_mend_outline(const close_up *view) {
    const canvas *sheet = &view->sheet;
    const float *rounded = sheet->plane[ROUNDED];
    const float radius = ROUNDING * view->size;
    const float own_share = mark_clips(view, radius);
    measure_clips(sheet, radius);
    blur_cloud(sheet, ROUNDED, radius);
    blur_cloud(sheet, BROAD, 1.6f * radius);
    billow_canvas_blur(sheet, OPEN_SKY, SCRATCH, 1);
    for (int i = 0; i < sheet->area; i++) {
        const float x = u_of(sheet, i) * (float)sheet->width;
        const float y = v_of(sheet, i) * (float)sheet->height;
        const float depth = sheet->plane[CLIPPED][i];
        const float length = sheet->plane[NEAR_CLIP][i];
        const float rise = rounded[beside(sheet, i, 0, -2)] - rounded[beside(sheet, i, 0, 2)];
        const float run = rounded[beside(sheet, i, -2, 0)] - rounded[beside(sheet, i, 2, 0)];
        const float under = smoothstep(0.5f, 0.9f, rise / (hypotf(rise, run) + 1e-3f));
        const float creases = 1 - 0.6f * billows(x / (1.3f * radius), y / (1.1f * radius)) -
                              0.4f * billows(x / (0.5f * radius), y / (0.45f * radius));
        /* A corner has less cloud round it than a straight clip would. */
        const float corner =
            minf(5 * square(maxf(1 - sheet->plane[BROAD][i] / share_within(maxf(depth, 0), 1.6f * radius), 0)), 1.5f);
        const float to_frame = minf(minf(x, (float)sheet->width - x), minf(y, (float)sheet->height - y));
        /* Only the frame cuts straight. A parting is rounded already. */
        const float inset = radius * length * mix(1, 0.55f, smoothstep(1.5f * radius, 3 * radius, to_frame)) *
                            mix(0.15f + 1.1f * creases + corner, 0.1f + 0.3f * corner, under);
        const float width = view->size * mix(0.5f, 1, length) * (view->wisp ? WISP_WIDTH : EDGE_WIDTH);
        sheet->plane[MENDED_DEPTH][i] =
            (depth - (view->wisp ? 0.6f : 1) * inset) / width + 4 * smoothstep(1.5f * radius, 3.5f * radius, depth);
        sheet->plane[UNDERSIDE][i] = under;
        sheet->plane[MAX_OPACITY][i] *=
            smoothstep(0.5f, 0.5f + width, to_frame) * smoothstep(0.8f, 0.99f, sheet->plane[SCRATCH][i]);
    }
    return own_share;
}
