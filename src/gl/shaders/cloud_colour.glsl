// From a cloud's shading to a premultiplied pixel.
uniform vec3 from_sky, from_ground;
in vec4 direct_colour, haze_colour;

// It sends `direct` of the direct light. Of the ambient light that it sends, `sky_share` is the sky's.
vec4 cloud_pixel(float direct, float sky_share, float opacity) {
#if OUTPUT == OUTPUT_OPACITY
    return vec4(opacity);
#else
    // Thin cloud turns the light from behind it only a little, so it hides less than its opacity says, and cannot smudge
    // a brighter cloud. Over a host's backdrop, the true opacity is kept.
    float hiding = haze_colour.a < 0.0 ? 1.0 : 0.5 + 0.5 * opacity * opacity;
    opacity *= hiding;
    direct /= hiding;
    vec3 radiance = direct_colour.rgb * direct + mix(from_ground, from_sky, sky_share) * direct_colour.a + haze_colour.rgb;
#if OUTPUT != OUTPUT_HDR
    // Light mixes before the tone curve, but the target blends after it. This opacity makes the two agree, which is
    // what gives a thin bright edge its glow.
    const float KNEE = OUTPUT == OUTPUT_DISPLAY ? 0.16 : 0.9;
    float own = opacity * (radiance.g + KNEE);
    opacity = own / (own + (1.0 - opacity) * (max(haze_colour.a, 0.2) + KNEE));
#endif
    return vec4(dithered(to_output(radiance)), 1.0) * (haze_colour.a < 0.0 ? -haze_colour.a * opacity : opacity);
#endif
}
