/* The folders that `--clouds` reads, and that `cut`, `bake` and `pack` write. */
#ifndef BILLOW_APPS_CLOUD_FOLDER_H
#define BILLOW_APPS_CLOUD_FOLDER_H

#include "common/cut_results.h"

/* A folder of clouds as it is now, or a set's file; or NULL. */
billow_sprites *billow_load_clouds(const char *path, billow_error *error);

/* Each of these brings the folder's set and preview up to date, and says so. A bake replaces only an earlier bake. */
billow_status billow_save_cut_clouds(const char *path, const billow_cut_results *cut_results, billow_error *error);
billow_status billow_save_baked_clouds(const char *path, const billow_sprites *baked, billow_error *error);

/* Writes a folder's clouds as the one file that a game loads. */
billow_status billow_pack_clouds(const char *path, const char *file, billow_error *error);

#endif
