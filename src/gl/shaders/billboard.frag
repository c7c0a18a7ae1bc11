// The two stages, together or one at a time; billboard.vert says how. The cache holds amounts of light and not colours,
// so it serves every output, and stays right as the exposure, the haze, the shadows and the colour of the light change.
out vec4 pixel;
#ifndef SHADE
uniform sampler2D cache;
in vec2 cache_place;
#endif
#ifdef PLACE
in vec4 opacities_and_shadow; // the two opacities; the height of the shadow on it, and the light that is left there
#endif

void main() {
#ifdef SHADE
    vec4 shading = shade_cloud();
#else
    vec4 shading = texture(cache, cache_place);
    shading.x = square(shading.x) / (1.01 - square(shading.x));
#endif
#if defined(OUTLINES)
    pixel = vec4(1.0, 0.35, 0.05, 1.0);
#elif defined(PLACE)
    float lit = smoothstep(-0.3, 0.3, 4.0 * square(shading.z) - opacities_and_shadow.z);
    pixel = cloud_pixel(shading.x * mix(opacities_and_shadow.w, 1.0, lit), shading.y,
                        shared_opacity(shading.w, opacities_and_shadow.x, opacities_and_shadow.y));
#else
    pixel = vec4(sqrt(1.01 * shading.x / (1.0 + shading.x)), shading.yzw);
#endif
}
