void main() {
    // With MSAA, a pixel's middle may lie outside the patch.
    pixel = texture(cache, clamp(place, bounds.xy, bounds.zw));
}
