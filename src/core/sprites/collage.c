#include "core/sprites/collage.h"

#include "core/support.h"

enum { COLLAGE_VIEWS = 2, COLLAGE_MARGIN = 6 };

/* Of a piece's own units: how far past its outline it may have faint cloud, and how far its light is continued. */
#define FRINGE 0.03f
#define HALO 0.08f
/* The width of the seam between two lobes. */
#define SEAM 0.05f

/* One view, while it is being pasted. */
typedef struct pasteboard {
    const billow_view *view;
    view_storage stored;
    float opacities[UINT8_MAX + 1]; /* by stored thickness */
} pasteboard;

static uint8_t stored_byte(float value) {
    return (uint8_t)(saturate(value) * UINT8_MAX + 0.5f);
}

static void blend_into(uint8_t *stored, float value, float share) {
    *stored = stored_byte(mix((float)*stored * (1.0f / UINT8_MAX), value, share));
}

/* Returns how much of the pixel's light is the new piece's. Where there is no cloud, the nearest one's light goes on.
 */
static float paste_pixel(const pasteboard *board, const piece_reader *reader, const piece_block *block, int pixel,
                         int index, float lead) {
    uint8_t *thickness = &board->stored.planes[BILLOW_OPTICAL_DEPTH][index];
    const uint8_t own = stored_byte(block->thickness[pixel]);
    const float opacity = board->opacities[own];
    const float before = board->opacities[*thickness];
    const piece_kind kind = reader->part->kind;
    const float ahead = kind == LOBE ? smoothstep(-SEAM, SEAM, lead) : kind == SCRAP ? 0 : 1;
    const float share = opacity + before > 1e-3f
                            ? opacity * (1 - before * (1 - ahead)) / (opacity + before * (1 - opacity))
                            : (float)(lead >= 0);
    *thickness = own > *thickness ? own : *thickness;
    for (int i = 0; BILLOW_FIRST_COMPONENT + i < BILLOW_FULL_PLANES; i++) {
        blend_into(&board->stored.planes[BILLOW_FIRST_COMPONENT + i][index],
                   block->light[i] + reader->bridge.rows[i][BILLOW_LUMA_COMPONENT] * block->luma[pixel], share);
    }
    return share;
}

/* At a pixel of the planes of half size. */
static void paste_block(const pasteboard *board, const piece_reader *reader, int column, int row) {
    const billow_view *view = board->view;
    uint8_t *const *planes = board->stored.planes;
    const int index = row * (view->width / 2) + column;
    piece_block block = billow_find_block(reader, view->left + (float)(2 * column + 1) * reader->pixel_size,
                                          view->bottom + (float)(2 * row + 1) * reader->pixel_size);
    const float before =
        BILLOW_DISTANCE_RANGE * ((float)planes[BILLOW_OUTLINE_DISTANCE][index] * (2.0f / UINT8_MAX) - 1);
    const float lead = block.depth - before;
    const float outside = -(block.depth + 2 * reader->pixel_size) / reader->windows[0].scale;
    planes[BILLOW_OUTLINE_DISTANCE][index] =
        stored_byte(0.5f + most(block.depth, before) / (2 * BILLOW_DISTANCE_RANGE));
    const bool buried = reader->part->kind != SEPARATE_CLOUD && lead < -SEAM && before > 3 * SEAM;
    if (buried || outside > (lead >= 0 ? HALO : FRINGE)) {
        return;
    }
    if (outside < FRINGE) {
        billow_read_block_form(reader, &block);
    }
    billow_read_block_light(reader, &block);
    float share = 0;
    for (int pixel = 0; pixel < 4; pixel++) {
        const int full_index = (2 * row + pixel / 2) * view->width + 2 * column + pixel % 2;
        share += paste_pixel(board, reader, &block, pixel, full_index, lead) / 4;
    }
    for (int i = BILLOW_FULL_PLANES - BILLOW_FIRST_COMPONENT; i < BRIDGED_COMPONENTS; i++) {
        blend_into(&planes[BILLOW_FIRST_COMPONENT + i][index], block.light[i], share);
    }
    blend_into(&planes[BILLOW_SKY_SHARE][index], block.sky_share, share);
    blend_into(&planes[BILLOW_HEIGHT][index], block.height, share);
}

static void paste_piece(const pasteboard *board, const piece *part) {
    const billow_view *view = board->view;
    const piece_reader reader = billow_piece_reader(part, view);
    const piece_extent reach = billow_piece_extent(part, view->elevation == 90);
    const float block_size = 2 * reader.pixel_size;
    const float halo = HALO * reader.windows[0].scale + 2 * block_size;
    const int first = (int)most((reach.left - halo - view->left) / block_size, 0);
    const int end = (int)least((reach.right + halo - view->left) / block_size, (float)view->width / 2);
    const int top = (int)least((reach.top + halo - view->bottom) / block_size, (float)view->height / 2);
    for (int row = (int)most((reach.bottom - halo - view->bottom) / block_size, 0); row < top; row++) {
        for (int column = first; column < end; column++) {
            paste_block(board, &reader, column, row);
        }
    }
}

static int padded_pixels(float length, float pixels_per_unit) {
    return ((int)(length * pixels_per_unit) + 2 * COLLAGE_MARGIN + BILLOW_VIEW_SIDE_STEP) / BILLOW_VIEW_SIDE_STEP *
           BILLOW_VIEW_SIDE_STEP;
}

static billow_view lay_out_collage(const collage *plan, int index) {
    piece_extent all = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    for (int i = 0; i < plan->count; i++) {
        const piece_extent own = billow_piece_extent(&plan->pieces[i], index);
        all = (piece_extent){least(all.left, own.left), most(all.right, own.right), least(all.bottom, own.bottom),
                             most(all.top, own.top)};
    }
    const float density = plan->pixels_per_unit[index];
    billow_view view = {.elevation = side_or_underside(plan->pieces[0].picture, index)->elevation,
                        .left = all.left - COLLAGE_MARGIN / density,
                        .bottom = all.bottom - COLLAGE_MARGIN / density,
                        .width = padded_pixels(all.right - all.left, density),
                        .height = padded_pixels(all.top - all.bottom, density)};
    view.right = view.left + (float)view.width / density;
    view.top = view.bottom + (float)view.height / density;
    return view;
}

billow_status billow_add_collage(billow_sprites *sprites, const collage *plan, billow_error *error) {
    const billow_shape layout = {.kind = plan->kind,
                                 .view_count = COLLAGE_VIEWS,
                                 .views = {lay_out_collage(plan, 0), lay_out_collage(plan, 1)},
                                 .is_picture = true};
    view_storage stored[BILLOW_MAX_VIEWS];
    const billow_status status = billow_sprites_reserve(sprites, &layout, stored, error);
    pasteboard board;
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        board.opacities[byte] = 1 - expf(-BILLOW_OPTICAL_DEPTH_RANGE * powf((float)byte / UINT8_MAX, 3));
    }
    for (int index = 0; !status && index < COLLAGE_VIEWS; index++) {
        board.view = &sprites->shapes[sprites->count - 1]->views[index];
        board.stored = stored[index];
        memcpy(board.stored.suns, side_or_underside(plan->pieces[0].picture, index)->suns,
               BILLOW_STORED_SUNS * sizeof(billow_light_mix));
        /* Coarse mipmaps reach past the halos, and find about the light of a rim there. */
        for (int plane = BILLOW_FIRST_COMPONENT; plane < BILLOW_OUTLINE_DISTANCE; plane++) {
            memset(board.stored.planes[plane], plane == LUMA_PLANE ? 224 : 128, plane_bytes(board.view, plane));
        }
        for (int i = 0; i < plan->count; i++) {
            paste_piece(&board, &plan->pieces[i]);
        }
    }
    return status;
}
