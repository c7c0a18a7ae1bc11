void main() {
#if defined(FACES)
    vec3 colour = texture(photograph, vec3(ray.xy, -ray.z)).rgb;
#elif defined(BOX)
    vec2 angles = vec2(atan(ray.x, -ray.z) + PI, atan(length(ray.xz), ray.y));
    vec3 colour = texture(photograph, angles / vec2(2.0 * PI, PI)).rgb;
#else
    vec3 colour = texture(photograph, place).rgb;
#endif
    pixel = vec4(OUTPUT == OUTPUT_DISPLAY ? colour : srgb_to_linear(colour), 1.0);
}
