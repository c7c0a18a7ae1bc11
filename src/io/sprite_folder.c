/* Opens a folder of clouds, and finds which of its files are sources. */
#include "io/sprite_folder.h"

#include "core/sprites/pack_format.h"
#include "core/support.h"
#include "io/images.h"

billow_sprites *billow_sprites_read(const char *path, billow_error *error) {
    g_autoptr(GBytes) bytes = billow_read_file(path, PACK_MAX_BYTES, error);
    if (!bytes) {
        return NULL;
    }
    billow_error cause;
    billow_sprites *set = billow_sprites_unpack(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &cause);
    if (!set) {
        describe_failure(error, cause.status, "%s: %s", path, cause.message);
    }
    return set;
}

static billow_status note_picture(const char *path, G_GNUC_UNUSED const billow_image *image, void *pictures,
                                  G_GNUC_UNUSED billow_error *error) {
    g_ptr_array_add(pictures, g_path_get_basename(path));
    return BILLOW_OK;
}

/* A deleted picture leaves the list. One that the list lacks was struck from it if we have seen that picture before,
 * or if the list is all the user's work; otherwise it is new. */
static billow_status follow_edits(const billow_sprite_folder *folder, billow_error *error) {
    const bool we_listed = g_hash_table_contains(folder->sums, LIST_FILE);
    for (size_t i = json_array_size(folder->clouds); i--;) {
        const char *name = billow_entry_file(json_array_get(folder->clouds, i));
        if (has_file(folder, name)) {
            continue;
        }
        if (we_listed && !g_hash_table_contains(folder->sums, name)) {
            return REFUSE(error, "%s/" LIST_FILE ": clouds[%zu].file: there is no %s here", folder->path, i, name);
        }
        json_array_remove(folder->clouds, i);
    }
    for (guint i = 0; i < folder->pictures->len; i++) {
        const char *name = folder->pictures->pdata[i];
        if (!folder->has_list || (we_listed && !g_hash_table_contains(folder->sums, name))) {
            list_file(folder, name);
        }
    }
    return BILLOW_OK;
}

static void find_set_source(billow_sprite_folder *folder) {
    /* A bake alone has sums for nothing but its set and its preview. */
    const bool baked =
        g_hash_table_size(folder->sums) == 2 && billow_matches_sum(folder->sums, folder->path, BILLOW_SPRITE_FILE);
    if (baked || (!folder->has_list && !json_array_size(folder->clouds) && has_file(folder, BILLOW_SPRITE_FILE))) {
        folder->set_source = baked ? BAKE_FILE : EARLIER_FILE;
        json_array_insert_new(folder->clouds, 0, json_pack("{s:s}", "file", folder->set_source));
    }
}

static billow_status find_sources(billow_sprite_folder *folder, billow_error *error) {
    static const char *const sets[] = {EARLIER_FILE, BAKE_FILE};
    g_autofree char *list_path = g_build_filename(folder->path, LIST_FILE, NULL);
    folder->has_list = is_taken(list_path);
    folder->list = folder->has_list ? billow_read_cloud_list(list_path, error) : billow_new_cloud_list();
    folder->clouds = json_object_get(folder->list, "clouds");
    if (!folder->list || (g_file_test(folder->path, G_FILE_TEST_IS_DIR) &&
                          billow_read_cutouts(folder->path, note_picture, folder->pictures, error))) {
        return BILLOW_BAD_INPUT;
    }
    for (int i = 0; i < COUNT_OF(sets) && !folder->has_list; i++) {
        if (has_file(folder, sets[i])) {
            list_file(folder, sets[i]);
        }
    }
    billow_status status = follow_edits(folder, error);
    find_set_source(folder);
    return status;
}

billow_sprite_folder *billow_sprite_folder_open(const char *path, billow_error *error) {
    billow_sprite_folder *folder = g_new0(billow_sprite_folder, 1);
    folder->path = g_strdup(path);
    folder->sums = billow_read_sums(path, &folder->foreign_sums);
    folder->pictures = g_ptr_array_new_with_free_func(g_free);
    folder->additions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    if (find_sources(folder, error)) {
        g_clear_pointer(&folder, billow_sprite_folder_close);
    }
    return folder;
}

void billow_sprite_folder_close(billow_sprite_folder *folder) {
    if (folder) {
        g_hash_table_unref(folder->additions);
        g_ptr_array_unref(folder->pictures);
        g_hash_table_unref(folder->sums);
        json_decref(folder->list);
        g_free(folder->source_path);
        g_free(folder->path);
        g_free(folder);
    }
}

bool billow_sprite_folder_source(billow_sprite_folder *folder, int index, billow_cloud_source *source) {
    const json_t *entry = json_array_get(folder->clouds, (size_t)index);
    if (entry) {
        const char *name = billow_entry_file(entry);
        g_free(folder->source_path);
        folder->source_path =
            g_build_filename(folder->path, folder->set_source && !index ? BILLOW_SPRITE_FILE : name, NULL);
        *source = (billow_cloud_source){folder->source_path, g_str_has_suffix(name, ".billow"),
                                        (billow_shape_kind)billow_entry_kind(entry)};
    }
    return entry != NULL;
}
