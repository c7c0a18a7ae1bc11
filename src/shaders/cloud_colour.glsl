// From a cloud's shading to a premultiplied pixel.

// Light mixes before the tone curve, and a target that is not HDR blends after it. These stand for the curve.
const float DISPLAY_KNEE = 0.16;
const float KNEE = OUTPUT == OUTPUT_DISPLAY ? DISPLAY_KNEE : 0.65;

// How much more a cloud of this radiance shows against the sky when light mixes than when the target blends.
float glow_of(vec3 radiance, float knee) {
    return (radiance.g + knee) / (max(haze_colour.a, 0.2) + knee);
}

vec3 cloud_radiance(float direct, float sky_share, vec3 tint) {
    vec3 ambient = mix(from_ground, from_sky, sky_share) * direct_colour.a;
    return max(styled_radiance(tint * (direct_colour.rgb * direct + ambient), sky_share) + haze_colour.rgb, 0.0);
}

// `glow` multiplies the odds of its opacity.
vec4 blended_pixel(vec3 radiance, float opacity, float glow) {
#if OUTPUT == OUTPUT_OPACITY
    return vec4(opacity);
#else
    opacity = opacity * glow / (opacity * glow + 1.0 - opacity);
    return vec4(dithered(to_output(radiance)), 1.0) * (haze_colour.a < 0.0 ? -haze_colour.a * opacity : opacity);
#endif
}

// One alpha cannot serve three channels: alone, it leaves an edge cyan, and a sunset lemon. This mends `share` of that.
// What is behind a sheet is the sky. Behind a billboard may also be the blue shade of another, against which an edge that
// a low sun gilds would turn green.
vec4 mixed_as_light(vec4 pixel, vec3 radiance, float opacity, float share) {
#if OUTPUT == OUTPUT_DISPLAY || OUTPUT == OUTPUT_LINEAR
#ifdef SHEET
    vec3 behind = sky_colour;
    const float trust = 1.0;
#else
    float high = smoothstep(0.12, 0.3, light_direction.y);
    vec3 behind = sky_colour * mix(vec3(0.5, 0.92, 1.0), vec3(1.0), high);
    float trust = OUTPUT == OUTPUT_DISPLAY ? mix(0.88, 0.65, high) : 0.6; // linear blending strays less
#endif
    vec3 mixed = to_output(mix(behind, radiance, opacity)) - (1.0 - pixel.a) * to_output(behind);
    // Added as a difference, which keeps the pixel's dither.
    pixel.rgb += (max(mixed, 0.0) - pixel.a * to_output(radiance)) * (haze_colour.a >= 0.0 ? trust * share : 0.0);
#endif
    return pixel;
}

// It sends `direct` of the direct light. Of the ambient light that it sends, `sky_share` is the sky's.
vec4 cloud_pixel(float direct, float sky_share, float opacity, vec3 tint) {
    // Thin cloud turns the light from behind it only a little, so it hides less than its opacity says, and cannot smudge
    // a brighter cloud. Over a host's backdrop, the true opacity is kept.
    bool over_our_sky = OUTPUT != OUTPUT_OPACITY && haze_colour.a >= 0.0;
    float hiding = over_our_sky ? mix(LEAST_HIDING, 1.0, opacity * opacity) : 1.0;
    vec3 radiance = cloud_radiance(direct / hiding, sky_share, tint);
    opacity *= hiding;
    // This makes blending agree with light, which is what gives a thin bright edge its glow.
    vec4 pixel = blended_pixel(radiance, opacity, OUTPUT == OUTPUT_HDR ? 1.0 : glow_of(radiance, KNEE));
    return mixed_as_light(pixel, radiance, opacity, 1.0);
}

// A picture's opacity is for blending display values already, so it is the other outputs that must be made to agree.
// `gilded` is 1 if it is relit by a low sun.
vec4 picture_pixel(vec3 radiance, float opacity, float gilded) {
    float glow = OUTPUT == OUTPUT_HDR ? 1.0 : glow_of(radiance, KNEE);
    float shown = glow_of(radiance, DISPLAY_KNEE);
    vec4 pixel = blended_pixel(radiance, opacity, glow / shown);
    return mixed_as_light(pixel, radiance, opacity / (opacity + (1.0 - opacity) * shown), gilded);
}
