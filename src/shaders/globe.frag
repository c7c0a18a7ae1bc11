// A giant planet: belts of cloud under a deep air.

// Winds a place on the map round a storm's eye. The third part gathers how far it is inside any.
vec3 wound(vec3 spot, vec2 eye, float size, float spin) {
    vec2 offset = (spot.xy - eye) * vec2(0.6, 1.0) / size;
    float near = 1.0 / square(1.0 + 0.5 * dot(offset, offset));
    float turn = spin * near * near;
    // Turned by twice the angle whose tangent is `turn`, which needs no sine.
    vec2 turned = (offset * (1.0 - turn * turn) + 2.0 * turn * vec2(-offset.y, offset.x)) / (1.0 + turn * turn);
    turned = mix(turned, vec2(turned.x, 0.3 * turned.y), near);
    return vec3(eye + turned * size / vec2(0.6, 1.0), max(spot.z, sign(spin) * near));
}

// `spot` is a longitude and a latitude, or near enough. The belts are read along a meridian that the eddies have bent.
vec3 albedo_at(vec2 spot, float blur) {
    vec3 stirred = wound(vec3(spot, 0.0), vec2(-0.3, 0.36), 0.075, 2.2);
    stirred = wound(stirred, vec2(0.42, 0.62), 0.06, -2.5);
    stirred = wound(stirred, vec2(0.2, -0.42), 0.08, -2.5);
    spot = stirred.xy;
    // Jets shear the eddies into chevrons, and they are strongest between jets.
    float jet = sin(15.0 * spot.y + 0.6);
    float level = log2(blur * 230.0);
    vec4 eddies = billow_pattern_at(noise, 0.3 * spot.x + 0.014 * jet, 0.6 * spot.y + 0.1, level);
    eddies *= falloff(1.26, 1.05, abs(spot.y)); // or they would meet at the pole in a star
    float unrest = mix(0.25, 1.0, square(1.0 - jet * jet)) * (1.0 + 0.3 * eddies.w);
    float latitude = spot.y + 0.017 * unrest * eddies.x + 0.003 * eddies.w;
    vec4 belts = billow_pattern_at(noise, 0.31 + 0.006 * spot.x, 0.3 * latitude + 0.27, level - 0.5);
    float zone = 0.5 * sin(14.0 * latitude + 0.5 * belts.x + 0.2) + 0.22 * belts.x + 0.36 * belts.z + 0.16 * unrest * eddies.x;
    vec3 colour = mix(vec3(0.2, 0.09, 0.09), vec3(0.6, 0.32, 0.17), smoothstep(-1.1, 0.0, zone));
    colour = mix(colour, vec3(0.95, 0.82, 0.64), smoothstep(-0.2, 1.1, zone));
    // Clear air between the belts, and over the poles, is blue.
    float clear = max(smoothstep(0.7, 1.15, abs(latitude) + 0.08 * belts.x), 0.8 * smoothstep(0.5, 1.6, belts.y + 0.5 * eddies.x));
    colour = mix(colour, (colour.g + 0.1) * vec3(0.42, 0.66, 0.85), clear);
    return mix(colour, vec3(0.7, 0.3, 0.15) * (1.0 + 0.3 * belts.z), 0.7 * smoothstep(0.42, 0.8, stirred.z + 0.05 * eddies.x));
}

const vec3 AIR_COLOUR = vec3(0.4, 0.75, 1.3);

void main() {
    float radius = length(place);
    float blur = length(dFdx(place));
    vec2 point = place / max(radius, 1.0);
    vec3 normal = vec3(point, sqrt(max(1.0 - dot(point, point), 1e-4)));
    float north = dot(normal, pole());
    float ahead = dot(normal, vec3(0.0, -pole().z, pole().y));
    vec2 spot = vec2(atan(normal.x, ahead), north * (1.0 + 0.3 * north * north));
    vec3 albedo = albedo_at(spot, blur * inversesqrt(normal.z + 0.05));

    float slope = dot(body.to_sun, pole());
    float to_rings = max(-north * slope / (slope * slope + 1e-6), 0.0);
    // Lit edge on, the rings throw a shadow that is thinner than a pixel.
    float past_rings = 1.0 - 0.95 * smoothstep(blur, 6.0 * blur, abs(slope)) * ring_at(min(length(normal + to_rings * body.to_sun), 3.0), 0.03).x;
    // Its air carries light round past the edge of the day, and reddens it there.
    float facing_sun = dot(normal, body.to_sun);
    vec3 day = max(facing_sun + vec3(0.2, 0.15, 0.16), 0.0);
    day *= day / (0.6 * day + 0.45);
    // The rings light its night. Were that lost in the sky, those behind it would seem to be cut off.
    vec3 night = (albedo + 0.15) * vec3(0.3, 0.34, 0.55) * (0.055 + 0.16 * body.rings);
    vec3 light = albedo * 1.25 * day * past_rings * (0.5 + 0.5 * normal.z) + night;

    // The limb shows more and more of that air, which shines brightest with the sun behind it.
    float limb = square(square(1.0 - normal.z));
    float lit_air = smoothstep(-0.45, 0.6, facing_sun) + 0.13 + 1.5 * square(square(max(-body.to_sun.z, 0.0))) * limb;
    light = mix(light, AIR_COLOUR * lit_air, 0.04 + 0.8 * limb);
    float within = saturate((1.0 - radius) / blur + 0.5);
    float above = saturate((PLANET_AIR - radius) / (PLANET_AIR - 1.0));
    float glow = square(square(above)) * (0.25 + 0.6 * square(square(square(above)))) * min(lit_air, 1.0);
    pixel = planet_pixel(light, body.bands * max(within, glow), blur);
}
