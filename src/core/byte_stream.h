/* Little-endian fields that one routine both writes and reads, so that the two directions cannot disagree. Each call
 * takes the value to write, and gives back the value that is now in the stream. */
#ifndef BILLOW_CORE_BYTE_STREAM_H
#define BILLOW_CORE_BYTE_STREAM_H

#include "core/random.h"
#include "core/support.h"

/* With neither pointer, it only measures. */
typedef struct byte_stream {
    const uint8_t *source;
    size_t source_size;
    uint8_t *sink;
    size_t position;
    uint32_t version; /* of the format, for routines that pass more than one */
    bool broken;      /* the source ran out, or held a value that is out of range */
} byte_stream;

/* Reads `size` bytes where they lie; NULL if the source runs out. */
static inline const uint8_t *take_bytes(byte_stream *stream, size_t size) {
    if (stream->broken || size > stream->source_size - stream->position) {
        stream->broken = true;
        return NULL;
    }
    stream->position += size;
    return stream->source + stream->position - size;
}

static inline uint64_t pass_bits(byte_stream *stream, uint64_t bits, size_t bytes) {
    uint64_t passed = 0;
    if (stream->source) {
        const uint8_t *read = take_bytes(stream, bytes);
        for (size_t i = 0; read && i < bytes; i++) {
            passed |= (uint64_t)read[i] << 8 * i;
        }
        return passed;
    }
    for (size_t i = 0; i < bytes; i++, stream->position++) {
        uint8_t byte = (uint8_t)(bits >> 8 * i);
        if (stream->sink) {
            stream->sink[stream->position] = byte;
        }
        passed |= (uint64_t)byte << 8 * i;
    }
    return passed;
}

static inline void require(byte_stream *stream, bool condition) {
    stream->broken = stream->broken || !condition;
}

static inline uint32_t pass_word(byte_stream *stream, uint32_t value) {
    return (uint32_t)pass_bits(stream, value, sizeof value);
}

/* In one byte if the range allows, or else two. The result is in range even when the stream is broken. */
static inline int pass_integer(byte_stream *stream, int value, int low, int high) {
    int passed = low + (int)pass_bits(stream, (uint64_t)(value - low), high - low > UINT8_MAX ? 2 : 1);
    require(stream, passed <= high);
    return passed <= high ? passed : low;
}

static inline bool pass_flag(byte_stream *stream, bool value) {
    return pass_integer(stream, value, 0, 1);
}

static inline float pass_float(byte_stream *stream, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = pass_word(stream, bits);
    memcpy(&value, &bits, sizeof bits);
    return value;
}

static inline double pass_double(byte_stream *stream, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = pass_bits(stream, bits, sizeof bits);
    memcpy(&value, &bits, sizeof bits);
    return value;
}

static inline double pass_between(byte_stream *stream, double value, double low, double high) {
    value = pass_double(stream, value);
    require(stream, within(value, low, high));
    return value;
}

enum { CHECKSUM_BYTES = 4 };

/* Each step is one to one, so a change to any single byte always shows. */
static inline uint32_t checksum(const uint8_t *bytes, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        sum = hash_with(sum, bytes[i]);
    }
    return sum;
}

/* Ends a block of `size` bytes with the checksum of the rest. */
static inline void seal(uint8_t *bytes, size_t size) {
    byte_stream end = {.position = size - CHECKSUM_BYTES};
    end.sink = bytes;
    pass_word(&end, checksum(bytes, end.position));
}

#endif
