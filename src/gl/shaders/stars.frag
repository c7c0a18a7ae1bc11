in vec2 place;
in vec3 colour;
out vec4 pixel;

void main() {
    pixel = vec4(colour * exp(-0.5 * dot(place, place)), 0.0);
}
