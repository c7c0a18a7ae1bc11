/* The one thing that packing a sprite set needs beyond libc. The web build has a body of its own for it. */
#ifndef BILLOW_IO_GREY_JPEG_OUT_H
#define BILLOW_IO_GREY_JPEG_OUT_H

#include "billow/base.h"

/* Takes each piece of a file in turn. */
typedef void (*byte_sink)(void *user, const void *bytes, size_t size);

billow_status billow_encode_grey_jpeg(const uint8_t *pixels, int width, int height, int quality, byte_sink sink,
                                      void *user, billow_error *error);

#endif
