// The light that a point just within a volume sends back along a ray. A place has its height above the ground as y.

volume_point point_at(cloud_volume volume, float swell, vec3 at, int sizes, float blur) {
    return volume_at(volume, plan_pattern, billows_pattern, swell, at.x, at.y, at.z, sizes, blur);
}

// Each look toward the light is about e times as far as the last, and stands for a stretch as long as that.
struct Lookout {
    float metres; // of cloud
    float facing; // the cosine of the light on the surface, averaged over its scales
};

void look_toward(inout Lookout sum, cloud_volume volume, float swell, vec3 at, volume_point here, vec3 light, float reach, int sizes, float weight) {
    volume_point there = point_at(volume, swell, at + light * reach, sizes, 0.0);
    sum.metres += reach * saturate(0.15 + (there.inside - 0.15 * there.edge) / (0.45 * reach + there.edge));
    sum.facing += weight * clamp((here.inside - there.inside) / reach, -1.0, 1.0);
}

// Amounts of direct light and of skylight. `cosine` is between the ray and the light.
vec2 light_at(cloud_volume volume, float swell, vec3 at, vec3 light, float cosine, float blur) {
    volume_point here = point_at(volume, swell, at, 3, blur);
    float unit = max(0.3 / volume.large.w, 0.5 * blur);
    Lookout sun = Lookout(0.0, 0.0);
    look_toward(sun, volume, swell, at, here, light, unit, 3, 0.13);
    look_toward(sun, volume, swell, at, here, light, 2.8 * unit, 2, 0.3);
    look_toward(sun, volume, swell, at, here, light, 7.5 * unit, 2, 0.32);
    look_toward(sun, volume, swell, at, here, light, 20.0 * unit, 1, 0.25);
    float near_depth = volume.extinction * sun.metres;
    look_toward(sun, volume, swell, at, here, light, 48.0 * unit, 1, 0.0);
    look_toward(sun, volume, swell, at, here, light, 110.0 * unit, 0, 0.0);
    float depth = volume.extinction * sun.metres;

    float sine = max(light.y, 0.0);
    float rise = saturate((at.y - volume.base) / volume.thickness);
    float above = volume.extinction * min(here.overhead, max(here.inside, 0.0) + here.overhead * falloff(2.5 * volume.base_relief + 2.0 * volume.relief, volume.base_relief, at.y - volume.base));
    float exposed = saturate(0.66 + 0.14 * here.bulge + 0.45 * (rise - 0.4));

    // Light that has turned once or twice, that which a surface gives back after many turns, and that which has come
    // right through.
    float forward = 0.1 * henyey_greenstein(0.75, cosine) * exp(-0.55 * depth) + 0.12 * henyey_greenstein(0.5, cosine) * exp(-0.2 * depth);
    float reflected = 0.52 * pow(saturate(0.2 + 0.8 * sun.facing), 1.3) / (1.0 + 0.02 * depth * depth);
    float through = mix(0.04 + 0.13 * sine, 0.36 * sine * (0.5 + 0.6 * sine), smoothstep(0.6, 1.0, volume.cover)) / (1.0 + 0.085 * min(depth, above + 0.35 * near_depth + 9.0));
    float open = 1.0 / (1.0 + 0.12 * above);
    float neighbours = (0.005 + 0.06 * sine) * sqrt(volume.cover) * open;
    return vec2(forward + reflected + through * mix(0.8, 1.0, exposed) + neighbours, open * mix(0.5, 1.1, exposed) + 0.22 * (1.0 - open) * (1.0 - volume.cover));
}

// The optical depth of a volume between a place and the light, roughly.
float depth_toward_light(cloud_volume volume, vec3 at, vec3 light) {
    float sine = max(light.y, 0.05);
    float near = max(volume.base - at.y, 0.0) / sine;
    float stretch = 0.25 * max(0.75 * volume.thickness - max(at.y - volume.base, 0.0), 0.0) / sine;
    vec3 along = vec3(light.x, sine, light.z);
    vec3 first = at + along * (near + 0.5 * stretch);
    float swell = swell_at(volume, plan_pattern, first.x, first.z);
    float shares = 0.0;
    for (float i = 0.0; i < 4.0; i += 1.0) {
        float inside = point_at(volume, swell, first + along * (i * stretch), 0, 0.0).inside;
        shares += square(saturate(0.4 + inside / (0.5 * stretch * sine + volume.relief)));
    }
    return volume.extinction * stretch * shares;
}
