#include "viewer/file_names.h"

#include <glib/gstdio.h>

char *viewer_free_name(const char *ending) {
    for (int number = 1;; number++) {
        char *name = g_strdup_printf("billow-%d%s", number, ending);
        GStatBuf found;
        if (g_lstat(name, &found)) {
            return name;
        }
        g_free(name);
    }
}

bool viewer_has_extension(const char *path, const char *extension) {
    g_autofree char *lower_case = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower_case, extension);
}
