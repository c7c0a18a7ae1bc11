void main() {
    // With MSAA, a pixel's middle may lie outside the patch.
    pixel = texture(cache, clamp(place, bounds.xy, bounds.zw));
#ifdef BACKED
    pixel += (1.0 - pixel.a) * texture(cache, backing_place); // which is drawn whole, with a border
#endif
}
