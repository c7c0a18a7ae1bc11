#include "core/sprites/piece.h"

#include "core/wisp_noise.h"

/* The stored thickness at which a picture is opaque. */
#define OPAQUE_THICKNESS 0.56f

/* From below, a cloud is rounder than from the side. */
static float upward_scale(const piece *part, bool from_below) {
    return part->height * (from_below ? 1.4f : 1);
}

/* Nor has it a flattened base there. */
static picture_window window_on_cloud(const piece *part, bool from_below, float pixel_size) {
    const billow_view *view = side_or_underside(part->picture, from_below);
    const float taps = pixel_size / view_pixel_size(view);
    const float height = upward_scale(part, from_below);
    return (picture_window){.view = view,
                            .map = {1 / part->width, -part->lean / part->width, 0, 0, 1 / height, 0},
                            .taper = part->taper,
                            .flat_base = from_below ? 0 : part->flat_base,
                            .scale = least(fabsf(part->width), part->height),
                            .taps = {taps / fabsf(part->width), taps / height}};
}

/* Lays a stretch of outline along the top of a scrap, or with a `side` of -1 along its bottom. The wind draws it out.
 */
static picture_window window_on_rim(const piece *part, const billow_view *view, float turn, float side,
                                    float pixel_size) {
    enum { STEPS_PER_UNIT = 64 };
    const float sine = sinf(turn);
    const float cosine = cosf(turn);
    const float middle = (view->bottom + view->top) / 2;
    const picture_window plain = {view, {1, 0, 0, 0, 1, middle}, .scale = 1};
    float reach = 0;
    for (int step = 1; step < 2 * STEPS_PER_UNIT; step++) {
        const float along = (float)step / STEPS_PER_UNIT;
        const window_place at = place_in_window(&plain, along * sine, along * cosine);
        reach = nearest_texel(view, BILLOW_OPTICAL_DEPTH, at) > OPAQUE_THICKNESS / 2 ? along : reach;
    }
    reach -= part->height / 2 / part->scale;
    const float across = 0.75f / part->scale;
    const float up = side / part->scale;
    const float taps = pixel_size / view_pixel_size(view) / part->scale;
    return (picture_window){.view = view,
                            .map = {across * cosine + part->lean * up * sine, up * sine, reach * sine,
                                    part->lean * up * cosine - across * sine, up * cosine, middle + reach * cosine},
                            .scale = part->scale,
                            .taps = {taps, taps}};
}

piece_extent billow_piece_extent(const piece *part, bool from_below) {
    if (part->kind == SCRAP) {
        const float half = part->height + fabsf(part->lean) * part->width / 2;
        return (piece_extent){part->x - part->width / 2, part->x + part->width / 2, part->y - half, part->y + half};
    }
    const billow_view *own = side_or_underside(part->picture, from_below);
    const float reach = most(own->right, -own->left);
    const float tallest = upward_scale(part, from_below) * (1 + fabsf(part->taper) * reach);
    const float half = reach * fabsf(part->width) + fabsf(part->lean) * tallest * most(own->top, -own->bottom);
    return (piece_extent){part->x - half, part->x + half, part->y + tallest * own->bottom,
                          part->y + tallest * own->top};
}

/* The rim is what is translucent. Its luma is taken high, since a base's edge is the shade's and not its own. */
static void measure_picture(piece_reader *reader) {
    enum { STRIDE = 7 };
    const billow_view *view = reader->windows[0].view;
    float body = 1e-6f;
    float rim = 1e-6f;
    for (int y = 0; y < view->height; y += STRIDE) {
        for (int x = 0; x < view->width; x += STRIDE) {
            const window_place at = {(float)x, (float)y};
            const float thickness = nearest_texel(view, BILLOW_OPTICAL_DEPTH, at);
            const float luma = nearest_texel(view, LUMA_PLANE, at);
            const float weight = thickness * (thickness < OPAQUE_THICKNESS ? 1 : 1e-3f) * square(square(square(luma)));
            reader->mean_luma += thickness * luma;
            body += thickness;
            rim += weight;
            for (int i = 0; weight > 0 && i < BRIDGED_COMPONENTS; i++) {
                reader->rim_light[i] += weight * nearest_texel(view, BILLOW_FIRST_COMPONENT + i, at);
            }
        }
    }
    reader->mean_luma /= body;
    for (int i = 0; i < BRIDGED_COMPONENTS; i++) {
        reader->rim_light[i] /= rim;
    }
}

piece_reader billow_piece_reader(const piece *part, const billow_view *collage_view) {
    const bool from_below = collage_view->elevation == 90;
    const billow_view *own = side_or_underside(part->picture, from_below);
    piece_reader reader = {part, .bridge = billow_bridge_light(own, part->width < 0, collage_view),
                           .pixel_size = view_pixel_size(collage_view)};
    if (part->kind == SCRAP) {
        const billow_view *other = side_or_underside(part->other_picture, from_below);
        reader.windows[0] = window_on_rim(part, own, part->turns[0], 1, reader.pixel_size);
        reader.windows[1] = window_on_rim(part, other, part->turns[1], -1, reader.pixel_size);
    } else {
        reader.windows[0] = window_on_cloud(part, from_below, reader.pixel_size);
    }
    measure_picture(&reader);
    return reader;
}

/* 0 in the middle of a scrap, and 1 where it must have ended. */
static float outwardness(const piece *part, const piece_block *block) {
    return square(2 * block->x / part->width) + square(square((block->y + part->lean * block->x) / part->height));
}

piece_block billow_find_block(const piece_reader *reader, float x, float y) {
    const piece *part = reader->part;
    piece_block block = {.x = x - part->x, .y = y - part->y};
    block.depth = part->kind == SCRAP ? part->height * (1 - sqrtf(outwardness(part, &block))) : INFINITY;
    for (int i = 0; i <= (part->kind == SCRAP); i++) {
        block.places[i] = place_in_window(&reader->windows[i], block.x, block.y);
        block.depth = least(block.depth, depth_in_window(&reader->windows[i], block.places[i]));
    }
    return block;
}

static float holes_at(const piece *part, const piece_block *block) {
    return wisp_noise(11 * (block->x + 7 * part->x) + 4 * block->y, 17 * (block->y + 9 * part->y)) - 0.5f;
}

/* A scrap thins toward its ends, and wherever its pictures are dark, which makes it lacy. */
static float scrap_share(const piece_reader *reader, const piece_block *block) {
    const piece *part = reader->part;
    const float outward = outwardness(part, block);
    const float detail =
        luma_detail(reader->windows[0].view, block->places[0]) + luma_detail(reader->windows[1].view, block->places[1]);
    const float body = 0.4f + 0.45f * saturate(block->depth / part->softness) + clamp(1.3f * detail, -0.2f, 0.15f);
    return most(body + 0.9f * holes_at(part, block) - 0.25f * square(outward), 0) * smoothstep(1, 0.6f, outward);
}

/* An edge is as many metres deep on a small cloud as on a large one, so a picture that is shrunk must be softened. */
static float softened_thickness(const piece *part, const piece_block *block) {
    const float depth = block->depth / part->softness;
    return depth < 3 ? OPAQUE_THICKNESS * most(0.36f + 0.6f * depth + 0.8f * holes_at(part, block), 0) : 1;
}

static window_place place_of_pixel(const piece_reader *reader, int window, const piece_block *block, int pixel) {
    const float half = reader->pixel_size / 2;
    return place_in_window(&reader->windows[window], block->x + (pixel & 1 ? half : -half),
                           block->y + (pixel & 2 ? half : -half));
}

void billow_read_block_form(const piece_reader *reader, piece_block *block) {
    const piece *part = reader->part;
    const bool scrap = part->kind == SCRAP;
    const float thickest = scrap ? OPAQUE_THICKNESS : softened_thickness(part, block);
    const float share = part->thickness * (scrap ? scrap_share(reader, block) : 1);
    for (int pixel = 0; pixel < 4 && thickest * share > 0; pixel++) {
        float thickness = thickest;
        for (int i = scrap; i >= 0; i--) {
            const window_place at = place_of_pixel(reader, i, block, pixel);
            thickness = least(thickness, filtered_texel(&reader->windows[i], BILLOW_OPTICAL_DEPTH, at));
            block->luma[pixel] = i ? 0 : filtered_texel(&reader->windows[i], LUMA_PLANE, at);
        }
        block->thickness[pixel] = share * thickness;
    }
}

void billow_read_block_light(const piece_reader *reader, piece_block *block) {
    const piece *part = reader->part;
    const billow_view *view = reader->windows[0].view;
    const window_place at = block->places[0];
    float own[BRIDGED_COMPONENTS];
    for (int i = 0; i < BRIDGED_COMPONENTS; i++) {
        own[i] = nearest_texel(view, BILLOW_FIRST_COMPONENT + i, at);
    }
    float *luma = &own[BILLOW_LUMA_COMPONENT];
    for (int pixel = 0; pixel < 4; pixel++) {
        const float kept = (1 - part->plainness) * (1 - part->paleness);
        block->luma[pixel] = block->thickness[pixel] > 0 ? kept * (block->luma[pixel] - *luma) : 0;
    }
    /* From the side a cloud is darkest at its base, and from below in its middle. */
    const float lit = view->elevation == 90 ? 0.75f - 1.1f * smoothstep(0, 0.4f, block->depth)
                                            : smoothstep(-0.1f, 0.4f, view->bottom + at.y * view_pixel_size(view));
    *luma = mix(*luma, reader->mean_luma + part->shading * (lit - 0.55f), part->plainness);
    for (int row = 0; row < BRIDGED_COMPONENTS; row++) {
        block->light[row] = reader->bridge.rows[row][BRIDGED_COMPONENTS];
        for (int i = 0; i < BRIDGED_COMPONENTS; i++) {
            block->light[row] += reader->bridge.rows[row][i] * mix(own[i], reader->rim_light[i], part->paleness);
        }
    }
    block->sky_share = mix(nearest_texel(view, BILLOW_SKY_SHARE, at), 0.6f, part->paleness);
    block->height = nearest_texel(view, BILLOW_HEIGHT, at) * sqrtf(reader->windows[0].scale);
}
