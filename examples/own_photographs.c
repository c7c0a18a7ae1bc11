/* A sky of your own clouds. The command does the heavy work once, and the game links only billow and billow-gl:
 *
 *     billow cut holiday.jpg garden.jpg -o my-clouds
 *     own_photographs my-clouds/clouds.billow */
#include "window.h"

#include <stdlib.h>

/* Billow opens no files: a game takes the bytes from wherever it keeps its assets. */
static void *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    long length = fseek(file, 0, SEEK_END) ? -1 : ftell(file);
    rewind(file);
    void *bytes = length < 0 ? NULL : malloc((size_t)length + 1);
    *size = bytes ? fread(bytes, 1, (size_t)length, file) : 0;
    fclose(file);
    return bytes;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: own_photographs FOLDER/clouds.billow\n", stderr);
        return 2;
    }
    size_t size = 0;
    void *bytes = read_file(argv[1], &size);
    if (!bytes) {
        fprintf(stderr, "cannot read the file %s\n", argv[1]);
        return 2;
    }
    sky_window window;
    if (open_window(&window, "Own photographs")) {
        billow_sprites *clouds = billow_sprites_unpack(bytes, size, NULL, &window.error);
        if (clouds) {
            billow_sky_set_sprites(window.sky, clouds, &window.error);
            billow_sprites_destroy(clouds); /* the sky has a copy */
        }
    }
    free(bytes);
    while (begin_frame(&window)) {
        billow_sky_update(window.sky, glfwGetTime(), NULL, &window.error);
        end_frame(&window);
    }
    return close_window(&window);
}
