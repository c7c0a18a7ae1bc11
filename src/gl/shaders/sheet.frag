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
    float shape = mix(slice.shape.x, slice.shape.w, 0.5 * sheet.relief + 0.4 * ray.blurring);
    float field = ray.baseline + ray.shape_weight * shape + 0.6 * ray.grain_weight * slice.grain.x + 0.4 * sunward_rise;
    // A closed sheet is thicker and thinner by turns over many kilometres.
    field += sheet.veil * (0.15 * ray.swell.w + 0.4 * ray.swell.x);
    float column = soft_excess(field + 0.25 - 0.45 * sheet.veil);
    float above = 0.55 * sheet.optical_depth * column * column * (1.0 - 0.7 * slice.height);
    return 1.0 / (1.0 + slab_constants(FITTED_SLAB).transport * (above + sheet.veil * (1.0 + 0.075 * sheet.optical_depth) * exp(0.3 * min(field, 2.0) + 0.6)));
}

float sunlit_share(sheet_ray ray, sheet_slice slice, float sunward_rise, float climb) {
    float ahead = slice.excess + sunward_rise + narrowing_at(slice.height) - narrowing_at(slice.height + climb);
    return 1.0 / (1.0 + 0.8 * min(sheet.optical_depth, 4.0) * soft_excess(ahead) * square(soft_excess(ahead)));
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
    for (float index = 0.0; index < sheet.slices && through > 0.02; index += 1.0) {
        sheet_slice slice = cross_slice(sheet, pattern, noise, ray, index);
        float stopped = through - through * exp(-slice.optical_depth);
        through -= stopped;
        vec2 slope = ray.shape_weight * (1.0 - 0.6 * ray.blurring) * slice.shape.yz + 0.3 * ray.grain_weight * slice.grain.yz;
        own = vec2(diffused(ray, slice, dot(lightward, slope)), sunlit_share(ray, slice, 1.3 * dot(sunward, slope), 0.9 * sun - 0.04));
        light += stopped * own;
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
    direct += light.y * (0.22 * sides + 0.4 * undersides) * (1.0 - through) * sheet.optical_depth / (sheet.optical_depth + 2.0);
    float opacity = shared_opacity(sheet_opacity(sheet, ray, through), sheet.opacity, sheet.opacity_nearer);
    pixel = cloud_pixel(direct, 0.9 * light.x, opacity);
}
