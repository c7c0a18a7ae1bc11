/* Whole files in, and drafts: hidden files that take their real name only once they are complete. */
#ifndef BILLOW_IO_DISK_H
#define BILLOW_IO_DISK_H

#include "billow/files.h"

#include <glib.h>

/* NULL if it cannot be read, or is longer than `max_bytes`. */
GBytes *billow_read_file(const char *path, size_t max_bytes, billow_error *error);

/* The paths of a folder's visible files, in order of name; or NULL. */
GPtrArray *billow_list_folder(const char *folder, billow_error *error);

typedef struct draft {
    char *path, *hidden_path; /* absolute */
    int descriptor;
    GPid writer; /* a process that fills it, or 0 */
    struct draft *next;
} draft;

/* With these first bytes, if any. Whatever follows, discard it in the end. */
draft *billow_draft_create(const char *path, const void *bytes, size_t size, billow_error *error);
billow_status billow_draft_commit(draft *file, billow_error *error);
void billow_draft_discard(draft *file);

/* From this call on, a draft is refused if its file is in use, or of another kind. */
void billow_start_overwrite_guard(void);
void billow_note_input(const char *path);

/* The new kind is that of the file `replacement`; if that is NULL, the kind that the name's extension gives. */
billow_status billow_check_replacing(const char *path, const char *replacement, billow_error *error);

/* Stops their writers too. For a signal handler that is about to end the process. */
void billow_remove_all_drafts(void);

/* Between these two, Ctrl-C waits. They nest. */
void billow_hold_interrupts(void);
void billow_allow_interrupts(void);

/* False, with errno set, unless all was written. */
bool billow_write_all(int descriptor, const void *bytes, size_t size);

#endif
