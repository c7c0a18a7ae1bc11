// One triangle over the whole view. `place` runs from -1 to 1 across the rays, and on beyond them.
void main() {
    place = vec2(gl_VertexID == 1 ? 4.0 : -1.2, gl_VertexID == 2 ? 4.0 : -1.2);
    gl_Position = to_clip * vec4(place, 0.0, 1.0);
    // From above all cloud, the far plane clips off the empty sky.
    float rise = (rays.ahead + place.x * rays.right + place.y * rays.up).y - HIGHEST_RISE;
    gl_Position.z += sign(rays.cut) * 0.5 * gl_Position.w + rays.cut * rise;
}
