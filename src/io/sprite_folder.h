/* The inside of an open folder of clouds, which its reader and its writer share. */
#ifndef BILLOW_IO_SPRITE_FOLDER_H
#define BILLOW_IO_SPRITE_FOLDER_H

#include "io/sprite_list.h"
#include "io/sprite_sums.h"

#include <glib/gstdio.h>
#include <string.h>

/* Where a `clouds.billow` that is a source goes, once it has company: a bake, and a set of any other making. */
#define BAKE_FILE "baked.billow"
#define EARLIER_FILE "earlier.billow"

struct billow_sprite_folder {
    char *path, *source_path;
    json_t *list, *clouds; /* the second is the first's, and holds exactly the sources */
    bool has_list;
    GHashTable *sums;
    bool foreign_sums;
    GPtrArray *pictures;    /* the names of those on disk, sources or not */
    const char *set_source; /* if `clouds.billow` is a source, the name under which it is listed */
    GHashTable *additions;  /* bytes, by name */
};

static inline bool is_taken(const char *path) {
    GStatBuf found;
    return !g_lstat(path, &found); /* by a link that leads nowhere, too */
}

static inline bool has_file(const billow_sprite_folder *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    return is_taken(path);
}

static inline int place_in_list(const billow_sprite_folder *folder, const char *name) {
    int i = (int)json_array_size(folder->clouds) - 1;
    while (i >= 0 && strcmp(billow_entry_file(json_array_get(folder->clouds, (size_t)i)), name) != 0) {
        i--;
    }
    return i;
}

static inline void list_file(const billow_sprite_folder *folder, const char *name) {
    if (place_in_list(folder, name) < 0) {
        json_array_append_new(folder->clouds, json_pack("{s:o}", "file", json_string_nocheck(name)));
    }
}

#endif
