// The colours that a vertex of a billboard or a sheet hands to cloud_colour.glsl.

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
    float shaded = max(0.75 * dusk, mix(air_shade, 0.75, smoothstep(0.6, 1.0, dot(ray, light_direction))));
    shaded *= 1.0 - 0.65 * smoothstep(0.975, 1.0, dot(ray, light_direction)); // the glare spreads over what is beside the light
    shaded *= smoothstep(-0.06, 0.0, ray.y); // from above, the air before a cloud is in the open
    vec3 haze = before.glow * (1.0 - shaded * sqrt(through.g) * (1.0 - closure));
#if STYLED
    // Shaded air takes the hue of the clouds' shade. A warm sky's, dimmed, would be soot on them.
    vec3 shade_hue = style_shade / (luminance(style_shade) + 1e-4);
    haze *= mix(vec3(1.0), min(shade_hue * sqrt(shade_hue), 3.0), saturate(2.0 * shaded) * smoothstep(0.0, 0.6, through.g) * (1.0 - closure));
#endif
    sky_colour = sky;
    // A camera that turned to the sun would stop down, and one exposure for all directions cannot.
    float glare = mix(1.0, 0.73, smoothstep(0.35, 0.92, dot(ray, light_direction)) * smoothstep(0.0, 0.25, light_direction.y) * (1.0 - closure));
    // It stops down for a setting sun too, as the sky about that has been.
    float setting = smoothstep(-0.04, 0.03, light_direction.y) * falloff(0.3, 0.12, light_direction.y) * (1.0 - closure);
    glare *= 1.0 - 0.35 * setting * smoothstep(0.85, 0.98, dot(ray, light_direction));
    // By day, three wavelengths would turn a far white pink, where a whole spectrum leaves it cream.
    through_air.r = mix(through_air.r, through_air.g, 0.4 * smoothstep(0.1, 0.35, light_direction.y));
    vec3 direct = direct_light(offset, height) * through_air;
    // A whole spectrum that has lost its blue is an orange beyond sRGB's gamut, where three wavelengths give a red.
    direct += max(direct.r - 1.5 * direct.g, 0.0) * vec3(0.0, 0.12, -0.05);
#if STYLED && defined(FLAT)
    direct = styled_sunlight(direct, style_vivid, light_direction.y, sun_direction.y, dot(ray, light_direction), 1.0);
#elif STYLED
    direct = styled_sunlight(direct, style_vivid, light_direction.y, sun_direction.y, dot(ray, light_direction), 0.0);
#endif
    direct_colour = vec4(direct * glare * sunlit, through_air.g);
    haze_colour = vec4(haze * (1.0 - haze_thins), mix(dot(sky, LUMINANCE), -pow(through.g, 0.6), haze_thins));
}
