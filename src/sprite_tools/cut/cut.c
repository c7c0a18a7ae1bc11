/* Runs the stages of cutting: a survey of all cloud, a chart of single ones, and a close-up of each that is wanted. */
#include "core/checks.h"
#include "core/support.h"
#include "sprite_tools/cut/choice.h"
#include "sprite_tools/cut/close_up.h"

#define SURVEY_SIDE 1200.0f
/* The shares of the photograph below which it has no sky, and of the sky below which it has no cloud. */
#define MIN_SKY 0.02f
#define MIN_COVER 0.002f
#define CROWDED_COVER 0.8f
/* Shares of the photograph: the least that is worth a line among the rejected, and that is a patch of a mask. */
#define MIN_NOTED_AREA 0.001f
#define MIN_PATCH 0.0005f
/* How far a mask's proportions may be from the photograph's. */
#define MASK_STRETCH 0.03
/* The share of the work that comes before the close-ups. */
#define CHARTED_SHARE 0.3f
/* Pixels, both of a close-up and of the photograph. Less is noise. */
#define SMALLEST_OUTLINE 12.0f
/* Unaided, no more clouds are lifted once they have this many pixels, or after this many tries, which bounds the time.
 */
enum { AMPLE_PIXELS = 1300 * 1000, MAX_CLOSE_UPS = 6, MAX_REJECTED = 2 * BILLOW_MAX_PICTURES };

typedef struct cutting {
    const billow_image *photograph;
    const billow_cut_options *options;
    canvas chart;
    float exposure;
    bool overcast;
    billow_cut *cut;
} cutting;

static void report(const cutting *job, float share_done) {
    if (job->options->progress) {
        job->options->progress(share_done, job->options->user);
    }
}

static void reject(const cutting *job, billow_cut_box part, verdict fault) {
    billow_cut *cut = job->cut;
    const int left = (int)lroundf(part.left * (float)cut->width);
    const int top = (int)lroundf(part.top * (float)cut->height);
    if (cut->rejected_count < MAX_REJECTED) {
        cut->rejected[cut->rejected_count++] =
            (billow_cut_rejection){left,
                                   top,
                                   (int)lroundf(part.right * (float)cut->width) - left,
                                   (int)lroundf(part.bottom * (float)cut->height) - top,
                                   billow_verdict_reason(fault),
                                   {0}};
    }
}

/* Cuts what the chart's HINT points at within `part`, or else gives the fault. What the user points at is not judged,
 * and has no `unaided`. */
static billow_status cut_hinted(const cutting *job, billow_cut_box part, const judged *unaided, verdict *fault,
                                billow_error *error) {
    billow_cut_cloud *cloud = &job->cut->clouds[job->cut->cloud_count];
    close_up view;
    billow_status status = billow_outline_cloud(job->photograph, &job->chart, job->exposure, part, &view, error);
    *fault = !status && view.size * minf((float)view.part.width / (float)view.sheet.width, 1) > SMALLEST_OUTLINE
                 ? WHOLE
                 : EMPTY;
    if (*fault == WHOLE) {
        billow_make_trimap(&view);
        const float own_share = billow_mend_outline(&view);
        const bool spare = job->cut->cloud_count + job->cut->rejected_count > 0;
        *fault = unaided ? billow_judge_outline(unaided, &view, own_share, job->overcast, spare) : WHOLE;
        *fault = unaided && view.wisp &&
                         (job->overcast || (job->cut->cloud_count && job->cut->clouds[0].kind != BILLOW_SHAPE_SHRED))
                     ? FAINT
                     : *fault;
    }
    if (*fault == WHOLE) {
        status = billow_lift_cloud(job->photograph, &view, cloud, error);
        cloud->quality = unaided ? unaided->quality : 1;
        job->cut->cloud_count += cloud->picture.rgba != NULL;
        *fault = cloud->picture.rgba ? WHOLE : EMPTY;
    }
    billow_canvas_release(&view.sheet);
    return status;
}

static billow_status cut_wanted(const cutting *job, billow_cut_box part, billow_cut_box shown, billow_error *error) {
    verdict fault = WHOLE;
    const billow_status status = cut_hinted(job, part, NULL, &fault, error);
    if (fault != WHOLE) {
        reject(job, shown, fault);
    }
    return status;
}

static billow_status cut_picks(const cutting *job, billow_error *error) {
    const billow_cut_options *options = job->options;
    int count = 0;
    candidate *found = allocate(NULL, sizeof(candidate[MAX_CANDIDATES]), error);
    billow_status status =
        found ? billow_split_clouds(&job->chart, job->exposure, found, &count, error) : BILLOW_OUT_OF_MEMORY;
    free(found);
    for (int i = 0; !status && i < options->pick_count; i++) {
        status = cut_wanted(job, billow_hint_at_box(&job->chart, options->picks[i]), options->picks[i], error);
        report(job, mix(CHARTED_SHARE, 1, (float)(i + 1) / (float)(options->pick_count + !!options->mask)));
    }
    return status;
}

static billow_status cut_mask(const cutting *job, billow_error *error) {
    const billow_image *mask = job->options->mask;
    const canvas *chart = &job->chart;
    canvas small;
    const float scale = minf((float)chart->width / (float)mask->width, 1);
    billow_status status =
        billow_canvas_from_image(&small, mask, (box){0, 0, mask->width, mask->height}, scale, IMAGE_PLANES, error);
    for (int i = 0; !status && i < chart->area; i++) {
        float colour[3];
        billow_canvas_sample_planes(&small, RED, 3, u_of(chart, i), v_of(chart, i), colour);
        chart->plane[LABEL][i] = luma(load3(colour)) > 0.5f ? 1.0f : 0.0f;
    }
    billow_canvas_release(&small);
    if (!status && billow_canvas_mean(chart, LABEL) == 0) {
        return REFUSE(error, "the mask has no white in it");
    }
    for (int tried = job->options->pick_count; !status && tried < BILLOW_MAX_PICTURES; tried++) {
        const float before = billow_canvas_mean(chart, LABEL);
        const billow_cut_box part = billow_hint_at_mask(chart);
        if (before == 0 ||
            (tried > job->options->pick_count && before - billow_canvas_mean(chart, LABEL) < MIN_PATCH)) {
            break;
        }
        status = cut_wanted(job, part, part, error);
    }
    return status;
}

/* Sets `commonest` to what is wrong with most of the cloud. */
static billow_status cut_unaided(const cutting *job, verdict *commonest, billow_error *error) {
    const canvas *chart = &job->chart;
    choice *chosen = allocate(NULL, sizeof *chosen, error);
    const float pixel_size = (float)job->photograph->width / (float)chart->width;
    billow_status status =
        chosen ? billow_choose_clouds(chart, job->exposure, pixel_size, chosen, error) : BILLOW_OUT_OF_MEMORY;
    float areas[VERDICTS] = {0};
    int pixels = 0;
    for (int i = 0, tries = 0; !status && i < chosen->count; i++) {
        const judged *each = &chosen->clouds[i];
        const candidate *cloud = &each->cloud;
        verdict fault = i && each->verdict == WHOLE ? billow_judge_spare(each, &chosen->clouds[0]) : each->verdict;
        fault = fault == WHOLE && (pixels > AMPLE_PIXELS || tries == MAX_CLOSE_UPS) ? OUTDONE : fault;
        if (fault == WHOLE) {
            const billow_image *picture = &job->cut->clouds[job->cut->cloud_count].picture;
            status = cut_hinted(job, billow_hint_at_candidate(chart, cloud, each->merged), each, &fault, error);
            fault = fault != WHOLE && each->merged ? CUT_BY_FRAME : fault;
            pixels += picture->width * picture->height;
            tries++;
            report(job, mix(CHARTED_SHARE, 1, (float)tries / (float)(tries + 1)));
        }
        if (fault != WHOLE && cloud->area > MIN_NOTED_AREA * (float)chart->area) {
            reject(job,
                   (billow_cut_box){(float)cloud->left / (float)chart->width, (float)cloud->top / (float)chart->height,
                                    (float)(cloud->right + 1) / (float)chart->width,
                                    (float)(cloud->bottom + 1) / (float)chart->height},
                   fault);
        }
        areas[fault] += cloud->area;
        *commonest = areas[fault] > areas[*commonest] ? fault : *commonest;
    }
    free(chosen);
    return status;
}

static void write_matte(const billow_image *photograph, const canvas *survey, uint8_t *matte) {
    for (int y = 0; y < photograph->height; y++) {
        float v = ((float)y + 0.5f) / (float)photograph->height;
        for (int x = 0; x < photograph->width; x++) {
            int i = y * photograph->width + x;
            const uint8_t *pixel = &photograph->rgba[4 * i];
            float seen = luma((float3){pixel[RED], pixel[GREEN], pixel[BLUE]}) / 255;
            matte[i] = byte_of(billow_opacity_at(survey, seen, ((float)x + 0.5f) / (float)photograph->width, v));
        }
    }
}

/* Why the photograph as a whole may give no cloud, or NULL. */
static const char *fault_of_sky(const canvas *survey, bool overcast) {
    const float sky = billow_canvas_mean(survey, OPEN_SKY);
    if (sky < MIN_SKY) {
        return "it shows no sky; use a photograph with the sky at the top";
    }
    if (overcast) {
        return "its sky is overcast, or not blue; pick a cloud, or use a photograph of separate ones";
    }
    if (billow_canvas_mean(survey, OPACITY) > CROWDED_COVER * sky) {
        return "its clouds fill the frame, and run into each other; pick one, or zoom out";
    }
    return billow_canvas_mean(survey, OPACITY) < MIN_COVER * sky ? "its sky is clear" : NULL;
}

static billow_status survey_sky(cutting *job, const char **fault, billow_error *error) {
    const billow_image *photograph = job->photograph;
    canvas survey;
    box whole = {0, 0, photograph->width, photograph->height};
    /* By area, so that a panorama's clouds are not lost. */
    float scale = minf(SURVEY_SIDE / sqrtf(1.5f * (float)whole.width * (float)whole.height), 1);
    billow_status status = billow_canvas_from_image(&survey, photograph, whole, scale, SURVEY_PLANES, error);
    status = status ? status : billow_find_ground(&survey, error);
    report(job, CHARTED_SHARE / 2);
    status = status ? status : billow_model_clear_sky(&survey, &job->overcast, error);
    status = status ? status : billow_solve_opacity(&survey, job->overcast, error);
    if (!status && job->options->clouds) {
        *fault = fault_of_sky(&survey, job->overcast);
        status = billow_draw_chart(&survey, &job->chart, &job->exposure, error);
    }
    if (!status && job->cut->matte) {
        write_matte(photograph, &survey, job->cut->matte);
    }
    billow_canvas_release(&survey);
    report(job, CHARTED_SHARE);
    return status;
}

static billow_status run_stages(cutting *job, billow_error *error) {
    const billow_cut_options *options = job->options;
    const char *why_none = "only the matte was asked for";
    billow_status status = survey_sky(job, &why_none, error);
    if (!status && options->clouds && (options->pick_count || options->mask)) {
        why_none = billow_verdict_advice(EMPTY);
        status = cut_picks(job, error);
        status = status || !options->mask ? status : cut_mask(job, error);
    } else if (!status && options->clouds) {
        verdict commonest = FAINT;
        status = cut_unaided(job, &commonest, error);
        why_none = why_none ? why_none : billow_verdict_advice(commonest);
    }
    job->cut->why_none = job->cut->cloud_count ? NULL : why_none;
    billow_canvas_release(&job->chart);
    report(job, 1);
    return status;
}

static billow_status check_options(const billow_cut_options *options, const billow_image *photograph,
                                   billow_error *error) {
    if (!options || !within(options->pick_count, 0, BILLOW_MAX_PICTURES) || (options->pick_count && !options->picks)) {
        return REFUSE(error, "cutting needs options, with 0 to %d picks", BILLOW_MAX_PICTURES);
    }
    for (int i = 0; i < options->pick_count; i++) {
        const billow_cut_box *pick = &options->picks[i];
        if (!(pick->left >= 0 && pick->left < pick->right && pick->right <= 1 && pick->top >= 0 &&
              pick->top < pick->bottom && pick->bottom <= 1)) {
            return REFUSE(error, "a pick's left, top, right and bottom must be in order, from 0 to 1");
        }
    }
    const billow_image *mask = options->mask;
    if (mask && billow_check_image(mask, "mask", error)) {
        return BILLOW_BAD_INPUT;
    }
    if (mask && fabs((double)mask->width * photograph->height / photograph->width - mask->height) >
                    1 + MASK_STRETCH * mask->height) {
        return REFUSE(error, "the mask is %d by %d pixels, and so not of the photograph's shape, %d by %d", mask->width,
                      mask->height, photograph->width, photograph->height);
    }
    return CHECK_RESERVED(options, "the options'", error);
}

billow_cut_options billow_cut_defaults(void) {
    return (billow_cut_options){.clouds = true, .matte = true};
}

billow_cut *billow_cut_photograph_with(const billow_image *photograph, const billow_cut_options *options,
                                       billow_error *error) {
    if (billow_check_image(photograph, "photograph", error) || check_options(options, photograph, error)) {
        return NULL;
    }
    struct {
        billow_cut cut;
        billow_cut_cloud clouds[BILLOW_MAX_PICTURES];
        billow_cut_rejection rejected[MAX_REJECTED];
    } *all = allocate(NULL, sizeof *all + (options->matte ? (size_t)photograph->width * photograph->height : 0), error);
    if (!all) {
        return NULL;
    }
    all->cut = (billow_cut){photograph->width, photograph->height, options->matte ? (uint8_t *)(all + 1) : NULL,
                            .clouds = all->clouds, .rejected = all->rejected};
    if (run_stages(&(cutting){photograph, options, .cut = &all->cut}, error)) {
        billow_cut_destroy(&all->cut);
        return NULL;
    }
    return &all->cut;
}

billow_cut *billow_cut_photograph(const billow_image *photograph, billow_error *error) {
    const billow_cut_options options = billow_cut_defaults();
    return billow_cut_photograph_with(photograph, &options, error);
}

void billow_cut_destroy(billow_cut *cut) {
    for (int i = 0; cut && i < cut->cloud_count; i++) {
        free(cut->clouds[i].picture.rgba);
    }
    free(cut);
}
