#include "common/cloud_folder.h"

#include "billow/cut.h"
#include "billow/files.h"
#include "billow/sprite_files.h"
#include "common/fail.h"

#include <glib.h>

/* JPEG's. Below this, its blocks show at the thin edges of a cloud. */
enum { PACK_QUALITY = 90 };

static billow_status count_picture(const char *path, G_GNUC_UNUSED const billow_image *image, void *count,
                                   billow_error *error) {
    return ++*(int *)count > BILLOW_MAX_PICTURES
               ? REFUSE(error, "%s: a folder of clouds holds at most %d pictures", path, BILLOW_MAX_PICTURES)
               : BILLOW_OK;
}

static billow_status add_picture(const char *path, const billow_image *image, void *sprites, billow_error *error) {
    billow_error cause;
    if (billow_sprites_add_picture(sprites, image, &cause)) {
        return FAIL(error, cause.status, "%.250s: %.250s", path, cause.message);
    }
    return BILLOW_OK;
}

billow_sprites *billow_load_clouds(const char *path, billow_error *error) {
    g_autofree char *packed = g_build_filename(path, BILLOW_SPRITE_FILE, NULL);
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    if (!is_folder || g_file_test(packed, G_FILE_TEST_EXISTS)) {
        return billow_sprites_read(is_folder ? packed : path, error);
    }
    /* Counted first, since lighting a picture takes far longer than reading it. */
    int count = 0;
    if (billow_read_cutouts(path, count_picture, &count, error)) {
        return NULL;
    }
    if (!count) {
        REFUSE(error, "%s: no clouds here: neither %s nor a picture with transparency (billow cut makes both)", path,
               BILLOW_SPRITE_FILE);
        return NULL;
    }
    billow_sprites *sprites = billow_sprites_create(NULL, error);
    if (sprites && billow_read_cutouts(path, add_picture, sprites, error)) {
        g_clear_pointer(&sprites, billow_sprites_destroy);
    }
    return sprites;
}

billow_status billow_save_clouds(const char *folder, const billow_sprites *sprites, const billow_image *pictures,
                                 int picture_count, billow_error *error) {
    billow_sprite_folder contents = {sprites, PACK_QUALITY, {0}, pictures, picture_count};
    billow_status status = billow_sprites_preview(sprites, &contents.preview, error);
    status = status ? status : billow_sprite_folder_write(folder, &contents, error);
    g_free(contents.preview.rgba);
    if (!status) {
        int count = billow_sprites_count(sprites);
        fprintf(stderr, "%d cloud%s in %s: look at its preview.png, and draw with --clouds\n", count,
                count == 1 ? "" : "s", folder);
    }
    return status;
}
