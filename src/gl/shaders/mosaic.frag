uniform sampler2D cache;
in vec2 place;
out vec4 pixel;

void main() {
    pixel = texture(cache, place);
}
