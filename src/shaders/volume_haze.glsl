// The air about low clouds is damper than its mean, and a far ray runs along it.

// The share that it hides of something so far off and so high.
float lost_in_damp(float metres, float height) {
    float damp = 0.15 + 2.7 * exp(-0.5 * (height + clamp(rays.camera.y, 0.0, abs(height) + 1500.0)) / 3000.0);
    // An anvil stands clear of that air, and a closed deck is its lid.
    return 1.0 - exp(-(damp + metres / 0.64e5 * falloff(1.4e4, 2500.0, height)) * metres / 2.3e5 * mix(0.8, 1.0, smoothstep(0.0, 0.06, rays.sunlit_land)));
}

// `behind` is what the ray would show without clouds.
vec3 damp_colour(vec3 ray, vec3 behind) {
    vec3 level = sky_radiance(normalize(vec3(ray.x, max(ray.y, horizon_sine + 0.012), ray.z + 1e-6)));
    return mix(level, behind, 0.6 * smoothstep(0.0, 0.2, horizon_sine - ray.y));
}

// It is also lit from below, by the clouds' tops, which whitens the horizon.
vec3 light_from_tops(vec3 ray) {
    float band = square(falloff(HIGHEST_RISE, horizon_sine - 0.04, ray.y)) * falloff(0.25, 0.0, horizon_sine - ray.y);
    float tops = sqrt(1.0 - rays.sunlit_land) * smoothstep(500.0, 2500.0, rays.camera.y) * (1.0 - closure) * (1.0 - haze_thins);
    return direct_light(vec3(0.0, 1.0, 0.0), 3000.0) * vec3(0.1, 0.1, 0.07) * sqrt(max(light_direction.y, 0.0)) * band * tops;
}
