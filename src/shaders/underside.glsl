// What shapes the underside of a closed sheet, besides its cells. A deviation is the log of how much deeper than its
// mean the sheet is. None of this opens a gap, so the queries need not know of it.

// Long rolls. Each hangs down, and hides the start of the next.
float roll_at(sheet_ray ray, vec3 along) {
    float leaning = dot(along.xz, normalize(sheet.to_swell[1].xy)) / (along.y + 0.75);
    float phase = ray.roll + 0.12 * ray.swell.x + 0.05 * ray.low_grain.x;
    return sin(phase + leaning * sin(phase + 0.8 * leaning * sin(phase))) * smoothstep(0.02, 0.1, along.y);
}

// Short waves across them. The side of each that faces away is seen through the wave, and is dark.
float ripple_at(sheet_ray ray, vec3 along) {
    vec2 sideways = along.xz * mat2(normalize(sheet.to_grain[0].xy), normalize(sheet.to_grain[1].xy)) / (along.y + 0.6);
    vec2 place = vec2(ray.grain_x, 2.0 * ray.grain_y) + 0.01 * ray.middle_grain.w + 0.004 * ray.low_grain.x + 0.0015 * ray.fine_grain.x;
    vec4 ripple = billow_pattern_at(pattern, place.x, place.y, ray.shape_level + 1.3);
    return 0.05 * ripple.x + 0.16 * dot(sideways, ripple.yz);
}

// In calm air, waves take the place of eddies.
float with_waves(sheet_ray ray, vec3 along, float deviation) {
    float roll = roll_at(ray, along);
    float waves = clamp(0.5 + 0.15 * ray.swell.w + 0.16 * ray.swell.x, 0.0, 0.6) * roll +
                  smoothstep(-1.0, 1.2, ray.swell.x - 0.5 * roll) * ripple_at(ray, along);
    float smoothed = 0.38 * deviation + 0.25 * ray.swell.w + 0.2 * ray.swell.x - 0.15;
    return mix(deviation, smoothed + waves, sheet.calm * smoothstep(-2.2, 0.0, ray.swell.w));
}

// No deck is endless. Far off on one side of the sky it thins, and daylight gets in.
float far_thinning(sheet_ray ray, vec3 along, float deviation) {
    float side = dot(along.xz, normalize(sheet.to_swell[0].xy));
    return sheet.veil * falloff(0.11, 0.02, along.y + 0.025 * ray.swell.w + 0.03 * deviation - 0.075 * side);
}

// That light has come through much air. `depth` is optical.
vec3 far_tint(sheet_ray ray, vec3 along, float depth) {
    float thin = falloff(0.7, 0.25, depth / closed_optical_depth(sheet.optical_depth));
    return mix(vec3(1.0), vec3(1.15, 1.0, 0.78), thin * far_thinning(ray, along, 0.0));
}

// At a slant, a storm's hanging parts hide the thin ones between them, and make a dark shelf above that light.
float toward_horizon(sheet_ray ray, vec3 along, float deviation) {
    float stormy = smoothstep(8.0, 40.0, sheet.optical_depth);
    deviation += 0.3 * stormy * falloff(0.42, 0.16, along.y + 0.04 * ray.swell.w) * soft_excess(0.3 - deviation, 0.3);
    return deviation - far_thinning(ray, along, deviation) * (1.0 + 1.7 * stormy);
}
