#include "core/sprites/piece.h"

#include "core/support.h"

/* From below, a cloud is rounder than from the side. */
static float upward_scale(const piece *part, bool from_below) {
    return part->height * (from_below ? 1.4f : 1);
}

/* Nor has it a flattened base there. */
static picture_window window_on_cloud(const piece *part, bool from_below, float pixel_size) {
    const float height = upward_scale(part, from_below);
    const picture_window window = {.view = part->picture->views[from_below].view,
                                   .map = {1 / part->width, -part->lean / part->width, 0, 0, 1 / height, 0},
                                   .taper = part->taper,
                                   .flat_base = from_below ? 0 : part->flat_base,
                                   .scale = minf(fabsf(part->width), part->height)};
    return focus_window(window, pixel_size, 1 / fabsf(part->width), 1 / height);
}

/* Lays a stretch of outline along the top of a scrap, or with a `side` of -1 along its bottom. The wind draws it out.
 */
static picture_window window_on_rim(const piece *part, const billow_view *view, float turn, float side,
                                    float pixel_size) {
    enum { STEPS_PER_UNIT = 64 };
    const float sine = sinf(turn);
    const float cosine = cosf(turn);
    const float middle = (view->bottom + view->top) / 2;
    const picture_window plain = focus_window((picture_window){view, {1, 0, 0, 0, 1, middle}, .scale = 1}, 0, 0, 0);
    float reach = 0;
    for (int step = 1; step < 2 * STEPS_PER_UNIT; step++) {
        const float along = (float)step / STEPS_PER_UNIT;
        const view_point at = place_in_window(&plain, along * sine, along * cosine).point;
        const float thickness = view->planes[BILLOW_OPTICAL_DEPTH][full_index_at(view, at.x, at.y)];
        reach = thickness > UINT8_MAX * OPAQUE_THICKNESS / 2 ? along : reach;
    }
    reach -= part->height / 2 / part->scale;
    const float across = 0.75f / part->scale;
    const float up = side / part->scale;
    const picture_window window = {.view = view,
                                   .map = {across * cosine + part->lean * up * sine, up * sine, reach * sine,
                                           part->lean * up * cosine - across * sine, up * cosine,
                                           middle + reach * cosine},
                                   .scale = part->scale};
    return focus_window(window, pixel_size, 1 / part->scale, 1 / part->scale);
}

piece_extent billow_piece_extent(const piece *part, bool from_below) {
    if (part->kind == SCRAP) {
        const float half = part->height + fabsf(part->lean) * part->width / 2;
        return (piece_extent){part->x - part->width / 2, part->x + part->width / 2, part->y - half, part->y + half};
    }
    const billow_view *own = part->picture->views[from_below].view;
    const float reach = maxf(own->right, -own->left);
    const float tallest = upward_scale(part, from_below) * (1 + fabsf(part->taper) * reach);
    const float half = reach * fabsf(part->width) + fabsf(part->lean) * tallest * maxf(own->top, -own->bottom);
    return (piece_extent){part->x - half, part->x + half, part->y + tallest * own->bottom,
                          part->y + tallest * own->top};
}

/* The limit is far past any real weight, and keeps a row's sum within an int. */
static int whole_weights(float weight) {
    return (int)roundf(clamp(weight, -256, 256) * WHOLE_WEIGHT);
}

static void build_bridge(piece_reader *reader, const stock_view *own, const billow_view *collage_view) {
    const piece *part = reader->part;
    const light_bridge bridge =
        billow_bridge_light(part->width < 0 ? own->mirrored_suns : own->view->suns, collage_view->suns);
    for (int row = 0; row < BRIDGED_COMPONENTS; row++) {
        float constant = bridge.rows[row][BRIDGED_COMPONENTS];
        for (int i = 0; i < BRIDGED_COMPONENTS; i++) {
            reader->bridge[row][i] = whole_weights(bridge.rows[row][i] * (1 - part->paleness));
            constant += bridge.rows[row][i] * own->rim_light[i] * part->paleness;
        }
        reader->bridge[row][BRIDGED_COMPONENTS] = whole_weights(constant) * UINT8_MAX + WHOLE_WEIGHT / 2;
    }
    for (int row = 0; row < COUNT_OF(reader->detail_bridge); row++) {
        reader->detail_bridge[row] =
            whole_weights(bridge.rows[row][BILLOW_LUMA_COMPONENT] * (1 - part->plainness) * (1 - part->paleness));
    }
}

piece_reader billow_piece_reader(const piece *part, const collage_stock *stock, const billow_view *collage_view) {
    const bool from_below = collage_view->elevation == 90;
    const stock_view *own = &part->picture->views[from_below];
    const float pixel_size = view_pixel_size(collage_view);
    piece_reader reader = {part, stock, .paleness = (int)(part->paleness * PARTS), .mean_luma = own->mean_luma};
    if (part->kind == SCRAP) {
        const billow_view *other = part->other_picture->views[from_below].view;
        reader.windows[0] = window_on_rim(part, own->view, part->turns[0], 1, pixel_size);
        reader.windows[1] = window_on_rim(part, other, part->turns[1], -1, pixel_size);
    } else {
        reader.windows[0] = window_on_cloud(part, from_below, pixel_size);
    }
    reader.height_scale = (int)(sqrtf(reader.windows[0].scale) * PARTS);
    build_bridge(&reader, own, collage_view);
    return reader;
}

/* 0 in the middle of a scrap, and 1 where it must have ended. */
static float outwardness(const piece *part, const piece_block *block) {
    return square(2 * block->x / part->width) + square(square((block->y + part->lean * block->x) / part->height));
}

void billow_find_block(const piece_reader *reader, float x, float y, piece_block *block) {
    const piece *part = reader->part;
    block->x = x - part->x;
    block->y = y - part->y;
    block->places[0] = place_in_window(&reader->windows[0], block->x, block->y);
    block->depth = depth_in_window(&reader->windows[0], &block->places[0]);
    if (part->kind == SCRAP) {
        block->places[1] = place_in_window(&reader->windows[1], block->x, block->y);
        block->depth = minf(minf(block->depth, depth_in_window(&reader->windows[1], &block->places[1])),
                            part->height * (1 - sqrtf(outwardness(part, block))));
    }
}

/* The table of noise is continued by its mirror images. */
static int hole_index(float features) {
    const int index = (int)fabsf(features * HOLES_PER_FEATURE) % (2 * HOLES_SIDE);
    return index < HOLES_SIDE ? index : 2 * HOLES_SIDE - 1 - index;
}

static float holes_at(const piece_reader *reader, const piece_block *block) {
    const piece *part = reader->part;
    const int column = hole_index(11 * (block->x + 7 * part->x) + 4 * block->y);
    const int row = hole_index(17 * (block->y + 9 * part->y));
    return (float)reader->stock->holes[row][column] * (1.0f / UINT8_MAX) - 0.5f;
}

/* A scrap thins toward its ends, and wherever its pictures are dark, which makes it lacy. */
static float scrap_share(const piece_reader *reader, const piece_block *block) {
    const piece *part = reader->part;
    const float outward = outwardness(part, block);
    if (outward >= 1 || block->places[1].beyond > 0) {
        return 0;
    }
    const float detail = luma_detail(&reader->windows[0], block->places[0].point) +
                         luma_detail(&reader->windows[1], block->places[1].point);
    const float body = 0.4f + 0.45f * saturate(block->depth / part->softness) + clamp(1.3f * detail, -0.2f, 0.15f);
    return maxf(body + 0.9f * holes_at(reader, block) - 0.25f * square(outward), 0) * smoothstep(1, 0.6f, outward);
}

/* An edge is as many metres deep on a small cloud as on a large one, so a picture that is shrunk must be softened. */
static float softened_thickness(const piece_reader *reader, const piece_block *block) {
    const float depth = block->depth / reader->part->softness;
    return depth < 3 ? OPAQUE_THICKNESS * maxf(0.36f + 0.6f * depth + 0.8f * holes_at(reader, block), 0) : 1;
}

bool billow_read_block_form(const piece_reader *reader, piece_block *block) {
    const piece *part = reader->part;
    const bool scrap = part->kind == SCRAP;
    const int thickest = (int)(UINT8_MAX * (scrap ? OPAQUE_THICKNESS : softened_thickness(reader, block)));
    const int share = (int)(PARTS * part->thickness * (scrap ? scrap_share(reader, block) : 1));
    if (!thickest || !share || block->places[0].beyond > 0) {
        return false;
    }
    form_texel other[4];
    read_form(&reader->windows[0], &block->places[0], block->form);
    if (scrap) {
        read_form(&reader->windows[1], &block->places[1], other);
    }
    for (int pixel = 0; pixel < 4; pixel++) {
        const int limit = scrap && other[pixel].thickness < thickest ? other[pixel].thickness : thickest;
        const int thickness = block->form[pixel].thickness < limit ? block->form[pixel].thickness : limit;
        block->form[pixel].thickness = clamp_int((thickness * share + PARTS / 2) >> PART_BITS, 0, UINT8_MAX);
    }
    return true;
}

/* From the side a cloud is darkest at its base, and from below in its middle. */
static int evened_luma(const piece_reader *reader, const piece_block *block) {
    const picture_window *window = &reader->windows[0];
    const float up = window->view->bottom + (float)block->places[0].point.y * (1.0f / PARTS) * window->pixel_size;
    const float lit =
        window->view->elevation == 90 ? 0.75f - 1.1f * smoothstep(0, 0.4f, block->depth) : smoothstep(-0.1f, 0.4f, up);
    const float plain = UINT8_MAX * (reader->mean_luma + reader->part->shading * (lit - 0.55f));
    return (int)(mix((float)block->luma, plain, reader->part->plainness) + 0.5f);
}

void billow_read_block_light(const piece_reader *reader, piece_block *block) {
    const billow_view *view = reader->windows[0].view;
    const window_place *at = &block->places[0];
    const int full_index = (at->point.y >> PART_BITS) * view->width + (at->point.x >> PART_BITS);
    int own[BRIDGED_COMPONENTS];
    for (int i = 0; i < BRIDGED_COMPONENTS; i++) {
        const int plane = BILLOW_FIRST_COMPONENT + i;
        own[i] = view->planes[plane][plane < BILLOW_FULL_PLANES ? full_index : at->half_index];
    }
    block->luma = own[BILLOW_LUMA_COMPONENT];
    own[BILLOW_LUMA_COMPONENT] = evened_luma(reader, block);
    for (int row = 0; row < BRIDGED_COMPONENTS; row++) {
        int sum = reader->bridge[row][BRIDGED_COMPONENTS];
        for (int i = 0; i < BRIDGED_COMPONENTS; i++) {
            sum += reader->bridge[row][i] * own[i];
        }
        block->light[row] = sum >> WEIGHT_BITS;
    }
    const int pale_sky_share = UINT8_MAX * 3 / 5;
    const int sky_share = view->planes[BILLOW_SKY_SHARE][at->half_index];
    block->sky_share = (sky_share * (PARTS - reader->paleness) + pale_sky_share * reader->paleness) >> PART_BITS;
    block->height = view->planes[BILLOW_HEIGHT][at->half_index] * reader->height_scale >> PART_BITS;
}
