#include "io/sprite_sums.h"

#include "core/sprites/pack_format.h"

#include <string.h>

enum { MAX_SUMS_BYTES = 1 << 20, SUM_LENGTH = 64, NAME_COLUMN = SUM_LENGTH + 2 };

GHashTable *billow_read_sums(const char *folder, bool *foreign) {
    GHashTable *sums = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *path = g_build_filename(folder, SUMS_FILE, NULL);
    g_autoptr(GBytes) bytes = billow_read_file(path, MAX_SUMS_BYTES, NULL);
    g_autofree char *text = bytes ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
    g_auto(GStrv) lines = g_strsplit_set(text ? text : "", "\r\n", 0);
    *foreign = false;
    for (char **line = lines; *line; line++) {
        if (g_regex_match_simple("^[0-9a-f]{64}  .", *line, G_REGEX_RAW, 0)) {
            g_hash_table_insert(sums, g_strdup(*line + NAME_COLUMN), g_strndup(*line, SUM_LENGTH));
        } else if (**line) {
            *foreign = true;
        }
    }
    /* Every one of ours names the set. */
    *foreign = *foreign || (bytes && !g_hash_table_contains(sums, "clouds.billow"));
    if (*foreign) {
        g_hash_table_remove_all(sums);
    }
    return sums;
}

bool billow_matches_sum(GHashTable *sums, const char *folder, const char *name) {
    const char *recorded = g_hash_table_lookup(sums, name);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = recorded ? billow_read_file(path, PACK_MAX_BYTES, NULL) : NULL;
    g_autofree char *sum = bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : NULL;
    return sum && !strcmp(sum, recorded);
}

void billow_record_sum(GHashTable *sums, const char *name, GBytes *bytes) {
    g_hash_table_insert(sums, g_strdup(name), g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes));
}

GBytes *billow_print_sums(GHashTable *sums) {
    GString *text = g_string_new(NULL);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(sums), (GCompareFunc)g_strcmp0);
    for (const GList *name = names; name; name = name->next) {
        g_string_append_printf(text, "%s  %s\n", (char *)g_hash_table_lookup(sums, name->data), (char *)name->data);
    }
    return g_string_free_to_bytes(text);
}
