/* The tiling patterns of sheets and of fine detail, read on the CPU as the shaders read them. */
#ifndef BILLOW_CORE_PATTERNS_H
#define BILLOW_CORE_PATTERNS_H

#include "billow/frame.h"

enum { NOISE_SIDE = 512, PATTERN_SIDE = 1024 };
enum { PATTERN_BYTES = NOISE_SIDE * NOISE_SIDE + (BILLOW_PATTERN_COUNT - 1) * PATTERN_SIDE * PATTERN_SIDE };

/* The bytes 0 and 255 stand for this many deviations. */
#define PATTERN_RANGE 3.0f

/* Unpacks the built-in patterns into `storage`, which holds PATTERN_BYTES. */
billow_status billow_patterns_unpack(billow_pattern patterns[BILLOW_PATTERN_COUNT], uint8_t *storage,
                                     const billow_allocator *allocator, billow_error *error);

/* In deviations, at a place in periods. */
float billow_pattern_at(const billow_pattern *pattern, float x, float y);

/* The twin is a second, unrelated value for the same place: the pattern half a period away on both axes. */
typedef struct pattern_pair {
    float value, twin;
} pattern_pair;

pattern_pair billow_pattern_pair_at(const billow_pattern *pattern, float x, float y);

#endif
