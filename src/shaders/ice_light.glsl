// What ice adds to a cloud's light. A 60 degree prism of ice turns no ray by less than about 22 degrees, and red the least,
// so the ring has a sharp red inside and a long white tail.
vec3 halo_gain(float cosine) {
    const vec3 LEAST_TURN_COSINES = vec3(0.92975, 0.92784, 0.92554); // of 21.6, 21.9 and 22.25 degrees
    const float COSINE_PER_DEGREE = 0.00654;
    vec3 past = (LEAST_TURN_COSINES - cosine) / COSINE_PER_DEGREE;
    // The light of the ring is missing inside it.
    return 1.0 + sheet.halo * mix(-0.18 / (1.0 + 0.02 * past * past), 0.56 / (1.0 + 0.09 * past * past), smoothstep(-2.0, 1.2, past));
}

// Cirrus is lit as an even slab of its own depth.
sheet_lighting light_sheet(sheet_ray ray, sheet_sight seen, vec3 along, float sun) {
    float field = ray.shape_weight * seen.shape.x + 0.75 * ray.grain_weight * sheet_grain_at(sheet, ray, seen.height).x;
    float column = soft_excess(ray.baseline + field + 0.6, 0.5);
    float open = 0.017 * sheet.optical_depth * square(column) * mix(0.16, 1.0, smoothstep(-0.6, 1.3, ray.baseline));
    float deviation = 0.45 * field + 0.68 * (ray.baseline + sheet.threshold) + 0.2 * ray.swell.x - 0.1;
    float depth = mix(open, closed_optical_depth(sheet.optical_depth) * exp(max(deviation, 0.8 * deviation - 0.1)), sheet.veil);
    float diffused = diffused_through(depth);
    // Ice spreads its light more evenly than droplets do.
    float cosine = 0.6 + 0.22 * dot(along, light_direction);
    float direct = slab_light(depth, along, sun, cosine);
    direct *= mix(2.15 + 0.26 * smoothstep(0.0, 0.3, sun), 1.0, sheet.veil);
    // Large crystals diffract half of what they stop into an aureole.
    direct *= 1.0 + 2.0 * (1.0 - sheet.veil) / square(1.0 + 110.0 * (1.0 - dot(along, light_direction)));
    return sheet_lighting(direct, 0.93 * diffused, 2.8, water_tint(diffused) * halo_gain(dot(along, light_direction)));
}
