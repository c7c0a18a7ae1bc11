#include "common/cloud_folder.h"

#include "billow/files.h"
#include "common/fail.h"

#include <glib/gstdio.h>
#include <string.h>

/* JPEG's. Below this, its blocks show at the thin edges of a cloud. */
enum { PACK_QUALITY = 90 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(billow_sprites, billow_sprites_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(billow_sprite_folder, billow_sprite_folder_close)

static billow_status add_set(billow_sprites *sprites, const billow_sprites *more, billow_error *error) {
    billow_status status = BILLOW_OK;
    for (int i = 0; !status && i < billow_sprites_count(more); i++) {
        status = billow_sprites_add(sprites, billow_sprites_shape(more, i), error);
    }
    return status;
}

static bool is_opaque(const billow_image *picture) {
    size_t opaque = 0;
    const size_t area = (size_t)picture->width * picture->height;
    while (opaque < area && picture->rgba[4 * opaque + 3] == UINT8_MAX) {
        opaque++;
    }
    return opaque == area;
}

static billow_status add_source(billow_sprites *sprites, const billow_cloud_source *source, billow_error *error) {
    billow_image picture = {0};
    g_autoptr(billow_sprites) set = source->is_set ? billow_sprites_read(source->path, error) : NULL;
    if (source->is_set ? !set : billow_read_image(source->path, &picture, error) != BILLOW_OK) {
        return error->status;
    }
    billow_error cause;
    billow_status status = set ? add_set(sprites, set, &cause)
                           : is_opaque(&picture)
                               ? REFUSE(&cause, "it has no transparency; save it with its alpha")
                               : billow_sprites_add_picture_as(sprites, &picture, source->kind, &cause);
    g_free(picture.rgba);
    return status ? FAIL(error, status, "%.250s: %.250s", source->path, cause.message) : BILLOW_OK;
}

static int count_pictures(billow_sprite_folder *folder) {
    billow_cloud_source source;
    int count = 0;
    for (int i = 0; billow_sprite_folder_source(folder, i, &source); i++) {
        count += !source.is_set;
    }
    return count;
}

/* A new set, which may be empty; or NULL. */
static billow_sprites *read_sources(const char *path, billow_sprite_folder *folder, billow_error *error) {
    if (count_pictures(folder) > BILLOW_MAX_PICTURES) {
        REFUSE(error, "%s: a folder of clouds holds at most %d pictures", path, BILLOW_MAX_PICTURES);
        return NULL;
    }
    billow_sprites *sprites = billow_sprites_create(NULL, error);
    billow_cloud_source source;
    for (int i = 0; sprites && billow_sprite_folder_source(folder, i, &source); i++) {
        if (add_source(sprites, &source, error)) {
            g_clear_pointer(&sprites, billow_sprites_destroy);
        }
    }
    return sprites;
}

billow_sprites *billow_load_clouds(const char *path, billow_error *error) {
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return billow_sprites_read(path, error);
    }
    g_autoptr(billow_sprite_folder) folder = billow_sprite_folder_open(path, error);
    billow_sprites *sprites = folder ? read_sources(path, folder, error) : NULL;
    if (sprites && !billow_sprites_count(sprites)) {
        REFUSE(error, "%s: no clouds here: no picture with transparency, or none that its clouds.json lists", path);
        g_clear_pointer(&sprites, billow_sprites_destroy);
    }
    return sprites;
}

static billow_status write_folder(const char *path, billow_sprite_folder *folder, const billow_sprites *sprites,
                                  billow_error *error) {
    billow_image preview = {0};
    billow_status status = billow_sprites_preview(sprites, &preview, error);
    status = status ? status : billow_sprite_folder_write(folder, sprites, PACK_QUALITY, &preview, error);
    g_free(preview.rgba);
    if (!status) {
        int count = billow_sprites_count(sprites);
        fprintf(stderr, "%d cloud%s in %s: look at its preview.png, and draw with --clouds\n", count,
                count == 1 ? "" : "s", path);
    }
    return status;
}

billow_status billow_save_cut_clouds(const char *path, const billow_cut_results *cut_results, billow_error *error) {
    g_autoptr(billow_sprite_folder) folder = billow_sprite_folder_open(path, error);
    g_autoptr(billow_sprites) sprites = folder ? read_sources(path, folder, error) : NULL;
    if (!sprites) {
        return error->status;
    }
    const int room = BILLOW_MAX_PICTURES - count_pictures(folder);
    int added = 0;
    int left_out = 0;
    for (int i = 0; i < cut_results->count; i++) {
        const billow_found_cloud *cloud = &cut_results->clouds[i];
        if (billow_sprite_folder_holds(folder, &cloud->picture, &cloud->origin)) {
            continue;
        }
        if (added == room) {
            billow_sprite_folder_add_rejection(folder, &cloud->origin, BILLOW_NO_ROOM);
            left_out++;
        } else if (billow_sprites_add_picture_as(sprites, &cloud->picture, cloud->kind, error) ||
                   billow_sprite_folder_add_picture(folder, &cloud->picture, cloud->kind, &cloud->origin, error)) {
            return error->status;
        } else {
            added++;
        }
    }
    if (left_out && !added) {
        return REFUSE(error, "%s is full, at %d pictures; delete some, or choose another folder", path,
                      BILLOW_MAX_PICTURES);
    }
    if (left_out) {
        fprintf(stderr, "%s is full, at %d pictures: %d left out\n", path, BILLOW_MAX_PICTURES, left_out);
    }
    for (int i = 0; i < cut_results->rejected_count; i++) {
        billow_sprite_folder_add_rejection(folder, &cut_results->rejected[i].origin, cut_results->rejected[i].reason);
    }
    return write_folder(path, folder, sprites, error);
}

billow_status billow_save_baked_clouds(const char *path, const billow_sprites *baked, billow_error *error) {
    g_autoptr(billow_sprite_folder) folder = billow_sprite_folder_open(path, error);
    if (!folder) {
        return error->status;
    }
    billow_sprite_folder_drop_bake(folder);
    g_autoptr(billow_sprites) sprites = read_sources(path, folder, error);
    if (!sprites || add_set(sprites, baked, error) ||
        billow_sprite_folder_add_bake(folder, baked, PACK_QUALITY, error)) {
        return error->status;
    }
    return write_folder(path, folder, sprites, error);
}

static bool is_same_place(const char *a, const char *b) {
    GStatBuf first;
    GStatBuf second;
    return !g_stat(a, &first) && !g_stat(b, &second) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

/* A set may replace another, but none that the folder is made from. */
static billow_status check_pack_file(billow_sprite_folder *folder, const char *file, billow_error *error) {
    billow_cloud_source source;
    for (int i = 0; billow_sprite_folder_source(folder, i, &source); i++) {
        if (is_same_place(source.path, file)) {
            return REFUSE(error, "%s is one of the files to be packed; choose another name", file);
        }
    }
    return billow_check_writable(file, error);
}

billow_status billow_pack_clouds(const char *path, const char *file, billow_error *error) {
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return REFUSE(error, "\"%s\" is not a folder", path);
    }
    g_autoptr(billow_sprite_folder) folder = billow_sprite_folder_open(path, error);
    g_autoptr(billow_sprites) sprites =
        folder && !check_pack_file(folder, file, error) ? billow_load_clouds(path, error) : NULL;
    if (!sprites) {
        return error->status;
    }
    g_autofree char *home = g_path_get_dirname(file);
    g_autofree char *name = g_path_get_basename(file);
    if (is_same_place(home, path) && !strcmp(name, BILLOW_SPRITE_FILE)) {
        return write_folder(path, folder, sprites, error);
    }
    g_autofree void *bytes = NULL;
    size_t size = 0;
    if (billow_sprites_pack(sprites, PACK_QUALITY, &bytes, &size, error) ||
        billow_write_file(file, bytes, size, error)) {
        return error->status;
    }
    int count = billow_sprites_count(sprites);
    fprintf(stderr, "%d cloud%s in %s\n", count, count == 1 ? "" : "s", file);
    return BILLOW_OK;
}
