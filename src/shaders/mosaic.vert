// One patch of the mosaic an instance.
BLOCK(instance_block, billow_block3, 3) {
    mosaic_patch patches[INSTANCE_VECTORS / MOSAIC_PATCH_VECTORS];
};

void main() {
    vec4 rows = patches[gl_InstanceID].rows;
    vec4 corner = patches[gl_InstanceID].corners[gl_VertexID];
    vec2 pair = gl_VertexID > 1 ? rows.zw : rows.xy;
    place = vec2(corner.w, (gl_VertexID & 1) == 1 ? pair.y : pair.x);
    bounds = patches[gl_InstanceID].drawn;
    gl_Position = to_clip * vec4(corner.xyz, 1.0);
    // A corner at right angles to the view has w = 0, and SwiftShader then fills its triangles with one colour.
    gl_Position.w = abs(gl_Position.w) < 1e-4 ? -1e-4 : gl_Position.w;
}
