// From a cloud's shading to a premultiplied pixel.
uniform vec3 from_sky, from_ground;
in vec3 direct_colour, haze_colour;
in vec2 air_terms;

// `shares` are a billow_cloud's opacity and opacity_nearer.
float shared_opacity(float opacity, vec2 shares) {
    return opacity * shares.x / max(1.0 - opacity * shares.y, 1e-4);
}

// `shading` is how much it sends of the direct light, the sky's and the ground's.
vec4 cloud_pixel(vec3 shading, float opacity) {
#if OUTPUT == OUTPUT_OPACITY
    return vec4(opacity);
#else
    shading.yz *= air_terms.x;
    vec3 radiance = direct_colour * shading.x + from_sky * shading.y + from_ground * shading.z + haze_colour;
#if OUTPUT != OUTPUT_HDR
    // Light mixes before the tone curve, but the target blends after it. This opacity makes the two agree, which is
    // what gives a thin bright edge its glow.
    const float KNEE = OUTPUT == OUTPUT_DISPLAY ? 0.16 : 0.9;
    float own = opacity * (radiance.g + KNEE);
    opacity = own / (own + (1.0 - opacity) * (max(air_terms.y, 0.2) + KNEE));
#endif
    return vec4(dithered(to_output(radiance)), 1.0) * (air_terms.y < 0.0 ? -air_terms.y * opacity : opacity);
#endif
}
