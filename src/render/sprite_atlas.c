#include "render/sprite_atlas.h"

#include "core/sprites/sprite_set.h"

#include <assert.h>

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

enum { LEVELS = 5, MAX_SKIPPED = 3, STEP = ATLAS_STEP, COLUMNS = ATLAS_WIDTH / STEP };
enum { MAX_VIEWS = BILLOW_MAX_SHAPES * BILLOW_MAX_VIEWS };

/* Of a small atlas, which takes about 8 bytes for each. */
enum { MAX_SMALL_PIXELS = 800000 };

/* What the default quality's 160 MB leaves for the atlas, at 7 bytes a pixel. */
enum { MAX_MEDIUM_HEIGHT = 2960 };

typedef struct packing {
    stbrp_context context;
    stbrp_node nodes[COLUMNS];
    stbrp_rect views[MAX_VIEWS];
} packing;

static int steps_of(int pixels, int eighths) {
    return (pixels / STEP * eighths + FULL_EIGHTHS - 1) / FULL_EIGHTHS;
}

static void pack(sprite_atlas *atlas, const billow_sprites *sprites, packing *work) {
    int count = 0;
    for (int i = 0; i < billow_sprites_count(sprites); i++) {
        const billow_shape *shape = billow_sprites_shape(sprites, i);
        const int eighths = eighths_in_atlas(atlas, shape);
        for (int view = 0; view < shape->view_count; view++) {
            work->views[count++] = (stbrp_rect){.id = i * BILLOW_MAX_VIEWS + view,
                                                .w = steps_of(shape->views[view].width, eighths),
                                                .h = steps_of(shape->views[view].height, eighths)};
        }
    }
    stbrp_init_target(&work->context, COLUMNS, MAX_VIEWS * BILLOW_MAX_VIEW_SIDE / STEP, work->nodes, COLUMNS);
    stbrp_setup_heuristic(&work->context, STBRP_HEURISTIC_Skyline_BL_sortHeight);
    stbrp_pack_rects(&work->context, work->views, count);
    atlas->height = STEP;
    for (const stbrp_rect *view = work->views; view < work->views + count; view++) {
        assert(view->was_packed); /* there is room for all of them in one column */
        const billow_rectangle place = {view->x * STEP, view->y * STEP, view->w * STEP, view->h * STEP};
        atlas->places[view->id / BILLOW_MAX_VIEWS][view->id % BILLOW_MAX_VIEWS] = place;
        atlas->height = place.y + place.height > atlas->height ? place.y + place.height : atlas->height;
    }
}

static bool has_pictures(const billow_sprites *sprites) {
    bool found = false;
    for (int i = 0; i < billow_sprites_count(sprites); i++) {
        found = found || billow_sprites_shape(sprites, i)->is_picture;
    }
    return found;
}

billow_status billow_atlas_lay_out(sprite_atlas *atlas, const billow_sprites *sprites, billow_quality quality,
                                   int largest_texture, const billow_allocator *allocator, billow_error *error) {
    packing *work = allocate(allocator, sizeof *work, error);
    if (!work) {
        return BILLOW_OUT_OF_MEMORY;
    }
    const int fewest = quality == BILLOW_QUALITY_MEDIUM && has_pictures(sprites) ? FEWEST_EIGHTHS : FULL_EIGHTHS;
    atlas->baked_eighths = FULL_EIGHTHS;
    pack(atlas, sprites, work);
    while (atlas->height > MAX_MEDIUM_HEIGHT && atlas->baked_eighths > fewest) {
        atlas->baked_eighths--;
        pack(atlas, sprites, work);
    }
    release(allocator, work);
    int skipped = 0;
    while (quality == BILLOW_QUALITY_LOW && skipped < MAX_SKIPPED &&
           (int64_t)ATLAS_WIDTH * atlas->height >> 2 * skipped > MAX_SMALL_PIXELS) {
        skipped++;
    }
    while (ATLAS_WIDTH >> skipped > largest_texture || atlas->height >> skipped > largest_texture) {
        skipped++;
    }
    if (skipped > MAX_SKIPPED) {
        return FAIL(error, BILLOW_FAILED, "the clouds need a texture of at least %d by %d, and this device stops at %d",
                    ATLAS_WIDTH >> MAX_SKIPPED, atlas->height >> MAX_SKIPPED, largest_texture);
    }
    atlas->skipped_levels = skipped;
    return BILLOW_OK;
}

/* The first texture has the planes of full size, and the others those of half. */
static int stored_level(int index) {
    return index % ATLAS_TEXTURES > 0;
}

static int skipped_levels_of(const sprite_atlas *atlas, int index) {
    return index >= COARSE_ATLAS ? QUARTERED_LEVEL : atlas->skipped_levels;
}

/* The last texture's planes are so smooth that it always does without their finest level. */
static int first_level(const sprite_atlas *atlas, int index) {
    return stored_level(index) + skipped_levels_of(atlas, index) +
           (index == ATLAS_TEXTURES - 1 && !atlas->skipped_levels);
}

billow_rectangle billow_atlas_area(const sprite_atlas *atlas, int index, billow_rectangle part) {
    const int level = first_level(atlas, index);
    return (billow_rectangle){part.x >> level, part.y >> level, part.width >> level, part.height >> level};
}

billow_texture billow_atlas_texture(const sprite_atlas *atlas, int index) {
    const int level = first_level(atlas, index);
    return (billow_texture){BILLOW_FORMAT_RGBA8, ATLAS_WIDTH >> level, atlas->height >> level, LEVELS - level, 1, 0};
}

static void mark_covered(const sprite_atlas *atlas, const billow_sprites *sprites, int y, bool covered[COLUMNS]) {
    for (int i = 0; i < billow_sprites_count(sprites); i++) {
        const billow_rectangle *places = atlas->places[i];
        for (int view = billow_sprites_shape(sprites, i)->view_count - 1; view >= 0; view--) {
            if (places[view].y <= y && y < places[view].y + places[view].height) {
                memset(covered + places[view].x / STEP, true, (size_t)(places[view].width / STEP));
            }
        }
    }
}

void billow_atlas_visit_gaps(const sprite_atlas *atlas, const billow_sprites *sprites, gap_visitor *visit, void *user) {
    for (int y = 0; y < atlas->height; y += STEP) {
        bool covered[COLUMNS + 1] = {[COLUMNS] = true};
        mark_covered(atlas, sprites, y, covered);
        for (int column = 0, start = 0; column <= COLUMNS; column++) {
            if (covered[column] && column > start) {
                visit((billow_rectangle){start * STEP, y, (column - start) * STEP, STEP}, user);
            }
            start = covered[column] ? column + 1 : start;
        }
    }
}

size_t billow_atlas_scratch_bytes(const billow_sprites *sprites) {
    int pixels = ATLAS_WIDTH * STEP;
    for (int i = 0; i < billow_sprites_count(sprites); i++) {
        const billow_shape *shape = billow_sprites_shape(sprites, i);
        for (const billow_view *view = shape->views; view < shape->views + shape->view_count; view++) {
            pixels = view->width * view->height > pixels ? view->width * view->height : pixels;
        }
    }
    return (size_t)pixels * 16 / 3 + 1;
}

static void interleave(const uint8_t *const planes[4], int area, uint8_t *restrict rgba) {
    const uint8_t *restrict red = planes[0];
    const uint8_t *restrict green = planes[1];
    const uint8_t *restrict blue = planes[2];
    const uint8_t *restrict alpha = planes[3];
    for (int i = 0; i < area; i++) {
        rgba[4 * i] = red[i];
        rgba[4 * i + 1] = green[i];
        rgba[4 * i + 2] = blue[i];
        rgba[4 * i + 3] = alpha[i];
    }
}

/* Bilinear, which is enough down to half the size. Places are in 256ths of a pixel, and the edges are continued. */
static void shrink_plane(const uint8_t *plane, int width, int height, int eighths, mip_chain to, uint8_t *channel) {
    for (int y = 0; y < to.height; y++) {
        const int row = (2 * y + 1) * 128 * FULL_EIGHTHS / eighths - 128;
        const uint8_t *low = plane + (row / 256 < height ? row / 256 : height - 1) * width;
        const uint8_t *high = row / 256 + 1 < height ? low + width : low;
        for (int x = 0; x < to.width; x++) {
            const int column = (2 * x + 1) * 128 * FULL_EIGHTHS / eighths - 128;
            const int left = column / 256 < width ? column / 256 : width - 1;
            const int right = left + (left + 1 < width);
            const int across = column % 256;
            const int sum = (low[left] * (256 - across) + low[right] * across) * (256 - row % 256) +
                            (high[left] * (256 - across) + high[right] * across) * (row % 256);
            channel[4 * (y * to.width + x)] = (uint8_t)((sum + (1 << 15)) >> 16);
        }
    }
}

/* The four planes of one texture. */
static void find_planes(const billow_view *view, int index, atlas_scratch *scratch, const uint8_t *planes[4]) {
    const bool full_size = index == 0;
    if (view->packed && (full_size || scratch->view != view)) {
        const billow_status status = billow_unpack_planes(view, full_size, scratch->planes, NULL);
        assert(!status); /* only the built-in shapes are packed */
        (void)status;
        scratch->view = full_size ? NULL : view;
    }
    for (int i = 0; i < 4; i++) {
        const int plane = 4 * index + i;
        const int unpacked_before = plane - (full_size ? BILLOW_FIRST_COMPONENT : BILLOW_FULL_PLANES);
        planes[i] = view->planes[plane] ? view->planes[plane]
                                        : scratch->planes + (size_t)unpacked_before * plane_bytes(view, plane);
    }
}

const uint8_t *billow_atlas_pixels(const sprite_atlas *atlas, int index, const billow_shape *shape, int view_index,
                                   atlas_scratch *scratch) {
    const billow_view *view = &shape->views[view_index];
    const int eighths = eighths_in_atlas(atlas, shape);
    const bool quartered =
        view->packed && eighths == FULL_EIGHTHS && skipped_levels_of(atlas, index) >= QUARTERED_LEVEL;
    const int stored = stored_level(index) + (quartered ? QUARTERED_LEVEL : 0);
    const mip_chain chain = {steps_of(view->width, eighths) * STEP >> stored,
                             steps_of(view->height, eighths) * STEP >> stored, 4, LEVELS - stored};
    const uint8_t *planes[4];
    if (quartered) {
        scratch->view = NULL;
        billow_quarter_planes(view, 4 * (index % ATLAS_TEXTURES), scratch->planes, planes);
    } else {
        find_planes(view, index % ATLAS_TEXTURES, scratch, planes);
    }
    if (eighths == FULL_EIGHTHS) {
        interleave(planes, chain.width * chain.height, scratch->levels);
    } else {
        for (int i = 0; i < 4; i++) {
            shrink_plane(planes[i], view->width >> stored, view->height >> stored, eighths, chain, scratch->levels + i);
        }
    }
    billow_mip_fill(chain, scratch->levels);
    return scratch->levels + billow_mip_offset(chain, first_level(atlas, index) - stored);
}
