// One patch of the mosaic an instance. The corners' fourth numbers are its left, bottom, right and top in the texture.
layout(location = 0) in vec4 lower_left;
layout(location = 1) in vec4 lower_right;
layout(location = 2) in vec4 upper_left;
layout(location = 3) in vec4 upper_right;
layout(location = 4) in vec4 drawn; // the middles of its first and last texels that are up to date
uniform mat4 to_clip;
out vec2 place;
out vec4 bounds;

void main() {
    bool right = (gl_VertexID & 1) == 1;
    bool upper = gl_VertexID > 1;
    vec4 corner = upper ? (right ? upper_right : upper_left) : (right ? lower_right : lower_left);
    place = vec2(right ? upper_left.w : lower_left.w, upper ? upper_right.w : lower_right.w);
    bounds = drawn;
    gl_Position = to_clip * vec4(corner.xyz, 1.0);
    // A corner at right angles to the view has w = 0, and SwiftShader then fills its triangles with one colour.
    gl_Position.w = abs(gl_Position.w) < 1e-4 ? -1e-4 : gl_Position.w;
}
