#include "core/light/night.h"

#include "core/light/aerial.h"

/* A full moon gives about a 400,000th of the sun's light. */
#define FULL_MOON 2.5e-6f
/* Pi over the solid angle of a disc 0.533 degrees wide: its radiance, when a card that it lights has 1. */
#define DISC_RADIANCE 46200.0f
/* Of a star of magnitude -1, spread over the few pixels that it is drawn on. */
#define BRIGHTEST_STAR 5e-5f

float billow_moonlight(const billow_almanac *almanac) {
    /* A half moon gives a tenth of a full moon's light. */
    return FULL_MOON * powf((float)almanac->moon_lit_fraction, 3.3f);
}

float3 billow_airglow(float sine) {
    /* Some ten times that of a wilderness: the night of settled country, in which clouds can just be seen. */
    const float3 zenith = {1.7e-8f, 2.6e-8f, 4.6e-8f};
    return add_scaled3(zenith, (float3){4.5e-8f, 4.5e-8f, 3.8e-8f}, square(square(1 - sine)));
}

static float3 disc_radiance(const air_model *model, const billow_air *air, float3 direction, float3 gain) {
    float3 left = air_lookup(model->sunlight[0], air_row(air->eye_height), air_column(direction.y));
    left = mul3(left, billow_fog_transmittance(air, direction.y + 0.02f));
    /* Clouds are drawn over the disc, but none is opaque enough to hide so much light from a linear target. */
    return scale3(mul3(left, gain), DISC_RADIANCE * (1 - air->closure));
}

void billow_place_heavenly_bodies(const air_model *model, const billow_almanac *almanac, double latitude, float3 gain,
                                  billow_air *air) {
    /* The moon is drawn no brighter than this, since an eye makes out its face even at night. */
    const float brightest_moon = 3.2f;
    float3 sun = direction_of(almanac->sun.azimuth, almanac->sun.elevation);
    float3 moon = direction_of(almanac->moon.azimuth, almanac->moon.elevation);
    store3(air->sun_direction, sun);
    store3(air->moon_direction, moon);
    store3(air->sun_disc, disc_radiance(model, air, sun, gain));
    float3 moon_disc = scale3(disc_radiance(model, air, moon, gain), FULL_MOON);
    store3(air->moon_disc, scale3(moon_disc, brightest_moon / (brightest_moon + luminance(moon_disc))));
    store3(air->stars, scale3(gain, BRIGHTEST_STAR * (1 - air->closure)));

    float3 pole = direction_of(0, latitude);
    float3 meridian = direction_of(180, 90 - latitude);
    float3 west = {-1, 0, 0};
    float cosine = (float)cos(almanac->sidereal_angle * DEGREE);
    float sine = (float)sin(almanac->sidereal_angle * DEGREE);
    store3(air->star_rotation, add_scaled3(scale3(meridian, cosine), west, sine));
    store3(air->star_rotation + 3, add_scaled3(scale3(meridian, sine), west, -cosine));
    store3(air->star_rotation + 6, pole);
}
