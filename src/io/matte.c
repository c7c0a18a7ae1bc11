/* A matte carries a checksum of its pixels, by which we know that it is ours, and untouched, before replacing it. */
#include "io/images.h"

#include "core/support.h"

#include <glib/gstdio.h>

static char *seal_of(const void *pixels, size_t size) {
    g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_SHA256, pixels, size);
    return g_strconcat("Billow matte ", sum, NULL);
}

static bool is_sealed(const char *path) {
    SCOPED VipsImage *image = billow_open_image(path, NULL);
    g_autofree char *seal = NULL; /* a copy, as decoding replaces the header */
    if (!image || !vips_image_get_typeof(image, PNG_COMMENT_FIELD) ||
        vips_image_get_as_string(image, PNG_COMMENT_FIELD, &seal)) {
        return false;
    }
    g_autofree void *pixels = billow_decode_pixels(path, image, NULL);
    g_autofree char *expected = pixels ? seal_of(pixels, VIPS_IMAGE_SIZEOF_IMAGE(image)) : NULL;
    return !g_strcmp0(seal, expected);
}

billow_status billow_check_matte(const char *path, billow_error *error) {
    if (billow_check_raster(path, &(billow_raster){1, 1, 1, BILLOW_SAMPLE_8, NULL}, false, error)) {
        return BILLOW_BAD_INPUT;
    }
    GStatBuf earlier;
    if (!g_stat(path, &earlier) && earlier.st_size && !is_sealed(path)) {
        return REFUSE(error,
                      "%s is not a PNG matte that billow wrote, or was changed since; move it or choose "
                      "another name",
                      path);
    }
    return billow_check_writable(path, error);
}

billow_status billow_write_matte(const char *path, const billow_raster *matte, billow_error *error) {
    billow_status status = billow_check_matte(path, error);
    g_autofree char *seal = seal_of(matte->samples, billow_raster_bytes(matte));
    return status ? status : billow_write_noted_image(path, matte, &(image_notes){.comment = seal}, error);
}
