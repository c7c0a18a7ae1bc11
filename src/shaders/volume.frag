// MARCH alone keeps a ray's sighting, COLOUR alone turns that into a pixel, and SHOW enlarges those for the host. With
// the first two together, it all happens at once.

#ifdef COLOUR
// `open` is 0 where the host's scene hides the sky.
vec4 coloured(vec4 sighting, vec3 from, vec3 ray, float open) {
    vec3 offset = ray * max(distance_of(sighting), 1.0);
    vec3 at = rays.camera + from + offset;
    colour_vertex(offset, at.y + dot(offset.xz, offset.xz) * (0.5 / EARTH_RADIUS));
    vec2 light = sighting.xy / max(sighting.w, 1e-4);
    // A wall that faces the sun is several times as bright as the mean top. A camera would stop down for it.
    float high = smoothstep(0.1, 0.5, light_direction.y);
    float facing = falloff(0.9, 0.3, dot(ray, light_direction));
    float broken = saturate(4.0 * rays.sunlit_land);
    float from_above = falloff(0.1, -0.02, ray.y);
    vec2 by_day = mix(vec2(1.25, 0.88), mix(vec2(2.3, 1.28), vec2(1.8, 1.1), from_above), broken);
    vec2 gains = mix(vec2(mix(0.55, 0.9, broken), 0.85), by_day, high);
    light *= vec2(mix(gains.x, gains.y, facing), mix(1.0, 0.88, broken) * (1.0 + 0.24 * from_above));
    light.x *= inversesqrt(1.0 + facing * square(light.x * dot(direct_colour.rgb, LUMINANCE) / 4.0));
    // Light that reaches the shade has come far through water and blue air.
    float lit = max(smoothstep(0.03, mix(0.34, 0.6, from_above), light.x), air_shade);
    vec3 radiance = cloud_radiance(light.x, light.y, mix(vec3(0.96, 1.01, 1.03), vec3(1.02, 1.0, 0.95), lit));
    float lost = lost_in_damp(length(offset), at.y + dot(offset.xz, offset.xz) * CURVING) * (1.0 - haze_thins);
    vec3 whitening = light_from_tops(ray);
    radiance = mix(radiance, damp_colour(ray, sky_colour) + whitening, lost);
    vec4 own = blended_pixel(radiance, sighting.w, OUTPUT == OUTPUT_HDR ? 1.0 : sqrt(glow_of(radiance, KNEE)));
#if OUTPUT != OUTPUT_OPACITY
    vec3 behind = whitening * falloff(0.12, 0.0, horizon_sine - ray.y) * open;
    own.rgb += (1.0 - own.a) * (to_output(sky_colour + behind) - to_output(sky_colour));
#endif
    return own;
}
#endif

// Light is squeezed, for a device that keeps sightings in bytes.
vec4 squeezed(vec4 sighting) {
    return vec4(sqrt(sighting.x / (1.0 + sighting.x)), sighting.yzw);
}

vec4 loosened(vec4 kept) {
    return vec4(square(kept.x) / (1.001 - square(kept.x)), kept.yzw);
}

void main() {
#if defined(MARCH) || defined(COLOUR)
    vec2 aim = place + rays.jitter;
#else
    vec2 aim = place;
#endif
    vec3 from = ray_origin(aim);
    vec3 ray = ray_direction(aim);
#if defined(MARCH) && defined(COLOUR)
    float scene = scene_distance(from, ray);
    vec4 sighting = sight_volumes(from, ray, scene);
    pixel = coloured(sighting, from, ray, step(NO_SCENE, scene));
    gl_FragDepth = fragment_depth(from + ray * distance_of(sighting));
#elif defined(MARCH)
    // As far as any pixel that will read this texel can see. Nearer ones are seen to as it is shown.
    float scene = NO_SCENE;
#ifdef SOFT
    scene = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        vec2 beside = aim + vec2(corner < 2 ? -1.0 : 1.0, (corner & 1) == 0 ? -1.0 : 1.0) * rays.texel_size;
        scene = max(scene, scene_distance(ray_origin(beside), ray_direction(beside)));
    }
#endif
    pixel = squeezed(sight_volumes(from, ray, scene));
#elif defined(COLOUR)
    pixel = coloured(loosened(texelFetch(sightings, ivec2(gl_FragCoord.xy), 0)), from, ray, 1.0);
#else
    vec2 kept = 0.5 + 0.5 * place;
    pixel = textureLod(cache, kept, 0.0);
    float metres = distance_of(textureLod(sightings, kept - 0.5 * rays.jitter, 0.0));
#ifdef SOFT
    pixel *= saturate(1.0 - (metres - scene_distance(from, ray)) / min(metres + 1.0, 150.0 + 0.03 * metres));
#endif
    gl_FragDepth = fragment_depth(from + ray * metres);
#endif
}
