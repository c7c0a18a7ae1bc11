/* The folders that `--clouds` reads, and that `cut` and `bake` write. */
#ifndef BILLOW_APPS_CLOUD_FOLDER_H
#define BILLOW_APPS_CLOUD_FOLDER_H

#include "billow/sprites.h"

/* A sprite set's folder, its file, or a folder of RGBA pictures; or NULL. */
billow_sprites *billow_load_clouds(const char *path, billow_error *error);

/* Writes a set into its folder with a preview sheet and the pictures that it was made of, if any, and says so. */
billow_status billow_save_clouds(const char *folder, const billow_sprites *sprites, const billow_image *pictures,
                                 int picture_count, billow_error *error);

#endif
