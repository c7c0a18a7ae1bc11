/* From the sun, the moon, the air and the layers to the frame's light and exposure. */
#ifndef BILLOW_CORE_LIGHTING_H
#define BILLOW_CORE_LIGHTING_H

#include "core/field/field.h"
#include "core/light/clear_sky.h"
#include "core/look/changes.h"

typedef struct lighting {
    air_model air;
    sky_rays rays;
    clear_sky by_sun, by_moon;
    sky_table sky, aureole; /* as the frame has them */
    float3 direct;          /* exposed, at the eye, before clouds */
    float exposure;
} lighting;

typedef struct lighting_inputs {
    const billow_almanac *almanac;
    uint32_t seed;
    double latitude;
    const billow_look *look;
    const passing_look *passing_look; /* the same, with each value's presence */
    float visibility, eye_height;
    const layer_screen *screens; /* one for each of the frame's layers */
} lighting_inputs;

/* The sun, or once its light has left the highest clouds, the moon. */
float3 billow_light_direction(const billow_almanac *almanac);

/* Fills in the frame's air and the light of its layers. */
void billow_lighting_update(lighting *self, const lighting_inputs *inputs, billow_frame *frame);

#endif
