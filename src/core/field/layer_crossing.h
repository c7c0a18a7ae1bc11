/* Two layers whose bases pass each other would swap their order, and their light, in one frame. So while they are
 * close, the upper one is listed on both sides of the lower, with its opacity shared as in draw_order.h. */
#ifndef BILLOW_CORE_LAYER_CROSSING_H
#define BILLOW_CORE_LAYER_CROSSING_H

#include "core/field/field.h"

/* How much of `upper` belongs in front of `lower`. Layers at one height have a fixed order, and this is 0 or 1. */
float billow_crossing_share(const layer_conditions *upper, const layer_conditions *lower);

/* Lists the last layer but one again at the end, if there is room, and gives that copy `share` of it. */
void billow_repeat_layer_in_front(cloud_field *self, billow_frame *frame, float share);

#endif
