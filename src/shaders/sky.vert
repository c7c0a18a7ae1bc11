// The atmosphere, shaded at the vertices of a sphere that is finest at the horizon and toward the light.

void main() {
    float turn = 2.0 * grid.x - 1.0;
    float azimuth = atan(light_direction.x + 1e-9, -light_direction.z) + PI * turn * (0.45 + 0.55 * turn * turn);
    // The mesh's equator follows the horizon down. atmosphere.c culls it to match.
    float elevation = 0.5 * PI * grid.y + asin(horizon_sine) * (1.0 - abs(grid.y));
    // The last column must be the first to the bit, or the seam would let pixels through.
    vec2 away = -normalize(light_direction.xz + vec2(1e-9, 0.0));
    vec2 level = abs(turn) == 1.0 ? away : vec2(sin(azimuth), -cos(azimuth));
    vec3 ray = vec3(level * (abs(grid.y) > 0.999 ? 0.0 : cos(elevation)), sin(elevation)).xzy;
    ray.y = grid.y == 0.0 ? horizon_sine : ray.y;
    vec3 radiance = sky_radiance(ray);
    // Real haze is never quite even. The horizon is left alone, as hosts match their fog to it.
    float unevenness = textureLod(noise, ray.xz * 0.2 / (abs(ray.y) + 0.45), 4.0).r - 0.5;
    radiance += (0.3 * radiance.g) * unevenness * smoothstep(0.0, 0.15, ray.y) * exp(-eye_height / 4000.0);
    colour = to_output(radiance);
    gl_Position = to_clip * vec4(ray, 1.0);
}
