#include "command/commands.h"

#include "billow/cut.h"
#include "billow/sprite_files.h"

#include <stdio.h>
#include <stdlib.h>

/* JPEG's. Below this, its blocks show at the thin edges of a cloud. */
enum { PACK_QUALITY = 90 };

billow_status write_sprite_folder(const char *folder, const billow_sprites *sprites, const billow_image *pictures,
                                  int picture_count, billow_error *error) {
    billow_sprite_folder contents = {sprites, PACK_QUALITY, {0}, pictures, picture_count};
    billow_status status = billow_sprites_preview(sprites, &contents.preview, error);
    status = status ? status : billow_sprite_folder_write(folder, &contents, error);
    free(contents.preview.rgba);
    if (!status) {
        int count = billow_sprites_count(sprites);
        fprintf(stderr, "%d cloud%s in %s: look at its preview.png, and draw with --clouds\n", count,
                count == 1 ? "" : "s", folder);
    }
    return status;
}
