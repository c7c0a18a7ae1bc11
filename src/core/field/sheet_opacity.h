/* How much of a ray a sheet stops: sheet.frag and deck.frag, without the light. */
#ifndef BILLOW_CORE_SHEET_OPACITY_H
#define BILLOW_CORE_SHEET_OPACITY_H

#include "billow/frame.h"
#include "core/maths.h"

/* `excess` is in deviations, and `sine` is of the ray's elevation. */
float billow_opacity_past_threshold(float excess, float density, float sine);

/* For a unit ray from `origin`, which is counted from the eye. */
float billow_sheet_opacity(const billow_frame *frame, const billow_frame_layer *layer, float3 origin, float3 ray);

#endif
