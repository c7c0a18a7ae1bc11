// A dome from the zenith to the horizon, on which sheet.frag marches a layer. For a shadow map it is instead a square on
// the ground, from all of which the ray is the light's.

void main() {
    float elevation = 0.5 * PI * grid.y;
    float azimuth = 2.0 * PI * fract(grid.x);
    sight = grid.y == 1.0 ? vec3(0, 1, 0)
                          : vec3(cos(elevation) * sin(azimuth), sin(elevation), cos(elevation) * cos(azimuth));
    vec3 offset = sight * (2.0 * above_eye / (sight.y + sqrt(sight.y * sight.y + 2.0 * above_eye / EARTH_RADIUS)));
    colour_vertex(offset, layer_height);
    // Were this a branch on the uniform, lavapipe would copy the shader for every draw, and never free it.
    float for_shadows = float(shadow_light.y > 0.0);
    vec2 on_ground = shadow_square.xy + shadow_square.z * 2.0 * sight.xz;
    viewpoint_and_sun = vec3(for_shadows * on_ground, light_direction.y + dot(offset.xz, light_direction.xz) / EARTH_RADIUS);
    gl_Position = to_clip * vec4(mix(sight, vec3(on_ground.x, 0.0, on_ground.y), for_shadows), 1.0);
    sight = mix(sight, shadow_light, for_shadows);
}
