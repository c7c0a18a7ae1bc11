// One shower an instance, on a sector of the sky that holds it: all of the sky, if the eye is inside.
BLOCK(instance_block, billow_block3, 3) {
    rain_curtain curtains[INSTANCE_VECTORS / RAIN_CURTAIN_VECTORS];
};

void main() {
    rain_curtain curtain = curtains[gl_InstanceID];
    int quad = gl_VertexID / 6;
    int corner = gl_VertexID % 6;
    int column = quad / CURTAIN_ROWS + (corner == 1 || corner == 3 || corner == 4 ? 1 : 0);
    int row = quad % CURTAIN_ROWS + (corner == 2 || corner >= 4 ? 1 : 0);

    float away = length(curtain.bounds.xy);
    float gap = away - curtain.bounds.z;
    bool inside = gap < 0.01 * away;
    float across = float(inside ? column % CURTAIN_COLUMNS : column) / float(CURTAIN_COLUMNS) * 2.0 - 1.0;
    float azimuth = atan(curtain.bounds.x + 1e-3, curtain.bounds.y) + across * (inside ? PI : asin(curtain.bounds.z / away));
    float highest = inside ? 0.5 * PI : atan(curtain.column.w, gap);
    // From inside, curtain.frag has faded it out by this far below the horizon.
    float faded = -asin(clamp((curtain.fall.w - curtain.column.w) / length(curtain.column.xyz), 0.0, 1.0));
    float lowest = inside ? faded : min(atan(curtain.bounds.w, gap), 0.0);
    // The first row is what lies below the horizon.
    float elevation = row == 0 ? lowest : highest * square(float(row - 1) / float(CURTAIN_ROWS - 1));
    float level = abs(elevation) > 1.5707 ? 0.0 : cos(elevation);
    sight = vec3(level * sin(azimuth), sin(elevation), level * cos(azimuth));

    shower_column = curtain.column;
    shower_fall = curtain.fall;
    shower_texture_and_depth = curtain.texture_and_depth;
    float seen_at = max(away - 0.4 * curtain.column.z, 0.3 * curtain.column.z);
    vec3 offset = sight * min(seen_at, curtain.column.w / max(sight.y, 1e-3));
    // It takes its cloud's haze, or it would not seem to hang from it. The air before it is in that cloud's shade.
    offset.y = max(offset.y, max(0.8 * curtain.column.w, 0.12 * curtain.column.z));
    colour_vertex(offset, 0.6 * curtain.fall.w);
    // In fog, though, all of the air that is seen is too near for that.
    vec3 shaded = mix(vec3(0.88), vec3(0.39, 0.46, 0.53), curtain.gloom);
    haze_colour.rgb *= mix(vec3(1.0), shaded, smoothstep(0.02, 0.32, direct_colour.a));
    shower_gloom = curtain.gloom;
    gl_Position = to_clip * vec4(sight, 1.0);
}
