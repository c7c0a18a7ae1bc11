// What a host may paste into its own shaders. Ours use it too. It states its precision, as a host's default may be
// mediump, which ends at 65,504.

// From exposed radiance to sRGB display values. Like a camera's, the curve is steep through the middle tones, and rolls
// off to white at 2.5.
vec3 billow_display(highp vec3 radiance) {
    radiance = clamp(radiance, 0.0, 3.0);
    highp vec3 lifted = radiance * (0.46 + 1.42 * radiance);
    return min(1.11 * sqrt(lifted / (1.0 + lifted)), 1.0);
}

// The share of direct light that the clouds let through. Past the edge of the map it is the mean for the land.
float billow_cloud_shadow(sampler2D shadows, highp mat4 mapping, highp vec3 world_position) {
    highp vec4 mapped = mapping * vec4(world_position, 1.0);
    highp vec2 place = mapped.xy;
    highp vec2 from_middle = abs(place - 0.5);
    float mean = mapping[3].z;
    float outside = smoothstep(0.44, 0.5, max(from_middle.x, from_middle.y));
    // A position that has overflowed in the host's own hands is outside too.
    float share = all(lessThan(from_middle, vec2(0.5))) ? mix(textureLod(shadows, place, 0.0).r, mean, outside) : mean;
    // Above reachable clouds there is no shadow.
    return mapped.w < 1.0 ? mix(1.0, share, max(mapped.w, 0.0)) : share;
}

// Metres of air as dense as at the ground, from a height out to space, for three layers that each thin by e in their
// `scales`. The integral is a scaled complementary error function, in the closed form of Ren and MacKenzie (2007).
highp vec3 billow_metres_to_space(highp vec3 scales, highp float height, highp float sine) {
    highp vec3 level = 3160.7 * sqrt(scales); // the root of half pi times the earth's radius
    highp vec3 steep = abs(sine) * level / scales;
    return exp(clamp(-height / scales, -60.0, 3.0)) * level * 2.7519 / (1.7519 * steep + sqrt(steep * steep + 7.57295));
}

// The same for a ray that may first dip toward the earth.
highp vec3 billow_metres_ahead(highp vec3 scales, highp float height, highp float sine) {
    highp vec3 tail = billow_metres_to_space(scales, height, sine);
    return sine < 0.0 ? 2.0 * billow_metres_to_space(scales, height - sine * sine * 3180e3, 0.0) - tail : tail;
}

highp vec3 billow_metres_between(highp vec3 scales, highp float from, highp float to, highp float path) {
    highp float low = max(min(from, to), 0.0), high = max(max(from, to), 0.0);
    highp float slope = (high - low) / max(path, 1e-3), bend = path / 12720e3;
    return max(billow_metres_ahead(scales, low, slope - bend) - billow_metres_to_space(scales, high, slope + bend), 0.0);
}

// Henyey-Greenstein with a mean cosine of 0.68. It averages 1.
highp float billow_haze_phase(highp float cosine) {
    highp float base = 1.4624 - 1.36 * cosine;
    return 0.5376 / (base * sqrt(base));
}

// Fog lies low: before the clear air on a path that climbs, and behind it on one that drops by some of the fog's
// heights. It leaves `left` of the light.
highp vec3 billow_glow_with_fog(highp vec3 through, highp vec3 glow, highp vec3 left, highp vec3 fog, highp float drop) {
    highp float behind = 1.0 - exp(-max(drop, 0.0));
    return glow * mix(left, vec3(1.0), behind) + fog * (1.0 - left) * mix(vec3(1.0), through, behind);
}

#define BILLOW_HAZE_VECTORS 48

// The air between the eye and a point at `offset` from it, in world units: a surface there shows as its radiance times
// `through`, plus `glow`. `haze` is from billow_sky_haze_uniforms. Every index is a constant once the loop is unrolled,
// so that no driver need copy the array.
void billow_haze(highp vec4 haze[BILLOW_HAZE_VECTORS], highp vec3 offset, out highp vec3 through, out highp vec3 glow) {
    highp float units = length(offset) + 1e-12;
    highp vec3 ray = offset / units;
    highp float sine = dot(ray, haze[0].xyz), path = units * haze[0].w, eye = haze[1].w, horizon = haze[2].w;
    highp vec3 metres = billow_metres_between(vec3(haze[3].w, haze[4].w, haze[5].w), eye, eye + sine * path, path);
    highp vec3 depth = haze[3].rgb * metres.x + haze[4].rgb * metres.y;
    highp float phase = billow_haze_phase(dot(ray, haze[2].xyz));
    highp float aureole = phase * haze[4].g * metres.y / (depth.g + 1e-12);

    // The air's colour is given for 8 rings about the horizon, at 5 turns from the sun.
    highp float cosine = dot(ray, haze[1].xyz) * inversesqrt(max(1.0 - sine * sine, 1e-6));
    highp float turn = 4.0 * sqrt(clamp(0.5 - 0.5 * cosine, 0.0, 1.0));
    highp vec4 turns = max(1.0 - abs(turn - vec4(0.0, 1.0, 2.0, 3.0)), 0.0);
    highp float side = sine < horizon ? -1.0 : 1.0;
    highp float level = side * sqrt((sine - horizon) / (side - horizon));
    const highp float levels[9] = float[9](-9.0, -1.0, -0.6, -0.25, 0.0, 0.12, 0.27, 0.55, 1.0);
    highp vec3 colour = vec3(0.0);
    for (int ring = 0; ring < 8; ring++) {
        highp vec4 a = haze[8 + 5 * ring], b = haze[9 + 5 * ring], c = haze[10 + 5 * ring];
        highp vec3 there = a.rgb * turns.x + b.rgb * turns.y + c.rgb * turns.z + haze[11 + 5 * ring].rgb * turns.w +
                           haze[12 + 5 * ring].rgb * max(turn - 3.0, 0.0) + vec3(a.w, b.w, c.w) * aureole;
        highp float reached = clamp((level - levels[ring]) / (levels[ring + 1] - levels[ring]), 0.0, 1.0);
        colour = mix(colour, there, ring == 0 ? 1.0 : reached);
    }

    highp vec3 clear = exp(-depth), left = exp(-haze[5].rgb * metres.z);
    clear = mix(clear, clear.ggg, haze[6].w);
    through = clear * left;
    glow = billow_glow_with_fog(clear, colour * (1.0 - clear), left, haze[6].rgb + haze[7].rgb * phase,
                                min(-sine * path, eye) / haze[5].w);
}
