// Each star is one small triangle. They are scattered at random, with the real sky's range of brightness.

float random_of(uint star, uint which) {
    uint x = (star * 4u + which + 1u) * 0x9e3779b9u;
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return float((x ^ (x >> 16)) >> 8) / 16777216.0;
}

void main() {
    const float SPOT_PIXELS = 0.62;
    uint star = uint(gl_VertexID / 3);
    float height = 2.0 * random_of(star, 0u) - 1.0;
    float angle = 2.0 * PI * random_of(star, 1u);
    vec3 middle = star_rotation * vec3(vec2(cos(angle), sin(angle)) * sqrt(1.0 - height * height), height);
    vec3 right = normalize(vec3(-middle.z, 0.0, middle.x + 1e-6));
    float corner = float(gl_VertexID % 3) * (2.0 * PI / 3.0);
    place = 5.4 * vec2(cos(corner), sin(corner));
    // The nth brightest star gives about n^-0.8 of the first one's light.
    vec3 radiance = star_radiance * pow(1.0 + 0.25 * float(star), -0.8) * exp(-whole_air_depth(middle.y));
    radiance *= mix(vec3(1.15, 0.97, 0.75), vec3(0.85, 0.98, 1.2), random_of(star, 2u));
#if OUTPUT == OUTPUT_HDR
    // Radiance may light a scene, so a star that is spread over coarser pixels must not gain light.
    const float SHARP_VIEW = 600.0; // pixels a radian: about 720 rows over 60 degrees
    radiance *= min(pixels_per_radian * pixels_per_radian / (SHARP_VIEW * SHARP_VIEW), 1.0);
#endif
    vec3 sky = sky_radiance(middle);
    colour = to_output(sky + radiance) - to_output(sky);
    vec2 offset = place * (middle.y > horizon_sine ? SPOT_PIXELS / pixels_per_radian : 0.0);
    gl_Position = to_clip * vec4(middle + offset.x * right + offset.y * cross(right, middle), 1.0);
}
