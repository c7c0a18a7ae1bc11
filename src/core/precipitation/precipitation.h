/* From the weather's rates to what falls where. */
#ifndef BILLOW_CORE_PRECIPITATION_H
#define BILLOW_CORE_PRECIPITATION_H

#include "core/field/placement.h"

/* Fills in the frame's precipitation. */
void billow_precipitation_update(const field_inputs *field, billow_frame *frame);

/* Millimetres an hour at a point that is this many metres from the eye. */
float billow_precipitation_rate(const billow_frame_precipitation *falling, float3 offset);

/* The weather's visibility, unless what falls at the eye allows less. */
float billow_visibility_in(const billow_frame_precipitation *falling, float visibility);

#endif
