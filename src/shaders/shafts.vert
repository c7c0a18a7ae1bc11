// A cone about the light. The sky is drawn as if its air had the usual share of shadow, so this lightens the rays that
// have less and darkens those that have more.

void main() {
    int quad = gl_VertexID / 6;
    int corner = gl_VertexID % 6;
    int sector = quad / SHAFT_RINGS + (corner == 1 || corner == 3 || corner == 4 ? 1 : 0);
    int ring = quad % SHAFT_RINGS + (corner == 2 || corner >= 4 ? 1 : 0);
    vec2 around = vec2(sector % SHAFT_SECTORS, ring) / vec2(SHAFT_SECTORS, SHAFT_RINGS);
    sight = ray_about_light(around);

    vec3 ray = normalize(vec3(sight.x, max(sight.y, 1e-3), sight.z));
    air_ray along = air_along(ray);
    vec3 sky = radiance_along(along);
    // Of the sky's light, the share that comes from the air under the clouds.
    float share = saturate(air_within(along, metres_under_clouds(ray.y)).glow.g / (sky.g + 1e-9));
    // Skylight fills in the shadows, more so far from the light, and nearly all of them under a thick haze.
    vec3 direct = direct_light(ray, 0.5 * shafts.ceiling);
    share *= shafts.strength * direct.g / (direct.g + 0.1 * sky.g + 1e-6) * falloff(0.95, 0.45, around.y);
    // Lit air adds to whatever is behind it, which is mostly darker than the sky. Shade only dims, so hues are kept, and
    // it spares a sky that is burnt out, which would turn a dirty grey or, at sunset, green.
    vec3 added = 0.5 * sky + direct * (0.025 + 0.015 * billow_haze_phase(dot(ray, light_direction)));
    lit_air = vec4(to_output(0.6 * sky + added) - to_output(0.6 * sky), 2.4 * share);
    shade = 1.7 * share * falloff(1.9, 0.75, max(sky.r, sky.g));
    // The sun's glare is burnt out too, and so are the clouds for some way about a high one.
    vec2 burnt = mix(vec2(0.985, 0.9965), vec2(0.88, 0.97), smoothstep(0.3, 0.55, light_direction.y));
    shade *= falloff(burnt.y, burnt.x, dot(ray, light_direction));
    gl_Position = to_clip * vec4(sight, 1.0);
}
