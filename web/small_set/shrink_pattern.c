/* shrink-pattern IN BYTES OUT: a pattern for the web's first download. It has the same pixels a side, and the best JPEG
 * quality that fits in BYTES. */
#include <vips/vips.h>

enum { BEST_QUALITY = 90 };

static size_t encode(VipsImage *image, int quality, void **bytes) {
    size_t size = 0;
    g_free(*bytes);
    if (vips_jpegsave_buffer(image, bytes, &size, "Q", quality, "optimize_coding", TRUE, "strip", TRUE, NULL)) {
        vips_error_exit(NULL);
    }
    return size;
}

int main(int argc, char **argv) {
    guint64 room = 0;
    if (VIPS_INIT("shrink-pattern") || argc != 4 ||
        !g_ascii_string_to_unsigned(argv[2], 10, 1, G_MAXINT, &room, NULL)) {
        vips_error_exit("give the pattern to read, the bytes that there is room for, and the file to write");
    }
    VipsImage *image = vips_image_new_from_file(argv[1], NULL);
    if (!image) {
        vips_error_exit(NULL);
    }
    void *bytes = NULL;
    int fits = 1;
    for (int too_large = BEST_QUALITY + 1; fits + 1 < too_large;) {
        const int tried = (fits + too_large) / 2;
        *(encode(image, tried, &bytes) <= room ? &fits : &too_large) = tried;
    }
    const size_t size = encode(image, fits, &bytes);
    if (!g_file_set_contents(argv[3], bytes, (gssize)size, NULL)) {
        vips_error_exit("cannot write %s", argv[3]);
    }
    g_free(bytes);
    g_object_unref(image);
    return 0;
}
