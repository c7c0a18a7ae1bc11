/* `billow.sha256`, by which we know which files of a folder of clouds we have seen, and which are ours to replace. */
#ifndef BILLOW_IO_SPRITE_SUMS_H
#define BILLOW_IO_SPRITE_SUMS_H

#include "io/disk.h"

#define SUMS_FILE "billow.sha256"

/* Each file's sum, by its name; empty if there are none. `foreign` is set if the file is not of our writing. */
GHashTable *billow_read_sums(const char *folder, bool *foreign);

/* Whether the file is there, and has the sum that is recorded for it. */
bool billow_matches_sum(GHashTable *sums, const char *folder, const char *name);

void billow_record_sum(GHashTable *sums, const char *name, GBytes *bytes);

/* As sha256sum prints them. */
GBytes *billow_print_sums(GHashTable *sums);

#endif
