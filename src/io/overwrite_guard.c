/* Decides whether a file that is already there may be replaced. Every draft asks here. */
#include "io/disk.h"
#include "io/images.h"
#include "io/scene/fields.h"

#include "core/sprites/pack_format.h"
#include "core/support.h"

#include <sys/stat.h>
#include <unistd.h>

typedef enum file_kind { KIND_OTHER, KIND_PICTURE, KIND_FILM, KIND_SCENE, KIND_SPRITE_SET } file_kind;

/* Known by its place on the disk, which all of its names and links share. */
typedef struct file_in_use {
    dev_t device;
    ino_t inode;
    const char *use;
} file_in_use;

static GArray *files_in_use; /* NULL while the guard is off */

static void note_use(const struct stat *file, const char *use) {
    const file_in_use noted = {file->st_dev, file->st_ino, use};
    g_array_append_val(files_in_use, noted);
}

void billow_start_overwrite_guard(void) {
    files_in_use = files_in_use ? files_in_use : g_array_new(FALSE, FALSE, sizeof(file_in_use));
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        struct stat file;
        if (!fstat(descriptor, &file)) {
            note_use(&file, "prints to it");
        }
    }
}

void billow_note_input(const char *path) {
    struct stat file;
    if (files_in_use && !stat(path, &file)) {
        note_use(&file, "reads it");
    }
}

static bool has_bytes(const char *path, long offset, const char *bytes) {
    char found[PACK_MAGIC_BYTES];
    const size_t size = strlen(bytes);
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    bool has = !fseek(file, offset, SEEK_SET) && fread(found, 1, size, file) == size && !memcmp(found, bytes, size);
    fclose(file);
    return has;
}

static bool is_scene(const char *path) {
    json_auto_t *root = billow_parse_scene_file(path, NULL);
    return root && !billow_check_object(root, &billow_scene_record, &(origin){.file = path}, NULL);
}

/* HEIC and AVIF start as MP4 does, so pictures are told first. */
static file_kind kind_by_content(const char *path) {
    return has_bytes(path, 0, PACK_MAGIC)                                         ? KIND_SPRITE_SET
           : !access(path, R_OK) && billow_may_be_image(path)                     ? KIND_PICTURE
           : has_bytes(path, 4, "ftyp") || has_bytes(path, 0, "\x1a\x45\xdf\xa3") ? KIND_FILM
           : is_scene(path)                                                       ? KIND_SCENE
                                                                                  : KIND_OTHER;
}

/* A GIF, once written, reads as a picture. */
static file_kind kind_written_as(const billow_format *format) {
    return format->film && billow_format_id(format) != FORMAT_GIF ? KIND_FILM : KIND_PICTURE;
}

billow_status billow_check_replacing(const char *path, const char *replacement, billow_error *error) {
    static const char *const names[] = {"a file of that kind", "a picture", "a film", "a scene", "a sprite set"};
    struct stat earlier;
    if (!files_in_use || stat(path, &earlier)) {
        return BILLOW_OK;
    }
    for (guint i = 0; i < files_in_use->len; i++) {
        const file_in_use *file = &g_array_index(files_in_use, file_in_use, i);
        if (file->device == earlier.st_dev && file->inode == earlier.st_ino) {
            return REFUSE(error, "will not replace %s: this command %s; choose another name", path, file->use);
        }
    }
    const billow_format *format = billow_format_of(path, NULL);
    if (!earlier.st_size || (!replacement && !format)) {
        return BILLOW_OK;
    }
    const file_kind kind = replacement ? kind_by_content(replacement) : kind_written_as(format);
    if (kind_by_content(path) != kind) {
        return REFUSE(error, "will not replace %s, which is not %s; move it or choose another name", path, names[kind]);
    }
    return BILLOW_OK;
}
