/* Every view has components of its own. A bridge restates one view's in another's, so that both show the same light. */
#ifndef BILLOW_CORE_LIGHT_BRIDGE_H
#define BILLOW_CORE_LIGHT_BRIDGE_H

#include "billow/sprites.h"

/* A picture's last two components are its chroma, which no sun weighs. */
enum { BRIDGED_COMPONENTS = BILLOW_BLUE_CHROMA_COMPONENT };

/* A row for each new component: the weights of the old ones, and then a constant. All are from 0 to 1. */
typedef struct light_bridge {
    float rows[BRIDGED_COMPONENTS][BRIDGED_COMPONENTS + 1];
} light_bridge;

/* Each has BILLOW_STORED_SUNS. */
light_bridge billow_bridge_light(const billow_light_mix *from, const billow_light_mix *to);

#endif
