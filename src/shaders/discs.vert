// A square that holds a disc and its glare.

void main() {
    place = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * body.reach;
#ifdef SUN
    // Haze's narrow forward peak, which the sky's mesh is too coarse for, and a lens's own glare.
    glare = body.glare * (3.2e-4 + 1.3e-3 * min(whole_haze_depth(body.middle.y + 0.06), 1.5));
#else
    glare = body.glare * exp(-whole_air_depth(body.middle.y));
#endif
    gl_Position = to_clip * vec4(toward(place), 1.0);
}
