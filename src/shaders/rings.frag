// A planet's rings, over its globe.

void main() {
    vec3 spot = vec3(place, -place.y * pole().y / max(pole().z, 0.01));
    float radius = length(spot);
    float blur = length(dFdx(place));
    vec2 ring = ring_at(radius, 0.7 * fwidth(radius));
    float hidden = spot.z > 0.0 ? 0.0 : saturate((1.0 - length(place)) / blur + 0.5);
    float behind = min(dot(spot, body.to_sun), 0.0);
    float lit = smoothstep(0.94, 1.04, length(spot - behind * body.to_sun));
    // Ice throws light back toward the sun, and the dust among it throws light on.
    float phase = 0.62 + 0.5 * square(0.5 + 0.5 * dot(normalize(spot), body.to_sun)) + 0.1 * body.to_sun.z;
    vec3 albedo = mix(vec3(0.4, 0.16, 0.3), vec3(1.35, 0.92, 0.6), ring.y * ring.y);
    pixel = planet_pixel(albedo * (0.07 + lit * phase), ring.x * (1.0 - hidden), blur);
}
