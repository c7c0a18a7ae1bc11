/* Writes the bytes of `clouds.billow`; docs/baking.md has the layout. The web build compiles this file too. */
#include "billow/sprite_files.h"

#include "core/byte_stream.h"
#include "core/sprites/pack_format.h"
#include "core/sprites/view_storage.h"
#include "io/grey_jpeg_out.h"

#include <math.h>

enum { NUMBER_BYTES = 4, WEIGHT_BYTES = 2 };

/* Once it has failed, it takes no more. */
typedef struct packer {
    uint8_t *bytes;
    size_t size, capacity;
    int quality;
    billow_error error;
} packer;

static void put_bytes(void *user, const void *bytes, size_t size) {
    packer *pack = user;
    if (!pack->error.status && pack->size + size > pack->capacity) {
        pack->capacity = 2 * (pack->size + size);
        uint8_t *larger = realloc(pack->bytes, pack->capacity);
        pack->bytes = larger ? larger : pack->bytes;
        if (!larger) {
            describe_failure(&pack->error, BILLOW_OUT_OF_MEMORY, "out of memory while packing clouds");
        }
    }
    if (!pack->error.status) {
        memcpy(pack->bytes + pack->size, bytes, size);
        pack->size += size;
    }
}

static void put_bits(packer *pack, long number, size_t size) {
    uint8_t bytes[NUMBER_BYTES];
    pass_bits(&(byte_stream){.sink = bytes}, (uint64_t)number, size);
    put_bytes(pack, bytes, size);
}

static void put_number(packer *pack, long number) {
    put_bits(pack, number, NUMBER_BYTES);
}

static void put_picture(packer *pack, const uint8_t *pixels, int width, int height) {
    const size_t start = pack->size;
    put_number(pack, 0);
    if (!pack->error.status) {
        billow_encode_grey_jpeg(pixels, width, height, pack->quality, put_bytes, pack, &pack->error);
    }
    if (!pack->error.status) {
        pass_word(&(byte_stream){.sink = pack->bytes + start}, (uint32_t)(pack->size - start - NUMBER_BYTES));
    }
}

static void put_suns(packer *pack, const billow_light_mix *suns) {
    put_number(pack, PACK_SUN_BYTES);
    for (const billow_light_mix *sun = suns; sun < suns + BILLOW_STORED_SUNS; sun++) {
        for (int i = 0; i <= BILLOW_LIGHT_COMPONENTS; i++) {
            const float weight = i < BILLOW_LIGHT_COMPONENTS ? sun->weights[i] : sun->bias;
            put_bits(pack, lroundf(weight * PACK_WEIGHT_ONE) + PACK_WEIGHT_ZERO, WEIGHT_BYTES);
        }
    }
}

static void put_view(packer *pack, const billow_view *view, bool is_picture) {
    const float fixed[] = {view->elevation, view->left, view->right, view->bottom, view->top};
    for (int i = 0; i < COUNT_OF(fixed); i++) {
        put_number(pack, lroundf(fixed[i] * PACK_FIXED_ONE));
    }
    put_number(pack, view->width);
    put_number(pack, view->height);
    const int chunk_count = is_picture ? CHUNK_COUNT : CHUNK_PICTURE;
    put_number(pack, chunk_count);
    for (int name = 0; name < chunk_count; name++) {
        const pack_chunk chunk = pack_chunk_named(name);
        const int shrinkage = plane_shrinkage(chunk.first_plane);
        put_bytes(pack, chunk.tag, PACK_TAG_BYTES);
        if (name == CHUNK_SUNS) {
            put_suns(pack, view->suns);
        } else if (name == CHUNK_PICTURE) {
            put_number(pack, 0);
        } else {
            /* A set keeps each view's planes one after another. */
            put_picture(pack, view->planes[chunk.first_plane], view->width / shrinkage,
                        view->height / shrinkage * chunk.plane_count);
        }
    }
}

billow_status billow_sprites_pack(const billow_sprites *sprites, int quality, void **bytes, size_t *size,
                                  billow_error *error) {
    if (!billow_sprites_count(sprites) || !bytes || !size || !within(quality, 1, 100)) {
        return REFUSE(error, "packing needs a set with a shape in it, a quality of 1 to 100, and both outputs");
    }
    if (check_unpacked(sprites, error)) {
        return BILLOW_BAD_INPUT;
    }
    packer pack = {.quality = quality};
    put_bytes(&pack, PACK_MAGIC, PACK_MAGIC_BYTES);
    put_number(&pack, PACK_VERSION);
    put_number(&pack, billow_sprites_count(sprites));
    for (int i = 0; i < billow_sprites_count(sprites); i++) {
        const billow_shape *shape = billow_sprites_shape(sprites, i);
        put_number(&pack, shape->kind);
        put_number(&pack, lroundf(shape->metres));
        put_number(&pack, shape->view_count);
        for (int view = 0; view < shape->view_count; view++) {
            put_view(&pack, &shape->views[view], shape->is_picture);
        }
    }
    if (pack.error.status) {
        free(pack.bytes);
        return FAIL(error, pack.error.status, "%s", pack.error.message);
    }
    *size = pack.size;
    *bytes = pack.bytes;
    return BILLOW_OK;
}
