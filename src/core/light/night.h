/* The faint lights of the night, and how bright the discs and the stars are drawn. Radiance is as in air.h. */
#ifndef BILLOW_CORE_NIGHT_H
#define BILLOW_CORE_NIGHT_H

#include "core/light/air.h"
#include "core/night/heavens.h"

/* The sky's radiance that is not from the two lights, at an elevation with this sine. */
float3 billow_airglow(const heavens *above, float sine);

/* What the stars and the Milky Way add to the sky on average, exposed, at an elevation with this sine. */
float3 billow_mean_starlight(const billow_frame *frame, float sine);

/* Fills in the frame's discs and stars. `gain` is the exposure of each colour, and `adapted` is the automatic exposure
 * alone, or 0 if it is fixed. */
void billow_place_heavenly_bodies(const air_model *model, const heavens *above, float3 gain, float adapted,
                                  billow_frame *frame);

#endif
