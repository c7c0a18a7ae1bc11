// The two stages, together or one at a time; billboard.vert says how. The cache holds amounts of light and not colours,
// so it serves every output, and stays right as the exposure, the haze and the colour of the light change.
out vec4 pixel;
#ifndef SHADE
uniform sampler2D cache;
in vec2 cache_place;
#endif
#ifdef PLACE
in vec2 opacities;
#endif

const float AMBIENT_RANGE = 1.5;

void main() {
#ifdef SHADE
    vec4 shading = shade_cloud();
#else
    vec4 shading = texture(cache, cache_place);
    float squared = shading.x * shading.x;
    shading.xyz = vec3(squared / (1.01 - squared), shading.yz * AMBIENT_RANGE);
#endif
#if defined(OUTLINES)
    pixel = vec4(1.0, 0.35, 0.05, 1.0);
#elif defined(PLACE)
    pixel = cloud_pixel(shading.xyz, shared_opacity(shading.w, opacities));
#else
    pixel = vec4(sqrt(1.01 * max(shading.x, 0.0) / (1.0 + shading.x)), shading.yz / AMBIENT_RANGE, shading.w);
#endif
}
