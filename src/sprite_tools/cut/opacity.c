/* Opacity from the blue that a cloud hides. White tops and grey bases have the same lack of it, so both come out
 * opaque, as in Smith and Blinn's (1996) solution for a grey subject on a blue screen. */
#include "sprite_tools/cut/survey.h"

enum { HIDDEN, WEIGHT, LUMA, MEAN_LUMA, MEAN_HIDDEN, PLANES };

/* Blue minus red. A sky paler than this is taken to have this much, or noise would pass for cloud. */
#define PALEST_SKY 0.14f
/* The blue that an opaque cloud keeps, for each unit by which its blue is darker than the sky's. */
#define SHADE_TINT 0.6f
/* The share of its blue by which the model of the clear sky may be wrong, and the opacity that noise may fake. */
#define MODEL_ERROR 0.035f
#define NOISE_FLOOR 0.05f
/* The share of the blue hidden by the faintest thing that counts as a cloud, and by the faintest that may be opaque. */
#define FAINT_CLOUD 0.15f
#define FAINTEST_OPAQUE 0.66f
/* A share of the photograph's side. */
#define CLOUD_SIZE 0.04f
/* Pixels: the size of the blotches in a JPEG's colour. */
#define BLOTCH 1.3f
/* Luma that varies by less than this is noise, and guides nothing. */
#define LUMA_NOISE 0.012f

static float hidden_blue(float3 seen, float3 clear) {
    float blue = clear.z - clear.x;
    /* Shade is lit by the sky, so the darker a base the bluer it is. */
    float shade = SHADE_TINT * maxf(clear.z - seen.z, 0);
    float hidden = (blue + shade - (seen.z - seen.x)) / maxf(blue, PALEST_SKY * clear.z + 0.01f);
    /* A thin sunlit veil adds light before it hides any blue: it is at least as opaque as white paint would be. */
    float whitened = (seen.x - clear.x) / maxf(1 - clear.x, 0.25f);
    return maxf(hidden, whitened);
}

/* Haze in front of clouds and the camera's white balance tint them, so opaque is what this photograph's clouds reach.
 * The edge, at one half, is halfway to that even for a veil, which stays translucent within it. */
static void scale_to_opaque(const canvas *work, const canvas *survey) {
    float *hidden = work->plane[HIDDEN];
    for (int i = 0; i < work->area; i++) {
        work->plane[WEIGHT][i] = hidden[i] > FAINT_CLOUD ? survey->plane[OPEN_SKY][i] : 0;
    }
    float typical = maxf(0.95f * billow_canvas_quantile(work, HIDDEN, WEIGHT, 0.6f, 1), 2.4f * FAINT_CLOUD);
    float opaque = minf(typical, 1);
    /* Each cloud has its own tint too: the bluer, the higher it is and the more it is in shade. */
    for (int i = 0; i < work->area; i++) {
        work->plane[WEIGHT][i] *= smoothstep(0.35f * opaque, opaque, hidden[i]);
        work->plane[MEAN_HIDDEN][i] = work->plane[WEIGHT][i] * minf(hidden[i], 1.15f * typical);
    }
    float reach = CLOUD_SIZE * sqrtf((float)work->area);
    billow_canvas_blur(work, WEIGHT, WEIGHT, reach);
    billow_canvas_blur(work, MEAN_HIDDEN, MEAN_HIDDEN, reach);
    for (int i = 0; i < work->area; i++) {
        float nearby = (work->plane[MEAN_HIDDEN][i] + 0.05f * opaque) / (work->plane[WEIGHT][i] + 0.05f);
        float edge = clamp(0.97f * nearby, 0.7f * opaque, typical) / 2;
        float inner = 0.5f + 0.5f * (hidden[i] - edge) / (maxf(2 * edge, FAINTEST_OPAQUE) - edge);
        float outer = 0.5f * (hidden[i] - MODEL_ERROR) / (edge - MODEL_ERROR);
        hidden[i] = clamp(hidden[i] < edge ? outer : inner, -NOISE_FLOOR, 1.15f);
    }
}

/* The guided filter of He, Sun and Tang (2010): a local straight line from luma, which is sharp and clean, to opacity,
 * which comes from colour and is neither. */
static void fit_to_luma(const canvas *work, const canvas *survey) {
    float *gain = survey->plane[GAIN];
    float *offset = survey->plane[OFFSET];
    for (int i = 0; i < work->area; i++) {
        gain[i] = work->plane[LUMA][i] * work->plane[HIDDEN][i];
        offset[i] = square(work->plane[LUMA][i]);
    }
    billow_canvas_blur(work, LUMA, MEAN_LUMA, BLOTCH);
    billow_canvas_blur(work, HIDDEN, MEAN_HIDDEN, BLOTCH);
    billow_canvas_blur(survey, GAIN, GAIN, BLOTCH);
    billow_canvas_blur(survey, OFFSET, OFFSET, BLOTCH);
    for (int i = 0; i < work->area; i++) {
        float mean_luma = work->plane[MEAN_LUMA][i];
        float mean_hidden = work->plane[MEAN_HIDDEN][i];
        gain[i] = (gain[i] - mean_luma * mean_hidden) / (offset[i] - square(mean_luma) + square(LUMA_NOISE));
        offset[i] = mean_hidden - gain[i] * mean_luma;
    }
    billow_canvas_blur(survey, GAIN, GAIN, BLOTCH);
    billow_canvas_blur(survey, OFFSET, OFFSET, BLOTCH);
}

float billow_opacity_at(const canvas *survey, float pixel_luma, float u, float v) {
    float opacity = billow_canvas_sample(survey, GAIN, u, v) * pixel_luma + billow_canvas_sample(survey, OFFSET, u, v);
    return saturate(opacity) * smoothstep(NOISE_FLOOR / 2, 3 * NOISE_FLOOR, opacity) *
           billow_canvas_sample(survey, OPEN_SKY, u, v);
}

billow_status billow_solve_opacity(const canvas *survey, bool overcast, billow_error *error) {
    canvas work;
    if (billow_canvas_allocate(&work, survey->width, survey->height, PLANES, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    for (int i = 0; i < survey->area; i++) {
        float3 seen = colour_at(survey, RED, i);
        work.plane[LUMA][i] = luma(seen);
        work.plane[HIDDEN][i] = overcast ? 1 : hidden_blue(seen, colour_at(survey, CLEAR_RED, i));
    }
    scale_to_opaque(&work, survey);
    fit_to_luma(&work, survey);
    for (int i = 0; i < survey->area; i++) {
        survey->plane[OPACITY][i] = billow_opacity_at(survey, work.plane[LUMA][i], u_of(survey, i), v_of(survey, i));
    }
    billow_canvas_release(&work);
    return BILLOW_OK;
}
