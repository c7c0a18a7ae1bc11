// The shadows that volumes cast on one another and on the land. A place has its height above the ground as y.

volume_point point_at(cloud_volume volume, volume_swell swell, vec3 at, int sizes, float blur) {
    return volume_at(volume, plan_pattern, billows_pattern, swell, at.x, at.y, at.z, sizes, blur);
}

vec3 light_over(vec3 at) {
    return light_direction + vec3(0.0, 2.0 * CURVING * dot(at.xz, light_direction.xz), 0.0);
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

// What the layers of water other than `own` leave of the direct light.
float sunlit_at(vec3 at, int own, int waters) {
    float depth = 0.0;
    int i = own == 0 && waters > 1 ? 1 : 0;
    do {
        depth += i == own ? 0.0 : depth_toward_light(volumes[i], at, light_over(at));
        i += i + 1 == own ? 2 : 1;
    } while (i < waters);
    return 1.0 / (1.0 + depth * (0.3 + 0.05 * depth));
}
