// A dome from the zenith to the horizon, on which sheet.frag marches a layer. For a shadow map it is instead a square on
// the ground, from all of which the ray is the light's.

void main() {
    float elevation = 0.5 * PI * grid.y;
    float azimuth = 2.0 * PI * fract(grid.x);
    sight = grid.y == 1.0 ? vec3(0, 1, 0)
                          : vec3(cos(elevation) * sin(azimuth), sin(elevation), cos(elevation) * cos(azimuth));
    vec3 offset = sight * (2.0 * above_eye / (sight.y + sqrt(sight.y * sight.y + 2.0 * above_eye / EARTH_RADIUS)));
    viewpoint_and_sun = vec3(0.0, 0.0, light_direction.y + dot(offset.xz, light_direction.xz) / EARTH_RADIUS);
    colour_vertex(offset, layer_height);
    gl_Position = to_clip * vec4(sight, 1.0);
    if (shadow_light.y > 0.0) {
        viewpoint_and_sun.xy = shadow_square.xy + shadow_square.z * 2.0 * sight.xz;
        gl_Position = to_clip * vec4(viewpoint_and_sun.x, 0.0, viewpoint_and_sun.y, 1.0);
        sight = shadow_light;
    }
}
