/* The shadows that a layer's large clouds cast on the others. The sky is cut into lanes that run along the light, and
 * each cloud is tried only against the large ones in its lane. */
#ifndef BILLOW_CORE_NEIGHBOUR_SHADOWS_H
#define BILLOW_CORE_NEIGHBOUR_SHADOWS_H

#include "core/field/draw_order.h"
#include "core/field/placement.h"

enum { LANE_COUNT = 64, MAX_LANE_ENTRIES = 8192 };

/* In metres: `along` runs toward the light, and `top` is above the ground. */
typedef struct shadow_caster {
    float along, across, radius, top, weight;
    int next; /* in its lane, or -1 */
} shadow_caster;

typedef struct shadow_lanes {
    int firsts[LANE_COUNT];
    shadow_caster casters[MAX_LANE_ENTRIES];
} shadow_lanes;

/* Sets the shadow_height of each cloud of the batch. */
void billow_shade_by_neighbours(shadow_lanes *lanes, const field_inputs *field, cloud_batch *batch);

#endif
