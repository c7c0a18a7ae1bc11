/* How a look tones and colours a cloud's light. C and GLSL both read this: see portable.h. */
#ifndef BILLOW_FORMULAS_STYLED_LIGHT_H
#define BILLOW_FORMULAS_STYLED_LIGHT_H

#include "core/formulas/portable.h"

/* As in billow_cloud_style. */
STRUCT(cloud_palette) {
    float3 lit, shade;
    float saturation, contrast, hardness, softness, steps, stepped, vivid;
};

/* What a cloud's light is judged against, so that a look holds at any hour and exposure. */
STRUCT(usual_light) {
    float3 direct, ambient;
    float deck;   /* the luminance of a closed deck's underside */
    float tops;   /* 0 to 1: how far the eye looks down on sunlit tops */
    float sunlit; /* as in billow_layer_light */
    float light_sine, sun_sine;
    float shaded, closed; /* billow_air's shade and closure */
};

/* Tones run from about -1 in the shade to 1.5 in the full sun, and the steps lie evenly between those. As in a
 * painting, their borders are crisp on lit parts that face the sky, and melt on the undersides, unless the cloud is cut
 * out. The lightest step stops short of white, which leaves room for the form within it. */
FORMULA float stepped_tone(cloud_palette palette, float closed, float tone, float sky_share) {
    float span = 2.5f - 0.5f * closed;
    float gaps = palette.steps - 1.0f;
    float place = saturate((tone + 1.12f) / span) * gaps;
    float melting = 1.0f - minf(smoothstep(0.25f, 0.55f, sky_share), smoothstep(-0.3f, 0.4f, tone));
    float border =
        minf(0.03f + 0.02f * gaps + 0.3f * palette.softness + 0.35f * melting * (1.0f - palette.hardness), 0.5f);
    float below = floorf(place);
    return (span - 0.8f) * (below + smoothstep(0.5f - border, 0.5f + border, place - below)) / gaps - 0.85f;
}

/* What a painter adds to the light's own colours. Light from below fills the deepest shade, and a low sun passes into
 * the shade through rose. */
FORMULA float3 painters_tint(cloud_palette palette, float closed, float tone, float sky_share, float low_sun) {
    float deep = 1.0f - smoothstep(-0.9f, 0.4f, tone);
    float reflected = palette.stepped * (1.0f - square(palette.hardness)) * deep *
                      mix(1.0f, 0.35f, smoothstep(0.15f, 0.55f, sky_share));
    float at_sunset = low_sun * maxf(palette.stepped, 0.7f * palette.vivid);
    float3 added = scale3(colour3(0.7f, 0.36f, 0.16f), reflected);
    added =
        add_scaled3(added, colour3(0.4f, 0.0f, 0.15f), at_sunset * (1.0f - smoothstep(0.0f, 1.3f, maxf(tone, -tone))));
    added = add_scaled3(added, colour3(0.1f, 0.3f, 0.3f), at_sunset * deep);
    return add3(splat3(1.0f), mix3(added, scale3(colour3(0.1f, 0.24f, 0.58f), palette.stepped), closed));
}

/* `own` is the light that a cloud itself sends, before the haze is added. Under a closed deck tones lie closer
 * together. */
FORMULA float3 styled_light(cloud_palette palette, usual_light light, float3 own, float sky_share) {
    float grey = luminance(own) + 1e-12f;
    float high = smoothstep(0.05f, 0.45f, light.light_sine); /* a low sun leaves most of a cloud in shade */
    float open = 1.0f - light.closed;
    float in_open = luminance(add_scaled3(light.ambient, light.direct, mix(0.09f, 0.25f, high)));
    float in_deck = light.deck / (0.5f * luminance(add3(palette.lit, palette.shade)) + 1e-6f);
    /* The more cloud, the more of it is seen from under its base. */
    float underneath = 0.16f * smoothstep(0.15f, 0.7f, light.shaded) * mix(0.5f, 1.0f, high);
    float usual = mix(in_deck, in_open * (1.0f + 0.8f * light.tops) * (1.0f - underneath), open) + 1e-12f;
    float stops = mix(0.6f, mix(1.15f, 0.95f, high) * (1.0f + underneath), open);
    float tone = log2f(grey / usual) / stops;
    /* Against a low sun, thin cloud is far brighter than the rest, and a look's colours would set it on fire. */
    float low_sun = (1.0f - high) * smoothstep(-0.2f, -0.1f, light.sun_sine);
    float glaring = palette.vivid * low_sun * saturate(0.45f * tone - 0.25f);
    tone -= 0.27f * palette.vivid * low_sun * maxf(tone - 0.3f, 0.0f);
    /* By day a tower would lose its billows in white. */
    float shoulder = 0.43f * (1.0f - 0.7f * low_sun) * open * saturate(5.0f * light.sun_sine);
    tone -= palette.vivid * shoulder * maxf(tone - 0.55f, 0.0f);
    /* Some form stays within each step, as a painter would leave it; the less, the more the cloud is cut out. */
    float flatness = mix(mix(0.17f, 0.49f, high), 0.95f, square(palette.hardness)) * palette.stepped;
    tone = mix(tone, stepped_tone(palette, light.closed, tone, sky_share), flatness);
    /* Lights in the open are already near white, so there contrast mostly deepens the shade. */
    float headroom = maxf(0.35f + 6.0f * underneath * open, light.closed);
    float raised = (palette.contrast - 1.0f) * minf(tone, headroom * minf(tone, 1.0f));
    /* Sun and sky mix to grey. A painter keeps them apart: each tone has one hue, with more sun the lighter it is. */
    float3 of_tone = add_scaled3(light.ambient, light.direct, 0.03f + 0.5f * square(saturate(0.5f * tone + 0.5f)));
    float3 hue = mix3(scale3(own, 1.0f / grey), scale3(of_tone, 1.0f / (luminance(of_tone) + 1e-12f)),
                      maxf(0.8f * palette.stepped, 0.25f * palette.vivid) * open);
    hue = mix3(mix3(splat3(1.0f), hue, palette.saturation), colour3(1.5f, 0.88f, 0.72f), 0.65f * glaring);
    hue = mul3(colour3(maxf(hue.x, 0.0f), maxf(hue.y, 0.0f), maxf(hue.z, 0.0f)),
               painters_tint(palette, light.closed, tone, sky_share, low_sun));
    /* Against the light, tones span more. Under a broken deck, even the lightest part of a cloud is in shade. */
    float lit = smoothstep(-1.0f, 1.0f + 0.9f * low_sun, tone) *
                maxf(mix(0.55f * high, 1.0f, smoothstep(0.1f, 0.6f, light.sunlit)), light.closed);
    /* Halfway between a warm light and a cool shade is grey, so the shade's hue lingers. */
    float3 paint = mix3(palette.shade, palette.lit, lit);
    float3 lingering =
        colour3(maxf(paint.x, palette.shade.x), maxf(paint.y, palette.shade.y), maxf(paint.z, palette.shade.z));
    paint = mix3(paint, lingering, 2.6f * palette.stepped * (1.0f - lit) * high);
    return scale3(mul3(hue, paint), usual * exp2f(stops * (tone + raised)));
}

#endif
