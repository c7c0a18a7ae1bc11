/* A path tracer for a reachable layer, which reads its formula and needs no grid. It scatters as the baker's does.
 * Radiance is 1 for a white matte card that faces the sun, or for an even sky. */
#ifndef BILLOW_TOOLS_VOLUME_TRACER_H
#define BILLOW_TOOLS_VOLUME_TRACER_H

#include "core/formulas/volume_density.h"

typedef struct traced_layer {
    cloud_volume volume;
    billow_pattern plan, billows;
    float3 sun;
} traced_layer;

typedef struct traced_light {
    float direct, sky;
} traced_light;

/* Metres along a ray to where it has crossed this optical depth, or INFINITY if it leaves the layer first. */
float billow_metres_to_depth(const traced_layer *layer, float3 from, float3 way, float depth);

/* What one path brings to a ray along `way` that first meets a droplet at `place`, less what forward_glow adds. */
traced_light billow_trace_volume_path(const traced_layer *layer, float3 place, float3 way, uint32_t *random);

#endif
