/* A tall cloud does not stand alone: younger towers and low, dark banks crowd round its foot. They are sprites of their
 * own, so the whole has finer detail than one sprite could hold, and no two are alike. */
#ifndef BILLOW_CORE_FLANKS_H
#define BILLOW_CORE_FLANKS_H

#include "core/field/placement.h"

enum { MAX_CLOUD_PARTS = 6 };

typedef struct cloud_part {
    billow_cloud cloud;  /* as billow_grow_cloud gives one */
    float right, nearer; /* metres from the first part, as it is seen: they turn with its billboard */
} cloud_part;

/* Adds the flanks of `parts[0]`, which is of this kind, from back to front. Returns how many parts there are then. */
int billow_add_flanks(const catalogue *shapes, billow_shape_kind kind, cloud_part parts[MAX_CLOUD_PARTS]);

#endif
