#include "gl/sprite_atlas.h"

#include "core/support.h"

enum { LEVELS = 5, MOST_SKIPPED = 3, STEP = ATLAS_STEP, COLUMNS = ATLAS_WIDTH / STEP };

/* Pixels of a frugal atlas, which takes about 8 bytes for each. */
enum { MOST_FRUGAL_PIXELS = 800000 };

/* Drops a view onto the lowest stretch of the skyline that is wide enough. */
static atlas_place drop_view(int skyline[COLUMNS], const billow_view *view) {
    const int span = view->width / STEP;
    int best_column = 0;
    int best_floor = INT32_MAX;
    for (int column = 0; column + span <= COLUMNS; column++) {
        int floor = 0;
        for (int i = 0; i < span && floor < best_floor; i++) {
            floor = skyline[column + i] > floor ? skyline[column + i] : floor;
        }
        if (floor < best_floor) {
            best_floor = floor;
            best_column = column;
        }
    }
    for (int i = 0; i < span; i++) {
        skyline[best_column + i] = best_floor + view->height;
    }
    return (atlas_place){(uint16_t)best_column, (uint16_t)(best_floor / STEP)};
}

/* Tallest first. Returns the height used. */
static int lay_out(sprite_atlas *atlas, const billow_sprites *sprites) {
    int skyline[COLUMNS] = {0};
    int used = 0;
    for (int height = BILLOW_MAX_VIEW_SIDE; height > 0; height -= STEP) {
        for (int i = 0; i < billow_sprites_count(sprites); i++) {
            const billow_shape *shape = billow_sprites_shape(sprites, i);
            for (int view = 0; view < shape->view_count; view++) {
                if (shape->views[view].height == height) {
                    atlas_place place = atlas->places[i][view] = drop_view(skyline, &shape->views[view]);
                    used = place.row * STEP + height > used ? place.row * STEP + height : used;
                }
            }
        }
    }
    return used;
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

/* The first texture has the planes of full size, and the others those of half. The last one's are so smooth that it
 * does without its finest mipmap. */
static texture_layout layout_of(int texture_index, int width, int height, int skipped) {
    const int halved = texture_index > 0;
    skipped += texture_index == ATLAS_TEXTURES - 1 && skipped == 0;
    return (texture_layout){width >> halved, height >> halved, 4, LEVELS - halved, TEXTURE_PLAIN, skipped};
}

static void upload_views(const gl_table *gl, const sprite_atlas *atlas, const billow_sprites *sprites,
                         int texture_index, int skipped, uint8_t *scratch) {
    const int step = texture_index ? STEP / 2 : STEP;
    for (int i = 0; i < billow_sprites_count(sprites); i++) {
        const billow_shape *shape = billow_sprites_shape(sprites, i);
        for (int view = 0; view < shape->view_count; view++) {
            const texture_layout layout =
                layout_of(texture_index, shape->views[view].width, shape->views[view].height, skipped);
            const atlas_place place = atlas->places[i][view];
            interleave(shape->views[view].planes + 4 * texture_index, layout.width * layout.height, scratch);
            billow_texture_fill(gl, layout, place.column * step, place.row * step, scratch,
                                scratch + 4 * layout.width * layout.height);
        }
    }
}

/* Filtering at a view's edge reads a little of what lies beside it, and new textures may hold anything. */
static void clear_optical_depths(const gl_table *gl, int height, int skipped, const uint8_t *zeros) {
    for (int level = skipped; level < LEVELS; level++) {
        for (int y = 0; y < height; y += STEP) {
            gl->TexSubImage2D(GL_TEXTURE_2D, level - skipped, 0, y >> level, ATLAS_WIDTH >> level, STEP >> level,
                              GL_RGBA, GL_UNSIGNED_BYTE, zeros);
        }
    }
}

/* For the largest view with its mipmaps, or one step of rows. */
static size_t scratch_bytes(const billow_sprites *sprites) {
    int pixels = ATLAS_WIDTH * STEP;
    for (int i = 0; i < billow_sprites_count(sprites); i++) {
        const billow_shape *shape = billow_sprites_shape(sprites, i);
        for (const billow_view *view = shape->views; view < shape->views + shape->view_count; view++) {
            pixels = view->width * view->height > pixels ? view->width * view->height : pixels;
        }
    }
    return (size_t)pixels * 16 / 3 + 1;
}

billow_status billow_atlas_update(const gl_table *gl, sprite_atlas *atlas, const billow_frame *frame,
                                  const billow_allocator *allocator, billow_error *error) {
    if (atlas->revision == frame->sprites_revision) {
        return BILLOW_OK;
    }
    GLint limit = 0;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    atlas->height = lay_out(atlas, frame->sprites);
    int skipped = 0;
    while (atlas->frugal && skipped < MOST_SKIPPED && ATLAS_WIDTH * atlas->height >> 2 * skipped > MOST_FRUGAL_PIXELS) {
        skipped++;
    }
    while (skipped <= MOST_SKIPPED && (ATLAS_WIDTH >> skipped > limit || atlas->height >> skipped > limit)) {
        skipped++;
    }
    if (skipped > MOST_SKIPPED) {
        return FAIL(error, BILLOW_FAILED, "the clouds need a texture of at least %d by %d, and this device stops at %d",
                    ATLAS_WIDTH >> MOST_SKIPPED, atlas->height >> MOST_SKIPPED, limit);
    }
    uint8_t *scratch = allocate(allocator, scratch_bytes(frame->sprites), error);
    if (!scratch) {
        return BILLOW_OUT_OF_MEMORY;
    }
    for (int i = 0; i < ATLAS_TEXTURES; i++) {
        billow_texture_make(gl, &atlas->textures[i], layout_of(i, ATLAS_WIDTH, atlas->height, skipped));
        if (i == 0) {
            clear_optical_depths(gl, atlas->height, skipped, scratch);
        }
        upload_views(gl, atlas, frame->sprites, i, skipped, scratch);
    }
    release(allocator, scratch);
    atlas->revision = frame->sprites_revision;
    return BILLOW_OK;
}

void billow_atlas_delete(const gl_table *gl, sprite_atlas *atlas) {
    for (int i = 0; i < ATLAS_TEXTURES; i++) {
        billow_texture_delete(gl, &atlas->textures[i]);
    }
}
