// The cloud's thick and thin parts, as a flash shows them. They are worked out, since a fetch would double a flash's cost.

// Value noise from -0.5 to 0.5, which repeats after `cells`.
float lumps(vec2 at, float cells) {
    at *= cells;
    vec2 corner = floor(at);
    vec2 inside = at - corner;
    vec4 lots = fract(vec4(corner, corner + 1.0) / cells) * vec4(37.3, 29.7, 37.3, 29.7) + vec4(3.1, 7.7, 3.1, 7.7);
    vec4 values = fract(lots.xzxz * lots.yyww * (lots.xzxz + lots.yyww));
    inside *= inside * (3.0 - 2.0 * inside);
    vec2 rows = mix(values.xz, values.yw, inside.x);
    return mix(rows.x, rows.y, inside.y) - 0.5;
}

void main() {
    float broad = lumps(place, 20.0);
    float fine = lumps(vec2(place.x + place.y, place.x - place.y) + 0.025 * broad, 56.0);
    float thinness = smoothstep(-0.5, 0.75, broad + 0.5 * fine);
    pixel = vec4(mix(thick_glow, thin_glow, thinness), 0.0);
}
