/* What a look does to the air: another colour, or a painted gradient. Neither touches the atmosphere's tables, so both
 * can change in every frame. */
#ifndef BILLOW_CORE_AIR_STYLE_H
#define BILLOW_CORE_AIR_STYLE_H

#include "core/look/changes.h"
#include "core/maths.h"

/* What is added to a colour for each unit by which its blue leads its red. Zeros keep the air's own colour. */
float3 billow_air_dye(const passing_look *look, float3 white_balance);

/* Greys stay grey, so the horizon stays pale. A sunset is what the sky has left of the sun's light, so it leans toward
 * the opposite hue, as it would in a gas of that colour. */
static inline float3 dyed(float3 colour, float3 dye) {
    const float blueness = colour.z - colour.x;
    const float3 shifted = add_scaled3(colour, dye, blueness > 0 ? blueness : 0.3f * blueness);
    const float least = 0.03f * minf(colour.x, minf(colour.y, colour.z));
    return (float3){maxf(shifted.x, least), maxf(shifted.y, least), maxf(shifted.z, least)};
}

typedef struct sky_paint {
    float3 colour; /* encoded as sRGB, in which a painter blends */
    float amount;  /* 0 leaves the sky its own colour */
} sky_paint;

typedef struct painted_sky {
    sky_paint zenith, horizon, glow;
    float sun_sine;
    float3 to_unexposed; /* from the radiance that shows a colour */
} painted_sky;

/* The look's gradient for a sun at this elevation, in degrees. The automatic exposure of each channel is `gain`. */
painted_sky billow_painted_sky(const passing_look *look, float sun_elevation, float3 gain);

static inline float painted_share(const painted_sky *self) {
    return maxf(self->zenith.amount, maxf(self->horizon.amount, self->glow.amount));
}

/* Paints over an unexposed radiance. `sine` is of the elevation over the horizon, and `turn` is the sine of half the
 * azimuth from the sun. */
float3 billow_paint_sky(const painted_sky *self, float3 natural, float sine, float turn);

/* The same for the sky's mean radiance, weighted as it falls on level ground. */
float3 billow_paint_skylight(const painted_sky *self, float3 natural);

#endif
