#ifndef BILLOW_CORE_JPEG_LAYOUT_H
#define BILLOW_CORE_JPEG_LAYOUT_H

#include "billow/base.h"

/* Whether a JPEG is laid out as the packer's are: tables of a possible size, then one sequential scan to the end.
 * stb_image 2.27 trusts a Huffman table's counts and writes past its arrays, so it is shown nothing else. */
bool billow_jpeg_is_plain(const uint8_t *bytes, size_t size);

#endif
