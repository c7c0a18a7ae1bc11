#include "io/disk.h"

#include "core/support.h"

#include <errno.h>

GBytes *billow_read_file(const char *path, size_t max_bytes, billow_error *error) {
    FILE *file = fopen(path, "rb");
    GByteArray *bytes = g_byte_array_new();
    guint8 block[BUFSIZ];
    /* In blocks, since it may be a pipe, and endless. */
    for (size_t size; file && bytes->len <= max_bytes && (size = fread(block, 1, sizeof block, file));) {
        g_byte_array_append(bytes, block, (guint)size);
    }
    billow_status status = BILLOW_OK;
    if (!file || ferror(file)) {
        status = REFUSE(error, "%s: %s", path, g_strerror(errno));
    } else if (bytes->len > max_bytes) {
        status = REFUSE(error, "%s: larger than the limit of %zu MB", path, max_bytes >> 20);
    }
    if (file) {
        fclose(file);
    }
    if (status) {
        g_byte_array_unref(bytes);
        return NULL;
    }
    return g_byte_array_free_to_bytes(bytes);
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *billow_list_folder(const char *folder, billow_error *error) {
    g_autoptr(GError) cause = NULL;
    GDir *entries = g_dir_open(folder, 0, &cause);
    if (!entries) {
        describe_failure(error, BILLOW_BAD_INPUT, "%s", cause->message);
        return NULL;
    }
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name[0] != '.' && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            g_ptr_array_add(paths, g_strdup(path));
        }
    }
    g_dir_close(entries);
    g_ptr_array_sort(paths, by_name);
    return paths;
}
