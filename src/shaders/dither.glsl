// Roberts's R2 sequence over the pixels: nearly blue noise, for one multiply and a fraction.
vec3 dithered(vec3 colour) {
    float offset = (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) * dither;
#if OUTPUT == OUTPUT_DISPLAY
    return colour + offset;
#elif OUTPUT == OUTPUT_LINEAR
    return colour + offset * 2.0 * sqrt(colour);
#else
    return colour;
#endif
}
