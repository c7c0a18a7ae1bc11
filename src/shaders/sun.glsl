// The sun, for discs.frag.

// It averages 1.
vec3 face_at(vec2 point, float blur) {
    return vec3(0.5 + 0.75 * sqrt(max(1.0 - dot(point, point), 0.0)));
}

// `within` is the share of the pixel that is on the disc.
vec3 surroundings_at(vec2 point, float blur, float within) {
    // The corona, by Baumbach's fit (1937). Only a total eclipse lets it show.
    float radius = max(length(point), 1.0);
    vec2 way = point / radius;
    float streamers = textureLod(noise, 0.035 * way * (1.0 + 0.06 * radius) + 0.2, 0.0).r;
    float inverse_square = 1.0 / (radius * radius);
    float outer = 1.425 * inverse_square * inverse_square * inverse_square / radius + 0.0532 * inverse_square / radius;
    outer *= mix(1.0, square(2.0 * streamers) * (0.4 + 1.2 * way.x * way.x), 1.0 - inverse_square);
    return vec3(body.night_side * outer * (1.0 - within) * falloff(7.0, 2.0, radius));
}

// It is even, since a star of rays belongs to the host's camera.
float glare_at(vec2 point, float spread) {
    return glare_falloff(spread);
}

// Its radiance is as the eye has it, so that it carries just the light that the host is given.
vec3 left_by_air(vec3 ray) {
    return vec3(1.0);
}
