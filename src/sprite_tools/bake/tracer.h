/* A path tracer that follows each path for many suns at once: where a path goes does not depend on the light, so every
 * bounce gathers from all of them. Radiance is 1 for a white matte card that faces a sun. */
#ifndef BILLOW_BAKE_TRACER_H
#define BILLOW_BAKE_TRACER_H

#include "sprite_tools/bake/volume.h"
#include "sprite_tools/view_encoder.h"

/* One value for each sun. */
typedef struct sunlight {
    float from[TRACED_SUNS];
} sunlight;

typedef struct tracer {
    const volume *cloud;
    sunlight sun_x, sun_y, sun_z;                    /* the directions to them */
    uint8_t (*sun_depths)[BRICK_CELLS][TRACED_SUNS]; /* of each brick: optical depths, as sun_depth_of reads them */
    sunlight *diffuse; /* of each brick: all that a path has still to gather there. NULL follows paths to their end */
} tracer;

#define DEEPEST_SHADOW 40.0f

static inline float sun_depth_of(uint8_t byte) {
    return DEEPEST_SHADOW * water_of(byte);
}

/* sun_depths.c. Starts a tracer. Release it even if this fails. */
billow_status billow_tracer_start(tracer *self, const volume *cloud, const float3 suns[TRACED_SUNS],
                                  billow_error *error);
void billow_tracer_release(tracer *self);

/* Solves for the diffuse light, after which a path stops within a few bounces and has far less noise. */
billow_status billow_tracer_cache_diffuse(tracer *self, billow_error *error);

/* Adds to `gathered` what one path brings to a ray along `way` that first meets a droplet at `place`. The forward peak
 * of that first bounce is left out: it is too narrow to store, and forward_glow adds it back. `even` is
 * a direction that is spread evenly over many paths, and decides that bounce. */
void billow_trace_path(const tracer *self, float3 place, float3 way, float3 even, uint32_t *random, sunlight *gathered);

#endif
