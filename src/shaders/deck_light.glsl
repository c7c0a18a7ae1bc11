// The light of a sheet of droplets, which a network has learnt from a path tracer.

// How steeply a pattern's texel rises along a level way.
float slope_along(vec3 way, vec2 to_x, vec2 to_y, vec4 texel) {
    return dot(way.xz * mat2(normalize(to_x), normalize(to_y)), texel.yz);
}

// The log of how much deeper the cloud is for its grain, which is finer than the network sees. A bulge's far side is
// seen through the bulge.
float grain_relief(sheet_ray ray, sheet_sight seen, vec3 along) {
    vec4 grain = sheet_grain_at(sheet, ray, seen.height);
    return 0.13 * ray.grain_weight * grain.x - 0.21 * slope_along(along, sheet.to_grain[0].xy, sheet.to_grain[1].xy, grain);
}

// This and the next are what the picture wants beyond the trace, judged beside photographs.
float cell_gain(sheet_ray ray, float diffused, float relief, float cosine, float day) {
    float thin = thinness_of(sheet);
    // A camera would open up as it turned from the sun, and one exposure for all directions cannot.
    float turned = falloff(1.2, -0.3, cosine);
    float exposure = mix(0.61 - 0.08 * thin, 1.72 + 0.2 * thin, turned);
    // Our tone curve is flatter than a camera's where these whites lie.
    float contrast = mix(0.7, 1.15, diffused) * exp(mix(-1.2, -0.9, thin) * relief * max(1.0 - diffused, mix(0.45 * (1.0 - day), 0.3, thin)));
    contrast *= mix(1.0, mix(0.76, 1.05, smoothstep(0.2, 0.85, diffused)), turned * (1.0 - thin));
    // The tops of real cells stand above the slab, and put some of their neighbours' fringes in shade.
    float overtopped = smoothstep(-0.7, 0.9, ray.low_grain.w + 0.5 * ray.swell.x + 0.8 * ray.farness) * day;
    float shaded = (0.72 - 0.27 * turned) * overtopped * smoothstep(0.25, 0.8, diffused) * sheet.closure * (1.0 - thin);
    return exposure * contrast * (1.0 - shaded);
}

// A thin sheet's light is near its peak at any depth, which would hide its cells wherever they touch.
float thin_gain(sheet_ray ray, sheet_sight seen, sheet_surroundings around, float day) {
    float sunward = slope_along(light_direction, sheet.to_shape[0].xy, sheet.to_shape[1].xy, seen.shape);
    float form = clamp(0.2 * seen.shape.x - 0.6 * sunward, -0.8, 0.6) * day * (1.0 - seen.through) * ray.shape_weight;
    float merged = smoothstep(-1.0, 2.0, ray.swell.w + 0.7 * ray.swell.x + 0.4 * ray.low_grain.w);
    return exp(thinness_of(sheet) * (form + 0.4 * around.sunward.w - 0.1 * around.slopes.x - 0.45 * merged + 0.21 * day - 0.22));
}

// What a setting sun lights well is gold. What it only grazes is dimmer still, and the sky turns that mauve.
vec3 dusk_tint(sheet_ray ray, float direct, float sun) {
    vec3 tint = mix(vec3(0.42, 0.54, 0.77), vec3(1.33, 1.64, 1.47), smoothstep(0.1, 0.95, direct * exp(0.25 * ray.swell.x)));
    return mix(vec3(1.0), tint, smoothstep(0.02, 0.15, direct) * falloff(0.1, 0.0, abs(sun)));
}

// Light spreads sideways and evens out a shallow sheet's cells, once they touch.
float shallowness() {
    return falloff(320.0, 100.0, sheet.thickness);
}

// Under a veil, all light is diffuse. The veil's depth is log-normal, and the cells hang beneath it.
float closed_depth(sheet_ray ray, sheet_sight seen, sheet_surroundings around, float diffused, float relief, vec3 along) {
    float cells = 1.0 + max(1.0 / diffused - 1.0, 0.0) / slab_constants(FITTED_SLAB).transport;
    float deviation = 0.19 * ray.shape_weight * (seen.shape.x + seen.shape.w) + 0.3 * (ray.baseline + sheet.threshold) +
                      0.2 * (ray.swell.x - around.slopes.y) + relief;
    deviation += 0.5 * log(cells / (1.0 + min(sheet.optical_depth, 12.0)));
    deviation = toward_horizon(ray, along, with_waves(ray, along, deviation));
    return closed_optical_depth(sheet.optical_depth) * exp(deviation * (1.18 - 0.78 * shallowness()));
}

sheet_lighting light_sheet(sheet_ray ray, sheet_sight seen, vec3 along, float sun) {
    float cosine = dot(along, light_direction);
    // A real deck is not level, and a sun on the horizon finds the underside of each part that tilts away from it.
    float tilt = falloff(0.1, -0.01, sun) * falloff(1.9, -1.4, 0.5 * ray.swell.x + ray.swell.w);
    vec3 light = vec3(light_direction.x, sun - 0.17 * tilt, light_direction.z);
    sheet_surroundings around = sheet_surroundings_of(sheet, pattern, noise, ray, seen, along, light, cosine);
    vec2 fitted = max(fitted_light(around), vec2(0.0, 1e-4));
    float day = smoothstep(0.0, 0.2, sun);
    // A low sun rakes the grain too.
    fitted.x *= exp(-0.21 * (1.0 - day) * (1.0 - 0.8 * thinness_of(sheet)) * (around.slopes.x + 0.25 * ray.fine_grain.x));
    float relief = grain_relief(ray, seen, along);
    // A low sun has come through the cells beyond too.
    float glow = mix(0.4, 1.0, day) * forward_glow(cosine, max(around.sun_depth, seen.depth));
    float open = fitted.x * (1.0 + 0.7 * tilt * (1.0 - thinness_of(sheet))) + glow;
    open *= cell_gain(ray, fitted.y, relief, cosine, day) * thin_gain(ray, seen, around, day);
    // What hangs low in a deep sheet lies in the shade of the rest.
    open *= exp(0.65 * (1.0 - thinness_of(sheet)) * (seen.height - 0.45));

    float depth = closed_depth(ray, seen, around, fitted.y, relief, along);
    // Were the slab any thinner than this, all of its thin parts would be equally white.
    float thinnest = max(depth, 10.0);
    float closed = slab_light(thinnest, along, sun, cosine) * pow(thinnest / depth, 0.42);
    float even = max(sheet.veil, 0.75 * shallowness() * smoothstep(0.35, 0.8, sheet.closure));
    float diffused = mix(min(fitted.y, 1.0), diffused_through(depth), even);
    vec3 tint = water_tint(diffused) * far_tint(ray, along, depth) * mix(dusk_tint(ray, open, sun), vec3(1.0), even);
    return sheet_lighting(mix(open, closed, even), diffused, 0.5 * pow(around.sunward.w, 3.0), tint);
}
