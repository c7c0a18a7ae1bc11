// A square that holds a disc and its glare.

void main() {
    place = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * body.reach;
    vec3 corner = toward(place);
    vec3 inside = normalize(toward(0.5 * place));
    // From aloft the air's rim is far brighter than the sky that the disc is on.
    inside.y = mix(inside.y, max(inside.y, body.middle.y), falloff(0.0, -0.01, horizon_sine));
    sky = sky_radiance(normalize(vec3(inside.x, max(inside.y, horizon_sine + 1e-3), inside.z)));
    sky_at_middle = sky_radiance(normalize(vec3(body.middle.x, max(body.middle.y, horizon_sine + 1e-3), body.middle.z)));
#ifdef SUN
    // Haze's narrow forward peak, which the sky's mesh is too coarse for, and a lens's own glare.
    glare = body.glare * (3.2e-4 + 1.3e-3 * min(whole_haze_depth(body.middle.y + 0.06), 1.5));
#else
    glare = body.glare * exp(-whole_air_depth(body.middle.y));
#endif
    gl_Position = to_clip * vec4(corner, 1.0);
}
