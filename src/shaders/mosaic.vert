// One patch of the mosaic an instance; with BACKED, a bare one and then its backing.
BLOCK(instance_block, billow_block3, 3) {
    mosaic_patch patches[INSTANCE_VECTORS / MOSAIC_PATCH_VECTORS];
};

vec2 place_in(int index) {
    vec4 rows = patches[index].rows;
    vec2 pair = gl_VertexID > 1 ? rows.zw : rows.xy;
    return vec2(patches[index].corners[gl_VertexID].w, (gl_VertexID & 1) == 1 ? pair.y : pair.x);
}

void main() {
#ifdef BACKED
    int index = 2 * gl_InstanceID;
    backing_place = place_in(index + 1);
#else
    int index = gl_InstanceID;
#endif
    vec4 corner = patches[index].corners[gl_VertexID];
    place = place_in(index);
    bounds = patches[index].drawn;
    gl_Position = to_clip * vec4(corner.xyz, 1.0);
    // A corner at right angles to the view has w = 0, and SwiftShader then fills its triangles with one colour.
    gl_Position.w = abs(gl_Position.w) < 1e-4 ? -1e-4 : gl_Position.w;
}
