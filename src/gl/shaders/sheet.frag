// Marches a sheet's slices from its base up. Each is lit as an even slab of the cloud above it would light it, and by
// the sun itself where the field falls away toward the sun.
uniform billow_sheet sheet;
uniform sampler2D noise, pattern;
uniform vec3 light_direction;
uniform float above_eye, mipmap_bias;
in vec3 sight, viewpoint_and_sun;
out vec4 pixel;

// A level between the two axes' own, since the foreshortened one would blur the other. Hardware that filters
// anisotropically cannot be counted on.
float mipmap_level(sampler2D read, vec2 place) {
    float across = length(dFdx(place));
    float along = length(dFdy(place));
    return log2(mix(min(across, along), max(across, along), 0.3) * float(textureSize(read, 0).x) + 1e-6) + mipmap_bias;
}

float soft_excess(float excess) {
    return 0.5 * (excess + sqrt(excess * excess + 0.5));
}

// Of the light above the sheet, the share that diffuses down to a slice.
float diffused(sheet_ray ray, sheet_slice slice, float sunward_rise) {
    float shape = mix(slice.shape.x, slice.shape.w, 0.35 * sheet.relief + 0.55 * ray.blurring);
    float field = ray.shape_weight * shape + 0.6 * ray.grain_weight * slice.grain.x + 0.55 * sunward_rise;
    float column = soft_excess(ray.baseline + field + 0.85);
    float open = 0.7 * sheet.optical_depth * column * column * (1.0 - 0.7 * slice.height);
    // A closed sheet's depth is log-normal, and changes over many kilometres too.
    float closed = (1.1 * sheet.optical_depth + 6.0) *
                   exp(0.36 * (field + ray.baseline + sheet.threshold) + 0.2 * ray.swell.x + 1.1 * (0.5 - slice.height));
    return 1.0 / (1.0 + slab_constants(FITTED_SLAB).transport * mix(open, closed, sheet.veil));
}

float sunlit_share(sheet_slice slice, float sunward_rise, float climb) {
    float ahead = min(slice.excess, 1.2) + sunward_rise + narrowing_at(sheet, slice.height) - narrowing_at(sheet, slice.height + climb);
    return 1.0 / (1.0 + 0.8 * clamp(sheet.optical_depth, 1.0, 4.0) * soft_excess(ahead) * square(soft_excess(ahead)));
}

void main() {
    vec3 along = normalize(sight);
    float sine = max(along.y, 0.0);
    vec2 level_place = viewpoint_and_sun.xy + along.xz * above_eye / (sine + 0.02);
    float swell_level = mipmap_level(noise, vec2(dot(sheet.to_swell[0].xy, level_place), dot(sheet.to_swell[1].xy, level_place)));
    sheet_ray ray = enter_sheet(sheet, noise, viewpoint_and_sun.x, viewpoint_and_sun.y, along.x, sine, along.z, above_eye, swell_level);
    ray.shape_level = mipmap_level(pattern, vec2(ray.shape_x, ray.shape_y));
    ray.grain_level = mipmap_level(noise, vec2(ray.grain_x, ray.grain_y));

    float sun = viewpoint_and_sun.z;
    mat2 onto_shape = sheet.relief * mat2(normalize(sheet.to_shape[0].xy), normalize(sheet.to_shape[1].xy));
    vec2 sunward = light_direction.xz * onto_shape;
    // Diffuse light comes from the sun's side, and also through the thinner cloud that the ray has just passed under.
    vec2 lightward = (1.3 * (1.0 - 0.7 * sheet.veil) * light_direction.xz - 0.8 * (1.0 - sine) * along.xz) * onto_shape;
    float through = 1.0;
    vec2 light = vec2(0.0);
    vec2 own = vec2(1.0, 0.0);
    float excess = 0.0;
    for (float index = 0.0; index < sheet.slices && through > 0.02; index += 1.0) {
        sheet_slice slice = cross_slice(sheet, pattern, noise, ray, index, excess);
        excess = slice.excess;
        float stopped = through - through * exp(-slice.optical_depth);
        through -= stopped;
        vec2 slope = ray.shape_weight * (1.0 - 0.6 * ray.blurring) * slice.shape.yz + 0.3 * ray.grain_weight * slice.grain.yz;
        vec2 before = own;
        own = vec2(diffused(ray, slice, dot(lightward, slope)), sunlit_share(slice, 1.3 * dot(sunward, slope), 0.9 * sun - 0.04));
        // The ray stops a little way inside the cloud's surface, somewhere between this slice and the last.
        float reached = index > 0.0 ? saturate((0.8 - slice.excess_before) / max(excess - slice.excess_before, 0.8)) : 1.0;
        light += stopped * mix(before, own, reached);
    }
    // What is left of the ray stops in the veil, or far off among cells that cannot be told apart.
    float rest = max(through - 0.02, 0.0) * max(sheet.veil, ray.farness) + 1e-5;
    light = (light + rest * vec2(own.x, 0.0)) / (1.0 - through + rest);
    through = max(through - 0.02, 0.0) / 0.98;

    slab_constants fit = slab_constants(FITTED_SLAB);
    float depth = (1.0 / max(light.x, 1e-3) - 1.0) / fit.transport;
    // Ice spreads its light more evenly than droplets do.
    float cosine = dot(along, light_direction);
    cosine = mix(0.5 + 0.3 * cosine, cosine, sheet.relief);
    // The top of a real sheet is not level, and catches a sun that is.
    float direct = slab_radiance(fit, depth, max(sun, 0.0) + 0.03, 0.5 * sine + 0.25, cosine);
    // Sides face the sun when it is high and the sheet open, and undersides do when it has all but set.
    float sides = (1.0 - sheet.closure * sheet.closure) * smoothstep(0.0, 0.25, sun);
    float undersides = falloff(0.07, -0.01, sun) * falloff(1.8, -1.2, ray.swell.w + dot(ray.swell.yz, sunward));
    direct += light.y * (0.22 * sides + 0.4 * undersides) * (1.0 - through) * (sheet.optical_depth + 1.0) / (sheet.optical_depth + 2.5)*sheet.relief;
    float opacity = shared_opacity(sheet_opacity(sheet, ray, through), sheet.opacity, sheet.opacity_nearer);
    pixel = cloud_pixel(direct, 0.9 * light.x, opacity);
}
