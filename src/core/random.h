/* Hashes and random numbers that are the same on every machine. */
#ifndef BILLOW_CORE_RANDOM_H
#define BILLOW_CORE_RANDOM_H

#include <stdint.h>

/* A multiply-xorshift finaliser with the constants of Chris Wellons's "lowbias32". */
static inline uint32_t scramble(uint32_t x) {
    x = (x ^ x >> 16) * 0x7feb352dU;
    x = (x ^ x >> 15) * 0x846ca68bU;
    return x ^ x >> 16;
}

static inline uint32_t hash_with(uint32_t hash, uint32_t value) {
    return scramble(hash + 0x9e3779b9U * (value + 1));
}

/* From 0 up to, but not including, 1. */
static inline float unit_float(uint32_t hash) {
    return (float)(hash >> 8) / 16777216.0f;
}

/* Each call advances `state`. Draw one number a statement: C does not order the calls within an expression. */
static inline float random_unit(uint32_t *state) {
    *state += 0x9e3779b9U;
    return unit_float(scramble(*state));
}

static inline float random_between(uint32_t *state, float low, float high) {
    return low + (high - low) * random_unit(state);
}

#endif
