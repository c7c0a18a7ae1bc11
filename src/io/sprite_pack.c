/* Writes the bytes of `clouds.billow`; docs/baking.md has the layout. */
#include "billow/sprite_files.h"

#include "core/sprites/pack_format.h"
#include "core/sprites/view_storage.h"
#include "core/support.h"
#include "io/images.h"

#include <math.h>

static void put_number(GByteArray *pack, int32_t number) {
    guint32 little_endian = GUINT32_TO_LE((guint32)number);
    g_byte_array_append(pack, (const guint8 *)&little_endian, sizeof little_endian);
}

static bool put_picture(GByteArray *pack, const uint8_t *pixels, int width, int height, int quality) {
    VipsImage *image = vips_image_new_from_memory(pixels, (size_t)width * height, width, height, 1, VIPS_FORMAT_UCHAR);
    void *jpeg = NULL;
    size_t size = 0;
    bool saved =
        image && !vips_jpegsave_buffer(image, &jpeg, &size, "Q", quality, "optimize_coding", TRUE, "strip", TRUE, NULL);
    if (saved) {
        put_number(pack, (int32_t)size);
        g_byte_array_append(pack, jpeg, (guint)size);
    }
    g_free(jpeg);
    g_clear_object(&image);
    return saved;
}

static void put_suns(GByteArray *pack, const billow_light_mix *suns) {
    put_number(pack, PACK_SUN_BYTES);
    for (const billow_light_mix *sun = suns; sun < suns + BILLOW_STORED_SUNS; sun++) {
        for (int i = 0; i <= BILLOW_LIGHT_COMPONENTS; i++) {
            const float weight = i < BILLOW_LIGHT_COMPONENTS ? sun->weights[i] : sun->bias;
            const guint16 little_endian =
                GUINT16_TO_LE((guint16)(lroundf(weight * PACK_WEIGHT_ONE) + PACK_WEIGHT_ZERO));
            g_byte_array_append(pack, (const guint8 *)&little_endian, sizeof little_endian);
        }
    }
}

static bool put_view(GByteArray *pack, const billow_view *view, bool is_picture, int quality) {
    const float fixed[] = {view->elevation, view->left, view->right, view->bottom, view->top};
    for (int i = 0; i < COUNT_OF(fixed); i++) {
        put_number(pack, (int32_t)lroundf(fixed[i] * PACK_FIXED_ONE));
    }
    put_number(pack, view->width);
    put_number(pack, view->height);
    const int chunk_count = is_picture ? CHUNK_COUNT : CHUNK_PICTURE;
    put_number(pack, chunk_count);
    bool packed = true;
    for (int name = 0; packed && name < chunk_count; name++) {
        const pack_chunk chunk = pack_chunk_named(name);
        const int shrinkage = plane_shrinkage(chunk.first_plane);
        g_byte_array_append(pack, (const guint8 *)chunk.tag, PACK_TAG_BYTES);
        if (name == CHUNK_SUNS) {
            put_suns(pack, view->suns);
        } else if (name == CHUNK_PICTURE) {
            put_number(pack, 0);
        } else {
            /* A set keeps each view's planes one after another. */
            packed = put_picture(pack, view->planes[chunk.first_plane], view->width / shrinkage,
                                 view->height / shrinkage * chunk.plane_count, quality);
        }
    }
    return packed;
}

billow_status billow_sprites_pack(const billow_sprites *sprites, int quality, void **bytes, size_t *size,
                                  billow_error *error) {
    if (!billow_sprites_count(sprites) || !bytes || !size || !within(quality, 1, 100)) {
        return REFUSE(error, "packing needs a set with a shape in it, a quality of 1 to 100, and both outputs");
    }
    GByteArray *pack = g_byte_array_new();
    g_byte_array_append(pack, (const guint8 *)PACK_MAGIC, PACK_MAGIC_BYTES);
    put_number(pack, PACK_VERSION);
    put_number(pack, billow_sprites_count(sprites));
    bool packed = billow_start_vips();
    for (int i = 0; packed && i < billow_sprites_count(sprites); i++) {
        const billow_shape *shape = billow_sprites_shape(sprites, i);
        put_number(pack, (int32_t)shape->kind);
        put_number(pack, (int32_t)lroundf(shape->metres));
        put_number(pack, shape->view_count);
        for (int view = 0; packed && view < shape->view_count; view++) {
            packed = put_view(pack, &shape->views[view], shape->is_picture, quality);
        }
    }
    if (!packed) {
        g_byte_array_unref(pack);
        return FAIL(error, BILLOW_FAILED, "cannot pack the clouds: %s", vips_error_buffer());
    }
    *size = pack->len;
    *bytes = g_byte_array_free(pack, FALSE);
    return BILLOW_OK;
}
