/* The shadows that a layer's large clouds cast on the others. The sky is cut into lanes that run along the light, and
 * each cloud is tried only against the large ones in its lane. */
#ifndef BILLOW_CORE_NEIGHBOUR_SHADOWS_H
#define BILLOW_CORE_NEIGHBOUR_SHADOWS_H

#include "core/field/draw_order.h"
#include "core/field/placement.h"

enum { LANE_COUNT = 64, GROUP_SIZE = 8, MAX_CASTER_GROUPS = 1024 + LANE_COUNT };

/* Casters side by side, so that the compiler tries them all at once. In metres: `along` runs toward the light, and
 * `top` is above the ground. */
typedef struct caster_group {
    float along[GROUP_SIZE], across[GROUP_SIZE], radius[GROUP_SIZE], per_radius[GROUP_SIZE], top[GROUP_SIZE];
    float weight[GROUP_SIZE]; /* 0 for a place that is not taken */
    int count;
    int next; /* in its lane, or -1 */
} caster_group;

typedef struct shadow_lanes {
    int firsts[LANE_COUNT];
    int group_count;
    caster_group groups[MAX_CASTER_GROUPS];
} shadow_lanes;

/* Sets the shadow_height of each cloud of the batch. */
void billow_shade_by_neighbours(shadow_lanes *lanes, const field_inputs *field, cloud_batch *batch);

#endif
