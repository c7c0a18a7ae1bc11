/* Reads `clouds.billow`. */
#include "core/byte_stream.h"
#include "core/maths.h"
#include "core/sprites/grey_jpeg.h"
#include "core/sprites/pack_format.h"
#include "core/sprites/six_lights.h"
#include "core/sprites/sprite_set.h"

/* Which shapes of a pack are taken, and how. */
typedef struct pack_choice {
    unsigned kinds;
    bool stays_packed;
} pack_choice;

static int32_t take_integer(byte_stream *reader) {
    return (int32_t)pass_word(reader, 0);
}

static float take_fixed(byte_stream *reader) {
    return (float)take_integer(reader) / PACK_FIXED_ONE;
}

static packed_bytes take_sized(byte_stream *reader) {
    size_t size = (uint32_t)take_integer(reader);
    return (packed_bytes){take_bytes(reader, size), size};
}

/* A chunk that is not known is passed over, so later releases can add some. */
static void take_chunks(byte_stream *reader, packed_bytes chunks[CHUNK_COUNT]) {
    for (int left = take_integer(reader); left > 0 && !reader->broken; left--) {
        const uint8_t *tag = take_bytes(reader, PACK_TAG_BYTES);
        const packed_bytes content = take_sized(reader);
        for (int name = 0; tag && name < CHUNK_COUNT; name++) {
            chunks[name] = memcmp(tag, pack_chunk_named(name).tag, PACK_TAG_BYTES) ? chunks[name] : content;
        }
    }
}

static void take_view(byte_stream *reader, int version, billow_view *view, packed_bytes chunks[CHUNK_COUNT]) {
    view->elevation = take_fixed(reader);
    view->left = take_fixed(reader);
    view->right = take_fixed(reader);
    view->bottom = take_fixed(reader);
    view->top = take_fixed(reader);
    view->width = take_integer(reader);
    view->height = take_integer(reader);
    if (version == 1) {
        chunks[CHUNK_DEPTH] = take_sized(reader);
        chunks[CHUNK_SOFT] = take_sized(reader);
    } else {
        take_chunks(reader, chunks);
    }
}

static billow_status decode_suns(packed_bytes chunk, billow_light_mix *suns, billow_error *error) {
    if (chunk.size != PACK_SUN_BYTES) {
        return REFUSE(error, "the sprite set is damaged: a view has no table of its suns");
    }
    byte_stream reader = {.source = chunk.bytes, .source_size = chunk.size};
    for (billow_light_mix *sun = suns; sun < suns + BILLOW_STORED_SUNS; sun++) {
        for (int i = 0; i <= BILLOW_LIGHT_COMPONENTS; i++) {
            const float weight = (float)((int)pass_bits(&reader, 0, 2) - PACK_WEIGHT_ZERO) / PACK_WEIGHT_ONE;
            *(i < BILLOW_LIGHT_COMPONENTS ? &sun->weights[i] : &sun->bias) = clamp(weight, -16, 16);
        }
    }
    return BILLOW_OK;
}

static billow_status decode_planes(const billow_view *view, pack_chunk_name name, packed_bytes jpeg, jpeg_rows to,
                                   billow_error *error) {
    const pack_chunk chunk = pack_chunk_named(name);
    to.width = view->width / plane_shrinkage(chunk.first_plane);
    to.height = view->height / plane_shrinkage(chunk.first_plane) * chunk.plane_count;
    return billow_decode_grey_jpeg(jpeg.bytes, jpeg.size, to, error);
}

billow_status billow_unpack_planes(const billow_view *view, bool full_size, uint8_t *pixels, billow_error *error) {
    return decode_planes(view, full_size ? CHUNK_FINE : CHUNK_SOFT, full_size ? view->packed->fine : view->packed->soft,
                         (jpeg_rows){.pixels = pixels}, error);
}

static void quarter(const uint8_t *restrict plane, int width, int height, uint8_t *restrict quartered) {
    for (int y = 0; y < height; y += 4, plane += 4 * width) {
        uint16_t sums[BILLOW_MAX_VIEW_SIDE] = {0};
        for (int x = 0; x < width; x++) {
            sums[x] = (uint16_t)(plane[x] + plane[width + x] + plane[2 * width + x] + plane[3 * width + x]);
        }
        for (int x = 0; x < width; x += 4) {
            *quartered++ = (uint8_t)((sums[x] + sums[x + 1] + sums[x + 2] + sums[x + 3] + 8) / 16);
        }
    }
}

void billow_quarter_planes(const billow_view *view, int first, uint8_t *scratch, const uint8_t *planes[4]) {
    const size_t bytes = plane_bytes(view, first) / 16;
    const int shrinkage = plane_shrinkage(first);
    if (first == BILLOW_OPTICAL_DEPTH) {
        const jpeg_rows to = {.quartered_rows = (BILLOW_FULL_PLANES - 1) * view->height, .quartered = scratch + bytes};
        decode_planes(view, CHUNK_FINE, view->packed->fine, to, NULL);
    }
    for (int i = 0; i < 4; i++) {
        const int plane = first + i;
        if (view->planes[plane]) {
            quarter(view->planes[plane], view->width / shrinkage, view->height / shrinkage,
                    scratch + bytes * (size_t)i);
        }
        planes[i] = view->planes[plane] || plane < BILLOW_FULL_PLANES
                        ? scratch + bytes * (size_t)i
                        : view->packed->quartered + bytes * (size_t)(plane - BILLOW_FULL_PLANES);
    }
}

static billow_status decode_view(const billow_view *view, int version, const packed_bytes chunks[CHUNK_COUNT],
                                 const view_storage *stored, billow_error *error) {
    jpeg_rows to[CHUNK_SUNS];
    for (int name = 0; name < CHUNK_SUNS; name++) {
        to[name] = (jpeg_rows){.pixels = stored->planes[pack_chunk_named(name).first_plane]};
    }
    if (stored->packed) {
        stored->packed->fine = chunks[CHUNK_FINE];
        stored->packed->soft = chunks[CHUNK_SOFT];
        to[CHUNK_SOFT] =
            (jpeg_rows){.pixels = stored->planes[BILLOW_OUTLINE_DISTANCE],
                        .quartered_rows = (BILLOW_OUTLINE_DISTANCE - BILLOW_FULL_PLANES) * view->height / 2,
                        .quartered = stored->packed->quartered};
    }
    billow_status status = BILLOW_OK;
    for (int name = 0; !status && name < CHUNK_SUNS; name++) {
        if (name != CHUNK_FINE || (version > 1 && !stored->packed)) {
            status = decode_planes(view, (pack_chunk_name)name, chunks[name], to[name], error);
        }
    }
    if (!status && version == 1) {
        billow_convert_six_lights(view, stored);
    }
    return status || version == 1 ? status : decode_suns(chunks[CHUNK_SUNS], stored->suns, error);
}

static billow_status take_shape(byte_stream *reader, int version, billow_sprites *sprites, pack_choice choice,
                                billow_error *error) {
    billow_shape shape = {0};
    packed_bytes chunks[BILLOW_MAX_VIEWS][CHUNK_COUNT] = {0};
    int kind = take_integer(reader);
    shape.kind = (billow_shape_kind)kind;
    shape.metres = version > 1 ? (float)take_integer(reader) : 0;
    shape.view_count = take_integer(reader);
    for (int i = 0; i < shape.view_count && i < BILLOW_MAX_VIEWS; i++) {
        take_view(reader, version, &shape.views[i], chunks[i]);
    }
    if (reader->broken) {
        return REFUSE(error, "the sprite set is cut short");
    }
    shape.is_picture = chunks[0][CHUNK_PICTURE].bytes != NULL;
    if (billow_shape_kind_name(kind) && !(choice.kinds >> kind & 1)) {
        return BILLOW_OK;
    }
    view_storage stored[BILLOW_MAX_VIEWS] = {0};
    /* Variations are made from a picture's planes. */
    const bool stays_packed = choice.stays_packed && version > 1 && !shape.is_picture;
    billow_status status =
        (stays_packed ? billow_sprites_reserve_packed : billow_sprites_reserve)(sprites, &shape, stored, error);
    for (int i = 0; !status && i < shape.view_count; i++) {
        status = decode_view(&shape.views[i], version, chunks[i], &stored[i], error);
    }
    return status;
}

static billow_status take_pack(billow_sprites *sprites, const uint8_t *bytes, size_t size, pack_choice choice,
                               billow_error *error) {
    if (!bytes) {
        return REFUSE(error, "the packed sprite set is NULL");
    }
    if (size > PACK_MAX_BYTES) {
        return REFUSE(error, "a sprite set's size is at most %d bytes, not %.0f", PACK_MAX_BYTES, (double)size);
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
    if (version < 1 || version > PACK_VERSION) {
        return REFUSE(error, "the sprite set has version %d, and this Billow reads versions 1 to %d", version,
                      PACK_VERSION);
    }
    if (count < 1 || count > BILLOW_MAX_SHAPES) {
        return REFUSE(error, "a sprite set holds 1 to %d shapes, not %d", BILLOW_MAX_SHAPES, count);
    }
    billow_status status = BILLOW_OK;
    for (int i = 0; !status && i < count; i++) {
        status = take_shape(&reader, version, sprites, choice, error);
    }
    return status;
}

billow_status billow_sprites_add_packed(billow_sprites *sprites, const uint8_t *bytes, size_t size, unsigned kinds,
                                        billow_error *error) {
    return take_pack(sprites, bytes, size, (pack_choice){kinds, true}, error);
}

billow_sprites *billow_sprites_unpack(const void *bytes, size_t size, const billow_allocator *allocator,
                                      billow_error *error) {
    billow_sprites *sprites = billow_sprites_create(allocator, error);
    if (sprites && take_pack(sprites, bytes, size, (pack_choice){~0U, false}, error)) {
        billow_sprites_destroy(sprites);
        return NULL;
    }
    return sprites;
}
