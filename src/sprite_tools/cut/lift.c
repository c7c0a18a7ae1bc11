/* Lifts one cloud off its sky, as a picture of its own. */
#include "core/support.h"
#include "sprite_tools/cut/survey.h"
#include "sprite_tools/planes.h"

enum { OWNED = IMAGE_PLANES, INSIDE, SEEN, CLEAR, GREY, KNOWN, SCRATCH, MORE_SCRATCH, PLANES };

#define LONGEST_SIDE 512.0f
#define MOST_ENLARGEMENT 3.0f
/* Shares of the cloud's size: the room left round it, the width over which it frays where it was parted from
 * something, and how far from its body a wisp may lie. */
#define ROOM 0.08f
#define FRAY 0.13f
#define WISP_REACH 0.26f
/* Nothing smaller than this share of its size counts as its body. */
#define SPECK 0.03f
/* The share of its size over which a cloud's edge becomes opaque. */
#define MARGIN 0.06f
/* The share of its size of the largest detail that is made up for a small cloud. */
#define TEAR 0.07f
/* Below this opacity a pixel says too little about the cloud's own colour, and takes its neighbours'. */
#define TELLING_OPACITY 0.6f
#define WHITE 0.98f

typedef struct cutting {
    const canvas *survey;
    canvas work;
    float left, top, width, height; /* of `work`, as shares of the photograph */
    float size;                     /* the side of a square of the cloud's area, in pixels of `work` */
} cutting;

static float photograph_u(const cutting *piece, int i) {
    return piece->left + piece->width * u_of(&piece->work, i);
}

static float photograph_v(const cutting *piece, int i) {
    return piece->top + piece->height * v_of(&piece->work, i);
}

static void solve_pixels(const cutting *piece, const partition *parts, int label) {
    const canvas *survey = piece->survey;
    const canvas *work = &piece->work;
    for (int i = 0; i < work->area; i++) {
        float u = photograph_u(piece, i);
        float v = photograph_v(piece, i);
        float seen = luma(colour_at(work, RED, i));
        float opacity = billow_opacity_at(survey, seen, u, v);
        float clear = luma((float3){billow_canvas_sample(survey, CLEAR_RED, u, v),
                                    billow_canvas_sample(survey, CLEAR_GREEN, u, v),
                                    billow_canvas_sample(survey, CLEAR_BLUE, u, v)});
        work->plane[ALPHA][i] = opacity;
        work->plane[SEEN][i] = seen;
        work->plane[CLEAR][i] = clear;
        int home = clamp_int((int)(v * (float)survey->height), 0, survey->height - 1) * survey->width +
                   clamp_int((int)(u * (float)survey->width), 0, survey->width - 1);
        bool own = parts->labels[home] == label && survey->plane[OPEN_SKY][home] > 0.5f;
        for (int side = 0; side < 4; side++) {
            own = own && neighbour(work, i, side) != i;
        }
        work->plane[OWNED][i] = own ? 1.0f : 0.0f;
    }
}

/* Noise with features of this share of the cloud's size. */
static float noise_at(const cutting *piece, int i, float share, float shift) {
    float x = u_of(&piece->work, i) * (float)piece->work.width;
    float y = v_of(&piece->work, i) * (float)piece->work.height;
    return billow_wisp_noise(x / (share * piece->size) + shift, y / (share * piece->size)) - 0.5f;
}

/* Rounds the cloud off, softly and raggedly, wherever it was parted from something. */
static void fray(const cutting *piece) {
    const canvas *work = &piece->work;
    float *opacity = work->plane[ALPHA];
    float *near_cut = work->plane[SCRATCH];
    float *body = work->plane[MORE_SCRATCH];
    float width = FRAY * piece->size;
    billow_plane_signed_distance(work->plane[OWNED], work->plane[SCRATCH], work->width, work->height);
    for (int i = 0; i < work->area; i++) {
        float owned = work->plane[OWNED][i];
        near_cut[i] = owned > 0 && owned < width / 4 ? smoothstep(0.15f, 0.6f, opacity[i]) : 0;
        body[i] = owned > width / 8 ? opacity[i] : 0;
    }
    billow_canvas_blur(work, SCRATCH, SCRATCH, width);
    billow_canvas_blur(work, MORE_SCRATCH, MORE_SCRATCH, width);
    for (int i = 0; i < work->area; i++) {
        float noise = noise_at(piece, i, 0.17f, 0);
        float rounded = smoothstep(0.35f, 0.85f, body[i] + 0.55f * noise);
        opacity[i] *= mix(1, rounded, smoothstep(0.003f, 0.04f, near_cut[i])) *
                      smoothstep(0, width * (0.5f + noise), work->plane[OWNED][i] - 1);
    }
}

/* Leaves in SCRATCH the local mean of a plane, taken mostly where the cloud is solid. */
static void average_over_body(const canvas *work, int plane, float margin) {
    float *mean = work->plane[SCRATCH];
    float *weight = work->plane[MORE_SCRATCH];
    for (int i = 0; i < work->area; i++) {
        weight[i] =
            square(square(work->plane[ALPHA][i])) * mix(0.05f, 1, smoothstep(0, margin, work->plane[INSIDE][i])) +
            1e-6f;
        mean[i] = weight[i] * work->plane[plane][i];
    }
    billow_canvas_blur(work, SCRATCH, SCRATCH, margin / 2);
    billow_canvas_blur(work, MORE_SCRATCH, MORE_SCRATCH, margin / 2);
    for (int i = 0; i < work->area; i++) {
        mean[i] /= weight[i];
    }
}

/* Colour alone makes a sunlit edge too solid, and so too dark. Where the cloud just inside is much brighter than the
 * sky, brightness tells the opacity better. */
static void thin_bright_edges(const cutting *piece) {
    const canvas *work = &piece->work;
    float *opacity = work->plane[ALPHA];
    float *inside = work->plane[INSIDE];
    float margin = MARGIN * piece->size;
    for (int i = 0; i < work->area; i++) {
        opacity[i] = mix(opacity[i], smoothstep(0, 0.75f, opacity[i]), smoothstep(0, 2 * margin, inside[i]));
    }
    average_over_body(work, SEEN, margin);
    for (int i = 0; i < work->area; i++) {
        float contrast = work->plane[SCRATCH][i] - work->plane[CLEAR][i];
        float by_brightness = saturate((work->plane[SEEN][i] - work->plane[CLEAR][i]) / most(contrast, 0.01f));
        float trust = 0.8f * smoothstep(0.08f, 0.22f, contrast) * smoothstep(1.5f * margin, margin / 2, inside[i]);
        opacity[i] = mix(opacity[i], least(opacity[i], by_brightness), trust);
    }
}

/* Enlarging blurs an edge that in life is torn at every scale, so the missing scales are put back as noise. */
static void tear_edges(const cutting *piece, float enlargement) {
    const canvas *work = &piece->work;
    float strength = smoothstep(1, MOST_ENLARGEMENT, enlargement);
    memcpy(work->plane[SEEN], work->plane[GREY], sizeof(float) * work->area);
    memcpy(work->plane[CLEAR], work->plane[ALPHA], sizeof(float) * work->area);
    for (int i = 0; i < work->area; i++) {
        float shift = strength * TEAR * piece->size;
        float u = u_of(work, i) + shift * noise_at(piece, i, TEAR, 17) / (float)work->width;
        float v = v_of(work, i) + shift * noise_at(piece, i, TEAR, 43) / (float)work->height;
        float opacity = billow_canvas_sample(work, CLEAR, u, v);
        work->plane[GREY][i] = billow_canvas_sample(work, SEEN, u, v);
        work->plane[ALPHA][i] = powf(opacity, 1 + strength * (0.2f + 2 * noise_at(piece, i, TEAR, 71)));
    }
}

/* Haze and specks away from the body would show as a halo on another sky. */
static void clear_haze(const cutting *piece) {
    const canvas *work = &piece->work;
    float *opacity = work->plane[ALPHA];
    float *inside = work->plane[INSIDE];
    billow_canvas_blur(work, ALPHA, INSIDE, SPECK * piece->size);
    for (int i = 0; i < work->area; i++) {
        inside[i] -= 0.45f;
    }
    billow_plane_signed_distance(inside, work->plane[SCRATCH], work->width, work->height);
    for (int i = 0; i < work->area; i++) {
        float away = saturate(-inside[i] / (WISP_REACH * piece->size));
        float haze = mix(0.06f, 0.99f, square(away));
        opacity[i] = saturate((opacity[i] - haze) / (1 - haze));
    }
}

/* Sky light and haze are all the colour that a daytime cloud has, so with the blue taken out it is grey. */
static void unmix(const canvas *work, float size) {
    for (int i = 0; i < work->area; i++) {
        float opacity = work->plane[ALPHA][i];
        float clear = work->plane[CLEAR][i];
        work->plane[GREY][i] = saturate(clear + (work->plane[SEEN][i] - clear) / most(opacity, TELLING_OPACITY / 3));
        work->plane[KNOWN][i] = smoothstep(TELLING_OPACITY / 3, TELLING_OPACITY, opacity);
    }
    billow_plane_fill_gaps(work->plane[GREY], work->plane[KNOWN], work->plane[SCRATCH], work->width, work->height);
    /* Thin cloud is no darker than the cloud beside it, and the brightest part of any cloud is white. */
    average_over_body(work, GREY, MARGIN * size);
    float exposure = WHITE / most(billow_canvas_quantile(work, GREY, ALPHA, 0.99f, 1), WHITE / 2);
    for (int i = 0; i < work->area; i++) {
        float grey = work->plane[GREY][i];
        float thin = smoothstep(1, 0.7f, work->plane[ALPHA][i]);
        work->plane[GREY][i] = exposure * mix(grey, most(grey, work->plane[SCRATCH][i]), thin);
    }
}

static billow_status write_picture(const canvas *work, billow_image *picture, billow_error *error) {
    *picture = (billow_image){work->width, work->height, allocate(NULL, (size_t)4 * work->area, error)};
    if (!picture->rgba) {
        return BILLOW_OUT_OF_MEMORY;
    }
    for (int i = 0; i < work->area; i++) {
        memset(&picture->rgba[4 * i], byte_of(work->plane[GREY][i]), 3);
        picture->rgba[4 * i + ALPHA] = byte_of(work->plane[ALPHA][i]);
    }
    return BILLOW_OK;
}

billow_status billow_lift_cloud(const billow_image *photograph, const canvas *survey, const partition *parts,
                                const region *chosen, billow_cut_cloud *cloud, billow_error *error) {
    float across = (float)photograph->width / (float)survey->width;
    float down = (float)photograph->height / (float)survey->height;
    float size = sqrtf(chosen->mass);
    box part = {.left = (int)most(((float)chosen->left - ROOM * size) * across, 0),
                .top = (int)most(((float)chosen->top - ROOM * size) * down, 0)};
    part.width = (int)least(((float)chosen->right + 1 + ROOM * size) * across, (float)photograph->width) - part.left;
    part.height = (int)least(((float)chosen->bottom + 1 + ROOM * size) * down, (float)photograph->height) - part.top;
    *cloud = (billow_cut_cloud){.left = part.left, .top = part.top, .width = part.width, .height = part.height};
    float scale = least(LONGEST_SIDE / most((float)part.width, (float)part.height), MOST_ENLARGEMENT);
    cutting piece = {.survey = survey,
                     .left = (float)part.left / (float)photograph->width,
                     .top = (float)part.top / (float)photograph->height,
                     .width = (float)part.width / (float)photograph->width,
                     .height = (float)part.height / (float)photograph->height,
                     .size = size * across * scale};
    billow_status status = billow_canvas_from_image(&piece.work, photograph, part, scale, PLANES, error);
    if (!status) {
        solve_pixels(&piece, parts, chosen->label);
        clear_haze(&piece);
        thin_bright_edges(&piece);
        unmix(&piece.work, piece.size);
        tear_edges(&piece, scale);
        fray(&piece);
        status = write_picture(&piece.work, &cloud->picture, error);
    }
    billow_canvas_release(&piece.work);
    return status;
}
