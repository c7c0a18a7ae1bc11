/* From the weather to the frame's layers and its list of clouds. */
#ifndef BILLOW_CORE_FIELD_H
#define BILLOW_CORE_FIELD_H

#include "core/field/cells.h"
#include "core/field/draw_order.h"
#include "core/field/neighbour_shadows.h"
#include "core/field/placed_clouds.h"
#include "core/volumes/volumes.h"

/* More layers of billboards than this share caches, and cost more time. */
enum { CACHED_LAYERS = BILLOW_MAX_LAYERS };

/* The rest of the list is kept for the host's own clouds. */
enum { MAX_LAYER_CLOUDS = BILLOW_MAX_FRAME_CLOUDS - BILLOW_MAX_PLACED_CLOUDS };

/* What a frame's layer takes from the light that passes it. */
typedef struct layer_screen {
    float cover; /* of sheet and billboards together */
    float diffuse_transmittance;
    float towering; /* from 0 to 1, how far sunlit towers stand in its sky */
} layer_screen;

typedef struct cloud_field {
    placed_clouds placed;
    int billboard_count; /* not counting second copies */
    layer_screen screens[BILLOW_MAX_FRAME_LAYERS];
    billow_cloud clouds[BILLOW_MAX_FRAME_CLOUDS];
    cloud_batch batch;
    shadow_lanes shadows;
    layer_caches caches[CACHED_LAYERS];
    volume_field volumes;
} cloud_field;

layer_inputs billow_layer_inputs(const field_inputs *field, const layer_conditions *now);

/* Fills in the frame's clouds and layers, all but their light. */
void billow_field_update(cloud_field *self, const field_inputs *field, billow_frame *frame);

#endif
