/* Lifts one cloud off its sky at the photograph's resolution, as a picture of its own. */
#include "core/support.h"
#include "core/wisp_noise.h"
#include "sprite_tools/cut/close_up.h"
#include "sprite_tools/cut/matting.h"

enum { DETAIL = CERTAINTY + 1, PLANES };
enum { FAINTEST_ALPHA = 3, BORDER = 2 };

/* The least that a large cloud's own longer side is reduced to, with some to spare for mending. */
#define LONGEST_SIDE 1150.0f
/* What a guess of variance 1 counts for against the matting Laplacian. */
#define GUESS_WEIGHT 0.004f
#define NEARLY_OPAQUE 0.96f
/* The opacity that noise and the backdrop's error may fake. */
#define HAZE 0.05f
/* By how much more than the cloud nearby a pixel's blue may exceed its red. */
#define BLUEST_DETAIL 0.08f
/* Height over width, beyond which a cloud is a tower. */
#define TALLEST_HEAP 0.95f
#define TALLEST_LOW_HEAP 0.42f

#define KNOWN(plane) known[(plane)-MIN_OPACITY]

typedef struct lifting {
    const close_up *view;
    canvas work;
    box part; /* of the photograph */
} lifting;

/* The pixels of a plane that are above a level; empty if there are none. */
static box extent_of(const canvas *sheet, int plane, float level) {
    int left = sheet->width;
    int top = sheet->height;
    int right = -1;
    int bottom = -1;
    for (int y = 0; y < sheet->height; y++) {
        for (int x = 0; x < sheet->width; x++) {
            if (sheet->plane[plane][y * sheet->width + x] > level) {
                left = x < left ? x : left;
                top = y < top ? y : top;
                right = x > right ? x : right;
                bottom = y;
            }
        }
    }
    return right < 0 ? (box){0} : (box){left, top, right - left + 1, bottom - top + 1};
}

/* From a canvas's pixels to those of the photograph, of which the canvas shows `part`. */
static box in_photograph(box inner, const canvas *sheet, box part) {
    const int left = (int)((int64_t)inner.left * part.width / sheet->width);
    const int top = (int)((int64_t)inner.top * part.height / sheet->height);
    const int right = (int)(((int64_t)(inner.left + inner.width) * part.width + sheet->width - 1) / sheet->width);
    const int bottom = (int)(((int64_t)(inner.top + inner.height) * part.height + sheet->height - 1) / sheet->height);
    return (box){part.left + left, part.top + top, right - left, bottom - top};
}

static void look_up(const lifting *piece, int i, int first, int count, float *values) {
    const box *outer = &piece->view->part;
    const float x = (float)(piece->part.left - outer->left) + (float)piece->part.width * u_of(&piece->work, i);
    const float y = (float)(piece->part.top - outer->top) + (float)piece->part.height * v_of(&piece->work, i);
    billow_canvas_sample_planes(&piece->view->sheet, first, count, x / (float)outer->width, y / (float)outer->height,
                                values);
}

static void guess_opacity(const lifting *piece) {
    const canvas *work = &piece->work;
    for (int i = 0; i < work->area; i++) {
        float known[KNOWN_PLANES];
        look_up(piece, i, MIN_OPACITY, 2, known);
        set_colour(work, RED, i, scale3(colour_at(work, RED, i), piece->view->exposure));
        work->plane[DETAIL][i] = luma(colour_at(work, RED, i));
        work->plane[ALPHA][i] = KNOWN(MIN_OPACITY) > NEARLY_OPAQUE ? 1.0f : 0.0f;
        work->plane[CERTAINTY][i] = CERTAIN;
        if (KNOWN(MIN_OPACITY) <= NEARLY_OPAQUE && KNOWN(MAX_OPACITY) > 0.01f) {
            look_up(piece, i, MIN_OPACITY, KNOWN_PLANES, known);
            const estimate guess = billow_estimate_opacity(colour_at(work, RED, i), known);
            work->plane[ALPHA][i] = clamp(guess.opacity, KNOWN(MIN_OPACITY) - HAZE, 1 + HAZE);
            work->plane[CERTAINTY][i] = guess.opacity < 0.01f && KNOWN(LIKELY_OPACITY) < 0.01f
                                            ? CERTAIN
                                            : GUESS_WEIGHT / (guess.variance + 0.002f);
        }
    }
}

/* The cloud's own colour in a pixel. The fainter it is, the more it takes that of the body nearby: its hue sooner than
 * its luma, since any error in the opacity leaves some of the sky's. */
static float3 unmix(float3 seen, float3 sky, float opacity, const float known[KNOWN_PLANES]) {
    const float3 nearby = load3(&KNOWN(CLOUD_COLOUR));
    const float3 error = sub3(seen, mix3(load3(&KNOWN(BEHIND_COLOUR)), nearby, opacity));
    const float3 grey = splat3(luma(error));
    const float3 colour = add_scaled3(nearby, grey, opacity / (square(opacity) + 0.15f * (1 - opacity)));
    /* Sky that shows through a pinhole or a thin rim is bluer than the cloud round it, and is painted over. */
    const float3 hue = scale3(sub3(error, grey), smoothstep(0.6f, 1, opacity));
    const float darker = smoothstep(0, -0.06f, luma(sub3(seen, sky))); /* so a shaded base */
    const float spill = (1 - darker) * maxf(hue.z - hue.x - BLUEST_DETAIL * square(KNOWN(INWARD)), 0);
    const float3 whole = sub3(nearby, sky);
    const float share = minf(spill / maxf(whole.x - whole.z, 0.1f), 1) * smoothstep(0.1f, 0.25f, whole.x - whole.z);
    return add_scaled3(add3(colour, hue), add_scaled3(whole, splat3(luma(whole)), -0.4f), share);
}

/* How much of a pixel is inside the mended outline. A side is torn, and bulges round what is bright; a base fades in
 * level streaks; a wisp only thins out. */
static float mended_share(const canvas *work, int i, const float known[KNOWN_PLANES], float size, bool wisp) {
    if (KNOWN(MENDED_DEPTH) > 2.5f) {
        return 1;
    }
    if (wisp) {
        return square(smoothstep(-0.5f, 1, KNOWN(MENDED_DEPTH)));
    }
    const float x = u_of(work, i) * (float)work->width / size;
    const float y = v_of(work, i) * (float)work->height / size;
    const float brighter = clamp(8 * (luma(colour_at(work, RED, i)) - work->plane[DETAIL][i]), -0.5f, 0.5f);
    const float side = 1.8f * (wisp_noise(x * 22, y * 26) - 0.5f) + brighter;
    const float base = 1.3f * (wisp_noise(x * 7, y * 30) - 0.5f);
    return smoothstep(-0.2f, 1, KNOWN(MENDED_DEPTH) + mix(side, base, KNOWN(UNDERSIDE)));
}

static void finish_pixels(const lifting *piece) {
    const canvas *work = &piece->work;
    const close_up *view = piece->view;
    const float size =
        view->size * (float)view->part.width / (float)view->sheet.width * (float)work->width / (float)piece->part.width;
    const float haze = view->wisp ? HAZE / 2 : HAZE;
    billow_canvas_blur(work, DETAIL, DETAIL, 0.05f * size);
    for (int i = 0; i < work->area; i++) {
        float known[KNOWN_PLANES];
        look_up(piece, i, MIN_OPACITY, KNOWN_PLANES, known);
        float sky[3];
        look_up(piece, i, BACKDROP, 3, sky);
        const float solved = maxf(saturate((work->plane[ALPHA][i] - haze) / (1 - 2 * haze)),
                                  minf(KNOWN(MIN_OPACITY) / NEARLY_OPAQUE, 1));
        const float opacity = solved * KNOWN(MAX_OPACITY);
        work->plane[ALPHA][i] = opacity > 0 ? opacity * mended_share(work, i, known, size, view->wisp) : 0;
        set_colour(work, RED, i, scale3(unmix(colour_at(work, RED, i), load3(sky), solved, known), 1 / view->exposure));
    }
}

/* With a clear border, which has the colour beside it so that filtering brings in no black. */
static billow_status write_picture(const canvas *work, box extent, billow_image *picture, billow_error *error) {
    *picture = (billow_image){extent.width + 2 * BORDER, extent.height + 2 * BORDER, NULL};
    uint8_t *pixel = picture->rgba = allocate(NULL, (size_t)4 * picture->width * picture->height, error);
    for (int y = -BORDER; pixel && y < extent.height + BORDER; y++) {
        for (int x = -BORDER; x < extent.width + BORDER; x++) {
            const int column = clamp_int(x, 0, extent.width - 1);
            const int row = clamp_int(y, 0, extent.height - 1);
            for (int plane = RED; plane <= ALPHA; plane++) {
                pixel[plane] = byte_of(work->plane[plane][(extent.top + row) * work->width + extent.left + column]);
            }
            pixel[ALPHA] = column == x && row == y && pixel[ALPHA] >= FAINTEST_ALPHA ? pixel[ALPHA] : 0;
            pixel += 4;
        }
    }
    return picture->rgba ? BILLOW_OK : BILLOW_OUT_OF_MEMORY;
}

/* Seen from below, any cloud can look tall. One whose base is just over the horizon, or sunk out of the frame, is. */
static billow_shape_kind kind_of(const close_up *view) {
    const canvas *sheet = &view->sheet;
    const box outline = extent_of(sheet, OWN, 0.5f);
    const int below = outline.top + outline.height + outline.height / 5;
    float ground = 0;
    for (int x = outline.left; x < outline.left + outline.width; x++) {
        const int i = clamp_int(below, 0, sheet->height - 1) * sheet->width + x;
        ground += maxf(1 - sheet->plane[OPEN_SKY][i], sheet->plane[OWN][i]);
    }
    const float tallest = ground > 0.3f * (float)outline.width ? TALLEST_LOW_HEAP : TALLEST_HEAP;
    return view->wisp                                               ? BILLOW_SHAPE_SHRED
           : (float)outline.height > tallest * (float)outline.width ? BILLOW_SHAPE_TOWER
                                                                    : BILLOW_SHAPE_HEAP;
}

billow_status billow_lift_cloud(const billow_image *photograph, const close_up *view, billow_cut_cloud *cloud,
                                billow_error *error) {
    const box outline = in_photograph(extent_of(&view->sheet, OWN, 0.5f), &view->sheet, view->part);
    lifting piece = {view,
                     .part = in_photograph(extent_of(&view->sheet, MAX_OPACITY, 0.01f), &view->sheet, view->part)};
    const canvas *work = &piece.work;
    *cloud = (billow_cut_cloud){0};
    if (!piece.part.width) {
        return BILLOW_OK;
    }
    const float scale = minf(LONGEST_SIDE / maxf((float)outline.width, (float)outline.height), 1);
    billow_status status = billow_canvas_from_image(&piece.work, photograph, piece.part, scale, PLANES, error);
    if (!status) {
        guess_opacity(&piece);
        status = billow_solve_matte(work, error);
    }
    if (!status) {
        finish_pixels(&piece);
        const box visible = in_photograph(extent_of(work, ALPHA, view->wisp ? 0.08f : 0.3f), work, piece.part);
        *cloud =
            (billow_cut_cloud){{0}, visible.left, visible.top, visible.width, visible.height, .kind = kind_of(view)};
        if (visible.width) {
            status =
                write_picture(work, extent_of(work, ALPHA, (float)FAINTEST_ALPHA / UINT8_MAX), &cloud->picture, error);
        }
    }
    billow_canvas_release(&piece.work);
    return status;
}
