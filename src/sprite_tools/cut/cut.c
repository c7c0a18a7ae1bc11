/* Runs the stages of cutting, and chooses the clouds that are worth keeping. */
#include "core/support.h"
#include "sprite_tools/cut/survey.h"

#define SURVEY_SIDE 1200.0f
/* The side of a square of a cloud's area, in the survey's pixels: the least worth magnifying, and plenty. */
#define SMALLEST_SIZE 68.0f
#define AMPLE_SIZE 220.0f
/* How long a cut can be frayed unnoticed, as a share of that size. */
#define LONGEST_FRAME_CUT 0.3f
#define LONGEST_GROUND_CUT 0.05f
#define LONGEST_PARTING 0.5f
#define LEAST_SOLID_SHARE 0.3f
#define LEAST_CONTRAST 0.22f
/* Width over height. Anything flatter is a distant bank or a streak. */
#define FLATTEST 4.0f
/* The shares of the photograph below which it has no sky, and of the sky below which it has no cloud. */
#define LEAST_SKY 0.02f
#define LEAST_COVER 0.002f

typedef enum verdict { WHOLE, TOO_SMALL, CUT_BY_GROUND, CUT_BY_FRAME, JOINED, MURKY, VERDICTS } verdict;

static const char *const reasons[VERDICTS] = {
    [TOO_SMALL] = "its clouds are too small to magnify; zoom in, or use a larger copy",
    [CUT_BY_GROUND] = "its clouds are cut by the ground or by what stands on it; aim higher",
    [CUT_BY_FRAME] = "its clouds are cut by the frame; use a photograph with blue sky all round a cloud",
    [JOINED] = "its clouds run into each other; use a photograph with blue sky all round a cloud",
    [MURKY] = "its clouds are too thin, flat or hazy; use a photograph of cumulus well above the horizon"};

static verdict judge(const region *cloud) {
    float size = sqrtf(cloud->mass);
    if (size < SMALLEST_SIZE) {
        return TOO_SMALL;
    }
    if (cloud->on_ground > LONGEST_GROUND_CUT * size) {
        return CUT_BY_GROUND;
    }
    if (cloud->on_frame > LONGEST_FRAME_CUT * size) {
        return CUT_BY_FRAME;
    }
    if (cloud->on_another > LONGEST_PARTING * size) {
        return JOINED;
    }
    bool flat = (float)(cloud->right - cloud->left) > FLATTEST * (float)(cloud->bottom - cloud->top);
    return flat || cloud->solid < LEAST_SOLID_SHARE * cloud->mass || cloud->contrast < LEAST_CONTRAST ? MURKY : WHOLE;
}

static float quality_of(const region *cloud) {
    if (judge(cloud) != WHOLE) {
        return 0;
    }
    float size = sqrtf(cloud->mass);
    float intact = size / (size + cloud->on_frame + cloud->on_another);
    return saturate(size / AMPLE_SIZE) * intact * sqrtf(saturate(cloud->solid / cloud->mass));
}

static int best_first(const void *a, const void *b) {
    float lead = quality_of(a) - quality_of(b);
    return lead > 0 ? -1 : lead < 0 ? 1 : ((const region *)a)->label - ((const region *)b)->label;
}

/* Names what is wrong with most of the cloud. */
static const char *why_none(const canvas *survey, const partition *parts, bool overcast) {
    float sky = billow_canvas_mean(survey, OPEN_SKY);
    if (sky < LEAST_SKY) {
        return "it shows no sky; use a daytime photograph with the sky at the top";
    }
    if (overcast) {
        return "its sky is overcast, or not blue; use a colour photograph of separate clouds on a blue sky";
    }
    if (billow_canvas_mean(survey, OPACITY) < LEAST_COVER * sky) {
        return "its sky is clear";
    }
    float masses[VERDICTS] = {0};
    verdict commonest = TOO_SMALL;
    for (int i = 0; i < parts->count; i++) {
        verdict fault = judge(&parts->regions[i]);
        masses[fault] += parts->regions[i].mass;
        commonest = masses[fault] > masses[commonest] ? fault : commonest;
    }
    return reasons[commonest];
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

static billow_status lift_whole_clouds(const billow_image *photograph, const canvas *survey, const partition *parts,
                                       billow_cut *cut, billow_error *error) {
    qsort(parts->regions, (size_t)parts->count, sizeof(region), best_first);
    billow_status status = BILLOW_OK;
    for (int i = 0; !status && i < parts->count && i < BILLOW_MAX_PICTURES && judge(&parts->regions[i]) == WHOLE; i++) {
        status = billow_lift_cloud(photograph, survey, parts, &parts->regions[i], &cut->clouds[i], error);
        cut->clouds[cut->cloud_count++].quality = quality_of(&parts->regions[i]);
    }
    return status;
}

static billow_status run_stages(const billow_image *photograph, billow_cut *cut, billow_error *error) {
    canvas survey;
    partition parts = {0};
    bool overcast = false;
    box whole = {0, 0, photograph->width, photograph->height};
    /* By area, so that a panorama's clouds are not lost. */
    float scale = least(SURVEY_SIDE / sqrtf(1.5f * (float)whole.width * (float)whole.height), 1);
    billow_status status = billow_canvas_from_image(&survey, photograph, whole, scale, SURVEY_PLANES, error);
    status = status ? status : billow_find_ground(&survey, error);
    status = status ? status : billow_model_clear_sky(&survey, &overcast, error);
    status = status ? status : billow_solve_opacity(&survey, overcast, error);
    status = status ? status : billow_split_clouds(&survey, &parts, error);
    status = status ? status : lift_whole_clouds(photograph, &survey, &parts, cut, error);
    if (!status) {
        write_matte(photograph, &survey, cut->matte);
        cut->why_none = cut->cloud_count ? NULL : why_none(&survey, &parts, overcast);
    }
    free(parts.labels);
    free(parts.regions);
    billow_canvas_release(&survey);
    return status;
}

billow_cut *billow_cut_photograph(const billow_image *photograph, billow_error *error) {
    if (billow_check_image(photograph, "photograph", error)) {
        return NULL;
    }
    size_t list_bytes = sizeof(billow_cut_cloud[BILLOW_MAX_PICTURES]);
    billow_cut *cut = allocate(NULL, sizeof *cut + list_bytes + (size_t)photograph->width * photograph->height, error);
    if (!cut) {
        return NULL;
    }
    cut->width = photograph->width;
    cut->height = photograph->height;
    cut->clouds = (billow_cut_cloud *)(cut + 1);
    cut->matte = (uint8_t *)cut->clouds + list_bytes;
    if (run_stages(photograph, cut, error)) {
        billow_cut_destroy(cut);
        return NULL;
    }
    return cut;
}

void billow_cut_destroy(billow_cut *cut) {
    for (int i = 0; cut && i < cut->cloud_count; i++) {
        free(cut->clouds[i].picture.rgba);
    }
    free(cut);
}
