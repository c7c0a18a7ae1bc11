uniform sampler2D cache;
in vec2 place;
in vec4 bounds;
out vec4 pixel;

void main() {
    // With MSAA, a pixel's middle may lie outside the patch.
    pixel = texture(cache, clamp(place, bounds.xy, bounds.zw));
}
