/* How much the clouds hide along a ray: the picture's opacity, worked out on the CPU. */
#ifndef BILLOW_CORE_OCCLUSION_H
#define BILLOW_CORE_OCCLUSION_H

#include "core/field/placement.h"

/* The share of light that passes one layer, along a unit `ray` from `origin` metres off the eye. */
float billow_layer_transmittance(const billow_frame *frame, const catalogue *shapes, const billow_frame_layer *layer,
                                 float3 origin, float3 ray);

#endif
