// One billboard an instance, as a strip of eight vertices. With SHADE it feeds cloud_shading.glsl, and with PLACE it
// stands in the sky; with only the first it fills a tile of the cache, and with only the second it reads one.
#ifdef SHADE
BLOCK(instance_block, billow_block3, 3) {
    shaded_billboard billboards[INSTANCE_VECTORS / SHADED_BILLBOARD_VECTORS];
};
#define PLACEMENT billboards[gl_InstanceID].placed
#else
BLOCK(instance_block, billow_block3, 3) {
    placed_billboard billboards[INSTANCE_VECTORS / PLACED_BILLBOARD_VECTORS];
};
#define PLACEMENT billboards[gl_InstanceID]
#endif

#if PICTURES && defined(PLACE) && OUTPUT != OUTPUT_OPACITY
// The air leaves a picture's colours alone until it is far off.
void colour_as_photographed() {
    float through = mix(direct_colour.a, pow(max(-haze_colour.a, 1e-6), 1.0 / 0.6), haze_thins);
    float hazy = falloff(0.75, 0.2, through);
    direct_colour.rgb = picture_tint * mix(1.0, direct_colour.a, hazy);
    haze_colour.rgb *= hazy;
    haze_colour.a = mix(haze_colour.a, mix(-1.0, haze_colour.a, hazy), haze_thins);
}
#endif

vec2 corner(vec4 a, vec4 b) {
    int i = gl_VertexID;
#ifdef OUTLINES
    i = i < 4 ? 2 * i : max(15 - 2 * i, 0); // round the rim and back to the start, not zigzag across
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
    placed_billboard cloud = PLACEMENT;
    vec2 point = corner(cloud.outline_ahead, cloud.outline_behind);
    vec3 ray = cloud.origin + point.x * cloud.across + point.y * cloud.up;
#if PICTURES
    treatment = cloud.treatment;
#endif
#ifdef SHADE
    sight = ray;
    cloud_condition = billboards[gl_InstanceID].condition;
    weathered = billboards[gl_InstanceID].weathering;
    sprite_view first = billboards[gl_InstanceID].first;
    first_place = vec4(mat2(first.map) * point + first.offset, first.atlas_scale, first.bias);
    first_bounds = first.bounds;
    first_weights = first.weights;
    first_later_weights = first.later_weights;
#ifndef ONE_VIEW
    sprite_view second = billboards[gl_InstanceID].second;
    second_place = vec4(mat2(second.map) * point + second.offset, second.atlas_scale, second.bias);
    second_bounds = second.bounds;
    second_weights = second.weights;
    second_later_weights = second.later_weights;
#endif
#elif defined(PLACE)
    cache_place = point * cloud.tile.xy + cloud.tile.zw;
#endif
#ifdef PLACE
    // In its neighbours' shadow, some light still reaches a cloud through them and off them, unless that light is low.
    opacities_and_shadow = vec4(cloud.opacity, cloud.opacity_nearer, cloud.shadow_height,
                                clamp(0.8 * light_direction.y - 0.02, mix(0.19, 0.27, smoothstep(0.3, 0.85, dot(normalize(ray), light_direction))), 0.34));
#if OUTPUT != OUTPUT_OPACITY
    // What is seen of a cloud is its near side, about a third of a unit before its middle.
    float unit = length(cloud.across);
    float height = cloud.height + max(point.y, 0.0) * unit * cloud.metres * length(cloud.origin.xz);
    vec3 offset = normalize(ray) * cloud.metres * max(1.0 - 0.4 * unit, 0.7);
    // Haze thins quickly above a tall cloud's base. Taken there, it would be smeared up the whole cloud.
    offset.y = max(offset.y, cloud.metres * min(0.22 * unit, 0.1));
    // A tower stands above most of the haze, and shades what is before its foot.
    float clearing = cloud.towering * smoothstep(0.0, 0.3, light_direction.y) * (1.0 - closure);
#if STYLED
    // A painter keeps far clouds clear.
    offset *= 1.0 - 0.29 * style_vivid * cloud.metres / (cloud.metres + 4000.0);
#endif
    colour_vertex(offset * (1.0 - 0.42 * clearing), height);
    haze_colour.rgb *= 1.0 - 0.62 * clearing * direct_colour.a * saturate(1.0 - point.y);
    // A low light comes in lanes, between clouds that are too far off to be listed.
    float lane = (offset.x * light_direction.z - offset.z * light_direction.x) / 330.0 + dot(offset.xz, light_direction.xz) / 2100.0;
    opacities_and_shadow.z += falloff(0.22, 0.06, light_direction.y) * (0.3 * sin(lane) + 0.09);
    // Beside the light, a ray to the eye is all but a ray from the light. An edge that is seen against the sky is lit.
    opacities_and_shadow.z = mix(opacities_and_shadow.z, -0.15, smoothstep(0.95, 0.99, dot(normalize(ray), light_direction)));
#if PICTURES
    if (treatment > 1.5) {
        colour_as_photographed();
    }
#endif
#endif
    gl_Position = to_clip * vec4(ray, 1.0);
#else
    gl_Position = to_clip * vec4((point * cloud.tile.xy + cloud.tile.zw) * 2.0 - 1.0, 0.5, 1.0);
#endif
}
