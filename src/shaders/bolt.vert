// One straight piece of a bolt an instance, on a rectangle that holds its glow.
BLOCK(instance_block, billow_block3, 3) {
    bolt_segment segments[INSTANCE_VECTORS / BOLT_SEGMENT_VECTORS];
};

void main() {
    bolt_segment segment = segments[gl_InstanceID];
    vec3 start = normalize(segment.start);
    vec3 run = normalize(segment.end) - start + vec3(0.0, 1e-7, 0.0);
    // Radians. The channel is a hand wide, but so bright that it burns out metres. Finer than a pixel, it dims instead.
    float burnt = segment.girth * (0.0007 + 2.0 / length(segment.start));
    float core = max(burnt, 1.1 / pixels_per_radian);
    place = vec3((gl_VertexID & 1) == 1 ? BOLT_GLOW : -BOLT_GLOW, gl_VertexID > 1 ? length(run) / core + BOLT_GLOW : -BOLT_GLOW, length(run) / core);
    // It outshines the haze long after a cloud would be lost in it.
    vec3 through = pow(air_before(segment.start).through + 1e-9, vec3(0.22));
    colour = vec3(0.95, 0.88, 1.2) * through * segment.brightness * sqrt(burnt / core);
    vec3 along = normalize(run);
    gl_Position = to_clip * vec4(start + core * (place.x * cross(along, start) + place.y * along), 1.0);
}
