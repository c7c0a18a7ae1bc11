/* Where showers fall: under the larger heaps, under thunderclouds, and in cells that drift along under a deck. */
#ifndef BILLOW_CORE_SHOWERS_H
#define BILLOW_CORE_SHOWERS_H

#include "core/field/placement.h"

/* Lists those within sight of the eye, in no order and with no rate, and returns how many. Unless `all`, it finds only
 * those of thunderclouds, which rain whatever the weather says. Of `frame` it reads only the patterns. */
int billow_find_showers(const field_inputs *field, const billow_frame *frame, bool all,
                        billow_shower showers[BILLOW_MAX_SHOWERS]);

/* Ice that falls from cirrus is part of its picture, and never comes down. */
static inline bool can_rain(const layer_conditions *layer) {
    return layer->type != BILLOW_CIRRUS;
}

#endif
