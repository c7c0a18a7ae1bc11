#ifndef BILLOW_VIEWER_FILE_NAMES_H
#define BILLOW_VIEWER_FILE_NAMES_H

#include <stdbool.h>

/* The first of billow-1, billow-2 and so on that is free with this ending; g_free() it. */
char *viewer_free_name(const char *ending);

bool viewer_has_extension(const char *path, const char *extension);

#endif
