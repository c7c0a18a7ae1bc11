/* The true light of a square of a sheet, as parallel rays see it. The baker's path tracer finds it, in voxels. */
#ifndef BILLOW_TOOLS_SHEET_TRACER_H
#define BILLOW_TOOLS_SHEET_TRACER_H

#include "core/formulas/sheet_opacity.h"
#include "sprite_tools/bake/tracer.h"

typedef struct traced_sheet {
    const billow_frame *frame;
    billow_sheet sheet;
    float gap;
    float3 along; /* of every ray; it has no z */
    float3 suns[TRACED_SUNS];
    /* The rest is the tracer's own. */
    float *slice_depths;
    float steepness, shear;
    volume voxels;
    tracer light;
} traced_sheet;

/* Release it even if this fails. */
billow_status billow_sheet_tracer_start(traced_sheet *self, billow_error *error);
void billow_sheet_tracer_release(traced_sheet *self);

/* A ray near the middle of the square, and its light for each unit of its opacity, less what forward_glow adds. */
sheet_ray billow_trace_sheet_ray(const traced_sheet *self, int paths, uint32_t *random, sunlight *radiance);

#endif
