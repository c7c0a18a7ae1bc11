// What a host may paste into its own shaders. Ours use it too.

// From exposed radiance to sRGB display values. The curve is straight through the middle tones and has a long
// shoulder; encoding with a square root, not with sRGB's own curve, gives the shadows a camera's contrast.
vec3 billow_display(vec3 radiance) {
    vec3 lifted = radiance * (1.0 + 1.3 * radiance);
    return min(1.012 * sqrt(lifted / (1.0 + lifted)), 1.0);
}

// The share of direct light that the clouds let through. Past the edge of the map it is the mean for the land.
float billow_cloud_shadow(sampler2D shadows, mat4 mapping, vec3 world_position) {
    vec3 mapped = (mapping * vec4(world_position, 1.0)).xyz;
    vec2 from_middle = abs(mapped.xy - 0.5);
    float outside = smoothstep(0.44, 0.5, max(from_middle.x, from_middle.y));
    return mix(textureLod(shadows, mapped.xy, 0.0).r, mapped.z, outside);
}
