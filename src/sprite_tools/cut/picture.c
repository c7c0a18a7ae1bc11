/* Makes a shape from one picture of a cloud. Its opacity and luma are kept pixel for pixel, and its light is worked out
 * on a coarser copy. The view from below is the same picture, lit as an underside. */
#include "billow/cut.h"
#include "core/sprites/view_storage.h"
#include "core/support.h"
#include "sprite_tools/cut/relight.h"
#include "sprite_tools/light_components.h"
#include "sprite_tools/planes.h"

/* The first elevation is about where people point a camera at a cumulus. BILLOW_MAX_PICTURES rests on the sides. */
static const struct {
    float elevation, longest_side;
    int coarse_side;
} plans[] = {{20, 1024, 224}, {90, 512, 160}};
/* Pixels. A smaller picture is enlarged, or its light would be coarse. */
#define MIN_SIDE 256.0f
/* Cloud units. */
#define CLOUD_WIDTH 2.0f
#define TALLEST_CLOUD 3.0f
/* Seen from the side, the middle of the base is this far up a cloud's opacity. */
#define BASE_SHARE 0.22f
/* Optical depth for each cloud unit that an opaque pixel lies inside the outline. */
#define CORE_DENSITY 60.0f
/* Fainter pixels do not count toward a picture's extent. */
enum { FAINTEST_ALPHA = 3 };
/* Clear pixels on each side, so that filtering never reaches a neighbour in the atlas. */
enum { MARGIN = 6 };
/* The light's principal components lie between the luma and the chroma. */
enum { FIRST_LIGHT = BILLOW_LUMA_COMPONENT + 1, LIGHTS = BILLOW_BLUE_CHROMA_COMPONENT - FIRST_LIGHT };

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

static int padded_side(int pixels) {
    return (pixels + 2 * MARGIN + BILLOW_VIEW_SIDE_STEP - 1) / BILLOW_VIEW_SIDE_STEP * BILLOW_VIEW_SIDE_STEP;
}

/* Allocates a canvas of a view's size with the picture in its middle, and says how large a pixel is. */
static billow_status frame_picture(canvas *whole, const billow_image *picture, box extent, float longest_side,
                                   float *pixel_size, billow_error *error) {
    const float side = maxf((float)extent.width, (float)extent.height);
    canvas tight;
    billow_status status = billow_canvas_from_image(&tight, picture, extent, clamp(side, MIN_SIDE, longest_side) / side,
                                                    IMAGE_PLANES, error);
    status = status ? status
                    : billow_canvas_allocate(whole, padded_side(tight.width), padded_side(tight.height), IMAGE_PLANES,
                                             error);
    for (int row = 0; !status && row < IMAGE_PLANES * tight.height; row++) {
        const int y = row % tight.height + (whole->height - tight.height) / 2;
        memcpy(whole->plane[row / tight.height] + y * whole->width + (whole->width - tight.width) / 2,
               tight.plane[0] + (size_t)row * tight.width, sizeof(float) * tight.width);
    }
    *pixel_size = status ? 0 : minf(CLOUD_WIDTH / (float)tight.width, TALLEST_CLOUD / (float)tight.height);
    billow_canvas_release(&tight);
    return status;
}

/* The share of the canvas's height below which lies `share` of its opacity. */
static float height_of_share(const canvas *sheet, float share) {
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[FLAT_SCRATCH][i] = 1 - v_of(sheet, i);
    }
    return billow_canvas_quantile(sheet, FLAT_SCRATCH, ALPHA, share, 0.5f);
}

/* Smoothly, to where there is no cloud. */
static void continue_outward(const canvas *sheet, int plane) {
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[MORE_FLAT_WORK][i] = smoothstep(0.002f, 0.1f, sheet->plane[ALPHA][i]);
    }
    billow_plane_fill_gaps(sheet->plane[plane], sheet->plane[MORE_FLAT_WORK], sheet->plane[FLAT_SCRATCH], sheet->width,
                           sheet->height);
}

/* JPEG's Y, Cb and Cr, premultiplied as the colour is, and with 0 for no chroma. */
static float3 luma_and_chroma(float3 colour) {
    const float y = luma(colour);
    return (float3){y, (colour.z - y) / 1.772f, (colour.x - y) / 1.402f};
}

static void separate_colours(const canvas *sheet) {
    for (int i = 0; i < sheet->area; i++) {
        const float3 parts = scale3(luma_and_chroma(colour_at(sheet, RED, i)), 1 / maxf(sheet->plane[ALPHA][i], 1e-4f));
        sheet->plane[LUMA][i] = saturate(parts.x);
        sheet->plane[BLUE_CHROMA][i] = parts.y;
        sheet->plane[RED_CHROMA][i] = parts.z;
    }
    for (int plane = LUMA; plane <= RED_CHROMA; plane++) {
        continue_outward(sheet, plane);
    }
}

/* A view's rows run from the bottom. */
static void store_enlarged(const canvas *sheet, int plane, const billow_view *view, int name, uint8_t *bytes) {
    const int width = view->width / plane_shrinkage(name);
    const int height = view->height / plane_shrinkage(name);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            *bytes++ = byte_of(billow_canvas_sample(sheet, plane, ((float)x + 0.5f) / (float)width,
                                                    1 - ((float)y + 0.5f) / (float)height));
        }
    }
}

/* The picture's colour, and where it has none, the coarse copy's. */
static float3 straight_colour(const canvas *whole, const canvas *coarse, float u, float v) {
    float own[IMAGE_PLANES];
    for (int plane = 0; plane < IMAGE_PLANES; plane++) {
        own[plane] = billow_canvas_sample(whole, plane, u, v);
    }
    const float borrowed = maxf(0.02f - own[ALPHA], 0);
    float3 parts = luma_and_chroma(load3(own));
    if (borrowed > 0) {
        const float3 round_about = {billow_canvas_sample(coarse, LUMA, u, v),
                                    billow_canvas_sample(coarse, BLUE_CHROMA, u, v),
                                    billow_canvas_sample(coarse, RED_CHROMA, u, v)};
        parts = add_scaled3(parts, round_about, borrowed);
    }
    return scale3(parts, 1 / (own[ALPHA] + borrowed));
}

static void store_picture(const canvas *whole, const canvas *coarse, const view_storage *stored) {
    const float no_chroma = 128.0f / 255;
    uint8_t *const *components = stored->planes + BILLOW_FIRST_COMPONENT;
    for (int i = 0; i < whole->area; i++) {
        const int x = i % whole->width;
        const int y = whole->height - 1 - i / whole->width;
        const float u = u_of(whole, i);
        const float v = v_of(whole, i);
        const float opacity = whole->plane[ALPHA][i];
        const float core = smoothstep(0.97f, 1, opacity) * billow_canvas_sample(coarse, INSIDE, u, v);
        const float depth = -logf(1 - 0.997f * opacity) + CORE_DENSITY * core;
        stored->planes[BILLOW_OPTICAL_DEPTH][y * whole->width + x] = byte_of(cbrtf(depth / BILLOW_OPTICAL_DEPTH_RANGE));
        components[BILLOW_LUMA_COMPONENT][y * whole->width + x] = byte_of(straight_colour(whole, coarse, u, v).x);
        if (x % 2 == 0 && y % 2 == 0) {
            const float3 block =
                straight_colour(whole, coarse, u + 0.5f / (float)whole->width, v - 0.5f / (float)whole->height);
            components[BILLOW_BLUE_CHROMA_COMPONENT][y * whole->width / 4 + x / 2] = byte_of(no_chroma + block.y);
            components[BILLOW_RED_CHROMA_COMPONENT][y * whole->width / 4 + x / 2] = byte_of(no_chroma + block.z);
        }
    }
}

static void store_light(const flat_cloud *cloud, const float *luma_weights, const billow_view *view,
                        const view_storage *stored) {
    light_basis basis;
    billow_find_light_basis(&cloud->view, &basis);
    for (int i = 0; i < LIGHTS; i++) {
        const int name = BILLOW_FIRST_COMPONENT + FIRST_LIGHT + i;
        billow_light_component(&cloud->view, &basis, i, cloud->sheet.plane[FLAT_WORK]);
        continue_outward(&cloud->sheet, FLAT_WORK);
        store_enlarged(&cloud->sheet, FLAT_WORK, view, name, stored->planes[name]);
    }
    for (int sun = 0; sun < BILLOW_STORED_SUNS; sun++) {
        const billow_light_mix *found = &basis.suns[sun];
        billow_light_mix *kept = &stored->suns[sun];
        *kept = (billow_light_mix){.bias = found->bias - luma_weights[sun]};
        kept->weights[BILLOW_LUMA_COMPONENT] = luma_weights[sun];
        memcpy(kept->weights + FIRST_LIGHT, found->weights, sizeof(float) * LIGHTS);
        /* A component that is left out is taken at its mean. */
        for (int i = LIGHTS; i < BILLOW_LIGHT_COMPONENTS; i++) {
            kept->bias += found->weights[i] * basis.means[i];
        }
    }
}

/* A cloud frays from its outline. Near the base, that counts as farther off, so that the base goes last. */
static void store_form(const flat_cloud *cloud, const billow_view *view, const view_storage *stored) {
    const canvas *sheet = &cloud->sheet;
    float *work = sheet->plane[FLAT_WORK];
    for (int i = 0; i < sheet->area; i++) {
        work[i] = sheet->plane[ALPHA][i] - 0.05f;
    }
    billow_plane_signed_distance(work, sheet->plane[FLAT_SCRATCH], sheet->width, sheet->height);
    for (int i = 0; i < sheet->area; i++) {
        const float in_base =
            work[i] > 0 && view->elevation < 90 ? smoothstep(0.15f, -0.05f, height_in_view(cloud, i)) : 0;
        work[i] = 0.5f + 0.5f * work[i] * cloud->view.pixel_size * mix(1, 2.5f, in_base) / BILLOW_DISTANCE_RANGE;
    }
    store_enlarged(sheet, FLAT_WORK, view, BILLOW_OUTLINE_DISTANCE, stored->planes[BILLOW_OUTLINE_DISTANCE]);
    for (int i = 0; i < sheet->area; i++) {
        work[i] = sqrtf(maxf(cloud->view.heights[i], 0) / BILLOW_HEIGHT_RANGE);
    }
    store_enlarged(sheet, FLAT_WORK, view, BILLOW_HEIGHT, stored->planes[BILLOW_HEIGHT]);
    /* What the picture shows dark is mostly an underside, which sees the ground. */
    for (int i = 0; i < sheet->area; i++) {
        work[i] = mix(0.25f, 0.7f, smoothstep(0.1f, 0.8f, sheet->plane[TONE][i]));
    }
    store_enlarged(sheet, FLAT_WORK, view, BILLOW_SKY_SHARE, stored->planes[BILLOW_SKY_SHARE]);
}

static void lay_out(const canvas *whole, float pixel_size, flat_cloud *coarse, billow_view *view) {
    const float height = pixel_size * (float)whole->height;
    view->width = whole->width;
    view->height = whole->height;
    view->right = pixel_size * (float)whole->width / 2;
    view->left = -view->right;
    view->bottom = -height * height_of_share(&coarse->sheet, view->elevation < 90 ? BASE_SHARE : 0.5f);
    view->top = view->bottom + height;
    coarse->view = (raw_view){.elevation = view->elevation,
                              .left = view->left,
                              .bottom = view->bottom,
                              .pixel_size = height / (float)coarse->sheet.height,
                              .width = coarse->sheet.width,
                              .height = coarse->sheet.height};
}

/* The view's suns and then its planes lie in one block. free() that. */
static billow_status make_view(const billow_image *picture, box extent, int plan, billow_view *view, void **block,
                               billow_error *error) {
    canvas whole = {0};
    flat_cloud coarse = {0};
    float pixel_size = 0;
    billow_status status = frame_picture(&whole, picture, extent, plans[plan].longest_side, &pixel_size, error);
    status =
        status ? status
               : billow_canvas_shrink(&coarse.sheet, &whole, plans[plan].coarse_side, IMAGE_PLANES, FLAT_PLANES, error);
    if (!status) {
        view->elevation = plans[plan].elevation;
        lay_out(&whole, pixel_size, &coarse, view);
        *block = allocate(NULL, BILLOW_STORED_SUNS * sizeof *view->suns + (size_t)whole.area * BYTES_PER_PIXEL, error);
        status = *block ? billow_raw_view_allocate(&coarse.view, error) : BILLOW_OUT_OF_MEMORY;
    }
    if (!status) {
        billow_light_mix *suns = *block;
        const view_storage stored = store_view_at(view, (uint8_t *)(suns + BILLOW_STORED_SUNS), suns);
        float luma_weights[BILLOW_STORED_SUNS];
        separate_colours(&coarse.sheet);
        billow_relight(&coarse, luma_weights);
        store_picture(&whole, &coarse.sheet, &stored);
        store_light(&coarse, luma_weights, view, &stored);
        store_form(&coarse, view, &stored);
    }
    billow_raw_view_release(&coarse.view);
    billow_canvas_release(&coarse.sheet);
    billow_canvas_release(&whole);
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
    billow_shape shape = {.kind = kind, .view_count = COUNT_OF(plans), .is_picture = true};
    void *blocks[COUNT_OF(plans)] = {0};
    billow_status status = BILLOW_OK;
    for (int i = 0; !status && i < shape.view_count; i++) {
        status = make_view(picture, extent, i, &shape.views[i], &blocks[i], error);
    }
    status = status ? status : billow_sprites_add(sprites, &shape, error);
    for (int i = 0; i < shape.view_count; i++) {
        free(blocks[i]);
    }
    return status;
}

billow_status billow_sprites_add_picture(billow_sprites *sprites, const billow_image *picture, billow_error *error) {
    return billow_sprites_add_picture_as(sprites, picture, BILLOW_SHAPE_HEAP, error);
}
