#include "core/sprites/jpeg_header.h"

#include "core/support.h"

enum {
    JPEG_MARKER = 0xff,
    BASELINE_FRAME = 0xc0,
    EXTENDED_FRAME = 0xc1,
    HUFFMAN_TABLES = 0xc4,
    START_OF_IMAGE = 0xd8,
    END_OF_IMAGE = 0xd9,
    START_OF_SCAN = 0xda,
    QUANTISATION_TABLES = 0xdb,
    FIRST_APPLICATION_DATA = 0xe0
};

typedef struct jpeg_segment {
    const uint8_t *bytes;
    int size;
} jpeg_segment;

/* What the segments so far have defined. */
typedef struct jpeg_definitions {
    const uint8_t *codes[2][JPEG_TABLES]; /* DC, then AC */
    const uint8_t *steps[JPEG_TABLES];    /* from the byte that gives their precision */
    const uint8_t *components;            /* the frame's: a name, the sampling and a table for each */
} jpeg_definitions;

static int big_endian_pair(const uint8_t *bytes) {
    return bytes[0] << 8 | bytes[1];
}

static bool read_codes(jpeg_segment segment, jpeg_definitions *defined) {
    int at = 0;
    while (at + 1 + JPEG_CODE_LENGTHS <= segment.size) {
        const uint8_t *table = segment.bytes + at;
        int unused = 1; /* codes of the length in hand */
        for (int length = 1; length <= JPEG_CODE_LENGTHS && unused >= 0; length++) {
            unused = 2 * unused - table[length];
            at += table[length];
        }
        if (unused < 0 || *table >> 4 > 1 || (*table & 15) >= JPEG_TABLES) {
            return false;
        }
        defined->codes[*table >> 4][*table & 15] = table + 1;
        at += 1 + JPEG_CODE_LENGTHS;
    }
    return at == segment.size;
}

static bool read_steps(jpeg_segment segment, jpeg_definitions *defined) {
    int at = 0;
    while (at < segment.size) {
        const uint8_t *table = segment.bytes + at;
        if (*table >> 4 > 1 || (*table & 15) >= JPEG_TABLES) {
            return false;
        }
        defined->steps[*table & 15] = table;
        at += 1 + (JPEG_BLOCK << (*table >> 4));
    }
    return at == segment.size;
}

static bool read_frame(jpeg_segment segment, jpeg_definitions *defined, jpeg_header *header) {
    const int count = segment.size > 5 ? segment.bytes[5] : 0;
    if ((count != 1 && count != JPEG_MAX_COMPONENTS) || segment.size != 6 + 3 * count || segment.bytes[0] != 8) {
        return false;
    }
    header->height = big_endian_pair(segment.bytes + 1);
    header->width = big_endian_pair(segment.bytes + 3);
    header->component_count = count;
    defined->components = segment.bytes + 6;
    return true;
}

static bool read_scan(jpeg_segment segment, const jpeg_definitions *defined, jpeg_header *header) {
    const int count = header->component_count;
    if (!defined->components || segment.size != 4 + 2 * count || segment.bytes[0] != count ||
        defined->components[2] >= JPEG_TABLES || !defined->steps[defined->components[2]]) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const uint8_t *in_frame = defined->components + 3 * i;
        const uint8_t *in_scan = segment.bytes + 1 + 2 * i;
        if (in_scan[0] != in_frame[0] || in_scan[1] >> 4 >= JPEG_TABLES || (in_scan[1] & 15) >= JPEG_TABLES) {
            return false;
        }
        const int sampling = count == 1 ? 0x11 : in_frame[1];
        const jpeg_component found = {sampling >> 4, sampling & 15, defined->codes[0][in_scan[1] >> 4],
                                      defined->codes[1][in_scan[1] & 15]};
        header->components[i] = found;
        if (!found.dc_codes || !found.ac_codes || !within(found.across, 1, header->components[0].across) ||
            !within(found.down, 1, header->components[0].down)) {
            return false;
        }
    }
    const uint8_t *steps = defined->steps[defined->components[2]];
    for (int i = 0; i < JPEG_BLOCK; i++) {
        header->steps[i] = (uint16_t)(*steps >> 4 ? big_endian_pair(steps + 1 + 2 * i) : steps[1 + i]);
    }
    return true;
}

bool billow_read_jpeg_header(const uint8_t *bytes, size_t size, jpeg_header *header) {
    if (size < 4 || big_endian_pair(bytes) != (JPEG_MARKER << 8 | START_OF_IMAGE) ||
        big_endian_pair(bytes + size - 2) != (JPEG_MARKER << 8 | END_OF_IMAGE)) {
        return false;
    }
    jpeg_definitions defined = {0};
    *header = (jpeg_header){.scan = bytes + 2, .scan_end = bytes + size - 2};
    while (header->scan_end - header->scan >= 4 && *header->scan == JPEG_MARKER) {
        const int marker = header->scan[1];
        const jpeg_segment segment = {header->scan + 4, big_endian_pair(header->scan + 2) - 2};
        if (segment.size < 0 || segment.size > header->scan_end - segment.bytes) {
            return false;
        }
        header->scan = segment.bytes + segment.size;
        if (marker == START_OF_SCAN) {
            return read_scan(segment, &defined, header);
        }
        const bool is_frame = marker == BASELINE_FRAME || marker == EXTENDED_FRAME;
        const bool is_sound = is_frame                   ? read_frame(segment, &defined, header)
                              : marker == HUFFMAN_TABLES ? read_codes(segment, &defined)
                              : marker == QUANTISATION_TABLES
                                  ? read_steps(segment, &defined)
                                  : marker >= FIRST_APPLICATION_DATA && marker != JPEG_MARKER;
        if (!is_sound) {
            return false;
        }
    }
    return false;
}
