// Marches a sheet's slices from its base up, and lights the ray once, where it stops.

// A level between the two axes' own, since the foreshortened one would blur the other. Hardware that filters
// anisotropically cannot be counted on.
float mipmap_level(sampler2D read, vec2 place) {
    // A threshold sharpens what is read, and far cells would glitter. Shadows keep to the queries instead.
    float bias = OUTPUT == OUTPUT_OPACITY ? mipmap_bias : max(mipmap_bias, -0.4) + 0.4;
    float across = length(dFdx(place));
    float along = length(dFdy(place));
    return log2(mix(min(across, along), max(across, along), 0.5) * pattern_side(read) + 1e-6) + bias;
}

void main() {
    vec3 along = normalize(sight);
    float sine = max(along.y, 0.0);
    vec2 level_place = viewpoint_and_sun.xy + along.xz * above_eye / (sine + 0.02);
    float swell_level = mipmap_level(noise, vec2(dot(sheet.to_swell[0].xy, level_place), dot(sheet.to_swell[1].xy, level_place)));
#if OUTPUT == OUTPUT_OPACITY // each texel of a shadow map has its own viewpoint
    float overhead = swell_overhead(sheet, noise, viewpoint_and_sun.x, viewpoint_and_sun.y, above_eye);
#else
    float overhead = swell_over_eye;
#endif
    sheet_ray ray = enter_sheet(sheet, noise, viewpoint_and_sun.x, viewpoint_and_sun.y, along.x, sine, along.z, above_eye, overhead, swell_level);
    // The swell's bend is left out. It is read in 8-bit steps, which would show as stripes of blur.
    ray.shape_level = mipmap_level(pattern, vec2(ray.shape_x - ray.bend_x, ray.shape_y - ray.bend_y));
    ray = with_grain(sheet, ray, noise, mipmap_level(noise, vec2(ray.grain_x, ray.grain_y)));

#ifdef FLAT
    const float slices = 1.0;
#else
    // Were this a plain uniform, lavapipe would compile the shader again for every draw, and never free it.
    float slices = min(sheet.slices, 64.0 + along.y);
#endif
    sheet_sight seen = march_sheet(sheet, pattern, ray, slices);
    sheet_lighting light = light_sheet(ray, seen, along, viewpoint_and_sun.z);
    vec2 styled = styled_sheet(light.direct, sheet_opacity(sheet, ray, seen), dot(along, light_direction), light.sunny);
    pixel = cloud_pixel(styled.x, light.sky_share, shared_opacity(styled.y, sheet.opacity, sheet.opacity_nearer), light.tint);
}
