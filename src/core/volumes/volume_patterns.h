/* The two tiling patterns that reachable layers are made of. They are grown when first needed, in a few hundredths of
 * a second. */
#ifndef BILLOW_CORE_VOLUME_PATTERNS_H
#define BILLOW_CORE_VOLUME_PATTERNS_H

#include <stdint.h>

enum { VOLUME_PATTERN_SIDE = 512 };
typedef uint8_t volume_pattern[VOLUME_PATTERN_SIDE * VOLUME_PATTERN_SIDE][4];

/* Deviations for each texel by which the plan's heaps fall away. */
#define HEAP_SLOPE 0.17f

/* Heaps of many sizes; cells; canopies over the tallest heaps; and smooth waves. */
void billow_grow_plan(uint8_t (*texels)[4]);

/* Billows at one level and at the next, and then wisps likewise. */
void billow_grow_billows(uint8_t (*texels)[4]);

#endif
