/* A sprite set's folder, and the list by which we know which of its files are ours to replace. */
#include "billow/sprite_files.h"

#include "core/sprites/pack_format.h"
#include "core/support.h"
#include "io/disk.h"
#include "io/images.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define PREVIEW_FILE "preview.png"
#define LIST_FILE "billow.sha256"
#define LIST_PATTERN "^([0-9a-f]{64}  (clouds\\.billow|preview\\.png|cloud-[0-9]+\\.png)\n)+$"

enum { MOST_FILE_BYTES = PACK_MOST_BYTES, MOST_LIST_BYTES = 1 << 20, ALL_PERMISSIONS = 0777 };

billow_sprites *billow_sprites_read(const char *path, billow_error *error) {
    g_autoptr(GBytes) bytes = billow_read_file(path, MOST_FILE_BYTES, error);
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

/* As sha256sum prints it. */
static char *line_for(const char *name, GBytes *bytes) {
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    return g_strdup_printf("%s  %s\n", sum, name);
}

static char *read_list(const char *folder) {
    g_autofree char *path = g_build_filename(folder, LIST_FILE, NULL);
    g_autoptr(GBytes) bytes = billow_read_file(path, MOST_LIST_BYTES, NULL);
    return bytes ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
}

/* The list cannot vouch for itself, so it is ours if it holds nothing but lines that we write. */
static bool is_ours(const char *folder, const char *name) {
    g_autofree char *list = read_list(folder);
    if (!list || !strcmp(name, LIST_FILE)) {
        return list && g_regex_match_simple(LIST_PATTERN, list, G_REGEX_RAW, 0);
    }
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = billow_read_file(path, MOST_FILE_BYTES, NULL);
    g_autofree char *line = bytes ? line_for(name, bytes) : NULL;
    return line && strstr(list, line);
}

static bool is_taken(const char *path) {
    GStatBuf found;
    return !g_lstat(path, &found); /* by a link that leads nowhere, too */
}

static billow_status check_name(const char *folder, const char *name, billow_error *error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (is_taken(path) && !is_ours(folder, name)) {
        return REFUSE(error, "%s was not written by billow, or was changed since; move it or choose another folder",
                      path);
    }
    return BILLOW_OK;
}

/* Whether we may write in the folder, or in the nearest one above it that exists. */
static billow_status check_place(const char *folder, billow_error *error) {
    g_autofree char *nearest = g_strdup(folder);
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

billow_status billow_sprite_folder_check(const char *folder, billow_error *error) {
    static const char *const names[] = {LIST_FILE, BILLOW_SPRITE_FILE, PREVIEW_FILE};
    billow_status status = check_place(folder, error);
    for (int i = 0; !status && i < COUNT_OF(names); i++) {
        status = check_name(folder, names[i], error);
    }
    return status;
}

typedef struct batch {
    const char *folder;
    GPtrArray *drafts;
    GString *list;
} batch;

static billow_status add_draft(batch *files, const char *name, const void *bytes, size_t size, billow_error *error) {
    g_autofree char *path = g_build_filename(files->folder, name, NULL);
    draft *file = billow_draft_create(path, bytes, size, error);
    if (file) {
        g_ptr_array_add(files->drafts, file);
    }
    return file ? BILLOW_OK : BILLOW_FAILED;
}

static billow_status add_listed(batch *files, const char *name, GBytes *bytes, billow_error *error) {
    if (check_name(files->folder, name, error)) {
        return BILLOW_BAD_INPUT;
    }
    g_autofree char *line = line_for(name, bytes);
    g_string_append(files->list, line);
    return add_draft(files, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static billow_status add_picture(batch *files, const char *name, const billow_image *image, billow_error *error) {
    billow_raster raster = {image->width, image->height, 4, BILLOW_SAMPLE_8, image->rgba};
    g_autoptr(GBytes) bytes = billow_encode_image(name, &raster, NULL, error);
    return bytes ? add_listed(files, name, bytes, error) : BILLOW_FAILED;
}

static char *picture_name(int index) {
    return g_strdup_printf("cloud-%02d.png", index + 1);
}

static billow_status add_contents(batch *files, const billow_sprite_folder *contents, billow_error *error) {
    void *packed = NULL;
    size_t size = 0;
    billow_status status = billow_sprites_pack(contents->sprites, contents->quality, &packed, &size, error);
    g_autoptr(GBytes) bytes = g_bytes_new_take(packed, size);
    status = status ? status : add_listed(files, BILLOW_SPRITE_FILE, bytes, error);
    status = status ? status : add_picture(files, PREVIEW_FILE, &contents->preview, error);
    for (int i = 0; !status && i < contents->picture_count; i++) {
        g_autofree char *name = picture_name(i);
        status = add_picture(files, name, &contents->pictures[i], error);
    }
    return status ? status : add_draft(files, LIST_FILE, files->list->str, files->list->len, error);
}

static void remove_pictures_from(const char *folder, int first) {
    for (int i = first; i < BILLOW_MAX_SHAPES; i++) {
        g_autofree char *name = picture_name(i);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (is_ours(folder, name)) {
            unlink(path);
        }
    }
}

billow_status billow_sprite_folder_write(const char *folder, const billow_sprite_folder *contents,
                                         billow_error *error) {
    billow_status status = billow_sprite_folder_check(folder, error);
    if (status) {
        return status;
    }
    const bool existed = is_taken(folder);
    if (g_mkdir_with_parents(folder, ALL_PERMISSIONS)) {
        return FAIL(error, BILLOW_FAILED, "cannot make the folder %s: %s", folder, g_strerror(errno));
    }
    batch files = {folder, g_ptr_array_new(), g_string_new(NULL)};
    status = add_contents(&files, contents, error);
    billow_hold_interrupts();
    if (!status) {
        remove_pictures_from(folder, contents->picture_count);
    }
    for (guint i = 0; i < files.drafts->len; i++) {
        status = status ? status : billow_draft_commit(files.drafts->pdata[i], error);
        billow_draft_discard(files.drafts->pdata[i]);
    }
    if (status && !existed) {
        rmdir(folder);
    }
    billow_allow_interrupts();
    g_ptr_array_unref(files.drafts);
    g_string_free(files.list, TRUE);
    return status;
}
