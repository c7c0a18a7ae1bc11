// A dome about the galaxy's pole.

void main() {
    const float MAP_DEGREES = 100.0;
    float longitude = PI * (2.0 * grid.x - 1.0);
    float latitude = 0.5 * PI * grid.y;
    ray = cos(latitude) * (cos(longitude) * body.middle + sin(longitude) * body.across) + sin(latitude) * body.up;
    place = vec2(grid.x, 0.5 - grid.y * (90.0 / MAP_DEGREES));
    // Old stars and dust make its middle warm.
    vec3 colour = mix(vec3(0.85, 0.98, 1.25), vec3(1.25, 0.97, 0.72), exp(-2.0 * longitude * longitude - 20.0 * latitude * latitude));
    sky = sky_radiance(normalize(vec3(ray.x, max(ray.y, horizon_sine + 1e-3), ray.z)));
    brightest = body.radiance * colour * exp(-whole_air_depth(ray.y));
    gl_Position = to_clip * vec4(ray, 1.0);
}
