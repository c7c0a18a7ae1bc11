// The paper's two static skies. With BOX, a cube's sides and top, then its floor; otherwise a dome.
#ifdef BOX
void main() {
    const vec3 normals[6] = vec3[6](vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1), vec3(0, 1, 0),
                                    vec3(0, -1, 0));
    vec3 normal = normals[gl_VertexID / 6];
    int corner = gl_VertexID % 3 + gl_VertexID / 3 % 2;
    ray = normal + normal.yzx * float((corner & 1) * 2 - 1) + normal.zxy * float((corner >> 1) * 2 - 1);
    place = vec2(0.0);
    gl_Position = to_clip * vec4(ray, 1.0);
}
#else
void main() {
    float azimuth = 2.0 * PI * (fract(grid.x) - 0.5);
    float level = abs(grid.y) == 1.0 ? 0.0 : cos(0.5 * PI * grid.y);
    ray = vec3(level * sin(azimuth), sin(0.5 * PI * grid.y), -level * cos(azimuth));
    place = vec2(grid.x, 0.5 - 0.5 * grid.y);
    gl_Position = to_clip * vec4(ray, 1.0);
}
#endif
