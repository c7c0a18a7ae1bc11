#include "io/grey_jpeg_out.h"

#include "io/images.h"

billow_status billow_encode_grey_jpeg(const uint8_t *pixels, int width, int height, int quality, byte_sink sink,
                                      void *user, billow_error *error) {
    SCOPED VipsImage *image = billow_start_vips() ? vips_image_new_from_memory(pixels, (size_t)width * height, width,
                                                                               height, 1, VIPS_FORMAT_UCHAR)
                                                  : NULL;
    g_autofree void *jpeg = NULL;
    size_t size = 0;
    if (!image ||
        vips_jpegsave_buffer(image, &jpeg, &size, "Q", quality, "optimize_coding", TRUE, "strip", TRUE, NULL)) {
        return billow_vips_failure(BILLOW_FAILED, "pack", "the clouds", error);
    }
    sink(user, jpeg, size);
    return BILLOW_OK;
}
