#include "core/sprites/jpeg_layout.h"

/* The markers of ITU-T T.81. */
enum {
    MARKER = 0xff,
    BASELINE_FRAME = 0xc0,
    EXTENDED_FRAME = 0xc1,
    HUFFMAN_TABLES = 0xc4,
    START_OF_IMAGE = 0xd8,
    END_OF_IMAGE = 0xd9,
    START_OF_SCAN = 0xda,
    QUANTISATION_TABLES = 0xdb,
    FIRST_APPLICATION_DATA = 0xe0
};

enum { CODE_LENGTHS = 16, MAX_SYMBOLS = 162 /* all that eight-bit pictures can use */ };

static bool are_sound_tables(const uint8_t *bytes, size_t size) {
    size_t at = 0;
    while (at + 1 + CODE_LENGTHS <= size) {
        size_t symbols = 0;
        for (int length = 1; length <= CODE_LENGTHS; length++) {
            symbols += bytes[at + length];
        }
        if (symbols > MAX_SYMBOLS) {
            return false;
        }
        at += 1 + CODE_LENGTHS + symbols;
    }
    return at == size;
}

/* Inside a scan, 0xff is always followed by 0. */
static bool is_last_scan(const uint8_t *bytes, size_t size) {
    size_t at = 0;
    while (at + 2 < size && (bytes[at] != MARKER || bytes[at + 1] == 0)) {
        at++;
    }
    return at + 2 == size && bytes[at] == MARKER && bytes[at + 1] == END_OF_IMAGE;
}

bool billow_jpeg_is_plain(const uint8_t *bytes, size_t size) {
    if (size < 2 || bytes[0] != MARKER || bytes[1] != START_OF_IMAGE) {
        return false;
    }
    for (size_t at = 2; at + 4 <= size && bytes[at] == MARKER;) {
        int marker = bytes[at + 1];
        size_t length = (size_t)bytes[at + 2] << 8 | bytes[at + 3]; /* counts its own two bytes */
        if (length < 2 || length > size - at - 2) {
            return false;
        }
        const uint8_t *content = bytes + at + 4;
        at += 2 + length;
        if (marker == START_OF_SCAN) {
            return is_last_scan(bytes + at, size - at);
        }
        bool is_harmless = marker == BASELINE_FRAME || marker == EXTENDED_FRAME || marker == QUANTISATION_TABLES ||
                           (marker >= FIRST_APPLICATION_DATA && marker != MARKER);
        if (!is_harmless && (marker != HUFFMAN_TABLES || !are_sound_tables(content, length - 2))) {
            return false;
        }
    }
    return false;
}
