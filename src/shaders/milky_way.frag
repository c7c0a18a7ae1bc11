// Adds to the sky that is already drawn.

void main() {
    float tone = textureLod(photograph, place, 0.0).r;
    float share = tone * sqrt(tone) * smoothstep(0.0, 0.03, ray.y - horizon_sine);
    vec3 added = brightest * share * past_occluders(normalize(ray), 1.0 / pixels_per_radian);
    pixel = vec4(to_output(sky + added) - to_output(sky), 0.0);
#if OUTPUT == OUTPUT_DISPLAY
    // Its glow is a few steps deep, so it needs a dither of its own.
    pixel.rgb = max(dithered(pixel.rgb), 0.0);
#endif
}
