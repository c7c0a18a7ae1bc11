// The two stages, together or one at a time; billboard.vert says how. The cache holds amounts of light and not colours,
// so it serves every output, and stays right as the exposure, the haze, the shadows and the colour of the light change.
// For a cloud that is drawn as photographed, it holds the picture's colours before they are tinted.

// Amounts of light are squeezed into a byte. A picture's colours are kept as they are.
bool holds_light() {
#if PICTURES
    return !is_as_photographed();
#else
    return true;
#endif
}

#if defined(PLACE) && !defined(OUTLINES)
vec4 placed_pixel(vec4 shading) {
    float opacity = shared_opacity(shading.w, opacities_and_shadow.x, opacities_and_shadow.y);
    float lit = smoothstep(-0.55, 0.55, 4.0 * square(shading.z) - opacities_and_shadow.z);
    // What reaches a cloud in shadow, or through a sheet, has been scattered already, and gives it no silver lining.
    float lining = max(shading.x - 0.75, 0.0);
    float direct = (shading.x - lining) * mix(opacities_and_shadow.w, 1.0, lit) + lining * mix(0.05, sunlit, lit);
    // Light that has come far through water has lost some of its red. Under a deck, all light has. A sun that has turned
    // yellow would leave the shade olive, but much of what lights that has come through blue air.
    float yellow = smoothstep(-0.02, 0.06, light_direction.y) * falloff(0.7, 0.3, light_direction.y);
    vec3 shade = mix(vec3(0.9, 0.98, 1.06), vec3(0.82, 0.98, 1.27), yellow);
    vec3 tint = mix(shade, vec3(1.0), saturate(1.5 * direct + 1.0 - opacity + closure * (0.4 + 0.4 * shading.y)));
#if PICTURES
    if (is_as_photographed()) {
        return picture_pixel(picture_radiance(shading.xyz) * direct_colour.rgb + haze_colour.rgb, opacity, 0.0);
    }
    if (is_picture()) {
        // A camera has pressed its highlights together, and our tone curve would do so again. Its shade was lit by a
        // high sun, and is deeper under a low one.
        float low = falloff(0.3, 0.12, light_direction.y);
        direct *= 1.2 * (1.0 - 0.55 * low * falloff(0.5, 0.1, direct));
        return picture_pixel(cloud_radiance(direct, shading.y, mix(vec3(1.0), tint, yellow)), opacity, low);
    }
#endif
    return cloud_pixel(direct, shading.y, opacity, tint);
}
#endif

void main() {
#ifdef SHADE
    vec4 shading = shade_cloud();
#elif !defined(OUTLINES)
    vec4 shading = texture(cache, cache_place);
    shading.x = holds_light() ? square(shading.x) / (1.01 - square(shading.x)) : shading.x;
#endif
#if defined(OUTLINES)
    pixel = vec4(1.0, 0.35, 0.05, 1.0);
#elif defined(PLACE)
    pixel = placed_pixel(shading);
#else
    pixel = vec4(holds_light() ? sqrt(1.01 * shading.x / (1.0 + shading.x)) : shading.x, shading.yzw);
#endif
}
