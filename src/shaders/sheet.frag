// Marches a sheet's slices from its base up. Each is lit as an even slab of the cloud above it would light it, and by
// the sun itself where the field falls away toward the sun.

#ifdef FLAT
// Cirrus lies over most skies. With these as constants, the compiler drops about half of the work.
sheet_values flattened(sheet_values any_sheet) {
    any_sheet.relief = 0.0;
    any_sheet.slices = 1.0;
    return any_sheet;
}
#define sheet flattened(sheet)
#elif OUTPUT != OUTPUT_OPACITY
// Only a shadow map draws a flat sheet with this program.
sheet_values in_relief(sheet_values any_sheet) {
    any_sheet.relief = 1.0;
    return any_sheet;
}
#define sheet in_relief(sheet)
#endif

// A level between the two axes' own, since the foreshortened one would blur the other. Hardware that filters
// anisotropically cannot be counted on.
float mipmap_level(sampler2D read, vec2 place) {
    // A threshold sharpens what is read, and far cells would glitter. Shadows keep to the queries instead.
    float bias = OUTPUT == OUTPUT_OPACITY ? mipmap_bias : max(mipmap_bias, -0.4) + 0.4;
    float across = length(dFdx(place));
    float along = length(dFdy(place));
    return log2(mix(min(across, along), max(across, along), 0.5) * float(textureSize(read, 0).x) + 1e-6) + bias;
}

// What a ray sees: the mean of the points where it stops.
struct Seen {
    vec4 shape;  // as a pattern_texel
    vec4 grain;  // likewise, and then the height in the slab
};

Seen seen_at(sheet_point point) {
    return Seen(vec4(point.shape.x, point.shape.y, point.shape.z, point.shape.w), vec4(point.grain.x, point.grain.y, point.grain.z, point.height));
}

// Of the light above the sheet, the share that diffuses down to it.
float diffused(sheet_ray ray, Seen point, float sunward_rise) {
    float height = point.grain.w;
    float shape = mix(point.shape.x, point.shape.w, 0.25 * sheet.relief + 0.55 * ray.blurring);
    float field = ray.shape_weight * shape + 0.75 * ray.grain_weight * point.grain.x + 0.55 * sunward_rise;
    float column = soft_excess(ray.baseline + field + 0.6, 0.5);
    float open = (0.36 * sheet.optical_depth * min(0.1 * sheet.optical_depth + 0.1, 1.0) + 0.85 * sheet.relief) * column * column * (1.0 - 0.7 * height);
    open *= mix(0.16, 1.0, smoothstep(-0.6, 1.3, ray.baseline)); // a cell that stands alone is lit from all sides
    // A closed sheet's depth is log-normal, and changes over many kilometres too.
    float deviation = 0.45 * field / max(2.0 * sheet.grain_weight - 0.4, 1.0) + 0.68 * (ray.baseline + sheet.threshold) + 0.2 * ray.swell.x + 0.85 * (0.62 - height);
    // Were its thinnest parts any thinner, they would all be equally white.
    float closed = closed_optical_depth(sheet.optical_depth) * exp(max(deviation, 0.8 * deviation - 0.1));
    return 1.0 / (1.0 + slab_constants(FITTED_SLAB).transport * mix(open, closed, sheet.veil));
}

// The share of the sun that reaches a point past its own billow, and past the cell beyond.
float sunlit_share(sheet_ray ray, Seen point, float sunward_rise, float sun) {
    float height = point.grain.w;
    float field = ray.baseline + ray.shape_weight * point.shape.x + ray.grain_weight * point.grain.x;
    float climb = 0.9 * sun - 0.04;
    vec2 toward = 0.55 * sheet.thickness * light_direction.xz;
    vec2 place = vec2(ray.shape_x, ray.shape_y) + height * vec2(ray.shape_dx, ray.shape_dy) +
                 vec2(dot(sheet.to_shape[0].xy, toward), dot(sheet.to_shape[1].xy, toward));
    pattern_texel beyond = billow_pattern_at(pattern, place.x, place.y, ray.shape_level);
    sunward_rise += 0.5 * ray.blurring * ray.shape_weight * (beyond.w - point.shape.w);
    float near = min(field, 1.2 + narrowing_at(ray, height)) + sunward_rise - narrowing_at(ray, height + climb);
    float far = ray.baseline + ray.shape_weight * 0.5 * (beyond.x + beyond.w) - narrowing_at(ray, height + climb);
    float in_the_way = soft_excess(near, 0.5);
    float shading = in_the_way * square(in_the_way) + 0.7 * square(max(far, 0.0));
    return 1.0 / (1.0 + 0.8 * clamp(sheet.optical_depth, mix(1.8, 0.8, smoothstep(0.0, 0.3, sun)), 3.0) * shading);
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
    ray.shape_level = mipmap_level(pattern, vec2(ray.shape_x, ray.shape_y));
    ray = with_grain(sheet, ray, noise, mipmap_level(noise, vec2(ray.grain_x, ray.grain_y)));

    float sun = viewpoint_and_sun.z;
    mat2 onto_shape = sheet.relief * mat2(normalize(sheet.to_shape[0].xy), normalize(sheet.to_shape[1].xy));
    vec2 sunward = light_direction.xz * onto_shape;
    // Diffuse light comes from the sun's side, and also through the thinner cloud that the ray has just passed under.
    vec2 lightward = (1.3 * (1.0 - 0.7 * sheet.veil) * light_direction.xz - mix(1.9, 0.8, sheet.veil) * (1.0 - sine) * along.xz) * onto_shape;
    float through = 1.0;
    float excess = 0.0;
    Seen sum = Seen(vec4(0.0), vec4(0.0));
    Seen top = sum;
    // Were this a plain uniform, lavapipe would compile the shader again for every draw, and never free it.
#ifdef FLAT
    const float slices = 1.0;
#else
    float slices = min(sheet.slices, 64.0 + along.y);
#endif
    // With its test first, llvmpipe would run through one more slice, masked.
    float index = 0.0;
    do {
        sheet_slice slice = cross_slice(sheet, pattern, ray, index, excess);
        excess = slice.top.excess;
        float stopped = through - through * exp(-slice.optical_depth);
        through -= stopped;
        Seen foot = top;
        top = seen_at(slice.top);
        float surface = index > 0.0 ? slice.surface : 1.0;
        sum.shape += stopped * mix(foot.shape, top.shape, surface);
        sum.grain += stopped * mix(foot.grain, top.grain, surface);
        index += 1.0;
    } while (index < slices && through > 0.02);
    // What is left of the ray stops in the veil, or far off among cells that cannot be told apart.
    float rest = max(through - 0.02, 0.0) * max(sheet.veil, ray.farness) + 1e-5;
    Seen seen = Seen((sum.shape + rest * top.shape) / (1.0 - through + rest), (sum.grain + rest * top.grain) / (1.0 - through + rest));
    through = max(through - 0.02, 0.0) / 0.98;
    vec2 slope = ray.shape_weight * (1.0 - 0.8 * ray.blurring) * seen.shape.yz + 0.3 * ray.grain_weight * seen.grain.yz;
    // A level sun picks out every wrinkle.
    float raking = 0.9 * ray.grain_weight * falloff(0.2, 0.0, sun);
    vec2 light = vec2(diffused(ray, seen, dot(lightward, slope)), mix(2.8, sunlit_share(ray, seen, dot(sunward, 1.1 * slope + raking * seen.grain.yz), sun), sheet.relief));

    slab_constants fit = slab_constants(FITTED_SLAB);
    float depth = (1.0 / max(light.x, 1e-3) - 1.0) / fit.transport;
    // Ice spreads its light more evenly than droplets do.
    float cosine = dot(along, light_direction);
    cosine = mix(0.6 + 0.22 * cosine, cosine, sheet.relief);
    // The top of a real sheet is not level, and catches a sun that is.
    float direct = slab_radiance(fit, depth, max(sun, 0.0) + 0.02, 0.5 * sine + 0.25, cosine);
    float thin = 1.0 / (1.0 + sheet.optical_depth);
    direct *= mix(1.0, 0.77 + 0.3 * thin * smoothstep(0.0, 0.3, sun) + (0.4 + 0.9 * (1.0 - thin) * falloff(0.75, 0.0, cosine)) * light.y, 1.0 - sheet.veil);
    // Away from the sun, separate cells send back more than a slab lets through, and their shadows are behind them.
    float front_lit = (1.0 - sheet.veil) * (sheet.relief - thinness_of(sheet)) * falloff(0.85, 0.2, cosine) * smoothstep(0.05, 0.4, sun);
    direct *= 1.0 + 1.1 * front_lit * smoothstep(0.2, 0.7, light.x);
    // Sides face the sun when it is high and the sheet open, and undersides do when it has all but set.
    float sides = (1.0 - sheet.closure * sheet.closure) * smoothstep(-0.02, 0.14, sun) * (1.0 + 1.1 * max(-cosine, 0.0));
    float undersides = falloff(0.07, -0.01, sun) * falloff(1.9, -1.4, -1.2 * thin + 0.5 * ray.swell.x + ray.swell.w + dot(ray.swell.yz, sunward));
    sides *= 0.22 + 0.24 * thin;
    undersides *= (0.3 + 1.0 * square(square(square(max(cosine, 0.0))))) * mix(1.1, 2.2, thin) * (1.0 - 0.9 * sheet.veil);
    undersides *= exp(0.2 * ray.middle_grain.x + 0.17 * ray.fine_grain.x - 0.25 * dot(sunward, seen.grain.yz)) * mix(0.55, 1.1, 1.0 - through);
    direct += (light.y * sides + mix(light.y, 0.4, 0.3 * thin) * undersides) * (1.0 - through) * sheet.relief;
    // Here and there, thin cloud lies in the shadow of a thicker cell.
    direct *= 1.0 - (0.62 - 0.25 * front_lit) * smoothstep(-0.9, 0.7, ray.low_grain.w + 0.5 * ray.swell.x + 0.8 * ray.farness) * smoothstep(0.15, 0.6, light.x) * sheet.closure * (1.0 - sheet.veil) * (1.0 - thin) * 1.2 * sheet.relief;
    // A thin sheet is greyer where its cells have merged, and in long bands far off.
    float merged = smoothstep(0.2, 2.6, ray.baseline + 0.45 * ray.swell.x + 0.35 * ray.low_grain.w);
    direct *= 1.0 + thinness_of(sheet) * smoothstep(0.0, 0.2, sun) * (0.22 - 0.72 * merged);
    // Skylight also comes in at the sides, and most of it is near the horizon under a low sun.
    float sky_share = pow(0.9 * light.x, mix(1.0, mix(0.25, 0.65, smoothstep(0.0, 0.3, sun)), 1.0 - square(sheet.closure)));
    // An eye sees a closed sheet's colours against its mean, which the air has too.
    float against_mean = light.x * (1.0 + fit.transport * closed_optical_depth(sheet.optical_depth));
    float tinting = light.x * pow(against_mean, 1.6 * sheet.veil);
    vec2 styled = styled_sheet(direct, sheet_opacity(sheet, ray, through), cosine, light.y);
    float opacity = shared_opacity(styled.y, sheet.opacity, sheet.opacity_nearer);
    vec3 tint = pow(vec3(tinting), vec3(WATER_TINT));
#ifdef FLAT
    tint *= halo_gain(dot(along, light_direction));
#endif
    pixel = cloud_pixel(styled.x, sky_share, opacity, tint);
}
