// The moon, a rocky planet and the host's pictures, for discs.frag.

// Against the near side's mean. `spot` is a longitude and a latitude.
float moon_albedo(vec2 spot, float blur) {
    const vec2 MAP_SPAN = vec2(200.0, -180.0) * (PI / 180.0);
    float tone = textureLod(photograph, 0.5 + spot / MAP_SPAN, log2(blur * body.face_texels / PI)).r;
    return tone * sqrt(tone) / 0.35;
}

vec3 pole() {
    return vec3(0.0, cos(body.facing.y), sin(body.facing.y));
}

vec3 sunlight_on(vec3 normal) {
    float apart = distance(vec3(normal.xy, 0.0), body.earth_shadow);
    return sun_past_earth(apart, body.umbra, body.penumbra) + vec3(UMBRA_COLOUR) * glow_in_umbra(apart, body.umbra);
}

vec3 face_at(vec2 point, float blur) {
    if (body.face == PAINTED_FACE) {
        return vec3(0.0);
    }
    point /= max(length(point), 1.0);
    vec3 normal = vec3(point, sqrt(max(1.0 - dot(point, point), 1e-4)));
    vec2 spot = vec2(atan(normal.x, dot(normal, vec3(0.0, -pole().z, pole().y))) + body.facing.x,
                     asin(clamp(dot(normal, pole()), -1.0, 1.0)));
    // A rocky planet is the moon turned over, which few would know again.
    float turned = body.face == PLANET_FACE ? -1.0 : 1.0;
    vec2 on_map = turned > 0.0 ? spot : -spot.yx;
    vec2 sunward = turned > 0.0 ? body.to_sun.xy : -body.to_sun.yx;
    float rock = moon_albedo(on_map, blur);
    // There is no map of its heights. Bright crater rims stand in for them, and roughen the edge of the day.
    float relief = 0.2 * (rock - moon_albedo(on_map + 0.012 * sunward, blur));
    float facing_sun = max(dot(normal, body.to_sun) + relief, 0.0);
    // Dust scatters by the law of Lommel and Seeliger.
    float dusty = 2.0 * facing_sun / (facing_sun + normal.z + 0.02);
    return rock * (dusty * sunlight_on(normal) + body.night_side * vec3(0.8, 0.98, 1.3));
}

// `within` is the share of the pixel that is on the disc.
vec3 surroundings_at(vec2 point, float blur, float within) {
    if (body.face != PAINTED_FACE) {
        return vec3(0.0);
    }
    vec4 texel = textureLod(photograph, 0.5 + point * vec2(0.5, -0.5), log2(0.5 * blur * body.face_texels));
    vec2 inside = clamp((1.0 - abs(point)) / blur + 0.5, 0.0, 1.0);
    return srgb_to_linear(texel.rgb / max(texel.a, 1e-3)) * texel.a * inside.x * inside.y;
}

// It leans to the lit side, and leaves the lit face clear. Over the dark one it is no stronger than at the limb.
float glare_at(vec2 point, float spread) {
    float radius = length(point);
    vec3 normal = vec3(point / max(radius, 1.0), sqrt(max(1.0 - radius * radius, 0.0)));
    float lit = body.face == PAINTED_FACE ? 1.0 : smoothstep(0.0, 0.3, dot(normal, body.to_sun));
    return saturate(0.5 + 0.5 * body.to_sun.z + 0.5 * dot(normal.xy, body.to_sun.xy)) *
           mix(glare_falloff(max(spread, 1.0)), glare_falloff(spread) * smoothstep(0.0, 1.0, spread), lit);
}

vec3 left_by_air(vec3 ray) {
    return exp(-whole_air_depth(ray.y));
}
