/* The sun, the moon, the planet and the stars as the look directs them: where each is seen, and the light that it gives
 * above the air, where the sun's is 1. */
#ifndef BILLOW_CORE_HEAVENS_H
#define BILLOW_CORE_HEAVENS_H

#include "core/astronomy/ephemeris.h"
#include "core/frame.h"
#include "core/look/changes.h"

/* A full moon gives about a 400,000th of the sun's light. */
#define FULL_MOON 2.5e-6f
#define MOON_SURFACE (FULL_MOON / (USUAL_DISC_RADIUS * USUAL_DISC_RADIUS))
/* What is left of the sun's light in a total eclipse. */
#define CORONA 1e-6f

typedef struct heavenly_body {
    billow_bearing bearing; /* geometric */
    billow_bearing seen;    /* with refraction */
    billow_disc disc;       /* all but its light */
    float3 tint;            /* the look's colour, times its brightness */
    float surface;          /* the radiance of its lit face, before the tint and any eclipse */
    float shining;          /* the share of its light that eclipses leave */
    float3 light;
} heavenly_body;

typedef struct heavens {
    billow_almanac almanac; /* geometric, with the host's moon if it has placed one */
    /* What lights the air and the clouds: refracted, and with the planet for its moon while that is the brighter. */
    billow_almanac lights;
    float3 sunlight, moonlight; /* of those two */
    float3 second_moonlight;    /* the night's light that has no direction, since only one can */
    float moon_radius;          /* radians, of the moon in `lights` */
    heavenly_body bodies[BILLOW_BODY_COUNT];
    float3 star_axes[3];
    float star_brightness;
    float refraction; /* against that at sea level */
} heavens;

typedef struct heavens_inputs {
    ephemeris sky;
    const passing_look *look;
    const billow_body_picture *pictures; /* one for each body */
    float refraction;
} heavens_inputs;

void billow_heavens_update(heavens *self, const heavens_inputs *inputs);

#endif
