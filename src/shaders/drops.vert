// One cube of drops an instance. Each drop is one triangle, round an ellipse that is as long as its streak.
BLOCK(instance_block, billow_block3, 3) {
    drop_cube cubes[INSTANCE_VECTORS / DROP_CUBE_VECTORS];
};

highp uint scrambled(highp uint x) {
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

vec3 three_lots(highp uint hash) {
    return vec3(uvec3(hash, hash >> 10, hash >> 20) & 1023u) / 1023.0;
}

void main() {
    drop_cube cube = cubes[gl_InstanceID];
    int drop = gl_VertexID / 3;
    int corner = gl_VertexID - 3 * drop;
    highp uint hash = scrambled(uint(cube.name) * 256u + uint(drop));
    vec3 lots = three_lots(scrambled(hash));
    vec3 middle = cube.middle + (three_lots(hash) - 0.5) * cube.side;
    // Whole turns, so that it runs on as the phase wraps.
    vec2 sway = abs(fract(cube.phase * floor(3.0 + 6.0 * lots.xy) + 7.0 * lots.yx) * 2.0 - 1.0);
    middle.xz += cube.flutter * (2.0 * smoothstep(0.0, 1.0, sway) - 1.0);

    float away = length(middle);
    vec3 ray = middle / max(away, 1e-4);
    vec3 smear = 0.5 * (cube.streak - ray * dot(cube.streak, ray)) + vec3(1e-6, 0.0, 0.0);
    vec3 along = normalize(smear);
    float radius = cube.radius * (0.45 + 1.1 * lots.z * lots.z);
    // What is thinner than a pixel is drawn wider and fainter. So is what is smeared, though by less than in truth.
    float drawn = max(radius, 0.95 * away / pixels_per_radian);
    float half_length = drawn + length(smear) * (0.7 + 0.6 * lots.x);
    float opacity = cube.opacity * radius / drawn * mix(0.37, 1.0, drawn / half_length) * saturate(cube.count - float(drop));
    opacity *= smoothstep(0.25, 0.7, away / cube.side) * falloff(float(DROP_REACH), 0.75 * float(DROP_REACH), away / cube.side);

    // A drop is a lens that shows most of the sky at once, and it sparkles against the sun.
    vec3 radiance = cube.ambient * (0.75 + 0.5 * lots.y) + cube.direct * (0.2 + 0.2 * henyey_greenstein(0.6, dot(ray, light_direction)));
    colour = vec4(to_output(radiance), 1.0) * opacity;
    place = corner == 0 ? vec2(0.0, 2.0) : vec2(corner == 1 ? -1.732 : 1.732, -1.0);
    vec3 offset = middle + (opacity > 0.004 ? place.x * drawn * cross(along, ray) + place.y * half_length * along : vec3(0.0));
    offset_and_depth = vec4(offset, fragment_depth(middle));
    gl_Position = to_clip * vec4(offset, 1.0);
}
