/* What lighting.c shares with exposure.c and sky_colours.c. */
#ifndef BILLOW_CORE_DAYLIGHT_H
#define BILLOW_CORE_DAYLIGHT_H

#include "core/light/air_style.h"
#include "core/light/lighting.h"

/* The white of a daylight camera: the reciprocal of the sun's colour on a cloud when it is 45 degrees high. */
#define WHITE_BALANCE ((float3){0.935f, 0.99f, 1.115f})

/* Some 4 degrees up. */
enum { ARCH_ROW = HORIZON_ROW + 6 };

/* The light at some height, before exposure. */
typedef struct daylight {
    float sunlit;    /* the share of direct light that the clouds above let through */
    float3 skylight; /* mean radiance from above */
} daylight;

typedef struct light_sources {
    const heavens *above;
    const clear_skies *seen; /* from the eye */
    float eye_height;
    float3 direction, colour; /* of the sun or the moon, above the air */
    float3 arch;              /* the bright sky over a low sun */
    float3 afterglow;         /* and what it sheds on the clouds */
    float sun, moon;          /* how much of each clear sky shows */
    float moon_aureole;
    float3 dye;
    painted_sky painted;
} light_sources;

/* The sky toward the sun, at one of the table's rows. */
static inline float3 sunward_sky(const clear_skies *skies, int row) {
    return add_scaled3(skies->by_sun.smooth[row][2], skies->by_sun.aureole[row][2], 3);
}

static inline float3 direct_at(const lighting *self, const light_sources *sources, float height) {
    return mul3(sources->colour, air_lookup(self->air.sunlight[0], air_row(height), air_column(sources->direction.y)));
}

/* How far a low sun has turned the light golden, from 0 to 1. */
static inline float golden_hour(const lighting_inputs *inputs) {
    const float sun_elevation = (float)inputs->almanac->sun.elevation;
    return smoothstep(18, 4, sun_elevation) * smoothstep(-4.5f, -0.5f, sun_elevation);
}

/* ---- exposure.c ---- */

/* Before the look's stops. `clear` is the light above the clouds, and `clouded` that at the eye. */
float billow_automatic_exposure(const lighting *self, const light_sources *sources, const lighting_inputs *inputs,
                                const billow_frame *frame, daylight clear, daylight clouded);

/* `fixed` is how far the exposure is, from 0 to 1, which holds the balance still too. */
float3 billow_white_balance(const lighting_inputs *inputs, daylight at_eye, float fixed);

/* ---- sky_colours.c. `below` is the light under the clouds, and `gain` the exposure of each channel. ---- */

/* Fills in the frame's tables: the clear skies, greyed by the shade of the clouds overhead. */
void billow_compose_sky(lighting *self, const light_sources *sources, daylight below, float3 gain, billow_air *air);

/* `gain` has the fog's own tint in it. */
void billow_light_fog(const lighting *self, const light_sources *sources, daylight below, float3 gain, billow_air *air);

#endif
