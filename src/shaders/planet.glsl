// What a giant planet's globe and its rings share.

vec3 pole() {
    return vec3(0.0, cos(body.facing.y), sin(body.facing.y));
}

// A faint inner ring, a dense one, a dark division and an outer one, each made of ringlets. It gives the opacity, and
// how clean the ice is. `blur` is in radii.
vec2 ring_at(float radius, float blur) {
    vec4 ringlets = billow_pattern_at(noise, 0.5 * radius, 0.63, log2(256.0 * blur));
    float soft = max(blur, 0.006);
    float dense = smoothstep(-soft, soft, radius - 1.52);
    float outer = smoothstep(-soft, soft, radius - 1.94);
    float depth = mix(0.3 * smoothstep(1.2, 1.45, radius), mix(1.7, 0.8, outer), dense) * exp2(0.45 * ringlets.x + 0.1 * ringlets.y);
    float gaps = min(smoothstep(-soft, soft, abs(radius - 1.94) - 0.035) + 0.06, smoothstep(-soft, soft, abs(radius - 2.14) - 0.006));
    float opacity = depth / (0.3 + depth) * gaps * falloff(LAST_RING, LAST_RING - 3.0 * soft, radius);
    return vec2(body.rings * opacity, saturate(0.75 + 0.14 * ringlets.x - 0.25 * outer + 0.2 * ringlets.w));
}

// `light` is against the planet's radiance. It dims the sky before it a little, as a painter would: else by day its
// colours would all be the sky's, and its dark side would not show.
vec4 planet_pixel(vec3 light, float cover, float blur) {
    vec3 ray = normalize(sight);
    float clear = smoothstep(0.0, 0.12, ray.y - horizon_sine);
    cover *= clear * smoothstep(0.0, 0.2, through.g) * past_occluders(ray, blur * body.radius);
    float veil = 1.0 - through.g * mix(0.72 * saturate(3.0 * ray.y - 0.3), 0.8, saturate(2.5 * light.g));
    vec3 radiance = sky * veil + min(body.radiance * light * mix(through, through.ggg, 0.5), disc_limit);
    return vec4(dithered(to_output(radiance)), 1.0) * cover;
}
