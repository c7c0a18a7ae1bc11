/* What the time of day does to clouds that are drawn as photographed. */
#ifndef BILLOW_CORE_PICTURE_TINT_H
#define BILLOW_CORE_PICTURE_TINT_H

#include "core/light/lighting.h"

/* For a frame whose light is up to date. */
float3 billow_picture_tint(const lighting *light, const lighting_inputs *inputs, const billow_frame *frame);

#endif
