layout(location = 0) in vec3 square; // its corner's x and z, and its width
centroid out vec3 position, through, haze_colour;

const int PATCH_CELLS = 16;

// A cubic B-spline from four bilinear fetches, after Sigg and Hadwiger (GPU Gems 2).
float height_at(vec2 ground) {
    vec2 place = ground / cell, t = fract(place), s = 1.0 - t;
    vec2 second = 2.0 / 3.0 - t * t * (1.0 - 0.5 * t), fourth = t * t * t / 6.0;
    vec2 before = s * s * s / 6.0 + second;
    vec4 taps = (floor(place).xyxy + vec4(second / before - 0.5, fourth / (1.0 - before) + 1.5)) / terrain_cells.xyxy;
    vec2 west = vec2(textureLod(heights, taps.xy, 0.0).r, textureLod(heights, taps.xw, 0.0).r);
    vec2 east = vec2(textureLod(heights, taps.zy, 0.0).r, textureLod(heights, taps.zw, 0.0).r);
    vec2 rows = mix(east, west, before.x);
    return mix(rows.y, rows.x, before.y);
}

void main() {
    vec2 corner = vec2(gl_VertexID % (PATCH_CELLS + 1), gl_VertexID / (PATCH_CELLS + 1));
    float spacing = square.z / float(PATCH_CELLS);
    vec2 ground = square.xy + corner * spacing;
    // Every other vertex slides onto its neighbour, between the last finer patch and the first coarser one.
    float widths_away = length(vec3(ground - eye.xz, clearance)) / square.z;
    ground -= mod(corner, 2.0) * spacing * smoothstep(split_distance + 1.42, 2.0 * split_distance, widths_away);
    position = vec3(ground.x, max(height_at(ground), water), ground.y);
    vec3 left, glow;
    air_before(position - eye, left, glow);
    through = left;
    haze_colour = glow;
    gl_Position = project(position);
}
