/* The billboards of a layer that is anchored in the world. */
#ifndef BILLOW_CORE_COVER_LAYER_H
#define BILLOW_CORE_COVER_LAYER_H

#include "core/field/cells.h"
#include "core/field/draw_order.h"
#include "core/field/placement.h"

void billow_place_cover_layer(const field_inputs *field, const layer_inputs *layer, cell_cache caches[MAX_POPULATIONS],
                              cloud_batch *batch);

#endif
