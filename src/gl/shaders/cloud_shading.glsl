// The first stage: lights, morphs and erodes one sprite. Its opacity is the same as in core/field/occlusion.c.
uniform sampler2D optical_depths, side_lights, other_lights, noise, pattern;
uniform vec3 light_direction;
uniform float mipmap_bias;
uniform float atlas_aspect; // width over height
in vec4 view_places;        // cloud units from each view's corner
in vec4 ray_and_rise, margins_ahead, margins_behind;
in vec4 cloud_condition, cloud_detail, view_lights, first_rectangle, second_rectangle;
in float elevation_sine, cloud_density;

// Periods of a pattern to a cloud unit. The broad one bends the whole cloud, and the fine one gives it billows.
const float BROAD_NOISE_SCALE = 0.2;
const float FINE_NOISE_SCALE = 0.36;
const float WISP_NOISE_SCALE = 0.9; // for when it is near

#ifdef SINGLE
const bool MAY_MORPH = false;
#else
const bool MAY_MORPH = true;
#endif

// Thickness that no cloud keeps. Veils so faint would widen its polygon for very little.
const float FAINT_VEIL = 0.03;

struct CloudSample {
    vec3 form;  // cube root of the optical depth, distance inside the outline, grain
    vec4 light; // direct, sky, ground, and how far up the cloud it is
};

CloudSample sample_view(vec2 place, vec2 level_light, vec4 rectangle, float scale) {
    float churn = cloud_detail.z;
    float origin = cloud_detail.w;
    vec4 broad = texture(noise, place * BROAD_NOISE_SCALE + vec2(origin, 7.0 * origin - churn)) * 6.0 - 3.0;
    vec4 fine = texture(pattern, place * FINE_NOISE_SCALE + vec2(3.0 * origin, -2.0 * churn), mipmap_bias) * 6.0 - 3.0;
    vec4 wisps = texture(noise, place * WISP_NOISE_SCALE + 0.012 * fine.xw - vec2(0.0, 3.0 * churn)) * 6.0 - 3.0;
    place += cloud_condition.w / 3.0 * broad.xw + 0.004 * (fine.xw + wisps.wx);
    vec2 texel = clamp(rectangle.xy + place * abs(scale) * vec2(1.0, atlas_aspect), rectangle.xy, rectangle.zw);
    float thickness = texture(optical_depths, texel, mipmap_bias).r;
    vec4 first = texture(side_lights, texel, mipmap_bias);   // right, left, above, below
    vec4 second = texture(other_lights, texel, mipmap_bias); // front, behind, distance, nearness
    vec4 sides = 2.0 * vec4(first.xy, second.xy) * vec4(first.xy, second.xy);
    vec2 ends = 2.0 * first.zw * first.zw;

    vec4 side_weights = max(vec4(level_light.x, -level_light.x, level_light.y, -level_light.y), 0.0);
    vec2 end_weights = max(vec2(light_direction.y, -light_direction.y), 0.0);
    float direct = dot(sides, side_weights * side_weights) + dot(ends, end_weights * end_weights);
    float around = dot(sides, vec4(0.25));

    // The patterns are a relief too, finer than the sprite's own, and strongest on the crown.
    bool overhead = scale < 0.0;
    vec2 light_in_view = vec2(level_light.x, overhead ? level_light.y : light_direction.y);
    float nearness = 3.0 * second.w - 1.5;
    float rise = overhead ? -nearness : ray_and_rise.w - nearness * elevation_sine;
    float billowing = (0.35 + 0.65 * smoothstep(0.0, 0.2, rise)) * clamp(0.8 + 0.4 * broad.w, 0.15, 1.4);
    float relief = 1.0 + billowing * (0.02 * fine.x - 0.026 * dot(fine.yz + 0.2 * wisps.yz, light_in_view));
    float mottling = 1.0 + 0.016 * wisps.w + 0.02 * fine.w;
    return CloudSample(vec3(thickness, second.z - 0.5, 0.55 * fine.x + 0.45 * broad.x + 0.7 * wisps.x),
                       vec4(vec3(direct * relief, mix(around, ends.x, 0.6), mix(around, ends.y, 0.6)) * mottling,
                            rise + 0.1 * broad.w));
}

// Each view takes over in patches: an even mix of two would be blurred.
CloudSample morphed(CloudSample here, CloudSample next, float morph) {
    float midway = 4.0 * morph * (1.0 - morph);
    float share = clamp(morph + 0.14 * midway * (next.form.z - here.form.z), 0.0, 1.0);
    float lit_share = share * (next.form.x + 0.02) / mix(here.form.x + 0.02, next.form.x + 0.02, share);
    vec3 form = mix(here.form, next.form, share);
    form.x *= mix(1.0, smoothstep(-0.05, 0.05, form.y + 0.015 * form.z), sqrt(midway));
    return CloudSample(form, mix(here.light, next.light, lit_share));
}

// The thickness that is left. A weak cloud loses its thin parts and its rim first.
float eroded(vec3 form, float weakness) {
    float cubed = weakness * weakness * weakness;
    float worn = weakness * max(0.62 - 0.15 * form.z - 0.7 * form.y, 0.1) + cubed * cubed + FAINT_VEIL;
    return max(form.x - worn, 0.0);
}

// The most thickness that it may have here. Even a whole cloud thins to a torn veil where it is not rising: low down,
// and as seen from below.
float fringe(vec3 form) {
    float sinking = mix(falloff(0.45, 0.0, ray_and_rise.w), 0.8, smoothstep(0.55, 0.75, elevation_sine));
    return max(form.y + 0.055 + 0.036 * form.z, 0.0) * mix(4.5, 1.5, clamp(sinking - 0.15 * form.z, 0.0, 1.0));
}

float optical_depth(float thickness) {
    return 32.0 * cloud_density * thickness * thickness * thickness;
}

vec3 relit(vec3 light, float rise, float depth) {
    // A mix of three lights is flatter than one light, and a denser cloud is darker where light has far to go.
    float cosine = dot(normalize(ray_and_rise.xyz), light_direction);
    float contrast = 1.08 + 0.3 * cloud_density + 0.2 * smoothstep(0.4, 1.0, cosine);
    light.xy = 0.74 * pow(light.xy / 0.8, vec2(contrast, 0.7 * contrast));
    float base = falloff(0.24, 0.0, rise) * depth / (depth + 2.0);
    light.x *= 1.0 - 0.4 * base * min(cloud_density, 1.3) * smoothstep(0.0, 0.25, light_direction.y);
    light.x *= 0.95 + 0.17 * cosine; // droplets send more light on than back
    light.x += forward_glow(cosine, depth);

    // Its neighbours' shadow climbs it from the base. Under a high light, they also send some of their own.
    float shade = cloud_condition.y;
    float shadowed = min(2.0 * shade, 1.0) * falloff(0.3, -0.25, rise + 0.25 - shade * (0.6 + 0.7 * shade));
    light.xy *= 1.0 - shadowed * vec2(mix(0.8, 0.52, smoothstep(0.0, 0.4, light_direction.y)), -0.08);
    return light;
}

// How much it sends of the direct light, the sky's and the ground's, and its opacity.
vec4 shade_cloud() {
    float morph = min(cloud_condition.z, 1.0); // interpolation may round it up
    CloudSample here = sample_view(view_places.xy, view_lights.xy, first_rectangle, cloud_detail.x);
    // Most clouds show one view, and some devices pay for a branch that is not taken.
    if (MAY_MORPH && morph > 0.0) {
        here = morphed(here, sample_view(view_places.zw, view_lights.zw, second_rectangle, cloud_detail.y), morph);
    }
    float weakness = 1.0 - cloud_condition.x;
    float whole = eroded(here.form, weakness);
    float veiled = fringe(here.form);
    // The fringe hardly touches the light, or its grain would mottle the whole cloud.
    float thickness = min(whole, 1.9 * veiled) * mix(1.0, 0.7, weakness);
    float opacity = 1.0 - exp(-optical_depth(min(whole, veiled) * mix(1.0, 0.7, weakness)));

    // What has worn thin no longer shades itself.
    const vec3 THIN_CLOUD = vec3(0.6, 0.6, 0.55);
    float thinned = clamp(1.0 - (thickness + 0.05) / (here.form.x + 0.05), 0.0, 1.0) * min(3.0 * weakness, 1.0);
    vec3 light = mix(here.light.xyz, max(here.light.xyz, THIN_CLOUD), thinned);
    // The polygon fits the likely cloud. A wisp that the noise carries farther fades, and is never cut straight.
    vec4 margins = min(margins_ahead, margins_behind);
    float inside = smoothstep(0.0, 0.04, min(min(margins.x, margins.y), min(margins.z, margins.w)));
    return vec4(relit(light, here.light.w, optical_depth(thickness)), inside * opacity);
}
