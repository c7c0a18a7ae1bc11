/* The clouds' opacity on the CPU, by the formulas that the shaders use. */
#ifndef BILLOW_CORE_OCCLUSION_H
#define BILLOW_CORE_OCCLUSION_H

#include "core/field/placement.h"

/* Of a cloud whose origin is `offset` metres from the start of the ray. */
float billow_cloud_opacity(const billow_frame *frame, const catalogue *shapes, const billow_cloud *cloud, float3 offset,
                           float3 ray);

/* For a ray from `from`, which is (x, z) from the eye, to a sheet `gap` metres above. */
float billow_sheet_opacity(const billow_frame *frame, const billow_sheet *sheet, const float from[2], float gap,
                           float3 ray);

/* What a layer lets through to the eye, as the picture has it. */
float billow_layer_transmittance(const billow_frame *frame, const catalogue *shapes, const billow_frame_layer *layer,
                                 float3 ray);

#endif
