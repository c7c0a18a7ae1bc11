/* Sprite sets as files. Part of the billow-io library. */
#ifndef BILLOW_SPRITE_FILES_H
#define BILLOW_SPRITE_FILES_H

#include "billow/sprites.h"

/* The file that holds a set, inside its folder. */
#define BILLOW_SPRITE_FILE "clouds.billow"

/* The bytes that billow_sprites_unpack reads; free() them. `quality` is JPEG's, 1 to 100. */
BILLOW_API billow_status billow_sprites_pack(const billow_sprites *sprites, int quality, void **bytes, size_t *size,
                                             billow_error *error);

/* A set from a `clouds.billow` file of any name, or NULL. */
BILLOW_API billow_sprites *billow_sprites_read(const char *path, billow_error *error);

typedef struct billow_sprite_folder {
    const billow_sprites *sprites;
    int quality;
    billow_image preview;         /* becomes preview.png */
    const billow_image *pictures; /* become cloud-01.png and so on */
    int picture_count;
} billow_sprite_folder;

/* Makes the folder if need be, and lists what it wrote there in `billow.sha256`. It replaces or removes only files that
 * still match that list, and refuses if any other is in the way. */
BILLOW_API billow_status billow_sprite_folder_write(const char *folder, const billow_sprite_folder *contents,
                                                    billow_error *error);

/* Says ahead of long work whether a set and its preview would be refused. */
BILLOW_API billow_status billow_sprite_folder_check(const char *folder, billow_error *error);

#endif
