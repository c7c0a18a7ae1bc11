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
    highp vec2 place = (mapping * vec4(world_position, 1.0)).xy;
    highp vec2 from_middle = abs(place - 0.5);
    float mean = mapping[3].z;
    float outside = smoothstep(0.44, 0.5, max(from_middle.x, from_middle.y));
    // A position that has overflowed in the host's own hands is outside too.
    return all(lessThan(from_middle, vec2(0.5))) ? mix(textureLod(shadows, place, 0.0).r, mean, outside) : mean;
}
