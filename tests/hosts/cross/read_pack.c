/* All that the core's tests need of billow_sprites_read: a pack, and not a folder of pictures. */
#include "billow/sprite_files.h"

#include <stdio.h>

billow_sprites *billow_sprites_read(const char *path, billow_error *error) {
    static unsigned char bytes[1 << 20];
    FILE *file = fopen(path, "rb");
    const size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (file) {
        fclose(file);
    }
    return billow_sprites_unpack(bytes, size, NULL, error);
}
