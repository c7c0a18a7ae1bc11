// A grid that holds a giant planet's globe or its rings. Either may span much of the sky, whose colour changes across it.

void main() {
    int quad = gl_VertexID / 6;
    int corner = gl_VertexID % 6;
    int column = quad / PLANET_GRID + (corner == 1 || corner == 3 || corner == 4 ? 1 : 0);
    int row = quad % PLANET_GRID + (corner == 2 || corner >= 4 ? 1 : 0);
    vec2 square_place = vec2(column, row) * (2.0 / float(PLANET_GRID)) - 1.0;
    // Its corners are drawn in, which leaves it just outside a circle.
    place = 1.01 * square_place * sqrt(1.0 - 0.5 * square_place.yx * square_place.yx);
    float margin = 2.0 / (body.radius * pixels_per_radian);
#ifdef RINGS
    place *= LAST_RING * vec2(1.0, sin(body.facing.y)) + margin;
#else
    place *= PLANET_AIR + margin;
#endif
    sight = toward(place);
    vec3 ray = normalize(sight);
    sky = sky_radiance(normalize(vec3(ray.x, max(ray.y, horizon_sine + 1e-3), ray.z)));
    through = exp(-whole_air_depth(ray.y));
    gl_Position = to_clip * vec4(sight, 1.0);
}
