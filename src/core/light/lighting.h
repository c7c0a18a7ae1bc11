/* From the sun, the moon, the air and the layers to the frame's light and exposure. */
#ifndef BILLOW_CORE_LIGHTING_H
#define BILLOW_CORE_LIGHTING_H

#include "core/field/field.h"
#include "core/light/clear_sky.h"
#include "core/light/obscurants.h"
#include "core/look/changes.h"
#include "core/night/heavens.h"

/* As they are seen from one height. */
typedef struct clear_skies {
    sky_rays rays;
    clear_sky by_sun, by_moon;
} clear_skies;

typedef struct lighting {
    air_model air;
    clear_skies on_ground;  /* these light the clouds and the land, wherever the eye is */
    clear_skies aloft;      /* from the eye, once it has left the ground */
    sky_table sky, aureole; /* as the frame has them */
    float3 direct;          /* exposed, at the eye, before clouds */
    float3 underfoot;       /* exposed mean radiance of the land and of any clouds below the eye */
    float open_overhead;    /* the share of the sky that the layers above the eye leave clear */
    float exposure;
    float adapted; /* what the automatic exposure would be, before the look's stops */
} lighting;

typedef struct lighting_inputs {
    const billow_almanac *almanac; /* as it is seen */
    uint32_t seed;
    const heavens *above;
    const billow_look *look;
    const passing_look *passing_look; /* the same, with each value's presence */
    obscurants in_air;
    float eye_height;
    const layer_screen *screens; /* one for each of the frame's layers */
} lighting_inputs;

/* How much of a layer is above the eye, from 0 to 1. */
static inline float share_overhead(const billow_frame_layer *layer) {
    return smoothstep(-maxf(layer->sheet.thickness, 400), 0, layer->above_eye);
}

/* The sun, or once its light has left the highest clouds, the moon. */
float3 billow_light_direction(const billow_almanac *almanac);

/* Fills in the frame's air and the light of its layers. */
void billow_lighting_update(lighting *self, const lighting_inputs *inputs, billow_frame *frame);

#endif
