// A deck or a veil, from two fetches, or with DEEP three. Its opacity is the same as billow_sheet_opacity's.
uniform sampler2D noise, pattern;
uniform vec3 light_direction;
uniform vec2 sheet_weights; // of the pattern and the noise
uniform vec2 sheet_opacities;
uniform float sheet_bend, sheet_threshold, sheet_density, sheet_murk, sheet_closure;
in vec4 places, view_terms, light_terms;
#ifdef DEEP
in vec2 parallax;
#endif
out vec4 pixel;

const float SHARPNESS = -0.9; // mipmaps are chosen for the foreshortened axis, and would blur the other

// How much cloud shades the underside. A closed deck keeps the light and shade that it had when about to close.
float thickness_at(float field, float hanging, float farness) {
    float body = max(field - max(sheet_threshold, -1.7), 0.0);
    float closed = falloff(-1.5, -4.0, sheet_threshold);
    float thickness = 0.62 * sheet_murk * body * body + (0.5 + 0.45 * sheet_murk) * closed;
    // Lower masses hang before the deck, and give it depth.
    return thickness * (1.0 + 0.6 * smoothstep(-0.35, 0.9, hanging) * (1.0 + 0.3 * hanging) * (1.0 - farness));
}

// `slope` is toward the light, and `openness` says how little other cloud stands in a low light's way.
float direct_shading(float depth, float thickness, float slope, float openness) {
    float sine = light_terms.z;
    float cosine = dot(normalize(view_terms.xyz), light_direction);
    // A thin veil sends little light sideways. It brightens as it thickens, until it starts to shade itself.
    float scattered = mix(0.15 + 0.06 * cosine, 0.07 + 0.86 * max(sine, 0.0), depth / (depth + 1.2));
    float from_above = scattered / (1.0 + thickness) * (1.0 + 0.55 * cosine);
    float unshaded = clamp(0.14 + 0.1 * openness + 0.06 * cosine, 0.01, 0.45);
    float from_below = falloff(0.06, -0.01, sine) * depth / (depth + 1.0) * unshaded;
    float direct = from_above * max(1.0 + 0.26 * slope, 0.3) + from_below * max(0.7 + 0.75 * slope, 0.03);
    direct += forward_glow(cosine, min(depth, 5.0) + 5.0 * thickness);
    // Light that comes edge-on has passed through much of the sheet already.
    return direct * mix(0.42, 1.0, max(smoothstep(0.0, 0.3, sine), min(0.6 * depth, 0.7)));
}

void main() {
    // In deviations: the value, its two slopes, and its twin.
    vec4 broad = texture(noise, places.zw, SHARPNESS) * 6.0 - 3.0;
    vec2 place = places.xy + sheet_bend * broad.xw;
    vec4 fine = texture(pattern, place, SHARPNESS) * 6.0 - 3.0;
    float field = dot(sheet_weights, vec2(fine.x, broad.x));
    float excess = max(field - sheet_threshold, 0.0);
    float depth = sheet_density * excess * excess;
    // Far off, the lumps are smaller than a pixel and hide one another, and what shows is their average.
    float farness = light_terms.w;
    float opacity = mix(1.0 - exp(-depth * view_terms.w), min(1.3 * sheet_closure, 1.0), farness);

#ifdef DEEP
    // Thick parts hang lower, so the ray meets them sooner. Shading from there shows a lit side above a dark base.
    place += parallax * (1.0 + max(field - max(sheet_threshold, -1.5), 0.0));
    fine = texture(pattern, place, SHARPNESS) * 6.0 - 3.0;
    field = dot(sheet_weights, vec2(fine.x, broad.x));
#endif
    // The lumps stand out in some parts and are smoothed over in others.
    float lumpiness = clamp(0.7 + 0.38 * broad.w, 0.35, 1.3) * (1.0 - 0.85 * farness);
    float smoothed = field - (1.0 - lumpiness) * sheet_weights.x * fine.x * min(0.5 * depth, 1.0);
    float thickness = thickness_at(smoothed, 0.62 * fine.w + 0.78 * broad.w - 0.25, farness);
    float slope = -dot(fine.yz * lumpiness + 0.5 * broad.yz, light_terms.xy);
    float passed = 1.0 / (1.0 + thickness);
    vec3 shading = vec3(direct_shading(depth, thickness, slope, broad.w), 0.15 + 0.8 * passed, 1.0 - 0.6 * passed);
    pixel = cloud_pixel(shading, shared_opacity(opacity, sheet_opacities));
}
