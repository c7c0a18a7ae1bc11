// One billboard an instance, as a strip of eight vertices. With SHADE it feeds cloud_shading.glsl, and with PLACE it
// stands in the sky; with only the first it fills a tile of the cache, and with only the second it reads one.
layout(location = 0) in vec4 origin;  // and the metres to one unit of it
layout(location = 1) in vec4 across;  // and the opacity
layout(location = 2) in vec4 up;      // and the opacity of its nearer copy
layout(location = 3) in vec4 outline_ahead;
layout(location = 4) in vec4 outline_behind;
layout(location = 5) in vec4 tile;    // scale and offset from the plane to the cache
layout(location = 6) in vec4 surface; // height of its base, height of its shadow, churn, treatment plus noise origin

#ifdef SHADE
layout(location = 7) in vec4 condition; // strength, morph, density, distortion
// An attribute of pairs holds two whole numbers of 12 bits in each float, as there are only 16 attributes.
layout(location = 8) in vec4 bound_pairs;
layout(location = 9) in vec4 first_map;
layout(location = 10) in vec4 first_offset; // then its scale in the atlas, and its light's bias
layout(location = 11) in vec4 first_weight_pairs;
layout(location = 12) in vec4 second_map;
layout(location = 13) in vec4 second_offset;
layout(location = 14) in vec4 second_weight_pairs;
uniform vec2 atlas_step; // what bounds are counted in
out vec3 sight;
out vec4 cloud_condition;
out vec2 noise_phase;
out vec4 first_place, first_bounds, first_weights, first_later_weights;
out vec4 second_place, second_bounds, second_weights, second_later_weights;
#elif defined(PLACE)
out vec2 cache_place;
#endif
#ifdef PLACE
out vec4 opacities_and_shadow;
#endif

#if PICTURES
out float treatment;
#if defined(PLACE) && OUTPUT != OUTPUT_OPACITY
uniform vec3 picture_tint;

// The air leaves a picture's colours alone until it is far off.
void colour_as_photographed() {
    float through = mix(direct_colour.a, pow(max(-haze_colour.a, 1e-6), 1.0 / 0.6), haze_thins);
    float hazy = falloff(0.75, 0.2, through);
    direct_colour.rgb = picture_tint * mix(1.0, direct_colour.a, hazy);
    haze_colour.rgb *= hazy;
    haze_colour.a = mix(haze_colour.a, mix(-1.0, haze_colour.a, hazy), haze_thins);
}
#endif
#endif

vec4 unpaired(vec2 pairs) {
    vec2 high = floor(pairs / 4096.0);
    return vec4(pairs - 4096.0 * high, high).xzyw;
}

// As instances.c packs them.
vec4 weights_of(vec2 pairs) {
    return (unpaired(pairs) - 2048.0) / 400.0;
}

vec2 corner() {
    vec4 a = outline_ahead;
    vec4 b = outline_behind;
    int i = gl_VertexID;
#ifdef OUTLINES
    i = i < 4 ? 2 * i : 15 - 2 * i; // round the rim, not zigzag across
#endif
    return i == 0 ? vec2(a.x, a.y - a.x)
         : i == 1 ? vec2(a.x, a.x - b.w)
         : i == 2 ? vec2(a.y - a.z, a.z)
         : i == 3 ? vec2(b.w - b.z, -b.z)
         : i == 4 ? vec2(a.z - a.w, a.z)
         : i == 5 ? vec2(b.z - b.y, -b.z)
         : i == 6 ? vec2(-b.x, a.w - b.x)
                  : vec2(-b.x, b.x - b.y);
}

void main() {
    vec2 point = corner();
    vec3 ray = origin.xyz + point.x * across.xyz + point.y * up.xyz;
#if PICTURES
    treatment = floor(surface.w);
#endif
#ifdef SHADE
    sight = ray;
    cloud_condition = condition;
    noise_phase = vec2(surface.z, fract(surface.w));
    first_place = vec4(mat2(first_map) * point + first_offset.xy, first_offset.zw);
    first_bounds = unpaired(bound_pairs.xy) * atlas_step.xyxy;
    first_weights = weights_of(first_weight_pairs.xy);
    first_later_weights = weights_of(first_weight_pairs.zw);
    second_place = vec4(mat2(second_map) * point + second_offset.xy, second_offset.zw);
    second_bounds = unpaired(bound_pairs.zw) * atlas_step.xyxy;
    second_weights = weights_of(second_weight_pairs.xy);
    second_later_weights = weights_of(second_weight_pairs.zw);
#elif defined(PLACE)
    cache_place = point * tile.xy + tile.zw;
#endif
#ifdef PLACE
    // In its neighbours' shadow, some light still reaches a cloud through them and off them, unless that light is low.
    opacities_and_shadow = vec4(across.w, up.w, surface.y, clamp(0.07 + 0.5 * light_direction.y, 0.07, 0.3));
#if OUTPUT != OUTPUT_OPACITY
    // What is seen of a cloud is its near side, about a third of a unit before its middle.
    float unit = length(across.xyz);
    float height = surface.x + max(point.y, 0.0) * unit * origin.w * length(origin.xz);
    vec3 offset = normalize(ray) * origin.w * max(1.0 - 0.4 * unit, 0.7);
    // Haze thins quickly above a tall cloud's base. Taken there, it would be smeared up the whole cloud.
    offset.y = max(offset.y, origin.w * min(0.22 * unit, 0.1));
    colour_vertex(offset, height);
#if PICTURES
    if (treatment > 1.5) {
        colour_as_photographed();
    }
#endif
#endif
    gl_Position = to_clip * vec4(ray, 1.0);
#else
    gl_Position = vec4((point * tile.xy + tile.zw) * 2.0 - 1.0, 0.5, 1.0);
#endif
}
