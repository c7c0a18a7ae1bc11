/* How bright the clouds above the eye look, without drawing them. */
#ifndef BILLOW_CORE_CLOUD_RADIANCE_H
#define BILLOW_CORE_CLOUD_RADIANCE_H

#include "core/field/field.h"
#include "core/light/air.h"

/* Exposed, and over the part of the sky that they cover. There is a screen for each of the frame's layers. */
float3 billow_mean_cloud_radiance(const air_model *air, const billow_frame *frame, const layer_screen *screens);

#endif
