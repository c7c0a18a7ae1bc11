void main() {
    float coverage = smoothstep(0.0, 1.0, 1.0 - dot(place, place));
#ifdef SOFT
    float away = length(offset_and_depth.xyz);
    coverage *= saturate((scene_distance(vec3(0.0), offset_and_depth.xyz / away) - away) / 0.1);
#endif
    pixel = colour * coverage;
    gl_FragDepth = offset_and_depth.w;
}
