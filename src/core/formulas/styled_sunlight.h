/* How a vivid look colours the light of a low sun, or of the moon, on clouds. C and GLSL both read this: see
 * portable.h. */
#ifndef BILLOW_FORMULAS_STYLED_SUNLIGHT_H
#define BILLOW_FORMULAS_STYLED_SUNLIGHT_H

#include "core/formulas/portable.h"

/* A low sun is stronger than a true one. It gilds the clouds near it, and turns those farther off rose. The moon
 * silvers those near it. `cosine` is between the cloud and the light, and `ice` is 1 for cirrus. */
FORMULA float3 styled_sunlight(float3 light, float vivid, float light_sine, float sun_sine, float cosine, float ice) {
    float toward = smoothstep(0.45f, 0.97f, cosine);
    float3 rose = add_scaled3(scale3(light, 1.35f), colour3(-0.1f, 0.05f, 0.35f), luminance(light));
    float3 once_set = mix3(rose, mul3(light, colour3(1.3f, 1.55f, 1.45f)), square(toward));
    float3 while_up = mul3(light, mix3(colour3(1.5f, 1.2f, 1.25f), colour3(1.25f, 1.15f, 1.0f), toward));
    float3 low = mix3(once_set, while_up, smoothstep(-0.03f, 0.17f, sun_sine));
    /* Ice is so high that it stays white until the sun has set. A look gives it the colours of the clouds below. */
    float3 on_ice = mix3(colour3(1.8f, 0.9f, 0.78f), colour3(1.05f, 0.52f, 0.42f), toward);
    low = mix3(low, mul3(low, on_ice), ice * smoothstep(-0.03f, 0.02f, sun_sine));
    float3 by_day = mix3(low, light, smoothstep(0.12f, 0.5f, light_sine));
    float3 by_night = scale3(light, 1.3f + 1.2f * (1.0f - ice) * square(square(toward)));
    return mix3(light, mix3(by_night, by_day, smoothstep(-0.15f, -0.11f, sun_sine)), vivid);
}

#endif
