// A sheet with depth: a stack of slices through one pattern, which narrow toward its base and its top. A ray stops in
// the first that is solid, so near lumps hide far ones, and show a lit side above a dark base. Its opacity is the same
// as billow_sheet_opacity's.
in vec2 parallax, grain_place;

// Finer lumps would fall between the slices, and look like stacked plates. The grain takes their place.
const float SLICE_MIPMAP = 3.0;
// Past this threshold a deck only closes its gaps, and keeps the relief that it has.
const float CLOSING = -1.2;

struct Crossing {
    float level;   // for the shading: what the field gains from all but the pattern
    float deepest; // the most that the pattern reaches in any slice, less the slice's narrowing
    float left;    // of the ray
    vec3 met;      // the slopes and the height where it stopped, weighted
};

// Heights are in sags. `roofing` fills in the upper slices of a closed deck.
void cross_slice(inout Crossing ray, vec2 place, float height, float narrowing, float roofing) {
    vec4 here = deviations(textureLod(pattern, place + parallax * height, SLICE_MIPMAP));
    // The twin takes over with height, or every side would be a wall.
    float reached = sheet_weights.x * (cos(0.7 * height) * here.x + sin(0.7 * height) * here.w) - narrowing;
    float share = ray.left * clamp(1.05 * (reached + ray.level + roofing), 0.0, 1.0);
    ray = Crossing(ray.level, max(ray.deepest, reached), ray.left - share, ray.met + share * vec3(here.yz, height));
}

void main() {
    float nearness = 1.0 - light_terms.w;
    vec4 broad = deviations(texture(noise, places.zw, SHARPNESS));
    vec4 billows = deviations(texture(pattern, grain_place * 4.0));
    vec4 wisps = deviations(texture(noise, grain_place * 8.0 + 0.01 * billows.xw));
    float grain = 0.16 * billows.x + 0.18 * wisps.x;
    // The grain also moves the slices up and down, which tears their edges.
    vec2 place = places.xy + sheet_bend * broad.xw + 0.0008 * wisps.wx - parallax * (0.09 * wisps.w + 0.08 * billows.w);
    float closed = falloff(CLOSING, -3.0, sheet_threshold);
    float level = sheet_weights.y * broad.x - max(sheet_threshold, CLOSING);

    Crossing ray = Crossing(mix(level, 0.6 * level + 0.3, closed) + grain, -9.0, 1.0, vec3(0.0));
    cross_slice(ray, place, -0.85, 2.0, 0.0);
    cross_slice(ray, place, -0.57, 1.1, 0.0);
    cross_slice(ray, place, -0.29, 0.4, 0.0);
    cross_slice(ray, place, 0.0, 0.0, 0.0);
    cross_slice(ray, place, 0.3, 0.2, 0.7 * closed);
    cross_slice(ray, place, 0.6, 0.85, 1.85 * closed);
    float excess = max(ray.deepest + sheet_weights.y * broad.x + grain - sheet_threshold, 0.0);
    float depth = sheet_density * excess * excess;

    // The lower it stopped, the more cloud lies above it.
    float height = ray.met.z + ray.left * (0.3 + 0.6 * closed);
    float body = 0.25 + 0.9 * closed + 0.4 * ray.level - 2.4 * height;
    // Far off, single lumps are lost, and banks of them show instead.
    body = mix(body, 1.1 + 0.9 * closed + 0.8 * broad.x - 0.7 * height, light_terms.w);
    body = 0.5 * (body + sqrt(body * body + 0.15 + 1.6 * closed));
    float thickness = sheet_murk * (0.7 - 0.33 * closed) * body * body + (0.35 + 0.2 * sheet_murk) * closed;
    thickness *= (1.0 + 0.6 * smoothstep(-0.1, 1.2, broad.w)) * (depth + light_terms.w) / (depth + 1.0);
    vec2 slopes = 0.5 * ray.met.xy + 0.22 * billows.yz + 0.1 * wisps.yz + 0.4 * broad.yz;
    float slope = -dot(slopes, light_terms.xy) * nearness;
    pixel = sheet_pixel(depth, 1.0 - exp(-depth * view_terms.w), thickness, slope, broad.w);
}
