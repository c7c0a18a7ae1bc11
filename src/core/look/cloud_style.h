/* From a look to the frame's billow_cloud_style, and what that does to the clouds' mean colour. */
#ifndef BILLOW_CORE_LOOK_CLOUD_STYLE_H
#define BILLOW_CORE_LOOK_CLOUD_STYLE_H

#include "core/frame.h"
#include "core/look/changes.h"
#include "core/maths.h"

/* How far a look strengthens the light's colours, 0 to 1. */
static inline float vividness_of(const billow_cloud_style *style) {
    return saturate(5 * (style->saturation - 1));
}

/* A vivid look doubles them. */
static inline float styled_shafts(const billow_look *look) {
    return look->shafts * (1 + vividness_of(&(billow_cloud_style){.saturation = look->cloud_saturation}));
}

/* Light from behind the eye shows no form. As a painter would, a vivid look brings it round to graze each cloud, from
 * the same side and height. `toward` is the way to the cloud. */
static inline float3 raking_light(const billow_cloud_style *style, float3 light, float3 toward) {
    const float3 level = {toward.x, 0, toward.z};
    const float behind = vividness_of(style) * maxf(-dot3(light, level), 0);
    if (behind == 0) {
        return light;
    }
    float3 raking = add_scaled3(light, level, behind);
    raking.y *= sqrtf((square(raking.x) + square(raking.z) + 0.05f) / (1.05f - square(light.y)));
    return normalize3(raking);
}

/* `sun_elevation` is in degrees. */
static inline billow_cloud_style cloud_style_of(const passing_look *passing, float sun_elevation) {
    const billow_look *look = &passing->values;
    billow_cloud_style style = {.saturation = look->cloud_saturation,
                                .contrast = look->cloud_contrast,
                                .hardness = maxf(-look->cloud_softness, 0),
                                .softness = maxf(look->cloud_softness, 0),
                                .rim = look->cloud_rim,
                                .steps = maxf(look->cloud_steps, 2),
                                .stepped = look_presence(passing, cloud_steps)};
    /* A drawn or a vivid night is a film's, in which clouds shine silver. True moonlight leaves them black. */
    const float silver = smoothstep(-6, -12, sun_elevation) * maxf(style.stepped, 0.8f * vividness_of(&style));
    store3(style.lit, mul3(load3(look->cloud_lit_color), add_scaled3(splat3(1), (float3){1.3f, 1.9f, 2.1f}, silver)));
    store3(style.shade,
           mul3(load3(look->cloud_shade_color), add_scaled3(splat3(1), (float3){0.7f, 0.8f, 0.4f}, silver)));
    return style;
}

static inline bool is_styled(const billow_cloud_style *style) {
    bool styled = style->saturation != 1 || style->contrast != 1 ||
                  style->hardness + style->softness + style->rim + style->stepped > 0;
    for (int i = 0; i < 3; i++) {
        styled = styled || style->lit[i] != 1 || style->shade[i] != 1;
    }
    return styled;
}

/* As styled_light has it for a middling tone, which contrast and steps leave alone. `share` is
 * how much of this light is the clouds'. */
static inline float3 styled_mean_radiance(const billow_cloud_style *style, float3 radiance, float share) {
    if (!is_styled(style)) {
        return radiance;
    }
    const float3 pure = mix3(splat3(luminance(radiance)), radiance, style->saturation);
    const float3 tint = mix3(load3(style->shade), load3(style->lit), 0.5f);
    return mix3(radiance, mul3((float3){maxf(pure.x, 0), maxf(pure.y, 0), maxf(pure.z, 0)}, tint), share);
}

#endif
