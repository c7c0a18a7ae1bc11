void main() {
    // A falling drop wobbles, so its streak is uneven (Garg and Nayar, 2006).
    float coverage = smoothstep(0.0, 1.0, 1.0 - dot(place, place)) * (0.62 + 0.3 * sin(5.0 * place.y + 60.0 * colour.a));
#ifdef SOFT
    float away = length(offset_and_depth.xyz);
    coverage *= saturate((scene_distance(vec3(0.0), offset_and_depth.xyz / away) - away) / 0.1);
#endif
    pixel = colour * coverage;
    gl_FragDepth = offset_and_depth.w;
}
