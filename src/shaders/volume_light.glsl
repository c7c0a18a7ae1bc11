// The light that a point just within a volume sends back along a ray. A place has its height above the ground as y.

volume_point point_at(cloud_volume volume, volume_swell swell, vec3 at, int sizes, float blur) {
    return volume_at(volume, plan_pattern, billows_pattern, swell, at.x, at.y, at.z, sizes, blur);
}

// Amounts of direct light and of skylight.
vec2 light_at(cloud_volume volume, vec3 at, vec3 ray, vec3 light, float blur) {
    volume_surroundings around = surroundings_at(volume, plan_pattern, billows_pattern, at, ray, light, blur);
    return fitted_light(around) + vec2(forward_glow(dot(ray, light), around.sun_depth), 0.0);
}

// The optical depth of a volume between a place and the light, roughly.
float depth_toward_light(cloud_volume volume, vec3 at, vec3 light) {
    float sine = max(light.y, 0.05);
    float near = max(volume.base - at.y, 0.0) / sine;
    float stretch = 0.25 * max(0.75 * volume.thickness - max(at.y - volume.base, 0.0), 0.0) / sine;
    vec3 along = vec3(light.x, sine, light.z);
    vec3 first = at + along * (near + 0.5 * stretch);
    volume_swell swell = swell_at(volume, plan_pattern, first.x, first.z);
    float shares = 0.0;
    for (float i = 0.0; i < 4.0; i += 1.0) {
        float inside = point_at(volume, swell, first + along * (i * stretch), 1, 0.0).inside;
        shares += square(saturate(0.4 + inside / (0.5 * stretch * sine + volume.relief)));
    }
    return volume.extinction * stretch * shares;
}
