#ifndef BILLOW_CORE_GREY_JPEG_H
#define BILLOW_CORE_GREY_JPEG_H

#include "billow/base.h"

/* Decodes into `pixels`, and refuses a picture of any other size before spending memory on it. */
billow_status billow_decode_grey_jpeg(const uint8_t *bytes, size_t size, int width, int height, uint8_t *pixels,
                                      const billow_allocator *allocator, billow_error *error);

#endif
