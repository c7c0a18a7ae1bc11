// What a host may paste into its own shaders. Ours use it too.

// From exposed radiance to sRGB display values. The curve is straight through the middle tones and reaches white
// at 2.5; encoding with a square root, not with sRGB's own curve, gives the shadows a camera's contrast.
vec3 billow_display(vec3 radiance) {
    vec3 lifted = radiance * (0.86 + 0.9 * radiance);
    return min(1.065 * sqrt(lifted / (1.0 + lifted)), 1.0);
}

// The share of direct light that the clouds let through. Past the edge of the map it is the mean for the land.
float billow_cloud_shadow(sampler2D shadows, mat4 mapping, vec3 world_position) {
    vec3 mapped = (mapping * vec4(world_position, 1.0)).xyz;
    vec2 from_middle = abs(mapped.xy - 0.5);
    float outside = smoothstep(0.44, 0.5, max(from_middle.x, from_middle.y));
    return mix(textureLod(shadows, mapped.xy, 0.0).r, mapped.z, outside);
}
