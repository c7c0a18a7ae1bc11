// Where the host's scene is, for what may stand before it. Places are metres from the camera, in the sky's frame.
// Nothing here branches on a uniform alone, which lavapipe would compile in anew for every draw.

const float NO_SCENE = 1e9;

// How far along a unit ray the scene is, in any convention of depth. Without the host's texture it is NO_SCENE.
float scene_distance(vec3 from, vec3 ray) {
    vec4 start = to_host_clip * vec4(from, 1.0);
    vec4 along = to_host_clip * vec4(ray, 0.0);
    vec4 ahead = start + 1000.0 * along;
    vec4 area = mix(vec4(0.0, 0.0, vec2(textureSize(scene_depths, 0))), scene_area, step(0.5, scene_area.z));
    vec2 place = clamp((0.5 + 0.5 * vec2(1.0, scene_rows) * ahead.xy / max(ahead.w, 1e-20)) * area.zw, vec2(0.5), area.zw - 0.5);
    float depth = texelFetch(scene_depths, min(ivec2(area.xy + place), textureSize(scene_depths, 0) - 1), 0).r;
    float metres = (start.z - depth * start.w) / (depth * along.w - along.z);
    return scene_rows * (depth - far_depth) != 0.0 && abs(metres) < NO_SCENE ? metres : NO_SCENE;
}

// For gl_FragDepth. With the host's texture it passes any test, since the shader has then made its own.
float fragment_depth(vec3 place) {
    vec4 clip = to_host_clip * vec4(place, 1.0);
    return mix(clamp(clip.z / max(clip.w, 1e-20), 0.0, 1.0), 1.0 - far_depth, abs(scene_rows));
}
