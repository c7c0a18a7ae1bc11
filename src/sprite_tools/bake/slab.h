/* The true light under an even slab of cloud, which sheets are fitted to and tested against. */
#ifndef BILLOW_BAKE_SLAB_H
#define BILLOW_BAKE_SLAB_H

#include "sprite_tools/bake/tracer.h"

/* For each unit of opacity, as seen along `way` from below, under each of billow_traced_sun's suns. */
billow_status billow_trace_slab(float optical_depth, float3 way, int paths, sunlight *radiance, billow_error *error);

#endif
