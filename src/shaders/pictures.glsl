// Clouds that were made from pictures. PICTURES is 0 if the sky has none, and then none of this is compiled.
#if PICTURES

bool is_picture() {
    return treatment > 0.5;
}

bool is_as_photographed() {
    return treatment > 1.5;
}

// From JPEG's Y, Cb and Cr to the radiance that billow_display shows as that colour.
vec3 picture_radiance(vec3 luma_and_chroma) {
    vec2 chroma = luma_and_chroma.yz - 128.0 / 255.0;
    vec3 colour = luma_and_chroma.x + mat2x3(0.0, -0.344136, 1.772, 1.402, -0.714136, 0.0) * chroma;
    return vec3(radiance_of_display(colour.r), radiance_of_display(colour.g), radiance_of_display(colour.b));
}
#else
bool is_picture() {
    return false;
}
#endif
