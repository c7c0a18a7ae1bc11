/* The scan is ITU-T T.81's. The inverse transform is that of Arai, Agui and Nakajima (1988), whose scaling goes into
 * the quantisation's steps. */
#include "core/sprites/grey_jpeg.h"

#include "core/maths.h"
#include "core/sprites/jpeg_header.h"
#include "core/support.h"

#include <assert.h>

/* ---- Symbols ---- */

enum { QUICK_CODE_BITS = 10, LONGEST_SYMBOL = JPEG_CODE_LENGTHS + 15 };

/* A code, and the value that follows it. Ending a block counts as a run of zeros past its end. */
typedef struct jpeg_symbol {
    uint8_t bits; /* of both; 0 if the code is longer than QUICK_CODE_BITS */
    uint8_t value_bits, zeros, unused;
} jpeg_symbol;

typedef struct code_table {
    const uint8_t *codes;
    jpeg_symbol quick[1 << QUICK_CODE_BITS];
} code_table;

typedef struct bit_reader {
    const uint8_t *next, *end;
    uint64_t bits; /* from the top down */
    int count;
    int invented; /* bytes of zeros that were given past the end, or for what cannot be read */
} bit_reader;

static jpeg_symbol symbol_of(int byte, int code_bits) {
    const int value_bits = byte & 15;
    const int zeros = value_bits || byte >> 4 == 15 ? byte >> 4 : JPEG_BLOCK;
    return (jpeg_symbol){(uint8_t)(code_bits + value_bits), (uint8_t)value_bits, (uint8_t)zeros, 0};
}

static void index_codes(code_table *table, const uint8_t *codes) {
    const uint8_t *byte = codes + JPEG_CODE_LENGTHS;
    jpeg_symbol *entry = table->quick;
    table->codes = codes;
    for (int length = 1; length <= QUICK_CODE_BITS; length++) {
        for (int left = codes[length - 1]; left > 0; left--) {
            const jpeg_symbol symbol = symbol_of(*byte++, length);
            for (int i = 0; i < 1 << (QUICK_CODE_BITS - length); i++) {
                *entry++ = symbol;
            }
        }
    }
}

/* It has no bits if there is no such code. */
static jpeg_symbol find_long_code(const uint8_t *codes, uint64_t bits) {
    const uint8_t *bytes = codes + JPEG_CODE_LENGTHS;
    for (int length = 1, first = 0; length <= JPEG_CODE_LENGTHS; length++) {
        const int index = (int)(bits >> (64 - length)) - first;
        if (index < codes[length - 1]) {
            return symbol_of(bytes[index], length);
        }
        bytes += codes[length - 1];
        first = 2 * (first + codes[length - 1]);
    }
    return (jpeg_symbol){.zeros = JPEG_BLOCK};
}

/* In a scan, a byte of 0xff is followed by a 0 that does not count. Anything else there ends it. */
static bit_reader refilled_by_bytes(bit_reader in) {
    for (; in.count <= LONGEST_SYMBOL; in.count += 8) {
        const int taken = in.next < in.end && *in.next != 0xff ? 1 : in.end - in.next > 1 && !in.next[1] ? 2 : 0;
        in.bits |= taken ? (uint64_t)*in.next << (56 - in.count) : 0;
        in.next += taken;
        in.invented += !taken;
    }
    return in;
}

static inline void refill(bit_reader *in) {
    const uint8_t *next = in->next;
    const uint32_t word = in->end - next < 4 ? ~0U
                                             : (uint32_t)next[0] << 24 | (uint32_t)next[1] << 16 |
                                                   (uint32_t)next[2] << 8 | (uint32_t)next[3];
    const bool holds_0xff = (~word - 0x01010101U) & word & 0x80808080U;
    if (holds_0xff) {
        *in = refilled_by_bytes(*in);
    } else {
        in->bits |= (uint64_t)word << (32 - in->count);
        in->count += 32;
        in->next += 4;
    }
}

/* Returns its value, and adds the zeros before that to `place`. */
static inline int take_symbol(bit_reader *in, const code_table *table, int *place) {
    if (in->count <= LONGEST_SYMBOL) {
        refill(in);
    }
    jpeg_symbol symbol = table->quick[in->bits >> (64 - QUICK_CODE_BITS)];
    if (!symbol.bits) {
        symbol = find_long_code(table->codes, in->bits);
        in->invented += symbol.bits ? 0 : (int)sizeof in->bits;
    }
    const int all = (1 << symbol.value_bits) - 1;
    const int value = (int)(in->bits >> 1 >> (63 - symbol.bits)) & all;
    in->bits <<= symbol.bits;
    in->count -= symbol.bits;
    *place += symbol.zeros;
    return value - (all & -(2 * value <= all)); /* the lower half stands for negative values */
}

static bool has_overrun(const bit_reader *in) {
    return 8 * in->invented > in->count;
}

/* ---- Blocks ---- */

/* A run may carry a place this far, where it is ignored. */
enum { BLOCK_PLACES = 2 * JPEG_BLOCK };
/* A larger step leaves only zeros of a sound picture. With this, no sum of a damaged one overflows. */
enum { LARGEST_STEP = 2048 };

/* For each place in zigzag order, the cell that it adds to, and its weight. */
typedef struct block_layout {
    uint8_t cells[BLOCK_PLACES];
    float steps[BLOCK_PLACES];
} block_layout;

typedef struct jpeg_decoder {
    code_table dc[JPEG_MAX_COMPONENTS], ac[JPEG_MAX_COMPONENTS];
    block_layout whole;     /* transposed */
    block_layout quartered; /* its mean, how much its upper and left halves pass that, and its upper left quarter */
} jpeg_decoder;

static void start_decoder(jpeg_decoder *self, const jpeg_header *header) {
    /* The root of 2 times cos(k pi / 16), but 1 for k = 0. */
    static const float scales[JPEG_SIDE] = {1, 1.387039845f, 1.306562965f, 1.175875602f,
                                            1, 0.785694958f, 0.541196100f, 0.275899379f};
    /* The mean of each wave over the first half of a block, times the root of 2 but for k = 0. */
    static const float halves[JPEG_SIDE] = {1, 0.906127446f, 0, -0.318189645f, 0, 0.212607524f, 0, -0.180239956f};
    memset(self, 0, sizeof *self);
    memset(self->whole.cells, JPEG_BLOCK, BLOCK_PLACES);
    for (int i = 0; i < header->component_count; i++) {
        index_codes(&self->dc[i], header->components[i].dc_codes);
        index_codes(&self->ac[i], header->components[i].ac_codes);
    }
    for (int place = 0, diagonal = 0; place < JPEG_BLOCK; diagonal++) {
        for (int along = 0; along <= diagonal; along++) {
            const int row = diagonal % 2 ? along : diagonal - along;
            const int column = diagonal - row;
            if (row < JPEG_SIDE && column < JPEG_SIDE) {
                const float step = minf(header->steps[place], LARGEST_STEP) / JPEG_SIDE;
                self->whole.cells[place] = (uint8_t)(JPEG_SIDE * column + row);
                self->whole.steps[place] = step * scales[row] * scales[column];
                self->quartered.cells[place] = (uint8_t)(2 * (column > 0) + (row > 0));
                self->quartered.steps[place++] = step * halves[row] * halves[column];
            }
        }
    }
}

/* Down each column, so that compilers do several at once. */
static void transform_columns(const float *restrict from, float *restrict to) {
    for (int x = 0; x < JPEG_SIDE; x++) {
        const float *c = from + x;
        const float sum26 = c[16] + c[48];
        const float turned26 = (c[16] - c[48]) * 1.414213562f - sum26;
        const float even[4] = {c[0] + c[32] + sum26, c[0] - c[32] + turned26, c[0] - c[32] - turned26,
                               c[0] + c[32] - sum26};
        const float sum17 = c[8] + c[56];
        const float sum53 = c[40] + c[24];
        const float gap17 = c[8] - c[56];
        const float gap53 = c[40] - c[24];
        const float shared = (gap53 + gap17) * 1.847759065f;
        float odd[4] = {sum17 + sum53};
        odd[1] = shared - gap53 * 2.613125930f - odd[0];
        odd[2] = (sum17 - sum53) * 1.414213562f - odd[1];
        odd[3] = shared - gap17 * 1.082392200f - odd[2];
        for (int y = 0; y < 4; y++) {
            to[JPEG_SIDE * y + x] = even[y] + odd[y];
            to[JPEG_SIDE * (7 - y) + x] = even[y] - odd[y];
        }
    }
}

/* In 16 bits, which every processor clamps several at a time. Only a damaged picture passes them. */
static inline uint8_t level_of(float value) {
    int16_t level = (int16_t)(int)(value + 128.5f);
    level = (int16_t)(level < 0 ? 0 : level);
    return (uint8_t)(level > UINT8_MAX ? UINT8_MAX : level);
}

static void transform_block(float *restrict block, uint8_t *restrict pixels, int width) {
    float halfway[JPEG_BLOCK];
    uint8_t levels[JPEG_BLOCK];
    transform_columns(block, halfway);
    for (int i = 0; i < JPEG_SIDE; i++) {
        for (int j = 0; j < JPEG_SIDE; j++) {
            block[JPEG_SIDE * j + i] = halfway[JPEG_SIDE * i + j];
        }
    }
    transform_columns(block, halfway);
    for (int i = 0; i < JPEG_BLOCK; i++) {
        levels[i] = level_of(halfway[i]);
        block[i] = 0;
    }
    for (int y = 0; y < JPEG_SIDE; y++) {
        memcpy(pixels + y * width, levels + JPEG_SIDE * y, JPEG_SIDE);
    }
}

/* After its mean, which is in `block` already. That holds zeros otherwise, and has one spare cell. */
static inline void decode_block(const jpeg_decoder *self, bit_reader *in, float *block, uint8_t *pixels, int width) {
    int count = 0;
    for (int place = 1; place < JPEG_BLOCK; place++, count++) {
        const int value = take_symbol(in, self->ac, &place);
        block[self->whole.cells[place]] = (float)value * self->whole.steps[place];
    }
    if (count > 1) {
        transform_block(block, pixels, width);
        return;
    }
    for (int y = 0; y < JPEG_SIDE; y++) { /* about half of all blocks are flat */
        memset(pixels + y * width, level_of(block[0]), JPEG_SIDE);
    }
}

static inline void decode_quartered(const jpeg_decoder *self, bit_reader *in, float mean, uint8_t *pixels, int width) {
    float sums[4] = {mean};
    for (int place = 1; place < JPEG_BLOCK; place++) {
        const int value = take_symbol(in, self->ac, &place);
        sums[self->quartered.cells[place]] += (float)value * self->quartered.steps[place];
    }
    pixels[0] = level_of(sums[0] + sums[1] + sums[2] + sums[3]);
    pixels[1] = level_of(sums[0] + sums[1] - sums[2] - sums[3]);
    pixels[width] = level_of(sums[0] - sums[1] + sums[2] - sums[3]);
    pixels[width + 1] = level_of(sums[0] - sums[1] - sums[2] + sums[3]);
}

static inline void skip_block(const code_table *ac, bit_reader *in) {
    for (int place = 1; place < JPEG_BLOCK; place++) {
        take_symbol(in, ac, &place);
    }
}

static bool decode_scan(const jpeg_header *header, jpeg_rows to) {
    jpeg_decoder decoder;
    start_decoder(&decoder, header);
    const jpeg_component *components = header->components;
    const int width = header->width;
    bit_reader in = {.next = header->scan, .end = header->scan_end};
    float block[JPEG_BLOCK + 1] = {0};
    int mean = 0;
    int ignored = 0;
    for (int top = 0; top < header->height && !has_overrun(&in); top += JPEG_SIDE * components->down) {
        for (int left = 0; left < width; left += JPEG_SIDE * components->across, ignored = 0) {
            for (int y = top; y < top + JPEG_SIDE * components->down; y += JPEG_SIDE) {
                for (int x = left; x < left + JPEG_SIDE * components->across; x += JPEG_SIDE) {
                    mean = clamp_int(mean + take_symbol(&in, decoder.dc, &ignored), INT16_MIN, INT16_MAX);
                    block[0] = (float)mean * decoder.whole.steps[0];
                    if (x >= width || y >= to.height) {
                        skip_block(decoder.ac, &in);
                    } else if (y < to.quartered_rows) {
                        decode_quartered(&decoder, &in, block[0], to.quartered + y / 4 * (width / 4) + x / 4,
                                         width / 4);
                    } else {
                        decode_block(&decoder, &in, block, to.pixels + (y - to.quartered_rows) * width + x, width);
                    }
                }
            }
            for (int i = 1; i < header->component_count; i++) {
                for (int blocks = components[i].across * components[i].down; blocks > 0; blocks--) {
                    take_symbol(&in, &decoder.dc[i], &ignored);
                    skip_block(&decoder.ac[i], &in);
                }
            }
        }
    }
    return !has_overrun(&in);
}

billow_status billow_decode_grey_jpeg(const uint8_t *bytes, size_t size, jpeg_rows to, billow_error *error) {
    assert((to.width | to.height | to.quartered_rows) % JPEG_SIDE == 0);
    jpeg_header header;
    return billow_read_jpeg_header(bytes, size, &header) && header.width == to.width && header.height == to.height &&
                   decode_scan(&header, to)
               ? BILLOW_OK
               : REFUSE(error, "the sprite set is damaged: one of its pictures cannot be read");
}
