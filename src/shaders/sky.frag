void main() {
    pixel = vec4(dithered(colour), 1.0);
}
