/* With stb in place of libvips. It writes a colour JPEG whose chroma is level. */
#include "io/grey_jpeg_out.h"

#include "core/support.h"

#define STBI_WRITE_NO_STDIO
#ifndef __clang_analyzer__ /* analyse our calls, not stb's code */
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

typedef struct destination {
    byte_sink sink;
    void *user;
} destination;

static void pass_on(void *context, void *bytes, int size) {
    const destination *to = context;
    to->sink(to->user, bytes, (size_t)size);
}

billow_status billow_encode_grey_jpeg(const uint8_t *pixels, int width, int height, int quality, byte_sink sink,
                                      void *user, billow_error *error) {
    return stbi_write_jpg_to_func(pass_on, &(destination){sink, user}, width, height, 1, pixels, quality)
               ? BILLOW_OK
               : FAIL(error, BILLOW_FAILED, "cannot pack a picture of %d by %d pixels", width, height);
}
