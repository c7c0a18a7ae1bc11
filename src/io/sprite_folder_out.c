/* Adds to a folder of clouds, and writes it with nothing lost. */
#include "io/sprite_folder.h"

#include "core/sprites/pack_format.h"
#include "core/support.h"
#include "io/images.h"

#include <errno.h>
#include <unistd.h>

#define PREVIEW_FILE "preview.png"

enum { ALL_PERMISSIONS = 0777, MAX_REJECTIONS = 1000 };

/* ---- Adding ---- */

static GBytes *encode_png(const billow_image *image, billow_error *error) {
    billow_raster raster = {image->width, image->height, 4, BILLOW_SAMPLE_8, image->rgba};
    return billow_encode_image(PREVIEW_FILE, &raster, NULL, error);
}

static GBytes *encode_set(const billow_sprites *sprites, int quality, billow_error *error) {
    void *bytes = NULL;
    size_t size = 0;
    return billow_sprites_pack(sprites, quality, &bytes, &size, error) ? NULL : g_bytes_new_take(bytes, size);
}

/* Takes the bytes, which are NULL if making them failed. */
static billow_status add_file(const billow_sprite_folder *folder, const char *name, GBytes *bytes) {
    if (bytes) {
        g_hash_table_insert(folder->additions, g_strdup(name), bytes);
    }
    return bytes ? BILLOW_OK : BILLOW_FAILED;
}

static bool is_file_of(const billow_sprite_folder *folder, const char *name, const billow_image *picture) {
    g_autoptr(GBytes) bytes = encode_png(picture, NULL);
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    GBytes *added = g_hash_table_lookup(folder->additions, name);
    g_autoptr(GBytes) stored = added ? g_bytes_ref(added) : billow_read_file(path, PACK_MAX_BYTES, NULL);
    return bytes && stored && g_bytes_equal(stored, bytes);
}

bool billow_sprite_folder_holds(const billow_sprite_folder *folder, const billow_image *picture,
                                const billow_cloud_origin *origin) {
    json_auto_t *wanted = billow_rejection_entry(origin, "");
    for (size_t i = 0; i < json_array_size(folder->clouds); i++) {
        const json_t *entry = json_array_get(folder->clouds, i);
        /* The box first, since encoding is slow. */
        if (json_equal(json_object_get(entry, "box"), json_object_get(wanted, "box")) &&
            is_file_of(folder, billow_entry_file(entry), picture)) {
            return true;
        }
    }
    return false;
}

billow_status billow_sprite_folder_add_picture(billow_sprite_folder *folder, const billow_image *picture,
                                               billow_shape_kind kind, const billow_cloud_origin *origin,
                                               billow_error *error) {
    char name[sizeof "cloud-2147483647.png"];
    int number = 0;
    do {
        snprintf(name, sizeof name, "cloud-%02d.png", ++number);
    } while (has_file(folder, name) || g_hash_table_contains(folder->sums, name) || place_in_list(folder, name) >= 0);
    json_array_append_new(folder->clouds, billow_cloud_entry(name, kind, origin));
    folder->has_list = true;
    return add_file(folder, name, encode_png(picture, error));
}

void billow_sprite_folder_add_rejection(billow_sprite_folder *folder, const billow_cloud_origin *origin,
                                        const char *reason) {
    json_t *rejected = json_object_get(folder->list, "rejected");
    json_t *entry = billow_rejection_entry(origin, reason);
    for (size_t i = json_array_size(rejected); i--;) {
        if (json_equal(entry, json_array_get(rejected, i)) || json_array_size(rejected) - i >= MAX_REJECTIONS) {
            json_array_remove(rejected, i);
        }
    }
    json_array_append_new(rejected, entry);
}

void billow_sprite_folder_drop_bake(billow_sprite_folder *folder) {
    for (int place; (place = place_in_list(folder, BAKE_FILE)) >= 0;) {
        json_array_remove(folder->clouds, (size_t)place);
    }
    folder->set_source = g_strcmp0(folder->set_source, BAKE_FILE) ? folder->set_source : NULL;
}

billow_status billow_sprite_folder_add_bake(billow_sprite_folder *folder, const billow_sprites *baked, int quality,
                                            billow_error *error) {
    folder->has_list = folder->has_list || json_array_size(folder->clouds) || has_file(folder, BAKE_FILE);
    list_file(folder, BAKE_FILE);
    return folder->has_list ? add_file(folder, BAKE_FILE, encode_set(baked, quality, error)) : BILLOW_OK;
}

/* ---- Writing ---- */

static billow_status check_name(const billow_sprite_folder *folder, const char *name, billow_error *error) {
    const bool ours = !strcmp(name, SUMS_FILE) ? !folder->foreign_sums
                                               : !strcmp(name, LIST_FILE) /* which keeps all that it said */ ||
                                                     billow_matches_sum(folder->sums, folder->path, name);
    if (!ours && has_file(folder, name)) {
        return REFUSE(error, "%s/%s was not written by billow, or was changed since; move it or choose another folder",
                      folder->path, name);
    }
    return BILLOW_OK;
}

/* Whether we may write in the folder, or in the nearest one above it that exists. */
static billow_status check_place(const char *path, billow_error *error) {
    g_autofree char *nearest = g_strdup(path);
    while (*nearest && !is_taken(nearest) && strcmp(nearest, ".") != 0) {
        g_autofree char *missing = nearest;
        nearest = g_path_get_dirname(missing);
    }
    if (!g_file_test(nearest, G_FILE_TEST_IS_DIR)) {
        return REFUSE(error, "\"%s\" is not a folder", nearest);
    }
    return access(nearest, W_OK) ? FAIL(error, BILLOW_FAILED, "cannot write in %s: %s", nearest, g_strerror(errno))
                                 : BILLOW_OK;
}

billow_status billow_sprite_folder_check(const char *path, billow_error *error) {
    static const char *const names[] = {SUMS_FILE, BILLOW_SPRITE_FILE, PREVIEW_FILE};
    billow_status status = check_place(path, error);
    billow_sprite_folder *folder = status ? NULL : billow_sprite_folder_open(path, error);
    status = status || folder ? status : BILLOW_BAD_INPUT;
    for (int i = 0; !status && i < COUNT_OF(names); i++) {
        status = check_name(folder, names[i], error);
    }
    billow_sprite_folder_close(folder);
    return status;
}

/* From now on each picture that is there has been seen, and each that is gone is forgotten. A name that neither file
 * can hold stays out of both, and so is new each time. */
static void record_pictures(const billow_sprite_folder *folder) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, folder->sums);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);) {
        if (!has_file(folder, name)) {
            g_hash_table_iter_remove(&each);
        }
    }
    for (guint i = 0; i < folder->pictures->len; i++) {
        const char *name = folder->pictures->pdata[i];
        g_autofree char *path = g_build_filename(folder->path, name, NULL);
        g_autoptr(GBytes) bytes = billow_read_file(path, PACK_MAX_BYTES, NULL);
        if (!g_utf8_validate(name, -1, NULL) || strpbrk(name, "\r\n")) {
            json_array_remove(folder->clouds, (size_t)place_in_list(folder, name));
        } else if (bytes && !g_hash_table_contains(folder->sums, name)) {
            billow_record_sum(folder->sums, name, bytes);
        }
    }
}

static billow_status add_listing(const billow_sprite_folder *folder, billow_error *error) {
    g_autofree char *set = g_build_filename(folder->path, BILLOW_SPRITE_FILE, NULL);
    record_pictures(folder);
    add_file(folder, LIST_FILE, billow_print_cloud_list(folder->list));
    return folder->set_source ? add_file(folder, folder->set_source, billow_read_file(set, PACK_MAX_BYTES, error))
                              : BILLOW_OK;
}

/* The set and the sums come last, so that a crash between two renames loses no source. */
static int writing_order(const void *a, const void *b) {
    return (!strcmp(a, BILLOW_SPRITE_FILE) + 2 * !strcmp(a, SUMS_FILE)) -
           (!strcmp(b, BILLOW_SPRITE_FILE) + 2 * !strcmp(b, SUMS_FILE));
}

static billow_status draft_additions(const billow_sprite_folder *folder, GPtrArray *drafts, billow_error *error) {
    g_autoptr(GList) names = g_list_append(g_hash_table_get_keys(folder->additions), SUMS_FILE);
    names = g_list_sort(names, writing_order);
    for (const GList *name = names; name; name = name->next) {
        if (check_name(folder, name->data, error)) {
            return BILLOW_BAD_INPUT;
        }
        GBytes *bytes = g_hash_table_lookup(folder->additions, name->data);
        g_autoptr(GBytes) sums = bytes ? NULL : billow_print_sums(folder->sums);
        if (bytes) {
            billow_record_sum(folder->sums, name->data, bytes);
        }
        size_t size = 0;
        const void *data = g_bytes_get_data(bytes ? bytes : sums, &size);
        g_autofree char *path = g_build_filename(folder->path, name->data, NULL);
        billow_error cause;
        draft *file = billow_draft_create(path, data, size, &cause);
        if (!file) {
            return FAIL(error, cause.status, "%s", cause.message);
        }
        g_ptr_array_add(drafts, file);
    }
    return BILLOW_OK;
}

billow_status billow_sprite_folder_write(billow_sprite_folder *folder, const billow_sprites *whole, int quality,
                                         const billow_image *preview, billow_error *error) {
    billow_status status = check_place(folder->path, error);
    status = status ? status : add_file(folder, BILLOW_SPRITE_FILE, encode_set(whole, quality, error));
    status = status ? status : add_file(folder, PREVIEW_FILE, encode_png(preview, error));
    if (!status && (folder->has_list || folder->pictures->len)) {
        status = add_listing(folder, error);
    }
    if (status) {
        return status;
    }
    const bool existed = is_taken(folder->path);
    if (g_mkdir_with_parents(folder->path, ALL_PERMISSIONS)) {
        return FAIL(error, BILLOW_FAILED, "cannot make the folder %s: %s", folder->path, g_strerror(errno));
    }
    g_autoptr(GPtrArray) drafts = g_ptr_array_new();
    status = draft_additions(folder, drafts, error);
    billow_hold_interrupts();
    for (guint i = 0; i < drafts->len; i++) {
        status = status ? status : billow_draft_commit(drafts->pdata[i], error);
        billow_draft_discard(drafts->pdata[i]);
    }
    if (status && !existed) {
        rmdir(folder->path);
    }
    billow_allow_interrupts();
    return status;
}
