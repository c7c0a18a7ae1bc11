in vec3 colour;
out vec4 pixel;

void main() {
    pixel = vec4(dithered(colour), 1.0);
}
