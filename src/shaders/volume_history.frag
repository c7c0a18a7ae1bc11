// Gathers the rays of four or nine frames, at two or three times their resolution. So one texel in that many has a fresh
// ray. The rest are found in the last picture, by their distance, and held near the fresh rays about them (Karis, "High
// Quality Temporal Supersampling", 2014). GROUNDED is for the land.
void main() {
    vec2 size = vec2(textureSize(cache, 0));
    vec2 kept = 0.5 + 0.5 * (place - rays.jitter);
    vec2 first = floor(kept * size - 0.4);
    vec2 past = kept * size - 0.5 - first;
    ivec2 low = max(ivec2(first), 0);
    ivec2 high = ivec2(min(first + 1.0, size - 1.0));
    vec4 a = texelFetch(cache, low, 0);
    vec4 b = texelFetch(cache, ivec2(high.x, low.y), 0);
    vec4 c = texelFetch(cache, ivec2(low.x, high.y), 0);
    vec4 d = texelFetch(cache, high, 0);
    vec4 fresh = mix(mix(a, b, past.x), mix(c, d, past.x), past.y);
    vec4 least = min(min(a, b), min(c, d));
    vec4 most = max(max(a, b), max(c, d));

    vec3 ray = ray_direction(place);
#ifdef GROUNDED
    float metres = ray_from(vec3(0.0), ray, FARTHEST_CLOUD).end;
#else
    float metres = distance_of(textureLod(sightings, kept, 0.0));
#endif
    vec3 parallax = rays.moved / max(metres, 1.0);
    vec3 earlier_ray = ray + parallax;
    float ahead = dot(rays.earlier_w, earlier_ray);
    vec2 earlier = vec2(dot(rays.earlier_x, earlier_ray), dot(rays.earlier_y, earlier_ray)) / max(ahead, 1e-9);
    vec4 slack = 0.5 * (most - least) + 0.025 * most;
    vec4 recalled = clamp(textureLod(earlier_picture, 0.5 + 0.5 * earlier, 0.0), least - slack, most + slack);

    // What is near is soft, has no one distance, and changes as it is neared.
    float slid = length(parallax) / rays.texel_angle;
    bool known = ahead > 0.0 && max(abs(earlier.x), abs(earlier.y)) < 1.0;
    float trust = known ? (max(past.x, past.y) < 0.2 ? 0.2 : 0.98) * saturate(1.15 - 0.15 * slid) : 0.0;
    pixel = known ? mix(fresh, recalled, trust) : fresh;
}
