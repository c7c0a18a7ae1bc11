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
    const collage_stock *stock;
    float block_size; /* two pixels */
} pasteboard;

/* Shares are in parts, here and below. */
static inline void blend_into(uint8_t *stored, int value, int share) {
    *stored = (uint8_t)((*stored * (PARTS - share) + clamp_int(value, 0, UINT8_MAX) * share + PARTS / 2) >> PART_BITS);
}

/* How much of a pixel's light is the new piece's. Where there is no cloud, the nearest one's light goes on. */
static inline int share_of_pixel(int opacity, int before, int behind, bool nearest) {
    if (opacity + before < FULL_OPACITY / 1000) {
        return nearest ? PARTS : 0;
    }
    if (!before || !opacity) {
        return before ? 0 : PARTS;
    }
    const int seen = opacity * (FULL_OPACITY - (before * behind >> PART_BITS)) / (FULL_OPACITY / PARTS);
    return seen / (opacity + before - before * opacity / FULL_OPACITY);
}

/* Returns the new piece's share of the block's light. `lead` is how much deeper in it the block is than in others. */
static int paste_pixels(const pasteboard *board, const piece_reader *reader, const piece_block *block, int first,
                        float lead) {
    const piece_kind kind = reader->part->kind;
    const int behind = kind == LOBE ? (int)(PARTS * smoothstep(SEAM, -SEAM, lead)) : kind == SCRAP ? PARTS : 0;
    const int *opacities = board->stock->opacities;
    const view_storage stored = board->stored;
    const int width = board->view->width;
    int shares = 0;
    for (int pixel = 0; pixel < 4; pixel++) {
        const int index = first + pixel / 2 * width + pixel % 2;
        const form_texel own = block->form[pixel];
        const int before = stored.planes[BILLOW_OPTICAL_DEPTH][index];
        const int share = share_of_pixel(opacities[own.thickness], opacities[before], behind, lead >= 0);
        const int detail = own.thickness ? own.luma - block->luma : 0;
        stored.planes[BILLOW_OPTICAL_DEPTH][index] = (uint8_t)(own.thickness > before ? own.thickness : before);
        for (int i = 0; share && i < COUNT_OF(reader->detail_bridge); i++) {
            blend_into(&stored.planes[BILLOW_FIRST_COMPONENT + i][index],
                       block->light[i] + ((reader->detail_bridge[i] * detail + WHOLE_WEIGHT / 2) >> WEIGHT_BITS),
                       share);
        }
        shares += share;
    }
    return shares / 4;
}

/* At a pixel of the planes of half size. */
static void paste_block(const pasteboard *board, const piece_reader *reader, int column, int row) {
    const billow_view *view = board->view;
    uint8_t *const *planes = board->stored.planes;
    const int index = row * (view->width / 2) + column;
    piece_block block;
    billow_find_block(reader, view->left + ((float)column + 0.5f) * board->block_size,
                      view->bottom + ((float)row + 0.5f) * board->block_size, &block);
    const float before = stored_distance(planes[BILLOW_OUTLINE_DISTANCE][index]);
    const float lead = block.depth - before;
    const float outside = -(block.depth + board->block_size);
    const float scale = reader->windows[0].scale;
    if (lead > 0) {
        planes[BILLOW_OUTLINE_DISTANCE][index] =
            (uint8_t)(minf(0.5f + block.depth / (2 * BILLOW_DISTANCE_RANGE), 1) * UINT8_MAX + 0.5f);
    }
    const bool buried = reader->part->kind != SEPARATE_CLOUD && lead < -SEAM && before > 3 * SEAM;
    if (buried || outside > HALO * scale) {
        return;
    }
    if (outside >= FRINGE * scale || !billow_read_block_form(reader, &block)) {
        if (lead < 0) {
            return;
        }
        memset(block.form, 0, sizeof block.form);
    }
    billow_read_block_light(reader, &block);
    const int share = paste_pixels(board, reader, &block, 2 * (row * view->width + column), lead);
    for (int i = BILLOW_FULL_PLANES - BILLOW_FIRST_COMPONENT; i < BRIDGED_COMPONENTS; i++) {
        blend_into(&planes[BILLOW_FIRST_COMPONENT + i][index], block.light[i], share);
    }
    blend_into(&planes[BILLOW_SKY_SHARE][index], block.sky_share, share);
    blend_into(&planes[BILLOW_HEIGHT][index], block.height, share);
}

static void paste_piece(const pasteboard *board, const piece *part) {
    const billow_view *view = board->view;
    const piece_reader reader = billow_piece_reader(part, board->stock, view);
    const piece_extent reach = billow_piece_extent(part, view->elevation == 90);
    const float block_size = board->block_size;
    const float halo = HALO * reader.windows[0].scale + 2 * block_size;
    const int first = (int)maxf((reach.left - halo - view->left) / block_size, 0);
    const int end = (int)minf((reach.right + halo - view->left) / block_size, (float)view->width / 2);
    const int top = (int)minf((reach.top + halo - view->bottom) / block_size, (float)view->height / 2);
    for (int row = (int)maxf((reach.bottom - halo - view->bottom) / block_size, 0); row < top; row++) {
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
        all = (piece_extent){minf(all.left, own.left), maxf(all.right, own.right), minf(all.bottom, own.bottom),
                             maxf(all.top, own.top)};
    }
    const float density = plan->pixels_per_unit[index];
    billow_view view = {.elevation = plan->pieces[0].picture->views[index].view->elevation,
                        .left = all.left - COLLAGE_MARGIN / density,
                        .bottom = all.bottom - COLLAGE_MARGIN / density,
                        .width = padded_pixels(all.right - all.left, density),
                        .height = padded_pixels(all.top - all.bottom, density)};
    view.right = view.left + (float)view.width / density;
    view.top = view.bottom + (float)view.height / density;
    return view;
}

float billow_collage_pixels(const collage *plan) {
    float pixels = 0;
    for (int index = 0; index < COLLAGE_VIEWS; index++) {
        const billow_view view = lay_out_collage(plan, index);
        pixels += (float)view.width * (float)view.height;
    }
    return pixels;
}

billow_status billow_add_collage(billow_sprites *sprites, const collage *plan, const collage_stock *stock,
                                 billow_error *error) {
    const billow_shape layout = {.kind = plan->kind,
                                 .view_count = COLLAGE_VIEWS,
                                 .views = {lay_out_collage(plan, 0), lay_out_collage(plan, 1)},
                                 .is_picture = true};
    view_storage stored[BILLOW_MAX_VIEWS];
    const billow_status status = billow_sprites_reserve(sprites, &layout, stored, error);
    for (int index = 0; !status && index < COLLAGE_VIEWS; index++) {
        const billow_view *view = &sprites->shapes[sprites->count - 1]->views[index];
        const pasteboard board = {view, stored[index], stock, 2 * view_pixel_size(view)};
        memcpy(board.stored.suns, plan->pieces[0].picture->views[index].view->suns,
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
