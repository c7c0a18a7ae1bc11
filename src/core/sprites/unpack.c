/* Reads `clouds.billow`; pack_format.h has the layout. */
#include "core/byte_stream.h"
#include "core/sprites/grey_jpeg.h"
#include "core/sprites/pack_format.h"
#include "core/sprites/sprite_set.h"

typedef struct packed_picture {
    const uint8_t *bytes;
    size_t size;
} packed_picture;

static int32_t take_integer(byte_stream *reader) {
    return (int32_t)pass_word(reader, 0);
}

static float take_fixed(byte_stream *reader) {
    return (float)take_integer(reader) / PACK_FIXED_ONE;
}

static packed_picture take_picture(byte_stream *reader) {
    size_t size = (uint32_t)take_integer(reader);
    return (packed_picture){take_bytes(reader, size), size};
}

static void take_view(byte_stream *reader, billow_view *view, packed_picture pictures[2]) {
    view->elevation = take_fixed(reader);
    view->left = take_fixed(reader);
    view->right = take_fixed(reader);
    view->bottom = take_fixed(reader);
    view->top = take_fixed(reader);
    view->width = take_integer(reader);
    view->height = take_integer(reader);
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

static billow_status take_shape(byte_stream *reader, billow_sprites *sprites, unsigned kinds, billow_error *error) {
    billow_shape shape = {0};
    packed_picture pictures[BILLOW_MAX_VIEWS][2] = {0};
    int kind = take_integer(reader);
    shape.kind = (billow_shape_kind)kind;
    shape.view_count = take_integer(reader);
    for (int i = 0; i < shape.view_count && i < BILLOW_MAX_VIEWS; i++) {
        take_view(reader, &shape.views[i], pictures[i]);
    }
    if (reader->broken) {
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
    if (!bytes) {
        return REFUSE(error, "the packed sprite set is NULL");
    }
    if (size > PACK_MOST_BYTES) {
        return REFUSE(error, "a sprite set's size is at most %d bytes, not %.0f", PACK_MOST_BYTES, (double)size);
    }
    byte_stream reader = {.source = bytes, .source_size = size};
    const uint8_t *magic = take_bytes(&reader, PACK_MAGIC_BYTES);
    if (!magic || memcmp(magic, PACK_MAGIC, PACK_MAGIC_BYTES) != 0) {
        return REFUSE(error, "this is not a Billow sprite set");
    }
    int version = take_integer(&reader);
    int count = take_integer(&reader);
    if (reader.broken) {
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
