// A look's controls of the clouds; core/frame.h describes them. STYLED is 0 if it uses none, and then all is left as is.
#if STYLED

// A drawn, hard outline is round, and not torn.
#define styled_raggedness(raggedness) ((raggedness) * (1.0 - style_stepped * mix(0.25, 1.0, style_hardness)))

#ifdef SHADE
// Round dabs of a brush lie over one another on a jittered grid. This is the way to the middle of the topmost.
vec2 to_dab(vec2 place, float blur) {
    vec2 cell = floor(place);
    vec4 xs = cell.x + vec4(0.0, 1.0, 0.0, 1.0), ys = cell.y + vec4(0.0, 0.0, 1.0, 1.0);
    vec4 chance = fract(xs * 0.3183 + ys * 0.7549);
    chance = fract(41.0 * chance * (chance + 1.7));
    xs += 0.44 * (chance - 0.5) - place.x;
    ys += 0.44 * (fract(17.0 * chance) - 0.5) - place.y;
    vec4 shares = clamp((0.6 - xs * xs - ys * ys) / blur, 0.0, 1.0);
    vec4 order = 1.0 + 4.0 * fract(5.0 * chance);
    order *= order;
    shares *= shares * shares * order * order;
    return vec2(dot(shares, xs), dot(shares, ys)) / (dot(shares, vec4(1.0)) + 0.2);
}

// A painted cloud's light is read nearer the middles of dabs, so its tones meet in scallops and not along contours, and an
// even part stays even. Its outline is left alone. `place` is as sample_view has it, and `inside` is in cloud units.
vec2 styled_texel(vec2 texel, vec4 place, float inside, float grain, float noise_level) {
    const mat2 TO_GRID = mat2(27.0, -11.0, 12.0, 39.0);
    const mat2 FROM_GRID = mat2(39.0, 11.0, -12.0, 27.0) / 1185.0;
    float pixel_width = exp2(noise_level) * (34.0 / 300.0);
    vec2 offset = FROM_GRID * to_dab(TO_GRID * place.xy + 0.16 * grain, 0.25 + 3.5 * pixel_width);
    float painted = style_stepped * float(!is_picture()) * saturate(2.0 - 3.3 * pixel_width) * saturate(25.0 * inside - 0.25);
    return texel + offset * vec2(1.0, atlas_aspect) * (0.4 * painted * place.z);
}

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
// Tones run from about -1 in the shade to 1.5 in the full sun, and the steps lie evenly between those. As in a painting,
// their borders are crisp on lit parts that face the sky, and melt on the undersides, unless the cloud is cut out. The
// lightest step stops short of white, which leaves room for the form within it.
float stepped_tone(float tone, float sky_share) {
    float span = 2.5 - 0.5 * closure;
    float gaps = style_steps - 1.0;
    float place = saturate((tone + 1.12) / span) * gaps;
    float melting = max(falloff(0.55, 0.25, sky_share), falloff(0.4, -0.3, tone)) * (1.0 - style_hardness);
    float border = min(0.03 + 0.02 * gaps + 0.3 * style_softness + 0.35 * melting, 0.5);
    return (span - 0.8) * (floor(place) + smoothstep(0.5 - border, 0.5 + border, fract(place))) / gaps - 0.85;
}

// What a painter adds to the light's own colours. Light from below fills the deepest shade, and a low sun passes into the
// shade through rose.
vec3 painters_tint(float tone, float sky_share, float low_sun) {
    vec3 reflected = vec3(0.7, 0.36, 0.16) * falloff(0.3, -0.9, tone) * mix(0.35, 1.0, falloff(0.55, 0.15, sky_share));
    vec3 at_sunset = vec3(0.4, 0.0, 0.15) * falloff(1.3, 0.0, abs(tone)) + vec3(0.1, 0.3, 0.3) * falloff(0.6, -0.8, tone);
    return 1.0 + mix(style_stepped * reflected + low_sun * max(style_stepped, 0.7 * style_vivid) * at_sunset, style_stepped * vec3(0.08, 0.27, 0.45), closure);
}

// The light that a cloud itself sends, before the haze is added. It is judged against the usual light of its layer, so
// a look holds at any hour and exposure. Under a closed deck that is the sky's colour, and tones lie closer together.
vec3 styled_radiance(vec3 own, float sky_share) {
    float grey = dot(own, LUMINANCE) + 1e-12;
    vec3 ambient = mix(from_ground, from_sky, 0.6) * direct_colour.a;
    float high = smoothstep(0.05, 0.45, light_direction.y); // a low sun leaves most of a cloud in shade
    float in_open = dot(mix(0.08, 0.21, high) * direct_colour.rgb + ambient, LUMINANCE);
#ifdef VOLUME
    in_open *= 1.0 + 0.8 * smoothstep(800.0, 2500.0, eye_height); // from the air, most of what shows is sunlit tops
#endif
    float in_deck = dot(sky_colour, LUMINANCE) * direct_colour.a / (0.5 * dot(style_lit + style_shade, LUMINANCE) + 1e-6);
    // The more cloud, the more of it is seen from under its base.
    float underneath = 0.48 * smoothstep(0.15, 0.7, air_shade) * mix(0.5, 1.0, high);
    float usual = mix(in_open * (1.0 - underneath), in_deck, closure) + 1e-12;
    float stops = mix(mix(1.15, 0.95, high) * (1.0 - 0.5 * underneath), 0.6, closure);
    float tone = log2(grey / usual) / stops;
    // Against a low sun, thin cloud is far brighter than the rest, and a look's colours would set it on fire.
    float low_sun = (1.0 - high) * smoothstep(-0.2, -0.1, sun_direction.y);
    float enriched = style_vivid * low_sun;
    float glaring = enriched * saturate(0.4 * tone - 0.3);
    tone -= 0.36 * enriched * max(tone - 0.9, 0.0);
    // Some form stays within each step, as a painter would leave it; the less, the more the cloud is cut out.
    tone = mix(tone, stepped_tone(tone, sky_share), mix(mix(0.15, 0.34, high), 0.95, style_hardness * style_hardness) * style_stepped);
    // Lights in the open are already near white, so there contrast mostly deepens the shade.
    float headroom = max(0.3 + 2.0 * underneath * (1.0 - closure), closure);
    float raised = (style_contrast - 1.0) * min(tone, headroom * min(tone, 1.0)) + style_stepped * underneath * (1.0 - closure) * (1.5 + 0.7 * clamp(tone, -1.0, 1.0));
    // Each step has one hue too, with more of the sun in it the lighter it is.
    vec3 of_step = ambient + direct_colour.rgb * (0.03 + 0.5 * square(saturate(0.5 * tone + 0.5)));
    vec3 hue = mix(own / grey, of_step / (dot(of_step, LUMINANCE) + 1e-12), max(0.8 * style_stepped, 0.6 * style_vivid) * (1.0 - closure));
    hue = max(mix(vec3(1.0), hue, style_saturation - 0.45 * glaring), 0.0) * painters_tint(tone, sky_share, low_sun);
    // Under a broken deck, even the lightest part of a cloud is in shade.
    float lit = smoothstep(-1.0, 1.0, tone) * max(smoothstep(0.1, 0.6, sunlit), closure);
    return usual * exp2(stops * (tone + raised)) * hue * mix(style_shade, style_lit, lit);
}
#endif

#else
#define styled_raggedness(raggedness) (raggedness)
#define styled_shading(shading, inside, depth, cosine) (shading)
#define styled_sheet(direct, opacity, cosine) vec2(direct, opacity)
#define styled_texel(texel, place, inside, grain, noise_level) (texel)
#define styled_radiance(own, sky_share) (own)
#endif
