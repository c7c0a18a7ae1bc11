#include "sprite_tools/cut/choice.h"

#include "core/support.h"
#include "sprite_tools/cut/paths.h"

/* A cloud's size is the side of a square of its area. The least, in the photograph's pixels and as a share of the
 * photograph's size; and plenty. */
#define SMALLEST_SIZE 56.0f
#define SMALLEST_SHARE 0.05f
#define AMPLE_SIZE 300.0f
/* The longest clips that can be mended, as shares of that size. */
#define LONGEST_FRAME_CUT 0.92f
#define LONGEST_GROUND_CUT 2.1f
/* What rises less than this share of the frame over the ground is only the crown of a cloud. */
#define LOWEST_CROWN 0.15f
#define LONGEST_WIRE 0.6f
#define LONGEST_PARTING 1.0f
#define MIN_WHOLENESS 0.2f
/* Width over height. Anything flatter is a distant bank or a streak. */
#define FLATTEST 5.5f
#define MIN_CONTRAST 0.13f
#define MIN_WISP_CONTRAST 0.03f
#define MIN_QUALITY 0.08f
#define SUBJECT_QUALITY 0.3f
/* The share of an outline that must be the cloud's own, and that must follow an edge. */
#define MIN_OWN_SHARE 0.5f
#define MIN_CRISP_SHARE 0.27f
/* With no blue sky, this much more of a soft outline must be clear for it to be believed. */
#define OVERCAST_DOUBT 0.25f
/* With more cloud than this over it, a cloud needs so clear an outline, and such a change of colour at its top. */
#define MAX_COVERED 0.55f
#define COVERED_CLEAR_SHARE 0.42f
#define MIN_TOP_STEP 0.2f
/* Only the best cloud is worth much mending. Another must have this much, and this share of the best one's quality. */
#define SPARE_OWN_SHARE 0.7f
#define SPARE_CRISP_SHARE 0.33f
#define SPARE_WHOLENESS 0.5f
#define SPARE_LOOSENESS 0.1f
#define SPARE_FRAME_CUT 0.5f
#define SPARE_QUALITY 0.33f
/* Pixels across which the strands of one wisp are gathered. */
#define STRAND_REACH 5.0f

static const struct {
    const char *reason, *advice;
} words[VERDICTS] = {
    [TOO_SMALL] = {"too small", "its clouds are too small to magnify; zoom in, or use a larger copy"},
    [CUT_BY_GROUND] = {"cut by the ground",
                       "its clouds are cut by the ground or by what stands on it; aim higher, or pick one"},
    [CUT_BY_FRAME] = {"cut by the frame", "its clouds are cut by the frame; zoom out, or pick one"},
    [JOINED] = {"runs into other cloud", "its clouds run into each other; pick one"},
    [FLAT] = {"too flat", "its clouds are flat streaks; aim higher, or pick one"},
    [FAINT] = {"too faint", "its clouds are too faint or hazy; pick one"},
    [GLARE] = {"the sun or its glare", "what is bright in it is the sun or its glare; face away from the sun"},
    [SHAPELESS] = {"no clear outline", "its cloud is a sheet or a haze, with no clear outline; pick a part of it"},
    [WIRED] = {"behind wires or branches", "its clouds are behind wires or branches; pick one, and retouch it"},
    [OUTDONE] = {"others are better", "its clouds are ragged; pick one"},
    [EMPTY] = {"no cloud there", "nothing where you pointed stands out from the sky; go round a whole cloud"}};

const char *billow_verdict_reason(verdict fault) {
    return words[fault].reason;
}

const char *billow_verdict_advice(verdict fault) {
    return words[fault].advice;
}

static bool is_thin(const candidate *cloud) {
    return cloud->dense < MIN_DENSE_SHARE * cloud->area;
}

/* Glare is burnt out in the middle, round, and smooth: it has little more slope than one climb to its peak needs. */
static bool is_glare(const candidate *cloud) {
    const bool round = within((double)(cloud->right - cloud->left + 1) / (cloud->bottom - cloud->top + 1), 0.7, 1.4);
    const bool smooth = cloud->rough < 5.4f * cloud->contrast / sqrtf(cloud->area);
    return smooth && cloud->glaring > (round ? 0.04f : 0.25f) * cloud->area;
}

/* What cuts through most of it. */
static verdict worst_clip(const candidate *cloud) {
    const float longest = maxf(cloud->on_another, maxf(cloud->on_frame, cloud->on_ground));
    return longest == cloud->on_another ? JOINED : longest == cloud->on_frame ? CUT_BY_FRAME : CUT_BY_GROUND;
}

static verdict judge(const candidate *cloud, const canvas *chart, float pixel_size) {
    const float size = sqrtf(cloud->area);
    if (size * pixel_size < SMALLEST_SIZE || size < SMALLEST_SHARE * sqrtf((float)chart->area)) {
        return TOO_SMALL;
    }
    if (is_glare(cloud)) {
        return GLARE;
    }
    if (cloud->on_frame > LONGEST_FRAME_CUT * size) {
        return CUT_BY_FRAME;
    }
    if (cloud->on_ground > LONGEST_GROUND_CUT * size ||
        (cloud->on_ground > size / 2 && (float)(cloud->bottom - cloud->top) < LOWEST_CROWN * (float)chart->height)) {
        return CUT_BY_GROUND;
    }
    if (cloud->wired > LONGEST_WIRE * size) {
        return WIRED;
    }
    if ((float)(cloud->right - cloud->left) > FLATTEST * (float)(cloud->bottom - cloud->top)) {
        return FLAT;
    }
    if (cloud->contrast < (is_thin(cloud) ? MIN_WISP_CONTRAST : MIN_CONTRAST) * cloud->area) {
        return FAINT;
    }
    return cloud->on_another > LONGEST_PARTING * size || billow_wholeness(cloud) < MIN_WHOLENESS ? worst_clip(cloud)
                                                                                                 : WHOLE;
}

static float quality_of(const candidate *cloud, const canvas *chart, float pixel_size) {
    const float size = sqrtf(cloud->area);
    const float prominence = saturate(2 * size / sqrtf((float)chart->area));
    const float sharpness = sqrtf(saturate(size * pixel_size / AMPLE_SIZE));
    const float clarity = mix(0.3f, 1, smoothstep(0.05f, 0.35f, cloud->contrast / cloud->area));
    return sqrtf(prominence) * sharpness * clarity * billow_wholeness(cloud);
}

/* Large, solid and in the middle: what the photograph was taken for. */
static bool is_subject(const candidate *cloud, const canvas *chart) {
    return !is_thin(cloud) && within(cloud->area / (float)chart->area, 0.1, 0.7) &&
           within(cloud->x / cloud->area / chart->width, 0.27, 0.73);
}

static int best_first(const void *a, const void *b) {
    const judged *first = a;
    const judged *second = b;
    if ((first->verdict == WHOLE) != (second->verdict == WHOLE)) {
        return first->verdict == WHOLE ? -1 : 1;
    }
    const float lead =
        first->verdict == WHOLE ? first->quality - second->quality : first->cloud.area - second->cloud.area;
    return lead > 0 ? -1 : lead < 0 ? 1 : first->cloud.label - second->cloud.label;
}

static billow_status rank(const canvas *chart, float exposure, float pixel_size, choice *chosen, billow_error *error) {
    candidate *found = allocate(NULL, sizeof(candidate[MAX_CANDIDATES]), error);
    billow_status status =
        found ? billow_split_clouds(chart, exposure, found, &chosen->count, error) : BILLOW_OUT_OF_MEMORY;
    for (int i = 0; !status && i < chosen->count; i++) {
        judged *each = &chosen->clouds[i];
        *each =
            (judged){found[i], quality_of(&found[i], chart, pixel_size), judge(&found[i], chart, pixel_size), false};
        each->merged = (each->verdict == CUT_BY_FRAME || each->verdict == CUT_BY_GROUND || each->verdict == JOINED) &&
                       is_subject(&found[i], chart);
        each->quality = each->merged ? maxf(each->quality, SUBJECT_QUALITY) : each->quality;
        each->verdict = each->merged                                            ? WHOLE
                        : each->verdict == WHOLE && each->quality < MIN_QUALITY ? FAINT
                                                                                : each->verdict;
    }
    free(found);
    qsort(chosen->clouds, (size_t)chosen->count, sizeof(judged), best_first);
    return status;
}

verdict billow_judge_spare(const judged *spare, const judged *best) {
    const candidate *cloud = &spare->cloud;
    if (spare->merged || cloud->on_frame > SPARE_FRAME_CUT * sqrtf(cloud->area)) {
        return CUT_BY_FRAME;
    }
    const bool outdone = spare->quality < SPARE_QUALITY * best->quality || (is_thin(cloud) && !is_thin(&best->cloud));
    /* What is larger than the best, and yet not the best, is a cluster. */
    return outdone ? OUTDONE
           : cloud->area > best->cloud.area || cloud->loose > SPARE_LOOSENESS ||
                   billow_wholeness(cloud) < SPARE_WHOLENESS
               ? worst_clip(cloud)
               : WHOLE;
}

verdict billow_judge_outline(const judged *unaided, const close_up *view, float own_share, bool overcast, bool spare) {
    if (own_share < (spare || view->wisp ? SPARE_OWN_SHARE : MIN_OWN_SHARE)) {
        return worst_clip(&unaided->cloud);
    }
    /* A bright patch of a sheet, or a gap between darker clouds, has an outline too, but a poor one. */
    const bool stands_out =
        !view->wisp && !spare && view->clear_share > COVERED_CLEAR_SHARE && view->top_step > MIN_TOP_STEP;
    if (view->covered > MAX_COVERED && !stands_out) {
        return SHAPELESS;
    }
    const float crisp_share = maxf(view->crisp_share, view->clear_share - (overcast ? OVERCAST_DOUBT : 0));
    return view->wisp || crisp_share >= (spare ? SPARE_CRISP_SHARE : MIN_CRISP_SHARE) ? WHOLE : SHAPELESS;
}

static void gather_strands(const canvas *chart, const choice *chosen) {
    float *body = chart->plane[BODY];
    float *apart = chart->plane[CHART_SCRATCH];
    bool dense[MAX_CANDIDATES] = {0};
    for (int i = 0; i < chosen->count; i++) {
        dense[chosen->clouds[i].cloud.label] =
            !is_thin(&chosen->clouds[i].cloud) && chosen->clouds[i].verdict != TOO_SMALL;
    }
    for (int i = 0; i < chart->area; i++) {
        apart[i] = chart->plane[LABEL][i] >= 0 && dense[(int)chart->plane[LABEL][i]] ? 1.0f : 0.0f;
    }
    billow_dilate(chart, CHART_SCRATCH, CHART_SCRATCH + 1, 2 * (int)STRAND_REACH);
    for (int i = 0; i < chart->area; i++) {
        body[i] = smoothstep(0.015f, 0.06f, chart->plane[RED][i] - chart->plane[BACKDROP][i]) *
                  chart->plane[OPEN_SKY][i] * (1 - apart[i]);
        chart->plane[EDGE][i] = 0;
    }
    billow_canvas_blur(chart, BODY, BODY, STRAND_REACH);
    for (int i = 0; i < chart->area; i++) {
        body[i] = smoothstep(0.05f, 0.25f, body[i]) * chart->plane[OPEN_SKY][i];
    }
}

billow_status billow_choose_clouds(const canvas *chart, float exposure, float pixel_size, choice *chosen,
                                   billow_error *error) {
    billow_status status = rank(chart, exposure, pixel_size, chosen, error);
    float thin = 0;
    float dense = 0;
    for (int i = 0; !status && i < chosen->count; i++) {
        const judged *each = &chosen->clouds[i];
        if (is_thin(&each->cloud)) {
            thin += each->cloud.area;
        } else {
            dense += each->cloud.area * (each->verdict == WHOLE ? 1 : 0.05f);
        }
    }
    if (!status && thin >= dense &&
        (!chosen->count || chosen->clouds[0].verdict != WHOLE || is_thin(&chosen->clouds[0].cloud))) {
        gather_strands(chart, chosen);
        status = rank(chart, exposure, pixel_size, chosen, error);
    }
    return status;
}
