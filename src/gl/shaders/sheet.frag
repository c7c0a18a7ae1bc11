// A flat sheet, from two fetches. Its opacity is the same as billow_sheet_opacity's.

// How much cloud shades the underside. A closed deck keeps the light and shade that it had when about to close.
float thickness_at(float field, float hanging, float farness) {
    float body = max(field - max(sheet_threshold, -1.7), 0.0);
    float closed = falloff(-1.5, -4.0, sheet_threshold);
    float thickness = 0.62 * sheet_murk * body * body + (0.5 + 0.45 * sheet_murk) * closed;
    // Lower masses hang before the deck, and give it depth.
    return thickness * (1.0 + 0.6 * smoothstep(-0.35, 0.9, hanging) * (1.0 + 0.3 * hanging) * (1.0 - farness));
}

void main() {
    vec4 broad = deviations(texture(noise, places.zw, SHARPNESS));
    vec4 fine = deviations(texture(pattern, places.xy + sheet_bend * broad.xw, SHARPNESS));
    float field = dot(sheet_weights, vec2(fine.x, broad.x));
    float excess = max(field - sheet_threshold, 0.0);
    float depth = sheet_density * excess * excess;

    // The lumps stand out in some parts and are smoothed over in others.
    float farness = light_terms.w;
    float lumpiness = clamp(0.7 + 0.38 * broad.w, 0.35, 1.3) * (1.0 - 0.85 * farness);
    float smoothed = field - (1.0 - lumpiness) * sheet_weights.x * fine.x * min(0.5 * depth, 1.0);
    float thickness = thickness_at(smoothed, 0.62 * fine.w + 0.78 * broad.w - 0.25, farness);
    float slope = -dot(fine.yz * lumpiness + 0.5 * broad.yz, light_terms.xy);
    pixel = sheet_pixel(depth, 1.0 - exp(-depth * view_terms.w), thickness, slope, broad.w);
}
