/* The faint lights of the night, and the discs of the sun and the moon. Radiance is as in air.h. */
#ifndef BILLOW_CORE_NIGHT_H
#define BILLOW_CORE_NIGHT_H

#include "core/light/air.h"

/* Moonlight is really a little warmer than sunlight, but eyes that have adapted to the dark see it blue. */
#define MOON_COLOUR ((float3){0.78f, 0.92f, 1.4f})

/* Against the sun's light. */
float billow_moonlight(const billow_almanac *almanac);

/* The sky with neither sun nor moon, at an elevation with this sine. */
float3 billow_airglow(float sine);

/* Fills in the sun's and the moon's discs and the stars. `gain` is the exposure of each colour. */
void billow_place_heavenly_bodies(const air_model *model, const billow_almanac *almanac, double latitude, float3 gain,
                                  billow_air *air);

#endif
