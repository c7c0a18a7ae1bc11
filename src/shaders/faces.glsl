// The moon, the planet and the host's pictures, for discs.frag.

const float FIRST_RING = 1.3, LAST_RING = 2.3; // radii

// Against the near side's mean. `spot` is a longitude and a latitude.
float moon_albedo(vec2 spot, float blur) {
    const vec2 MAP_SPAN = vec2(200.0, -180.0) * (PI / 180.0);
    float tone = textureLod(photograph, 0.5 + spot / MAP_SPAN, log2(blur * body.face_texels / PI)).r;
    return tone * sqrt(tone) / 0.35;
}

// Belts of cloud, with eddies along their edges.
vec3 banded_albedo(vec2 spot, float blur) {
    float level = max(log2(blur * 40.0), 0.0);
    float eddies = textureLod(noise, spot * vec2(0.16, 0.42), level + 0.5).r - 0.5;
    float belts = textureLod(noise, vec2(0.31 + 0.004 * spot.x, 0.11 * (spot.y + 0.11 * eddies)), level).r;
    float zones = 0.5 + 0.5 * sin(9.0 * spot.y + 5.0 * belts);
    return mix(vec3(0.3, 0.2, 0.14), vec3(0.95, 0.9, 0.82), saturate(0.45 * zones + 1.5 * (belts - 0.33) + 0.4 * eddies));
}

vec3 pole() {
    return vec3(0.0, cos(body.facing.y), sin(body.facing.y));
}

float ring_opacity(float radius, float blur) {
    float ringlets = textureLod(noise, vec2(0.22 * radius, 0.63), max(log2(blur * 60.0), 0.0)).r;
    float soft = max(blur, 0.012);
    float edges = smoothstep(FIRST_RING, FIRST_RING + 0.3, radius) * falloff(LAST_RING, LAST_RING - 2.0 * soft, radius);
    float gap = mix(0.1, 1.0, smoothstep(0.0, soft, abs(radius - 1.98) - 0.03));
    return body.rings * edges * gap * saturate(2.2 * ringlets - 0.4);
}

// The rings at a point of the disc's plane, with their opacity. Those behind the globe are left out.
vec4 rings_at(vec2 point, float blur, float within) {
    vec3 spot = vec3(point, -point.y * pole().y / max(pole().z, 0.01));
    float opacity = ring_opacity(length(spot), 2.0 * blur) * (spot.z > 0.0 ? 1.0 : 1.0 - within);
    float behind = min(dot(spot, body.to_sun), 0.0);
    float lit = smoothstep(0.97, 1.03, length(spot - behind * body.to_sun));
    return vec4(vec3(1.0, 0.92, 0.8) * (0.02 + 0.65 * lit), 1.0) * opacity;
}

vec3 sunlight_on(vec3 normal) {
    float apart = distance(vec3(normal.xy, 0.0), body.earth_shadow);
    vec3 light = sun_past_earth(apart, body.umbra, body.penumbra) + vec3(UMBRA_COLOUR) * glow_in_umbra(apart, body.umbra);
    float slope = dot(body.to_sun, pole());
    float to_rings = -dot(normal, pole()) * slope / (slope * slope + 1e-6);
    return light * (to_rings > 0.0 ? 1.0 - 0.85 * ring_opacity(length(normal + to_rings * body.to_sun), 0.05) : 1.0);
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
    float relief = 0.2 * (rock - moon_albedo(on_map + 0.012 * sunward, blur)) * (1.0 - body.bands);
    float facing_sun = max(dot(normal, body.to_sun) + relief, 0.0);
    // Dust scatters by the law of Lommel and Seeliger, and cloud more nearly by Lambert's.
    float dusty = 2.0 * facing_sun / (facing_sun + normal.z + 0.02);
    float lit = mix(dusty, 1.25 * facing_sun, 0.7 * body.bands);
    vec3 albedo = mix(vec3(rock), banded_albedo(spot, blur), body.bands);
    return albedo * (lit * sunlight_on(normal) + body.night_side * vec3(0.8, 0.98, 1.3)) * (1.0 - rings_at(point, blur, 1.0).a);
}

// `within` is the share of the pixel that is on the disc.
vec3 surroundings_at(vec2 point, float blur, float within) {
    if (body.face != PAINTED_FACE) {
        return rings_at(point, blur, within).rgb;
    }
    vec4 texel = textureLod(photograph, 0.5 + point * vec2(0.5, -0.5), log2(0.5 * blur * body.face_texels));
    vec2 inside = clamp((1.0 - abs(point)) / blur + 0.5, 0.0, 1.0);
    return srgb_to_linear(texel.rgb / max(texel.a, 1e-3)) * texel.a * inside.x * inside.y;
}

// It leans to the lit side, and leaves the face clear.
float glare_shape(vec2 point) {
    float radius = length(point);
    return saturate(0.5 + 0.5 * body.to_sun.z + 0.5 * dot(point, body.to_sun.xy) / max(radius, 1.0)) *
           smoothstep(-1.0, 0.0, (radius - 1.0) / body.glare_width);
}

vec3 left_by_air(vec3 ray) {
    return exp(-whole_air_depth(ray.y));
}
