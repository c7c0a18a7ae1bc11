// What flat sheets and deep ones share.
uniform sampler2D noise, pattern;
uniform vec3 light_direction;
uniform vec2 sheet_weights; // of the pattern and the noise
uniform vec2 sheet_opacities;
uniform float sheet_bend, sheet_threshold, sheet_density, sheet_murk, sheet_closure;
in vec4 places, view_terms, light_terms;
out vec4 pixel;

const float SHARPNESS = -0.9; // mipmaps are chosen for the foreshortened axis, and would blur the other

// A deck's lumps have sides, which catch more of the light than a level sheet does.
#ifdef DEEP
const float LIT_SIDES = 0.4;
#else
const float LIT_SIDES = 0.0;
#endif

// In deviations: the value, its two slopes, and its twin.
vec4 deviations(vec4 texel) {
    return texel * 6.0 - 3.0;
}

// `slope` is toward the light, and `openness` says how little other cloud stands in a low light's way.
float direct_shading(float depth, float thickness, float slope, float openness) {
    float sine = light_terms.z;
    float cosine = dot(normalize(view_terms.xyz), light_direction);
    float on_sides = LIT_SIDES * smoothstep(0.0, 0.3, sine) * min(4.0 - 4.0 * sheet_closure, 1.0);
    // A thin veil sends little light sideways. It brightens as it thickens, until it starts to shade itself.
    float scattered = mix(0.15 + 0.06 * cosine, 0.07 + 0.86 * max(sine, 0.0) + on_sides, depth / (depth + 1.2));
    float from_above = scattered / (1.0 + thickness) * (1.0 + 0.55 * cosine);
    float unshaded = clamp(0.14 + 0.1 * openness + 0.06 * cosine, 0.01, 0.45);
    float from_below = falloff(0.06, -0.01, sine) * depth / (depth + 1.0) * unshaded;
    float direct = from_above * max(1.0 + 0.26 * slope, 0.3) + from_below * max(0.7 + 0.75 * slope, 0.03);
    direct += forward_glow(cosine, min(depth, 5.0) + 5.0 * thickness);
    // Light that comes edge-on has passed through much of the sheet already.
    return direct * mix(0.42, 1.0, max(smoothstep(0.0, 0.3, sine), min(0.6 * depth, 0.7)));
}

vec4 sheet_pixel(float depth, float opacity, float thickness, float slope, float openness) {
    // Far off, the lumps are smaller than a pixel and hide one another, and what shows is their average.
    opacity = mix(opacity, min(1.3 * sheet_closure, 1.0), light_terms.w);
    float passed = 1.0 / (1.0 + thickness);
    vec3 shading = vec3(direct_shading(depth, thickness, slope, openness), 0.15 + 0.8 * passed, 1.0 - 0.6 * passed);
    return cloud_pixel(shading, shared_opacity(opacity, sheet_opacities));
}
