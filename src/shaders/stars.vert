// Each star is one small triangle.
BLOCK(instance_block, billow_block3, 3) {
    star_spot spots[INSTANCE_VECTORS / STAR_VECTORS];
};

void main() {
    star_spot star = spots[gl_VertexID / 3];
    vec3 right = normalize(vec3(-star.direction.z, 0.0, star.direction.x + 1e-6));
    float corner = float(gl_VertexID % 3) * (2.0 * PI / 3.0);
    place = star.reach * vec3(2.0 * cos(corner), 2.0 * sin(corner), 1.0);
    peak = star.peak * exp(-whole_air_depth(star.direction.y));
    sky = sky_radiance(star.direction);
    vec3 offset = place.x * right + place.y * cross(right, star.direction);
    gl_Position = to_clip * vec4(star.direction + offset * star.deviation, 1.0);
}
