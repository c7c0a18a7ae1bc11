// Droplets scatter mostly forward, so thin cloud near the light is far brighter than any matte surface. The narrow lobe
// is light that has scattered once, and the broad one light that has scattered a few times.
float forward_glow(float cosine, float optical_depth) {
    float narrow = inversesqrt(1.7225 - 1.7 * cosine);
    float broad = inversesqrt(1.36 - 1.2 * cosine);
    float once = 1.0 / (1.0 + optical_depth * (0.3 + 0.16 * optical_depth));
    float few = 1.0 / (1.0 + optical_depth * (0.16 + 0.03 * optical_depth));
    return 0.06 * narrow * narrow * narrow * once + 0.095 * broad * broad * broad * few;
}
