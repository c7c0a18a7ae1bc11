void main() {
    pixel = vec4(colour * exp(-0.5 * dot(place, place)), 0.0);
}
