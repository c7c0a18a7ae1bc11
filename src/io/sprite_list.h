/* `clouds.json`: a folder's clouds, where each came from, and why others were passed over. */
#ifndef BILLOW_IO_SPRITE_LIST_H
#define BILLOW_IO_SPRITE_LIST_H

#include "billow/sprite_files.h"

#include <glib.h>
#include <jansson.h>

#define LIST_FILE "clouds.json"

json_t *billow_new_cloud_list(void);

/* Checked, and with both of its arrays; or NULL. Keys of the user's own are kept. */
json_t *billow_read_cloud_list(const char *path, billow_error *error);

GBytes *billow_print_cloud_list(const json_t *list);

/* An entry of "clouds", and one of "rejected". */
json_t *billow_cloud_entry(const char *file, billow_shape_kind kind, const billow_cloud_origin *found);
json_t *billow_rejection_entry(const billow_cloud_origin *found, const char *reason);

const char *billow_entry_file(const json_t *entry);

/* -1 if there is no such kind. */
int billow_entry_kind(const json_t *entry);

#endif
