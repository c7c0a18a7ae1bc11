/* The clouds of a layer by cover: those round the eye, and those that shade a place. */
#ifndef BILLOW_CORE_COVER_LAYER_H
#define BILLOW_CORE_COVER_LAYER_H

#include "core/field/cells.h"
#include "core/field/draw_order.h"
#include "core/field/placement.h"

void billow_place_cover_layer(const field_inputs *field, const layer_inputs *layer, layer_caches *caches,
                              cloud_batch *batch);

/* As for billow_sky_visit_shadows. */
typedef struct shadow_search {
    float3 light;
    float middle[2], reach;
    billow_shadow_visitor *visit;
    void *user;
} shadow_search;

void billow_find_shadows(const field_inputs *field, const layer_inputs *layer, shadow_search search);

#endif
