// One triangle over the whole view. `place` runs from -1 to 1 across the rays, and on beyond them.
void main() {
    place = vec2(gl_VertexID == 1 ? 4.0 : -1.2, gl_VertexID == 2 ? 4.0 : -1.2);
    gl_Position = to_clip * vec4(place, 0.0, 1.0);
}
