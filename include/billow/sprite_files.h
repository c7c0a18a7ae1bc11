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

/* A folder of clouds. Its sources are pictures and baked sets, in the order of its `clouds.json`. Its `clouds.billow`
 * is made from those, and is itself a source only where it holds the one copy of its clouds. */
typedef struct billow_sprite_folder billow_sprite_folder;

typedef struct billow_cloud_source {
    const char *path; /* valid until the folder is asked for another */
    bool is_set;      /* or else a picture */
    billow_shape_kind kind;
} billow_cloud_source;

/* Where a cloud was found. */
typedef struct billow_cloud_origin {
    const char *photograph;
    double box[4]; /* left, top, right and bottom, as fractions of the photograph */
} billow_cloud_origin;

/* One that does not exist yet is empty. Nothing on disk changes until it is written. */
BILLOW_API billow_sprite_folder *billow_sprite_folder_open(const char *path, billow_error *error);
BILLOW_API void billow_sprite_folder_close(billow_sprite_folder *folder);

/* False past the last. Ask before adding anything. */
BILLOW_API bool billow_sprite_folder_source(billow_sprite_folder *folder, int index, billow_cloud_source *source);

/* Whether this very picture, from this place, is a source already, as billow wrote it. */
BILLOW_API bool billow_sprite_folder_holds(const billow_sprite_folder *folder, const billow_image *picture,
                                           const billow_cloud_origin *origin);

/* It becomes the next of `cloud-01.png` and so on. */
BILLOW_API billow_status billow_sprite_folder_add_picture(billow_sprite_folder *folder, const billow_image *picture,
                                                          billow_shape_kind kind, const billow_cloud_origin *origin,
                                                          billow_error *error);

BILLOW_API void billow_sprite_folder_add_rejection(billow_sprite_folder *folder, const billow_cloud_origin *origin,
                                                   const char *reason);

/* A folder has one bake: drop the earlier one before adding another. */
BILLOW_API void billow_sprite_folder_drop_bake(billow_sprite_folder *folder);
BILLOW_API billow_status billow_sprite_folder_add_bake(billow_sprite_folder *folder, const billow_sprites *baked,
                                                       int quality, billow_error *error);

/* Writes all that was added, with `whole` as `clouds.billow` and `preview` as `preview.png`, or else nothing. It
 * removes no file, and refuses to replace a set or a preview that differs from its sum in `billow.sha256`. */
BILLOW_API billow_status billow_sprite_folder_write(billow_sprite_folder *folder, const billow_sprites *whole,
                                                    int quality, const billow_image *preview, billow_error *error);

/* Says ahead of long work whether opening or writing it would be refused. */
BILLOW_API billow_status billow_sprite_folder_check(const char *path, billow_error *error);

#endif
