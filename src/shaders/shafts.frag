void main() {
    vec3 ray = normalize(sight);
    vec2 aside = vec2(dot(ray, shafts.right), dot(ray, shafts.up));
    vec2 place = vec2(atan(aside.y, aside.x + 1e-9) / (2.0 * PI), asin(min(length(aside), 1.0)) / atan(SHAFT_REACH));
    float excess = textureLod(cache, place, 0.0).r - 0.5;
    const float DEEPEST_SHADE = OUTPUT == OUTPUT_DISPLAY ? 0.36 : 0.62;
    float amount = 1.0 - exp(-1.4 * abs(excess) * (excess > 0.0 ? shade : lit_air.a));
    // Hosts match their fog to the horizon, so that is left alone. So is the disc, which the clouds have dimmed already.
    amount *= smoothstep(0.0, 0.04, ray.y) * smoothstep(0.008, 0.08, place.y);
    pixel = (excess > 0.0 ? vec4(0.0, 0.0, 0.0, DEEPEST_SHADE) : vec4(0.7 * lit_air.rgb, 0.0)) * amount;
}
