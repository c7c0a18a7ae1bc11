#include "core/sprites/sprite_set.h"

#include "core/checks.h"

/* Cloud units. A shape is about 2 wide, and the tallest about 4 high. */
#define FARTHEST_EDGE 16.0
#define NARROWEST_VIEW 0.01

#define LARGEST_UNIT 1e5
/* What a packed weight of light can hold, either way. */
#define GREATEST_WEIGHT 16.0

/* Room for the built-in clouds and BILLOW_MAX_PICTURES of the largest; it bounds the memory that a small file can ask
 * for. */
enum { MAX_PIXELS = 44 << 20 };

const char *billow_shape_kind_name(int kind) {
    static const char *const names[SHAPE_KIND_COUNT] = {"heap", "shred", "bank", "tower", "anvil"};
    return kind >= 0 && kind < SHAPE_KIND_COUNT ? names[kind] : NULL;
}

billow_sprites *billow_sprites_create(const billow_allocator *allocator, billow_error *error) {
    if (check_allocator(allocator, error)) {
        return NULL;
    }
    billow_sprites *sprites = allocate(allocator, sizeof *sprites, error);
    if (sprites && allocator) {
        sprites->allocator = *allocator;
    }
    return sprites;
}

void billow_sprites_destroy(billow_sprites *sprites) {
    if (!sprites) {
        return;
    }
    billow_allocator allocator = sprites->allocator;
    for (int i = 0; i < sprites->count; i++) {
        release(&allocator, sprites->shapes[i]);
    }
    release(&allocator, sprites);
}

int billow_sprites_count(const billow_sprites *sprites) {
    return sprites ? sprites->count : 0;
}

const billow_shape *billow_sprites_shape(const billow_sprites *sprites, int index) {
    return index >= 0 && index < billow_sprites_count(sprites) ? sprites->shapes[index] : NULL;
}

static bool is_valid_side(int pixels) {
    return pixels > 0 && pixels <= BILLOW_MAX_VIEW_SIDE && pixels % BILLOW_VIEW_SIDE_STEP == 0;
}

static bool is_valid_span(float low, float high) {
    return within(low, -FARTHEST_EDGE, high - NARROWEST_VIEW) && high <= FARTHEST_EDGE;
}

static billow_status check_view(const billow_view *view, billow_error *error) {
    if (!is_valid_side(view->width) || !is_valid_side(view->height)) {
        return REFUSE(error, "a view of %d by %d pixels: sides must be multiples of %d, up to %d", view->width,
                      view->height, BILLOW_VIEW_SIDE_STEP, BILLOW_MAX_VIEW_SIDE);
    }
    if (!is_valid_span(view->left, view->right) || !is_valid_span(view->bottom, view->top)) {
        return REFUSE(error, "a view's edges must be in order and within %g cloud units", FARTHEST_EDGE);
    }
    return CHECK_RESERVED(view, "a view's", error);
}

static billow_status check_layout(const billow_shape *shape, billow_error *error) {
    if (!billow_shape_kind_name((int)shape->kind)) {
        return REFUSE(error, "there is no kind of shape numbered %d", (int)shape->kind);
    }
    if (shape->view_count < 2 || shape->view_count > BILLOW_MAX_VIEWS) {
        return REFUSE(error, "a shape has 2 to %d views, not %d", BILLOW_MAX_VIEWS, shape->view_count);
    }
    if (!within(shape->metres, 0, LARGEST_UNIT)) {
        return REFUSE(error, "a shape's metres must be from 0 to %g, not %g", LARGEST_UNIT, (double)shape->metres);
    }
    for (int i = 0; i < shape->view_count; i++) {
        const billow_view *view = &shape->views[i];
        bool last = i == shape->view_count - 1;
        if (!within(view->elevation, i ? shape->views[i - 1].elevation + 1 : 0, 90) || (last && view->elevation < 90)) {
            return REFUSE(error, "the elevations of a shape's views must rise from 0 or more to 90");
        }
        if (check_view(view, error)) {
            return BILLOW_BAD_INPUT;
        }
    }
    return CHECK_RESERVED(shape, "a shape's", error);
}

static size_t pixels_of(const billow_shape *shape) {
    size_t pixels = 0;
    for (int i = 0; i < shape->view_count; i++) {
        pixels += (size_t)shape->views[i].width * shape->views[i].height;
    }
    return pixels;
}

static billow_status check_room(const billow_sprites *sprites, const billow_shape *shape, billow_error *error) {
    size_t pixels = pixels_of(shape);
    for (int i = 0; i < sprites->count; i++) {
        pixels += pixels_of(sprites->shapes[i]);
    }
    if (sprites->count == BILLOW_MAX_SHAPES || pixels > MAX_PIXELS) {
        return REFUSE(error, "too many clouds: a set holds at most %d shapes and %d pixels", BILLOW_MAX_SHAPES,
                      MAX_PIXELS);
    }
    return BILLOW_OK;
}

static view_storage store_packed_view_at(billow_view *view, uint8_t *pixels, billow_light_mix *suns,
                                         packed_planes *packed) {
    view_storage stored = {.suns = suns, .packed = packed};
    stored.planes[BILLOW_OPTICAL_DEPTH] = pixels;
    stored.planes[BILLOW_OUTLINE_DISTANCE] = pixels + plane_bytes(view, BILLOW_OPTICAL_DEPTH);
    memcpy((void *)view->planes, (void *)stored.planes, sizeof view->planes);
    view->suns = suns;
    view->packed = packed;
    packed->quartered = stored.planes[BILLOW_OUTLINE_DISTANCE] + plane_bytes(view, BILLOW_OUTLINE_DISTANCE);
    return stored;
}

static billow_status reserve_shape(billow_sprites *sprites, const billow_shape *layout, bool stays_packed,
                                   view_storage stored[BILLOW_MAX_VIEWS], billow_error *error) {
    if (check_layout(layout, error) || check_room(sprites, layout, error)) {
        return BILLOW_BAD_INPUT;
    }
    /* Of a square of 8 pixels: the optical depth, the distance, and one texel of each quartered plane. */
    const size_t square_bytes =
        stays_packed ? 64 + 16 + BILLOW_OUTLINE_DISTANCE - BILLOW_FULL_PLANES : 64 * BYTES_PER_PIXEL;
    const size_t packed_size = sizeof(packed_planes[BILLOW_MAX_VIEWS]);
    const size_t sun_bytes = (size_t)layout->view_count * BILLOW_STORED_SUNS * sizeof(billow_light_mix);
    billow_shape *shape = allocate(
        &sprites->allocator, sizeof *shape + packed_size + sun_bytes + pixels_of(layout) / 64 * square_bytes, error);
    if (!shape) {
        return BILLOW_OUT_OF_MEMORY;
    }
    *shape = *layout;
    packed_planes *packed = (packed_planes *)(void *)(shape + 1);
    billow_light_mix *suns = (billow_light_mix *)(void *)(packed + BILLOW_MAX_VIEWS);
    uint8_t *next = (uint8_t *)suns + sun_bytes;
    for (int i = 0; i < shape->view_count; i++, suns += BILLOW_STORED_SUNS) {
        billow_view *view = &shape->views[i];
        stored[i] = stays_packed ? store_packed_view_at(view, next, suns, &packed[i]) : store_view_at(view, next, suns);
        next += plane_bytes(view, 0) / 64 * square_bytes;
    }
    sprites->shapes[sprites->count++] = shape;
    return BILLOW_OK;
}

billow_status billow_sprites_reserve(billow_sprites *sprites, const billow_shape *layout,
                                     view_storage stored[BILLOW_MAX_VIEWS], billow_error *error) {
    return reserve_shape(sprites, layout, false, stored, error);
}

billow_status billow_sprites_reserve_packed(billow_sprites *sprites, const billow_shape *layout,
                                            view_storage stored[BILLOW_MAX_VIEWS], billow_error *error) {
    return reserve_shape(sprites, layout, true, stored, error);
}

static billow_status check_values(const billow_view *view, billow_error *error) {
    bool whole = view->suns;
    for (int plane = 0; plane < BILLOW_PLANE_COUNT; plane++) {
        whole = whole && (view->planes[plane] || (view->packed && plane != BILLOW_OPTICAL_DEPTH));
    }
    if (!whole) {
        return REFUSE(error, "the suns or a plane of one of the shape's views is NULL");
    }
    for (const billow_light_mix *sun = view->suns; sun < view->suns + BILLOW_STORED_SUNS; sun++) {
        for (int i = 0; i <= BILLOW_LIGHT_COMPONENTS; i++) {
            if (!within(i ? sun->weights[i - 1] : sun->bias, -GREATEST_WEIGHT, GREATEST_WEIGHT)) {
                return REFUSE(error, "the weights and biases of a view's suns must be within %g of 0", GREATEST_WEIGHT);
            }
        }
    }
    return BILLOW_OK;
}

static billow_status copy_view(const billow_view *view, const view_storage *stored, billow_error *error) {
    if (view->packed && (billow_unpack_planes(view, true, stored->planes[BILLOW_FIRST_COMPONENT], error) ||
                         billow_unpack_planes(view, false, stored->planes[BILLOW_FULL_PLANES], error))) {
        return BILLOW_BAD_INPUT;
    }
    memcpy(stored->suns, view->suns, BILLOW_STORED_SUNS * sizeof *view->suns);
    for (int plane = 0; plane < BILLOW_PLANE_COUNT; plane++) {
        if (view->planes[plane]) {
            memcpy(stored->planes[plane], view->planes[plane], plane_bytes(view, plane));
        }
    }
    return BILLOW_OK;
}

billow_status billow_sprites_add(billow_sprites *sprites, const billow_shape *shape, billow_error *error) {
    if (!sprites || !shape) {
        return REFUSE(error, "the sprite set or the shape is NULL");
    }
    billow_status status = check_layout(shape, error);
    for (int i = 0; !status && i < shape->view_count; i++) {
        status = check_values(&shape->views[i], error);
    }
    view_storage stored[BILLOW_MAX_VIEWS] = {0};
    status = status ? status : billow_sprites_reserve(sprites, shape, stored, error);
    for (int i = 0; !status && i < shape->view_count; i++) {
        status = copy_view(&shape->views[i], &stored[i], error);
        if (status) {
            release(&sprites->allocator, sprites->shapes[--sprites->count]);
        }
    }
    return status;
}
