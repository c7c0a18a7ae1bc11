/* Divides a close-up into opaque cloud, backdrop, and the edge between them, and finds the colours on either side. */
#include "sprite_tools/cut/close_up.h"
#include "sprite_tools/cut/paths.h"

enum { SCRATCH = CLOSE_SCRATCH, MORE_SCRATCH, WEIGHT, OTHER, CORE, GAP };

/* Shares of the cloud's size: how far from its outline its own scraps and wisps may lie, how deep its edge may be
 * translucent, and over what distance its colour is taken. */
#define WISP_REACH 0.17f
#define SOFT_DEPTH 0.09f
#define COLOUR_REACH 0.045f
/* Shares of it too: how far shade vouches for the cloud beside it, and the size of a gap. */
#define SHADE_REACH 0.08f
#define GAP_SIZE 0.05f
/* Cloud that could be its brightest colour at less than this opacity is thin, and not shaded. */
#define THIN_OPACITY 0.5f
/* The most blue, over red, that is put down to sky behind a lobe. More is the lobe's own. */
#define MAX_SPILL 0.14f

#define KNOWN(plane) known[(plane)-MIN_OPACITY]

/* Luma, and two differences of colour. */
static float3 opponents(float3 colour) {
    return (float3){luma(colour), colour.z - colour.x, colour.y - (colour.x + colour.z) / 2};
}

/* The least-squares mix of the two colours, with each axis weighted by how much it may vary, after the Bayesian matting
 * of Chuang and others (2001). A cloud varies most in luma, so a grey edge is as opaque as a white one. */
estimate billow_estimate_opacity(float3 seen, const float known[KNOWN_PLANES]) {
    const float3 noise = {square(0.006f), square(0.016f), square(0.016f)};
    const float3 behind = load3(&KNOWN(BEHIND_COLOUR));
    const float3 whole = opponents(sub3(load3(&KNOWN(CLOUD_COLOUR)), behind));
    const float3 found = opponents(sub3(seen, behind));
    const float spread = KNOWN(CLOUD_SPREAD);
    const float3 in_cloud = {square(spread), square(0.01f + 0.3f * spread), square(0.01f + 0.15f * spread)};
    const float3 in_backdrop = scale3((float3){1, 0.4f, 0.4f}, square(KNOWN(BEHIND_SPREAD)));
    const float outline_weight = 1 / square(0.7f);
    estimate mixed = {0.5f, 0};
    for (int round = 0; round < 2; round++) {
        const float share = clamp(mixed.opacity, 0.1f, 1);
        const float3 variance =
            add_scaled3(add_scaled3(noise, in_cloud, square(share)), in_backdrop, square(1 - share));
        const float3 weighted = {whole.x / variance.x, whole.y / variance.y, whole.z / variance.z};
        mixed.variance = 1 / (dot3(weighted, whole) + outline_weight);
        mixed.opacity = (dot3(weighted, found) + outline_weight * KNOWN(LIKELY_OPACITY)) * mixed.variance;
    }
    return mixed;
}

/* Scraps that lie wholly within reach become the cloud's own. Leaves the distance from all other cloud in OTHER. */
static void share_out_sky(const close_up *view) {
    const canvas *sheet = &view->sheet;
    const float reach = WISP_REACH * view->size;
    float *other = sheet->plane[OTHER];
    float *walls = sheet->plane[WEIGHT];
    for (int i = 0; i < sheet->area; i++) {
        const float away = -sheet->plane[INSIDE_DEPTH][i];
        other[i] = away > 0 && sheet->plane[BODY][i] > 0.5f && !view->wisp ? 1.0f : 0.0f;
        walls[i] = other[i] > 0 || away > 0.8f * reach ? 0.0f : 1.0f;
    }
    billow_fill_hollows(sheet, WEIGHT, SCRATCH);
    for (int i = 0; i < sheet->area; i++) {
        other[i] *= 1 - walls[i];
    }
    billow_depth_inside(sheet, OTHER, OTHER, SCRATCH);
    for (int i = 0; i < sheet->area; i++) {
        const float depth = sheet->plane[INSIDE_DEPTH][i];
        other[i] = -other[i];
        const float gap = fabsf(other[i] - depth); /* between the two clouds, as seen from here */
        const float nearer = (other[i] + 1.5f) / (maxf(other[i], 0) + maxf(-depth, 0) + 1.5f);
        sheet->plane[INWARD][i] = smoothstep(0, 2 * reach, depth);
        sheet->plane[JOINT][i] = smoothstep(5, 2, gap);
        sheet->plane[MAX_OPACITY][i] = smoothstep(-reach, -reach / 3, depth) * smoothstep(0.15f, 0.7f, nearer);
    }
    billow_canvas_blur(sheet, JOINT, JOINT, 2);
    billow_canvas_blur(sheet, MAX_OPACITY, MAX_OPACITY, 1);
    billow_canvas_blur(sheet, OWN, LIKELY_OPACITY, 0.02f * view->size);
}

/* The local deviation of luma from three planes of colour, where there is weight. */
static void find_spread(const canvas *sheet, int colour, int to, float reach) {
    for (int i = 0; i < sheet->area; i++) {
        const float off = luma(sub3(colour_at(sheet, RED, i), colour_at(sheet, colour, i)));
        sheet->plane[to][i] = sheet->plane[WEIGHT][i] * square(off);
    }
    billow_canvas_blur(sheet, to, to, reach);
    billow_canvas_blur(sheet, WEIGHT, SCRATCH, reach);
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[to][i] = sqrtf(sheet->plane[to][i] / (sheet->plane[SCRATCH][i] + 1e-4f));
    }
}

static void find_colour_behind(const canvas *sheet) {
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[WEIGHT][i] = smoothstep(-1, -3, sheet->plane[INSIDE_DEPTH][i]) * sheet->plane[OPEN_SKY][i];
    }
    billow_average_colours(sheet, RED, WEIGHT, BEHIND_COLOUR, SCRATCH, 3);
    find_spread(sheet, BEHIND_COLOUR, BEHIND_SPREAD, 4);
    for (int i = 0; i < sheet->area; i++) {
        const float joint = sheet->plane[JOINT][i];
        set_colour(sheet, BEHIND_COLOUR, i,
                   mix3(colour_at(sheet, BACKDROP, i), colour_at(sheet, BEHIND_COLOUR, i), joint));
        sheet->plane[BEHIND_SPREAD][i] = 0.01f + joint * sheet->plane[BEHIND_SPREAD][i];
    }
}

/* The mean colour of the tenth of the cloud that stands out most. */
static float3 strongest_colour(const canvas *sheet) {
    const float strong = billow_canvas_quantile(sheet, CONTRAST, OWN, 0.9f, 0);
    float3 sum = {0};
    float count = 1e-6f;
    for (int i = 0; i < sheet->area; i++) {
        const float weight = sheet->plane[CONTRAST][i] >= strong ? sheet->plane[OWN][i] : 0;
        sum = add_scaled3(sum, colour_at(sheet, RED, i), weight);
        count += weight;
    }
    return scale3(sum, 1 / count);
}

/* Leaves in CORE the depth inside all that is not thin, and in GAP the gaps where sky shows. Other cloud that
 * looks thin is shade, if there is shade beside it or dense cloud all round it. */
static void find_core(const close_up *view) {
    const canvas *sheet = &view->sheet;
    const float3 strongest = strongest_colour(sheet);
    float *core = sheet->plane[CORE];
    float *usual_blue = sheet->plane[MORE_SCRATCH];
    billow_spread_shade(sheet, OWN, WEIGHT, SCRATCH, SHADE_REACH * view->size);
    for (int i = 0; i < sheet->area; i++) {
        usual_blue[i] = sheet->plane[RED][i] - sheet->plane[BLUE][i];
    }
    /* An opening, which takes out small peaks of blue and leaves steps. */
    billow_dilate(sheet, MORE_SCRATCH, SCRATCH, (int)(GAP_SIZE * view->size));
    for (int i = 0; i < sheet->area; i++) {
        usual_blue[i] = -usual_blue[i];
    }
    billow_dilate(sheet, MORE_SCRATCH, SCRATCH, (int)(GAP_SIZE * view->size));
    for (int i = 0; i < sheet->area; i++) {
        const float3 whole = sub3(strongest, colour_at(sheet, BACKDROP, i));
        const float3 found = sub3(colour_at(sheet, RED, i), colour_at(sheet, BACKDROP, i));
        const float share = saturate(dot3(found, whole) / (dot3(whole, whole) + 1e-4f));
        const float unexplained = length3(add_scaled3(found, whole, -share));
        const float shaded = smoothstep(0.02f, 0.12f, sheet->plane[WEIGHT][i]);
        /* Against a grey sky, hue cannot tell thin from shaded, and a hole is the worse mistake. */
        const float thin =
            THIN_OPACITY *
            mix(0.4f, 1, smoothstep(0.3f, 0.6f, fabsf(whole.z - whole.x) / (fabsf(luma(whole)) + 0.01f)));
        core[i] = sheet->plane[OWN][i] *
                  ((share / thin + unexplained / 0.15f) / 2 + shaded * saturate(sheet->plane[INSIDE_DEPTH][i] / 3));
        sheet->plane[GAP][i] = smoothstep(0.5f, 0.35f, core[i]) *
                               smoothstep(0.1f, 0.16f, sheet->plane[BLUE][i] - sheet->plane[RED][i] - usual_blue[i]) *
                               sheet->plane[OWN][i] * (1 - sheet->plane[SHADE][i]);
    }
    billow_canvas_blur(sheet, GAP, SCRATCH, GAP_SIZE * view->size / 2);
    for (int i = 0; i < sheet->area; i++) {
        /* A pinhole is better stopped up. */
        sheet->plane[GAP][i] *=
            maxf(smoothstep(0.2f, 0.3f, sheet->plane[SCRATCH][i]), smoothstep(6, 3, sheet->plane[INSIDE_DEPTH][i]));
    }
    billow_canvas_blur(sheet, CORE, CORE, 1);
    billow_fill_hollows(sheet, CORE, SCRATCH);
    for (int i = 0; i < sheet->area; i++) {
        core[i] *= sheet->plane[OWN][i] * (1 - sheet->plane[GAP][i]);
    }
    billow_depth_inside(sheet, CORE, CORE, SCRATCH);
    billow_dilate(sheet, GAP, SCRATCH, 3);
    billow_canvas_blur(sheet, GAP, GAP, 1.5f);
}

/* Behind a crisp outline a cloud is solid at once. Leaves in WEIGHT how crisp it is nearby. */
static void find_crispness(const close_up *view) {
    const canvas *sheet = &view->sheet;
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[SCRATCH][i] = fabsf(sheet->plane[INSIDE_DEPTH][i]) < 1.5f ? 1.0f : 0.0f;
        sheet->plane[WEIGHT][i] =
            sheet->plane[SCRATCH][i] * slope_at(sheet, i) /
            (length3(sub3(colour_at(sheet, CLOUD_COLOUR, i), colour_at(sheet, BEHIND_COLOUR, i))) + 0.05f);
    }
    billow_canvas_blur(sheet, SCRATCH, SCRATCH, SOFT_DEPTH * view->size / 2);
    billow_canvas_blur(sheet, WEIGHT, WEIGHT, SOFT_DEPTH * view->size / 2);
    for (int i = 0; i < sheet->area; i++) {
        const float3 off = sub3(colour_at(sheet, RED, i), colour_at(sheet, CLOUD_COLOUR, i));
        sheet->plane[WEIGHT][i] =
            smoothstep(0.08f, 0.15f, sheet->plane[WEIGHT][i] / (sheet->plane[SCRATCH][i] + 1e-3f)) *
            smoothstep(0.08f, 0.03f, off.z - off.x);
    }
}

/* Going inward, a cloud grows no thinner: what lies behind a silver lining is opaque, however like the sky it is. */
static void carry_inward(const canvas *sheet, int steps) {
    const float *depth = sheet->plane[INSIDE_DEPTH];
    float *opacity = sheet->plane[MIN_OPACITY];
    for (int step = 0; step < steps; step++) {
        for (int n = 0; n < sheet->area; n++) {
            const int i = step % 2 ? sheet->area - 1 - n : n;
            float sum = 0;
            float weight = 1e-3f;
            for (int side = 0; side < 4 && depth[i] > 1; side++) {
                const int next = neighbour(sheet, i, side);
                sum += maxf(depth[i] - depth[next], 0) * opacity[next];
                weight += maxf(depth[i] - depth[next], 0);
            }
            opacity[i] = maxf(opacity[i], sum / weight);
        }
    }
    billow_fill_hollows(sheet, MIN_OPACITY, SCRATCH);
}

/* From where there is WEIGHT. Leaves in MIN_OPACITY the opacity that this colour implies. */
static void find_cloud_colour(const close_up *view) {
    const canvas *sheet = &view->sheet;
    billow_average_colours(sheet, RED, WEIGHT, CLOUD_COLOUR, SCRATCH, COLOUR_REACH * view->size);
    find_spread(sheet, CLOUD_COLOUR, CLOUD_SPREAD, 2 * COLOUR_REACH * view->size);
    for (int i = 0; i < sheet->area; i++) {
        float known[KNOWN_PLANES];
        sheet->plane[CLOUD_SPREAD][i] += 0.03f;
        for (int plane = 0; plane < KNOWN_PLANES; plane++) {
            known[plane] = sheet->plane[MIN_OPACITY + plane][i];
        }
        sheet->plane[MIN_OPACITY][i] =
            saturate(billow_estimate_opacity(colour_at(sheet, RED, i), known).opacity) * sheet->plane[OWN][i];
    }
}

/* A thin lobe has no opaque pixel to show its colour, so it takes the hue of the body behind it. */
static void whiten_thin_lobes(const close_up *view) {
    const canvas *sheet = &view->sheet;
    float *blue = sheet->plane[SCRATCH];
    float *weight = sheet->plane[MORE_SCRATCH];
    for (int i = 0; i < sheet->area; i++) {
        weight[i] = square(square(sheet->plane[INWARD][i]));
        blue[i] = weight[i] * (sheet->plane[BLUE][i] - sheet->plane[RED][i]);
    }
    billow_canvas_blur(sheet, SCRATCH, SCRATCH, 3 * COLOUR_REACH * view->size);
    billow_canvas_blur(sheet, MORE_SCRATCH, MORE_SCRATCH, 3 * COLOUR_REACH * view->size);
    for (int i = 0; i < sheet->area; i++) {
        const float3 colour = colour_at(sheet, CLOUD_COLOUR, i);
        const float3 whole = sub3(colour, colour_at(sheet, BACKDROP, i));
        const float spill = clamp(colour.z - colour.x - blue[i] / (weight[i] + 1e-12f), 0, MAX_SPILL);
        const float thin = 1 - square(sheet->plane[INWARD][i]);
        set_colour(
            sheet, CLOUD_COLOUR, i,
            add_scaled3(colour, whole,
                        thin * spill * smoothstep(0.1f, 0.2f, whole.x - whole.z) / maxf(whole.x - whole.z, 0.1f)));
    }
}

static void find_body(const close_up *view) {
    const canvas *sheet = &view->sheet;
    const float soft = SOFT_DEPTH * view->size;
    float *min_opacity = sheet->plane[MIN_OPACITY];
    float *weight = sheet->plane[WEIGHT];
    find_core(view);
    const float strong = billow_canvas_quantile(sheet, CONTRAST, OWN, 0.9f, 0) + 0.01f;
    for (int i = 0; i < sheet->area; i++) {
        const float pure =
            0.03f + maxf(smoothstep(0.4f, 0.9f, sheet->plane[CONTRAST][i] / strong), sheet->plane[SHADE][i]);
        weight[i] = pure * square(smoothstep(0, 0.7f * soft, sheet->plane[CORE][i])) + 1e-5f * sheet->plane[OWN][i];
    }
    find_cloud_colour(view);
    /* Again, without the pixels that prove to have sky in them. */
    for (int i = 0; i < sheet->area; i++) {
        weight[i] *=
            0.02f + maxf(smoothstep(0.93f, 1, min_opacity[i]), sheet->plane[SHADE][i] * sheet->plane[INWARD][i]);
    }
    find_cloud_colour(view);
    whiten_thin_lobes(view);
    carry_inward(sheet, (int)(1.5f * soft));
    find_crispness(view);
    for (int i = 0; i < sheet->area; i++) {
        const float depth = sheet->plane[INSIDE_DEPTH][i];
        const float by_depth = maxf(smoothstep(0, soft, sheet->plane[CORE][i] - 1), smoothstep(soft, 2 * soft, depth));
        min_opacity[i] = maxf(by_depth, maxf(smoothstep(0.6f, 0.95f, min_opacity[i]), sheet->plane[WEIGHT][i]) *
                                            smoothstep(1.5f, 4, depth)) *
                         smoothstep(0.9f, 0.1f, sheet->plane[GAP][i]);
    }
    billow_canvas_blur(sheet, MIN_OPACITY, MIN_OPACITY, 1);
}

/* No part of a wisp shows its colour whole. It lies on from the backdrop, past the strongest part, as far as white. */
static void find_wisp_colour(const close_up *view) {
    const canvas *sheet = &view->sheet;
    float3 behind = {0};
    for (int i = 0; i < sheet->area; i++) {
        behind = add_scaled3(behind, colour_at(sheet, BACKDROP, i), sheet->plane[OWN][i] / square(view->size));
    }
    const float3 step = sub3(strongest_colour(sheet), behind);
    const float to_grey = (behind.z - behind.x) / maxf(step.x - step.z, 0.01f);
    const float3 far = add_scaled3(behind, step, clamp(to_grey, 1.3f, 2.5f));
    const float3 colour = mix3(far, splat3(maxf(far.z, 0.93f * view->exposure)), far.z > far.x ? 0.9f : 0);
    for (int i = 0; i < sheet->area; i++) {
        set_colour(sheet, CLOUD_COLOUR, i, colour);
        sheet->plane[CLOUD_SPREAD][i] = 0.03f;
        sheet->plane[LIKELY_OPACITY][i] = 0;
    }
}

void billow_make_trimap(const close_up *view) {
    share_out_sky(view);
    find_colour_behind(&view->sheet);
    if (view->wisp) {
        find_wisp_colour(view);
    } else {
        find_body(view);
    }
}
