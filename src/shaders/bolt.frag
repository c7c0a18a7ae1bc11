// A piece blurred to this radius. Pieces that follow each other add up to an even line.
float blurred(float radius) {
    return falloff(radius, 0.0, abs(place.x)) * (smoothstep(-radius, radius, place.y) - smoothstep(-radius, radius, place.y - place.z));
}

void main() {
    const float CORE = OUTPUT == OUTPUT_HDR ? 30.0 : 2.6;
    pixel = vec4(colour * (CORE * blurred(1.3) + 0.2 * blurred(3.5) + 0.09 * blurred(BOLT_GLOW)), 0.0);
}
