// The first stage: lights, morphs and wears one sprite.

struct CloudSample {
    cloud_form form;
    vec3 light; // the root of the direct light, the sky's share, and the height as it is stored; or a picture's colour
};

// From one pixel to the next. The mosaic's pages lie on their sides, so neither axis may be favoured.
float finest_step(vec3 place) {
    vec3 across = dFdx(place), up = dFdy(place);
    return sqrt(min(dot(across, across), dot(up, up)));
}

CloudSample sample_view(vec4 place, vec4 bounds, vec4 weights, vec4 later_weights, float noise_level) {
    cloud_weathering weathering = cloud_weathering(weathered.x, weathered.y, weathered.z, weathered.w, cloud_condition.w);
    bent_place bent = bend_place(noise, place.x, place.y, weathering, noise_level, is_picture());
    vec2 texel = clamp(bounds.xy + vec2(bent.x, bent.y * atlas_aspect) * place.z, bounds.xy, bounds.zw);
    vec4 last = texture(last_half_planes, texel, mipmap_bias);
    texel = styled_texel(texel, place, last.w - 0.5, bent.grain, noise_level);
    vec4 full = texture(full_planes, texel, mipmap_bias);
    cloud_form form = cloud_form(full.x, last.w - 0.5, bent.grain, bent.wisp, bent.raggedness * WEAR, bent.mist * WEAR);

    vec4 first = texture(first_half_planes, texel, mipmap_bias);
#if PICTURES
    if (is_as_photographed()) {
        return CloudSample(form, vec3(full.y, first.w, last.x));
    }
#endif
    float root = place.w + dot(weights, vec4(full.yzw, first.x)) + dot(later_weights, vec4(first.yzw, last.x));
    return CloudSample(form, vec3(styled_root(root, texel, last), last.yz));
}

CloudSample sample_cloud(float noise_level) {
#ifdef ONE_VIEW
    return sample_view(first_place, first_bounds, first_weights, first_later_weights, noise_level);
#else
    float morph = min(cloud_condition.y, 1.0); // interpolation may round it up
    // Some devices pay for a branch that is not taken, and for a loop up to the end of the turn in which its test
    // fails: so the test comes last.
    CloudSample next = CloudSample(cloud_form(0.0, 0.0, 0.0, 0.0, 0.0, 0.0), vec3(0.0));
    CloudSample here = next;
    float view = 0.0;
    do {
        bool second = view > 0.5;
        next = sample_view(second ? second_place : first_place, second ? second_bounds : first_bounds,
                           second ? second_weights : first_weights, second ? second_later_weights : first_later_weights, noise_level);
        if (!second) {
            here = next;
        }
        view += 1.0;
    } while (view < morph + 1.0);
    if (morph > 0.0) {
        float share = next_view_share(here.form, next.form, morph);
        share *= (next.form.thickness + 0.02) / mix(here.form.thickness + 0.02, next.form.thickness + 0.02, share);
        here = CloudSample(morphed_form(here.form, next.form, morph), mix(here.light, next.light, share));
    }
    return here;
#endif
}

// How much it sends of the direct light, the sky's share of its ambient light, its stored height, and its opacity.
// As photographed, the first three are its luma and chroma.
vec4 shade_cloud() {
    float noise_level = log2(300.0 * finest_step(vec3(first_place.xy, 0.0)) + 1e-6);
    CloudSample here = sample_cloud(noise_level);
    float thickness = worn_thickness(here.form, min(cloud_condition.x, 1.0));
    float depth = optical_depth_of(thickness, cloud_condition.z);
#if PICTURES
    if (is_as_photographed()) {
        return vec4(here.light, 1.0 - exp(-depth));
    }
#endif
    float cosine = dot(normalize(sight), light_direction);
    float direct = square(max(here.light.x, 0.0));
    // Sunlit droplets send more light back, in their bows and glory, than the tracer's phase function does. And no
    // picture is brighter than white, but a cloud that the sun shines through is.
    direct *= 1.0 + (is_picture() ? 1.1 * smoothstep(0.3, 0.9, cosine) * smoothstep(0.16, 0.55, direct) : (0.34 + 0.12 * smoothstep(0.15, 0.5, direct)) * falloff(0.6, -0.1, cosine));
    // A cloud is traced alone, but stands over shaded ground among others, so what sees little of the sky is greyer: a
    // heap's base, and the folds of a tower.
    float in_heap = (0.22 * smoothstep(0.15, 0.6, here.light.y) - 0.17) * saturate(1.0 - cloud_condition.w);
    float in_tower = -0.36 * falloff(0.85, 0.4, here.light.y) * falloff(0.5, 0.0, cosine) * (1.0 - abs(cloud_condition.w - 1.0));
    direct *= 1.0 + (in_heap + in_tower) * float(!is_picture());
    // A wall that faces the sun would lose its billows in white.
    direct -= 0.1 * max(direct - 0.66, 0.0) * falloff(0.5, 0.0, cosine) * float(!is_picture());
    // A cloud is drawn thinner than it was traced. Against a high sun, what can be seen through cannot be dark.
    float shone_through = smoothstep(0.2, 0.8, cosine) * smoothstep(0.12, 0.35, light_direction.y) * float(!is_picture());
    direct += SHINING_THROUGH * shone_through * max(0.8 / (1.0 + 0.3 * depth) - direct, 0.0);
    // An edge glows only where the light gets to it, past the rest of the cloud.
    float exposed = smoothstep(0.25, 0.85, direct + 0.13 * here.form.grain);
    // What has worn thin no longer shades itself, and is lit as a thin slab is.
    float thinned = clamp(1.0 - (thickness + 0.05) / (here.form.thickness + 0.05), 0.0, 1.0) * falloff(0.7, 0.3, thickness);
    thinned *= 1.0 - 0.7 * here.form.mist; // a veil still lies in its cloud's shade
    direct = mix(direct, max(direct, 0.27 + 0.12 * cosine), thinned);
    // Rags hang before the body too. Lit as thin slabs, they show bright against its shade and grey against its glare.
    // They fade as the middle of the view would blur them, so that a cloud is alike wherever it is in the picture.
    float middle_level = noise_level - log2(finest_step(normalize(sight)) * pixels_per_radian + 1e-6);
    float rags = smoothstep(0.0, 2.4, here.form.grain + 0.3 * here.form.wisp) * falloff(2.2, 0.3, middle_level);
    direct = mix(direct, 0.33 + 0.12 * cosine, 0.23 * rags * here.form.raggedness);
    direct *= 1.0 + here.form.raggedness * (0.09 * here.form.grain + 0.07 * here.form.wisp);
    // A low sun reaches a cloud through the haze and the tatters of the whole layer, and only its near side is lit through.
    float level_light = falloff(0.3, 0.1, light_direction.y) * smoothstep(0.3, 0.8, cosine) * float(!is_picture());
    exposed *= 1.0 - level_light * (0.1 + 0.75 * falloff(0.95, 0.5, direct));
    // Nothing shades a thin veil, nor any thin edge beside the light.
    exposed = max(exposed, max(0.6 * here.form.mist, 0.4 * smoothstep(0.95, 0.99, cosine)) * falloff(0.55, 0.25, here.form.thickness));
    direct *= 1.0 - 0.7 * level_light * falloff(1.3, 0.2, direct) * falloff(0.998, 0.98, cosine);
    float opacity = 1.0 - exp(-depth);
#if PICTURES
    // A picture tells nothing of the depth behind an opaque pixel, but it grows away from the outline, unevenly.
    float behind = max(here.form.inside, 0.0) * max(80.0 + 45.0 * here.form.grain, 25.0);
    depth = is_picture() ? 2.5 * opacity + behind * square(opacity) : depth;
#endif
    return styled_shading(vec4(direct + exposed * forward_glow(cosine, depth), mix(here.light.y, 0.6, thinned), here.light.z, opacity), here.form.inside, optical_depth_of(thickness, cloud_condition.z), cosine);
}
