// A look's controls of the clouds; core/frame.h describes them. STYLED is 0 if it uses none, and then all is left as is.
#if STYLED

// A drawn, hard outline is round, and not torn.
#define styled_raggedness(raggedness) ((raggedness) * (1.0 - style_stepped * style_hardness))

#ifdef SHADE
// A cloud's shading as cloud_shading.glsl gives it, with its rim light and its edge.
vec4 styled_shading(vec4 shading, float inside, float depth, float cosine) {
    float rim = falloff(0.05, 0.0, inside) * (0.3 + 0.7 * smoothstep(-0.2, 0.9, cosine));
    // The rim is the light's, so it skips the base and the far side.
    shading.x += style_rim * rim * smoothstep(0.15, 0.8, shading.x);
    // No hardened edge is narrower than a pixel. The cube root of the depth runs about straight across it.
    float root = pow(depth + 1e-6, 1.0 / 3.0);
    float step_across = fwidth(root) + 1e-6;
    float smoothed = saturate((root - 0.85) / (1.2 * step_across) + 0.5);
    float opacity = styled_cloud_opacity(shading.w, inside, style_hardness, style_softness);
    return vec4(shading.xyz, mix(opacity, smoothed, style_hardness * smoothstep(0.05, 0.2, step_across)));
}
#endif

#ifdef SHEET
// Its direct light and its opacity. A sheet is thin wherever it is near an edge.
vec2 styled_sheet(float direct, float opacity, float cosine) {
    float rim = falloff(0.97, 0.6, opacity) * (0.3 + 0.7 * smoothstep(-0.2, 0.9, cosine)) * sheet.relief;
    return vec2(direct * (1.0 + style_rim * rim), styled_sheet_opacity(opacity, sheet.relief, style_hardness, style_softness));
}
#endif

#if defined(SHEET) || defined(PLACE) || defined(CURTAIN) || defined(VOLUME)
// Tones run from about -1 in the shade to 1.5 in the full sun. The steps lie evenly between those, and their borders are narrow.
float stepped_tone(float tone) {
    float span = 2.5 - 0.5 * closure;
    float gaps = style_steps - 1.0;
    float place = saturate((tone + 1.0) / span) * gaps;
    float border = 0.05 + 0.3 * style_softness + 0.02 * gaps;
    return span * (floor(place) + smoothstep(0.5 - border, 0.5 + border, fract(place))) / gaps - 1.0;
}

// The light that a cloud itself sends, before the haze is added. It is judged against the usual light of its layer, so
// a look holds at any hour and exposure. Under a closed deck that is the sky's colour, and tones lie closer together.
vec3 styled_radiance(vec3 own) {
    float grey = dot(own, LUMINANCE) + 1e-12;
    vec3 ambient = mix(from_ground, from_sky, 0.6) * direct_colour.a;
    float high = smoothstep(0.05, 0.45, light_direction.y); // a low sun leaves most of a cloud in shade
    float in_open = dot(mix(0.08, 0.21, high) * direct_colour.rgb + ambient, LUMINANCE);
    in_open *= 1.0 - 0.55 * air_shade * air_shade; // the more cloud, the more of it is seen from under its base
    float in_deck = dot(sky_colour, LUMINANCE) * direct_colour.a / (0.5 * dot(style_lit + style_shade, LUMINANCE) + 1e-6);
    float usual = mix(in_open, in_deck, closure) + 1e-12;
    float stops = mix(mix(1.15, 0.95, high), 0.6, closure);
    float tone = log2(grey / usual) / stops;
    // Some form stays within each step, as a painter would leave it; the less, the more the cloud is cut out.
    tone = mix(tone, stepped_tone(tone), mix(0.55, 0.95, style_hardness * style_hardness) * style_stepped);
    // Lights are already near white, so contrast mostly deepens the shade.
    float shown = usual * exp2(stops * (tone + (style_contrast - 1.0) * min(tone, (0.4 + 0.6 * closure) * min(tone, 1.0))));
    // Each step has one hue too, with more of the sun in it the lighter it is.
    vec3 of_step = ambient + direct_colour.rgb * (0.03 + 0.5 * square(saturate(0.5 * tone + 0.5)));
    vec3 hue = mix(own / grey, of_step / (dot(of_step, LUMINANCE) + 1e-12), 0.8 * style_stepped * (1.0 - closure));
    // The brightest edges pale instead, or a golden one would be clipped to lemon.
    float paling = 2.5 * max(style_saturation - 1.0, 0.0) * smoothstep(0.4, 1.4, shown);
    hue = max(mix(vec3(1.0), hue, max(style_saturation - paling, 0.7 * min(style_saturation, 1.0))), 0.0);
    // Under a broken deck, even the lightest part of a cloud is in shade.
    float lit = smoothstep(-1.0, 1.0, tone) * max(smoothstep(0.1, 0.6, sunlit), closure);
    return shown * hue * mix(style_shade, style_lit, lit);
}
#endif

#else
#define styled_raggedness(raggedness) (raggedness)
#define styled_shading(shading, inside, depth, cosine) (shading)
#define styled_sheet(direct, opacity, cosine) vec2(direct, opacity)
#define styled_radiance(own) (own)
#endif
