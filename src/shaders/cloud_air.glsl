// The colours that a vertex of a billboard or a sheet hands to cloud_colour.glsl.

#if STYLED
// A vivid look's low sun is stronger than a true one. It gilds the clouds near it, and turns those farther off rose.
vec3 painted_light(vec3 ray) {
    float low_sun = falloff(0.5, 0.12, light_direction.y) * smoothstep(-0.2, -0.1, sun_direction.y);
    float risen = smoothstep(-0.03, 0.1, sun_direction.y);
    float near = smoothstep(0.45, 0.97, dot(ray, light_direction));
    vec3 gain = mix(mix(vec3(0.95, 0.95, 1.7), vec3(1.05, 1.3, 1.2), near), mix(vec3(1.5, 1.2, 1.25), vec3(1.25, 1.15, 1.0), near), risen);
#ifdef FLAT
    // Ice is so high that it stays white until the sun has set. A look gives it the colours of the clouds below.
    gain *= 1.0 + smoothstep(-0.03, 0.02, sun_direction.y) * mix(vec3(0.75, -0.1, -0.2), vec3(0.5, -0.08, -0.4), near);
#endif
    return mix(vec3(1.0), gain, style_vivid * low_sun);
}
#endif

void colour_vertex(vec3 offset, float height) {
    float path = length(offset);
    vec3 ray = offset / path;
    air_ray along = air_along(ray);
    air_path before = air_within(along, path);
    vec3 sky = radiance_along(along);
#ifdef SHEET
    // A ceiling's mesh ends level with the eye, and the air up high is too thin to hide that edge.
    float edge = float(above_eye > 0.0) * falloff(-1.5 * horizon_sine, 0.0, ray.y);
    before = air_path(before.through * (1.0 - edge), mix(before.glow, sky, edge));
#endif
    vec3 through = before.through;
    vec3 through_air = mix(through, vec3(1.0), haze_thins);
    // The air before a cloud is in shade, though the sky behind it is lit: in the clouds' own, most of all toward the
    // light, and in the earth's under a low sun.
    float dusk = falloff(0.12, -0.04, sun_direction.y) * smoothstep(-0.3, -0.2, sun_direction.y);
    float shaded = max(0.75 * dusk, mix(air_shade, 0.6, smoothstep(0.6, 1.0, dot(ray, light_direction))));
    shaded *= smoothstep(-0.06, 0.0, ray.y); // from above, the air before a cloud is in the open
    vec3 haze = before.glow * (1.0 - shaded * sqrt(through.g) * (1.0 - closure));
    sky_colour = sky;
    // A camera that turned to the sun would stop down, and one exposure for all directions cannot.
    float glare = mix(1.0, 0.68, smoothstep(0.35, 0.92, dot(ray, light_direction)) * smoothstep(0.0, 0.25, light_direction.y) * (1.0 - closure));
    // A whole spectrum that has lost its blue is an orange beyond sRGB's gamut, where three wavelengths give a red.
    vec3 direct = direct_light(offset, height) * through_air;
    direct += max(direct.r - 1.5 * direct.g, 0.0) * vec3(0.0, 0.12, -0.05);
#if STYLED
    direct *= painted_light(ray);
#endif
    direct_colour = vec4(direct * glare * sunlit, through_air.g);
    haze_colour = vec4(haze * (1.0 - haze_thins), mix(dot(sky, LUMINANCE), -pow(through.g, 0.6), haze_thins));
}
