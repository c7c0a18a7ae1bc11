/* The paper's method: so many billboards on a hemisphere that follows the viewer. */
#ifndef BILLOW_CORE_COUNT_LAYER_H
#define BILLOW_CORE_COUNT_LAYER_H

#include "core/field/draw_order.h"
#include "core/field/placement.h"

void billow_place_count_layer(const field_inputs *field, const layer_inputs *layer, cloud_batch *batch);

/* About what share of the sky so many clouds cover. */
float billow_count_cover(float count, float cloud_size);

#endif
