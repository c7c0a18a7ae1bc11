/* Tells pictures from other files, and opens them as far as their headers. */
#include "io/disk.h"
#include "io/images.h"

#include "core/support.h"

#include <errno.h>

/* Its warnings speak of tiles and threads, and whatever they mean for the user is dealt with or refused by name. */
static void ignore_warning(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                           G_GNUC_UNUSED const char *message, G_GNUC_UNUSED void *user) {}

bool billow_start_vips(void) {
    static bool started;
    if (!started && !VIPS_INIT("billow")) {
        vips_cache_set_max(0); /* or a file that has changed would be read as it was */
        /* With more threads, libvips may report success before the one that met a file's early end has said so. */
        vips_concurrency_set(1);
        g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, ignore_warning, NULL);
        started = true;
    }
    return started;
}

billow_status billow_vips_failure(billow_status status, const char *verb, const char *path, billow_error *error) {
    g_autofree char *cause = vips_error_buffer_copy();
    return FAIL(error, status, "cannot %s %s: %.*s", verb, path, (int)strcspn(cause, "\n"), cause);
}

/* From a source, as libvips would take the end of a name such as "sky[2]" for options. */
static VipsSource *open_source(const char *path) {
    return billow_start_vips() ? vips_source_new_from_file(path) : NULL;
}

/* libvips also opens documents, drawings and tables of numbers, which are no photographs. */
static bool is_picture(VipsSource *source) {
    static const char *const kinds[] = {"Jpeg", "Png", "Webp", "Tiff", "Heif", "Jxl", "gif", "Rad"};
    const char *loader = vips_foreign_find_load_source(source);
    vips_error_clear();
    for (int i = 0; loader && i < COUNT_OF(kinds); i++) {
        if (strstr(loader, kinds[i])) {
            return true;
        }
    }
    return false;
}

bool billow_may_be_image(const char *path) {
    SCOPED VipsSource *source = open_source(path);
    return !source || is_picture(source) || vips_foreign_is_a("openexrload", path);
}

static billow_status check_readable(const char *path, billow_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return REFUSE(error, "%s: %s", path, g_strerror(errno));
    }
    fclose(file);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return REFUSE(error, "%s: a folder, not a picture", path);
    }
    /* Its header is read ahead of the work, and its pixels later. */
    return g_file_test(path, G_FILE_TEST_IS_REGULAR)
               ? BILLOW_OK
               : REFUSE(error, "%s: a pipe or a device; save the picture as a file", path);
}

billow_status billow_check_pixel_count(const char *path, double width, double height, billow_error *error) {
    if (width * height > BILLOW_MAX_IMAGE_PIXELS) {
        return REFUSE(error, "%s: %.0f by %.0f is more than the limit of %d pixels", path, width, height,
                      BILLOW_MAX_IMAGE_PIXELS);
    }
    return BILLOW_OK;
}

VipsImage *billow_open_image(const char *path, billow_error *error) {
    if (check_readable(path, error)) {
        return NULL;
    }
    SCOPED VipsSource *source = open_source(path);
    SCOPED VipsImage *image = NULL;
    /* Into memory, where libvips would unpack a large picture into a temporary file. */
    if (source && is_picture(source)) {
        image = vips_image_new_from_source(source, "", "fail_on", VIPS_FAIL_ON_TRUNCATED, "memory", TRUE, NULL);
    } else if (source && vips_foreign_is_a("openexrload", path)) {
        vips_openexrload(path, &image, "memory", TRUE, NULL);
    } else {
        describe_failure(error, BILLOW_BAD_INPUT,
                         "%s: damaged, or not a JPEG, PNG, WebP, TIFF, HEIC, AVIF, JPEG XL, GIF, HDR or EXR picture",
                         path);
        return NULL;
    }
    if (!image) {
        billow_vips_failure(BILLOW_BAD_INPUT, "read", path, error);
        return NULL;
    }
    return billow_check_pixel_count(path, image->Xsize, image->Ysize, error) ? NULL : g_steal_pointer(&image);
}

billow_status billow_check_image_file(const char *path, billow_error *error) {
    billow_note_input(path);
    SCOPED VipsImage *image = billow_open_image(path, error);
    return image ? BILLOW_OK : BILLOW_BAD_INPUT;
}

/* Whether libjpeg misses a file's last marker depends on how far it has read ahead. A thumbnail in the header has one
 * too, and phones append more after it, so it is sought from the first scan on. */
static bool lacks_end_of_jpeg(const char *path, VipsImage *image) {
    enum { MARKER = 0xff, START_OF_SCAN = 0xda, END_OF_IMAGE = 0xd9 };
    SCOPED VipsSource *source = vips_image_get_typeof(image, "jpeg-multiscan") ? open_source(path) : NULL;
    size_t size = 0;
    const uint8_t *bytes = source ? vips_source_map(source, &size) : NULL;
    size_t at = 2;
    while (bytes && at + 3 < size && bytes[at] == MARKER && bytes[at + 1] != START_OF_SCAN) {
        at += bytes[at + 1] == MARKER ? 1 : 2 + (size_t)(bytes[at + 2] << 8 | bytes[at + 3]);
    }
    while (bytes && at + 1 < size && !(bytes[at] == MARKER && bytes[at + 1] == END_OF_IMAGE)) {
        at++;
    }
    return bytes && at + 1 >= size;
}

void *billow_decode_pixels(const char *path, VipsImage *image, billow_error *error) {
    if (image && lacks_end_of_jpeg(path, image)) {
        describe_failure(error, BILLOW_BAD_INPUT, "cannot read %s: the JPEG ends early", path);
        return NULL;
    }
    size_t size = 0;
    void *pixels = image ? vips_image_write_to_memory(image, &size) : NULL;
    if (!pixels) {
        billow_vips_failure(BILLOW_BAD_INPUT, "read", path, error);
    }
    return pixels;
}
