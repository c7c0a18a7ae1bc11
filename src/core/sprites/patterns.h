/* The tiling patterns of sheets and of fine detail. core/formulas/portable.h reads them. */
#ifndef BILLOW_CORE_PATTERNS_H
#define BILLOW_CORE_PATTERNS_H

#include "core/frame.h"

enum { NOISE_SIDE = 512, LUMPS_SIDE = 512, CELLS_SIDE = 1024, FIBRES_SIDE = 2048 };
enum {
    PATTERN_BYTES =
        4 * (NOISE_SIDE * NOISE_SIDE + LUMPS_SIDE * LUMPS_SIDE + CELLS_SIDE * CELLS_SIDE) + FIBRES_SIDE * FIBRES_SIDE
};

/* The bytes 0 and 255 stand for this many deviations. */
#define PATTERN_RANGE 3.0f

/* Unpacks the built-in patterns into `storage`, which holds PATTERN_BYTES. */
billow_status billow_patterns_unpack(billow_pattern patterns[BILLOW_PATTERN_COUNT], uint8_t *storage,
                                     billow_error *error);

#endif
