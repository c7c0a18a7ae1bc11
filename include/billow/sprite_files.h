/* Sprite sets as files. Part of the billow-io library. */
#ifndef BILLOW_SPRITE_FILES_H
#define BILLOW_SPRITE_FILES_H

#include "billow/sprites.h"

/* The file that holds a set, inside its folder. */
#define BILLOW_SPRITE_FILE "clouds.billow"

/* The bytes that billow_sprites_unpack reads; free() them. `quality` is JPEG's, 1 to 100. */
BILLOW_API billow_status billow_sprites_pack(const billow_sprites *sprites, int quality, void **bytes, size_t *size,
                                             billow_error *error);

#endif
