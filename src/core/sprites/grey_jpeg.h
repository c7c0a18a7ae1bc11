/* The JPEGs of sprite sets, patterns and the night sky: one sequential scan with no restart markers, of which only the
 * luma is read. A general decoder allocates, cannot shrink some rows, and takes half as long again. */
#ifndef BILLOW_CORE_GREY_JPEG_H
#define BILLOW_CORE_GREY_JPEG_H

#include "billow/base.h"

/* Where a picture's rows go. Its sides, and `quartered_rows`, are multiples of 8. */
typedef struct jpeg_rows {
    int width, height;
    uint8_t *pixels;    /* for those that are not quartered */
    int quartered_rows; /* the first so many go here instead, as the mean of each 4 by 4, which is quicker */
    uint8_t *quartered;
} jpeg_rows;

/* A picture of any other size is refused. */
billow_status billow_decode_grey_jpeg(const uint8_t *bytes, size_t size, jpeg_rows to, billow_error *error);

#endif
