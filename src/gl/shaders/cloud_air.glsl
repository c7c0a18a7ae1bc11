// The colours that a vertex of a billboard or a sheet hands to cloud_colour.glsl.
uniform float sunlit;
uniform float haze_thins; // 1 over a backdrop that is not ours: haze then lets it through, in place of adding our sky
out vec3 direct_colour, haze_colour;
// What the air leaves of ambient light; then the sky's luminance or, with haze_thins, minus the opacity that is left.
out vec2 air_terms;

// `haziness` multiplies the air before it.
void colour_vertex(vec3 offset, float height, float brightness, float haziness) {
    float path = length(offset);
    vec3 ray = offset / path;
    // Over a round earth a ray is low for longer than its end shows.
    vec3 depth = haziness * air_depth(path, max(offset.y + 0.25 * path * path / EARTH_RADIUS, 1.0));
    vec3 through = exp(-depth);
    vec3 beyond = min(exp(-haziness * whole_air_depth(max(ray.y, 0.0))), through) * (1.0 - closure);
    vec3 sky = sky_radiance(ray);
    float left = pow(through.g, 0.6);
    vec3 through_air = mix(through, vec3(1.0), haze_thins) * brightness;
    // The air below the clouds is greyer than the sky behind them, until there is so much of it that it is the sky.
    float by_day = smoothstep(0.0, 0.3, light_direction.y) * (1.0 - closure);
    float greying = 0.9 * pow(through.g, 0.2) * (1.0 - through.g * through.g) * by_day;
    vec3 near_air = mix(sky, dot(sky, LUMINANCE) * vec3(0.91, 0.97, 1.1), greying);
    haze_colour = near_air * (1.0 - through) / max(1.0 - beyond, 1e-4) * (1.0 - haze_thins);
    // The air before a cloud is in shade, though the sky behind it is lit: in the earth's under a low sun, and in the
    // cloud's own when the light is behind it.
    float dusk = falloff(0.12, -0.04, sun_direction.y) * smoothstep(-0.3, -0.2, sun_direction.y);
    float shaded = max(0.8 * dusk, 0.7 * smoothstep(0.65, 1.0, dot(ray, light_direction)));
    haze_colour *= 1.0 - shaded * sqrt(through.g) * (1.0 - closure);
    direct_colour = direct_light(offset, height) * sunlit * through_air;
    air_terms = vec2(through_air.g, mix(dot(sky, LUMINANCE), -left, haze_thins));
}
