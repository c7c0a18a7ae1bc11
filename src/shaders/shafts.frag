void main() {
    vec3 ray = normalize(sight);
    vec2 aside = vec2(dot(ray, shafts.right), dot(ray, shafts.up));
    vec2 place = vec2(atan(aside.y, aside.x + 1e-9) / (2.0 * PI), asin(min(length(aside), 1.0)) / atan(SHAFT_REACH));
    float excess = textureLod(cache, place, 0.0).r - 0.5;
    vec4 air = excess > 0.0 ? shaded_air : lit_air;
    // Hosts match their fog to the horizon, so that is left alone. So is the disc, which the clouds have dimmed already.
    pixel = vec4(air.rgb, 1.0) * (0.7 * (1.0 - exp(-1.4 * air.a * abs(excess))) * smoothstep(0.0, 0.03, ray.y) * smoothstep(0.008, 0.08, place.y));
}
