// One triangle that covers the table.
void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = to_clip * vec4(place * 2.0 - 1.0, 0.5, 1.0);
}
