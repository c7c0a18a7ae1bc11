/* Makes a shape from one picture of a cloud: the picture itself from the side, and a collage of it from below. */
#include "billow/cut.h"
#include "core/support.h"
#include "sprite_tools/cut/relight.h"
#include "sprite_tools/planes.h"

/* Degrees: about where people point a camera at a cumulus. */
#define SIDE_ELEVATION 20.0f
/* With the encoder's margins the two views come to under 256K pixels, on which BILLOW_MAX_PICTURES rests. */
#define LONGEST_SIDE 500.0f
#define MOST_SIDE_PIXELS 125000.0f
enum { BASE_SIDE = 304 };
/* Cloud units. */
#define CLOUD_WIDTH 2.0f
#define TALLEST_CLOUD 3.0f
#define BASE_SPAN 2.3f
#define DETAIL_SIZE 0.12f
/* Seen from the side, the middle of the base is this far up a cloud's opacity. */
#define BASE_SHARE 0.22f
/* The tones that a picture's bright top and dark base are brought to. */
#define TOP_TONE 0.95f
#define BASE_TONE 0.22f
/* Fainter pixels do not count toward a picture's extent. */
enum { FAINTEST_ALPHA = 3 };

static bool find_extent(const billow_image *picture, box *extent) {
    int left = picture->width;
    int top = picture->height;
    int right = -1;
    int bottom = -1;
    for (int i = 0; i < picture->width * picture->height; i++) {
        if (picture->rgba[4 * i + ALPHA] >= FAINTEST_ALPHA) {
            left = clamp_int(i % picture->width, 0, left);
            right = clamp_int(i % picture->width, right, picture->width);
            top = clamp_int(i / picture->width, 0, top);
            bottom = i / picture->width;
        }
    }
    *extent = (box){left, top, right - left + 1, bottom - top + 1};
    return right >= 0;
}

/* Takes out exposure, haze and colour, so that clouds from different photographs match. */
static void find_tone(const canvas *flat) {
    float *tone = flat->plane[TONE];
    float *weight = flat->plane[DETAIL];
    for (int i = 0; i < flat->area; i++) {
        float opacity = flat->plane[ALPHA][i];
        tone[i] = clamp(luma(colour_at(flat, RED, i)) / most(opacity, 0.01f), 0.05f, 1);
        weight[i] = square(square(opacity));
    }
    float top = billow_canvas_quantile(flat, TONE, DETAIL, 0.95f, 1);
    float base = billow_canvas_quantile(flat, TONE, DETAIL, 0.07f, 1);
    /* 2.2 would only undo sRGB; a hazy picture needs more, but noise must not be raised to relief. */
    float power = clamp(logf(BASE_TONE / TOP_TONE) / least(logf(base / top), -0.01f), 1.2f, 4.2f);
    float lacking = saturate((TOP_TONE * powf(base / top, power) - BASE_TONE) / (TOP_TONE - BASE_TONE));
    for (int i = 0; i < flat->area; i++) {
        /* What shading the picture lacks (a plain white puff has none) is painted on its underside. */
        float painted = mix(1, BASE_TONE / TOP_TONE, lacking * smoothstep(0.3f, 0.85f, v_of(flat, i)));
        tone[i] = TOP_TONE * least(powf(tone[i] / top, power), 1.15f) * painted;
        weight[i] = smoothstep(0.02f, 0.2f, flat->plane[ALPHA][i]);
    }
    billow_plane_fill_gaps(tone, weight, flat->plane[FLAT_SCRATCH], flat->width, flat->height);
}

static void find_detail(const canvas *flat, float pixel_size) {
    billow_canvas_blur(flat, TONE, DETAIL, DETAIL_SIZE / pixel_size);
    for (int i = 0; i < flat->area; i++) {
        flat->plane[DETAIL][i] = clamp(flat->plane[TONE][i] / most(flat->plane[DETAIL][i], 0.01f), 0.5f, 1.6f);
    }
}

/* The share of the picture's height below which lies `share` of its opacity. */
static float height_of_share(const canvas *flat, float share) {
    for (int i = 0; i < flat->area; i++) {
        flat->plane[FLAT_SCRATCH][i] = 1 - v_of(flat, i);
    }
    return billow_canvas_quantile(flat, FLAT_SCRATCH, ALPHA, share, 0.5f);
}

/* Stretching a flat cloud to a round one would streak it. Instead copies are laid back to back, turned and unequal, so
 * that its billowy top goes all round the rim. */
static void lay_out_base(const canvas *side, const canvas *base) {
    static const struct {
        float x, y, turn, width;
    } copies[] = {{0.12f, -0.3f, 195, 1.55f}, {-0.38f, -0.08f, 115, 1.15f}, {0, 0.18f, 0, 1.95f}};
    float aspect = clamp(1.2f * (float)side->height / (float)side->width, 0.55f, 0.72f);
    for (int i = 0; i < base->area; i++) {
        float3 sum = {0}; /* opacity, then tone and detail premultiplied */
        for (int n = 0; n < COUNT_OF(copies); n++) {
            float x = (u_of(base, i) - 0.5f) * BASE_SPAN - copies[n].x;
            float y = (0.5f - v_of(base, i)) * BASE_SPAN - copies[n].y;
            float cosine = cosf(copies[n].turn * DEGREE_F) / copies[n].width;
            float sine = sinf(copies[n].turn * DEGREE_F) / copies[n].width;
            float u = 0.5f + x * cosine + y * sine;
            float v = 0.5f - (y * cosine - x * sine) / aspect;
            if (within(u, 0, 1) && within(v, 0, 1)) {
                float opacity = billow_canvas_sample(side, ALPHA, u, v);
                float3 copy = {1, billow_canvas_sample(side, TONE, u, v), billow_canvas_sample(side, DETAIL, u, v)};
                /* Over another copy it comes in gradually, or its outline would show. */
                float inside = smoothstep(0, 0.2f, billow_canvas_sample(side, INSIDE, u, v));
                float covered = 1 - (1 - sum.x) * (1 - opacity);
                sum = mix3(sum, copy, opacity * mix(1, inside, sum.x));
                sum = scale3(sum, covered / most(sum.x, 1e-6f));
            }
        }
        base->plane[ALPHA][i] = saturate(sum.x);
        base->plane[TONE][i] = sum.x > 1e-3f ? sum.y / sum.x : TOP_TONE;
        base->plane[DETAIL][i] = sum.x > 1e-3f ? sum.z / sum.x : 1;
    }
}

/* Copies of a long thin cloud make a star: this fills in between its arms. */
static void round_off_base(const canvas *base) {
    const float reach = 0.2f; /* cloud units */
    billow_canvas_blur(base, ALPHA, FLAT_SCRATCH, reach * BASE_SIDE / BASE_SPAN);
    for (int i = 0; i < base->area; i++) {
        float noise = billow_wisp_noise(u_of(base, i) * BASE_SPAN / reach, v_of(base, i) * BASE_SPAN / reach) - 0.5f;
        float filling = smoothstep(0.38f, 0.62f, base->plane[FLAT_SCRATCH][i] + 0.5f * noise);
        float opacity = base->plane[ALPHA][i];
        base->plane[DETAIL][i] = mix(1 - 0.4f * noise, base->plane[DETAIL][i], opacity);
        base->plane[TONE][i] = mix((TOP_TONE + BASE_TONE) / 2, base->plane[TONE][i], most(opacity, 1 - filling));
        base->plane[ALPHA][i] = mix(opacity, 1, filling);
    }
}

static billow_status add_views(billow_sprites *sprites, billow_shape_kind kind, const canvas *side, const canvas *base,
                               billow_error *error) {
    float pixel_size = least(CLOUD_WIDTH / (float)side->width, TALLEST_CLOUD / (float)side->height);
    raw_view views[] = {{.elevation = SIDE_ELEVATION,
                         .left = -pixel_size * (float)side->width / 2,
                         .bottom = -pixel_size * (float)side->height * height_of_share(side, BASE_SHARE),
                         .pixel_size = pixel_size,
                         .width = side->width,
                         .height = side->height},
                        {.elevation = 90,
                         .left = -BASE_SPAN / 2,
                         .bottom = -BASE_SPAN / 2,
                         .pixel_size = BASE_SPAN / BASE_SIDE,
                         .width = BASE_SIDE,
                         .height = BASE_SIDE}};
    billow_status status = billow_raw_view_allocate(&views[0], error);
    status = status ? status : billow_raw_view_allocate(&views[1], error);
    if (!status) {
        find_tone(side);
        find_detail(side, pixel_size);
        billow_light_side_view(side, &views[0]);
        lay_out_base(side, base);
        round_off_base(base);
        billow_light_base_view(base, &views[1]);
        status = billow_encode_shape(sprites, kind, 0, views, COUNT_OF(views), error);
    }
    billow_raw_view_release(&views[0]);
    billow_raw_view_release(&views[1]);
    return status;
}

billow_status billow_sprites_add_picture_as(billow_sprites *sprites, const billow_image *picture,
                                            billow_shape_kind kind, billow_error *error) {
    box extent;
    if (!sprites) {
        return REFUSE(error, "the sprite set is NULL");
    }
    if (billow_check_image(picture, "picture", error)) {
        return BILLOW_BAD_INPUT;
    }
    if (!find_extent(picture, &extent)) {
        return REFUSE(error, "the picture has no cloud in it: it is transparent throughout");
    }
    float scale = least(LONGEST_SIDE / most((float)extent.width, (float)extent.height),
                        sqrtf(MOST_SIDE_PIXELS / (float)extent.width / (float)extent.height));
    canvas side;
    canvas base = {0};
    billow_status status = billow_canvas_from_image(&side, picture, extent, scale, FLAT_PLANES, error);
    status = status ? status : billow_canvas_allocate(&base, BASE_SIDE, BASE_SIDE, FLAT_PLANES, error);
    status = status ? status : add_views(sprites, kind, &side, &base, error);
    billow_canvas_release(&side);
    billow_canvas_release(&base);
    return status;
}

billow_status billow_sprites_add_picture(billow_sprites *sprites, const billow_image *picture, billow_error *error) {
    return billow_sprites_add_picture_as(sprites, picture, BILLOW_SHAPE_HEAP, error);
}
