#include "gl/sprite_atlas.h"

#include "core/support.h"

/* Views lie on multiples of 16 texels, so they stay apart down to a sixteenth of their size. */
enum { LEVELS = 5, STEP = BILLOW_VIEW_SIDE_STEP, COLUMNS = ATLAS_WIDTH / STEP };
enum { LARGEST_VIEW = BILLOW_MAX_VIEW_SIDE * BILLOW_MAX_VIEW_SIDE };

/* Drops a view onto the lowest stretch of the skyline that is wide enough. */
static atlas_place drop_view(int skyline[COLUMNS], const billow_view *view) {
    const int span = view->width / STEP;
    int best_column = 0;
    int best_floor = INT16_MAX;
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
    return (atlas_place){(uint16_t)(best_column * STEP), (uint16_t)best_floor};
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
                    used = place.y + height > used ? place.y + height : used;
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

static void upload_view(const gl_table *gl, const sprite_atlas *atlas, const billow_view *view, atlas_place place,
                        uint8_t *scratch) {
    const texture_layout whole = {view->width, view->height, 1, LEVELS, TEXTURE_PLAIN};
    const texture_layout half = {view->width / 2, view->height / 2, 4, LEVELS - 1, TEXTURE_PLAIN};
    bind_texture(gl, UNIT_PICTURE, atlas->optical_depths.name);
    billow_texture_fill(gl, whole, place.x, place.y, view->optical_depth, scratch);
    for (int i = 0; i < 2; i++) {
        interleave(view->planes + 4 * i, half.width * half.height, scratch);
        bind_texture(gl, UNIT_PICTURE, i ? atlas->other_lights.name : atlas->side_lights.name);
        billow_texture_fill(gl, half, place.x / 2, place.y / 2, scratch, scratch + LARGEST_VIEW);
    }
}

/* Filtering at a view's edge reads a little of what lies beside it, and new textures may hold anything. */
static void clear_optical_depths(const gl_table *gl, int height, const uint8_t *zeros) {
    for (int level = 0; level < LEVELS; level++) {
        for (int y = 0; y < height; y += STEP) {
            gl->TexSubImage2D(GL_TEXTURE_2D, level, 0, y >> level, ATLAS_WIDTH >> level, STEP >> level, GL_RED,
                              GL_UNSIGNED_BYTE, zeros);
        }
    }
}

billow_status billow_atlas_update(const gl_table *gl, sprite_atlas *atlas, const billow_frame *frame,
                                  const billow_allocator *allocator, billow_error *error) {
    if (atlas->revision == frame->sprites_revision) {
        return BILLOW_OK;
    }
    GLint limit = 0;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    atlas->height = lay_out(atlas, frame->sprites);
    if (limit < ATLAS_WIDTH || limit < atlas->height) {
        return FAIL(error, BILLOW_FAILED, "the clouds need a texture of %d by %d, and this device stops at %d",
                    ATLAS_WIDTH, atlas->height, limit);
    }
    uint8_t *scratch = allocate(allocator, LARGEST_VIEW + LARGEST_VIEW / 3, error);
    if (!scratch) {
        return BILLOW_OUT_OF_MEMORY;
    }
    const texture_layout half = {ATLAS_WIDTH / 2, atlas->height / 2, 4, LEVELS - 1, TEXTURE_PLAIN};
    billow_texture_make(gl, &atlas->optical_depths,
                        (texture_layout){ATLAS_WIDTH, atlas->height, 1, LEVELS, TEXTURE_PLAIN});
    clear_optical_depths(gl, atlas->height, scratch);
    billow_texture_make(gl, &atlas->side_lights, half);
    billow_texture_make(gl, &atlas->other_lights, half);
    for (int i = 0; i < billow_sprites_count(frame->sprites); i++) {
        const billow_shape *shape = billow_sprites_shape(frame->sprites, i);
        for (int view = 0; view < shape->view_count; view++) {
            upload_view(gl, atlas, &shape->views[view], atlas->places[i][view], scratch);
        }
    }
    release(allocator, scratch);
    atlas->revision = frame->sprites_revision;
    return BILLOW_OK;
}

void billow_atlas_delete(const gl_table *gl, sprite_atlas *atlas) {
    billow_texture_delete(gl, &atlas->optical_depths);
    billow_texture_delete(gl, &atlas->side_lights);
    billow_texture_delete(gl, &atlas->other_lights);
}
