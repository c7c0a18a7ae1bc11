/* Reads `clouds.billow`; pack_format.h has the layout. */
#include "core/sprites/grey_jpeg.h"
#include "core/sprites/pack_format.h"
#include "core/sprites/sprite_set.h"
#include "core/support.h"

typedef struct pack_reader {
    const uint8_t *next;
    size_t left;
    bool cut_short;
} pack_reader;

typedef struct packed_picture {
    const uint8_t *bytes;
    size_t size;
} packed_picture;

static const uint8_t *take(pack_reader *reader, size_t size) {
    if (size > reader->left) {
        reader->cut_short = true;
        return NULL;
    }
    const uint8_t *taken = reader->next;
    reader->next += size;
    reader->left -= size;
    return taken;
}

static int32_t take_number(pack_reader *reader) {
    const uint8_t *b = take(reader, 4);
    return b ? (int32_t)(b[0] | b[1] << 8 | b[2] << 16 | (uint32_t)b[3] << 24) : 0;
}

static float take_fixed(pack_reader *reader) {
    return (float)take_number(reader) / PACK_FIXED_ONE;
}

static packed_picture take_picture(pack_reader *reader) {
    size_t size = (uint32_t)take_number(reader);
    return (packed_picture){take(reader, size), size};
}

static void take_view(pack_reader *reader, billow_view *view, packed_picture pictures[2]) {
    view->elevation = take_fixed(reader);
    view->left = take_fixed(reader);
    view->right = take_fixed(reader);
    view->bottom = take_fixed(reader);
    view->top = take_fixed(reader);
    view->width = take_number(reader);
    view->height = take_number(reader);
    pictures[0] = take_picture(reader);
    pictures[1] = take_picture(reader);
}

static billow_status decode_view(const billow_view *view, const packed_picture pictures[2], uint8_t *pixels,
                                 const billow_allocator *allocator, billow_error *error) {
    billow_status status = billow_decode_grey_jpeg(pictures[0].bytes, pictures[0].size, view->width, view->height,
                                                   pixels, allocator, error);
    return status ? status
                  : billow_decode_grey_jpeg(pictures[1].bytes, pictures[1].size, view->width / 2,
                                            view->height / 2 * BILLOW_PLANE_COUNT, pixels + view->width * view->height,
                                            allocator, error);
}

static billow_status take_shape(pack_reader *reader, billow_sprites *sprites, unsigned kinds, billow_error *error) {
    billow_shape shape = {0};
    packed_picture pictures[BILLOW_MAX_VIEWS][2] = {0};
    int kind = take_number(reader);
    shape.kind = (billow_shape_kind)kind;
    shape.view_count = take_number(reader);
    for (int i = 0; i < shape.view_count && i < BILLOW_MAX_VIEWS; i++) {
        take_view(reader, &shape.views[i], pictures[i]);
    }
    if (reader->cut_short) {
        return REFUSE(error, "the sprite set is cut short");
    }
    if (billow_shape_kind_name(kind) && !(kinds >> kind & 1)) {
        return BILLOW_OK;
    }
    uint8_t *pixels[BILLOW_MAX_VIEWS] = {0};
    billow_status status = billow_sprites_reserve(sprites, &shape, pixels, error);
    for (int i = 0; !status && i < shape.view_count; i++) {
        status = decode_view(&shape.views[i], pictures[i], pixels[i], &sprites->allocator, error);
    }
    return status;
}

billow_status billow_sprites_add_packed(billow_sprites *sprites, const uint8_t *bytes, size_t size, unsigned kinds,
                                        billow_error *error) {
    pack_reader reader = {bytes, bytes ? size : 0, false};
    const uint8_t *magic = take(&reader, PACK_MAGIC_BYTES);
    if (!magic || memcmp(magic, PACK_MAGIC, PACK_MAGIC_BYTES) != 0) {
        return REFUSE(error, "this is not a Billow sprite set");
    }
    int version = take_number(&reader);
    int count = take_number(&reader);
    if (reader.cut_short) {
        return REFUSE(error, "the sprite set is cut short");
    }
    if (version != PACK_VERSION) {
        return REFUSE(error, "the sprite set has version %d, and this Billow reads version %d", version, PACK_VERSION);
    }
    if (count < 1 || count > BILLOW_MAX_SHAPES) {
        return REFUSE(error, "a sprite set holds 1 to %d shapes, not %d", BILLOW_MAX_SHAPES, count);
    }
    billow_status status = BILLOW_OK;
    for (int i = 0; !status && i < count; i++) {
        status = take_shape(&reader, sprites, kinds, error);
    }
    return status;
}

billow_sprites *billow_sprites_unpack(const void *bytes, size_t size, const billow_allocator *allocator,
                                      billow_error *error) {
    billow_sprites *sprites = billow_sprites_create(allocator, error);
    if (sprites && billow_sprites_add_packed(sprites, bytes, size, ~0U, error)) {
        billow_sprites_destroy(sprites);
        return NULL;
    }
    return sprites;
}
