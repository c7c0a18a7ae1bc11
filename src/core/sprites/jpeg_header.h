/* What comes before a JPEG's scan, as ITU-T T.81 lays it out. */
#ifndef BILLOW_CORE_JPEG_HEADER_H
#define BILLOW_CORE_JPEG_HEADER_H

#include "billow/base.h"

enum { JPEG_SIDE = 8, JPEG_BLOCK = 64, JPEG_TABLES = 4, JPEG_MAX_COMPONENTS = 3, JPEG_CODE_LENGTHS = 16 };

/* Tables point into the file. A Huffman table is its count of codes of each length, and then their symbols. */
typedef struct jpeg_component {
    int across, down; /* its blocks in each unit of the scan */
    const uint8_t *dc_codes, *ac_codes;
} jpeg_component;

typedef struct jpeg_header {
    int width, height;
    int component_count;
    jpeg_component components[JPEG_MAX_COMPONENTS];
    uint16_t steps[JPEG_BLOCK];     /* the luma's quantisation, in zigzag order */
    const uint8_t *scan, *scan_end; /* between its header and the file's last marker */
} jpeg_header;

/* False for anything but one sequential scan of one or three components, whose luma has every pixel. */
bool billow_read_jpeg_header(const uint8_t *bytes, size_t size, jpeg_header *header);

#endif
