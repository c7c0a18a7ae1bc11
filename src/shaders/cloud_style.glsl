// A look's controls of the clouds; core/frame.h describes them. STYLED is 0 if it uses none, and then all is left as is.
#if STYLED

#define WEAR styled_wear(style_stepped, style_hardness)
// A vivid look has its own rim light, and wants dark cores behind it.
#define SHINING_THROUGH (0.55 - 0.5 * style_vivid)
// A planet would show through a firm cloud like a second exposure.
#define LEAST_HIDING mix(0.4, 0.85, firmness_of(style_hardness))

#ifdef SHADE
// Round dabs of a brush lie over one another on a jittered grid. This is the way to the middle of the topmost.
vec2 to_dab(vec2 place, float blur) {
    vec2 cell = floor(place);
    vec4 xs = cell.x + vec4(0.0, 1.0, 0.0, 1.0), ys = cell.y + vec4(0.0, 0.0, 1.0, 1.0);
    vec4 chance = fract(xs * 0.3183 + ys * 0.7549);
    chance = fract(41.0 * chance * (chance + 1.7));
    xs += 0.44 * (chance - 0.5) - place.x;
    ys += 0.44 * (fract(17.0 * chance) - 0.5) - place.y;
    vec4 shares = clamp((0.6 - xs * xs - ys * ys) / blur, 0.0, 1.0);
    vec4 order = 1.0 + 4.0 * fract(5.0 * chance);
    order *= order;
    shares *= shares * shares * order * order;
    return vec2(dot(shares, xs), dot(shares, ys)) / (dot(shares, vec4(1.0)) + 0.2);
}

// A painted cloud's light is read nearer the middles of dabs, so its tones meet in scallops and not along contours, and an
// even part stays even. Its outline is left alone. `place` is as sample_view has it, and `inside` is in cloud units.
vec2 styled_texel(vec2 texel, vec4 place, float inside, float grain, float noise_level) {
    const mat2 TO_GRID = mat2(27.0, -11.0, 12.0, 39.0);
    const mat2 FROM_GRID = mat2(39.0, 11.0, -12.0, 27.0) / 1185.0;
    float pixel_width = exp2(noise_level) * (34.0 / 300.0);
    vec2 offset = FROM_GRID * to_dab(TO_GRID * place.xy + 0.16 * grain, 0.25 + 3.5 * pixel_width);
    // A dab of less than two pixels would glitter, and one of more than a dozen looks like a scale.
    float painted = style_stepped * float(!is_picture()) * saturate(min(2.0 - 3.3 * pixel_width, 11.0 * pixel_width)) * saturate(25.0 * inside - 0.25);
    return texel + offset * vec2(1.0, atlas_aspect) * (0.5 * painted * place.z);
}

// A painter picks out each lobe, even in the shade: light where it sees more sky than what is about it, and dark in the
// folds. A tower is held back from white, so that its lobes show too. `root` is of the direct light, and `last` is the
// texel of the last planes.
float styled_root(float root, vec2 texel, vec4 last) {
    float lobe = last.y - textureLod(last_half_planes, texel, 4.0).y;
    float painted = max(style_stepped, 0.8 * style_vivid) * (1.0 - style_hardness) * float(!is_picture());
    root *= 1.0 - 0.2 * max(style_stepped, style_vivid) * min(cloud_condition.w, 1.0) * smoothstep(0.2, 0.7, root);
    return root + 0.085 * painted * clamp(12.0 * lobe, -1.0, 0.6) * saturate(30.0 * (last.w - 0.5));
}

// A cloud's shading as cloud_shading.glsl gives it, with its rim light and its edge.
vec4 styled_shading(vec4 shading, float inside, float depth, float cosine) {
    float rim = falloff(0.05, 0.0, inside) * (0.3 + 0.7 * smoothstep(-0.2, 0.9, cosine));
    // The rim is the light's, so it skips the base and the far side.
    shading.x += style_rim * rim * smoothstep(0.15, 0.8, shading.x);
    // No hardened edge is narrower than a pixel. The cube root of the depth runs about straight across it.
    float root = pow(depth + 1e-6, 1.0 / 3.0);
    float step_across = fwidth(root) + 1e-6;
    float smoothed = saturate((root - 0.85) / (1.2 * step_across) + 0.5);
    float opacity = styled_cloud_opacity(shading.w, inside, style_hardness, style_softness);
    return vec4(shading.xyz, mix(opacity, smoothed, style_hardness * smoothstep(0.05, 0.2, step_across)));
}
#endif

#ifdef SHEET
// Its direct light and its opacity. A sheet is thin wherever it is near an edge. A vivid look makes more of each
// cell's sunny side, or its light would only follow its outline.
vec2 styled_sheet(float direct, float opacity, float cosine, float sunny) {
    float shaping = style_vivid * sheet.relief * (1.0 - sheet.veil);
    direct *= 1.0 + shaping * (sunny - 0.15);
    direct *= pow(3.3 * max(direct, 0.0) + 0.01, 0.42 * shaping);
    // A look lifts a deck's tones, and one that faces a high sun is near white already.
    float facing = falloff(0.9, 0.1, cosine) * smoothstep(0.05, 0.4, light_direction.y) * (1.0 - sheet.veil);
    direct *= 1.0 - (0.54 - 0.4 * sunny) * style_vivid * (1.0 - style_stepped) * facing * sheet.relief * saturate(1.4 * sheet.closure);
    float rim = falloff(0.97, 0.6, opacity) * (0.3 + 0.7 * smoothstep(-0.2, 0.9, cosine)) * sheet.relief;
    return vec2(direct * (1.0 + style_rim * rim), styled_sheet_opacity(opacity, sheet.relief, style_hardness, style_softness));
}
#endif

#if defined(SHEET) || defined(PLACE) || defined(CURTAIN) || defined(VOLUME)
vec3 styled_radiance(vec3 own, float sky_share) {
#ifdef VOLUME
    float tops = smoothstep(800.0, 2500.0, eye_height);
#else
    const float tops = 0.0;
#endif
    cloud_palette palette = cloud_palette(style_lit, style_shade, style_saturation, style_contrast, style_hardness, style_softness,
                                          style_steps, style_stepped, style_vivid);
    usual_light light = usual_light(direct_colour.rgb, mix(from_ground, from_sky, 0.6) * direct_colour.a, luminance(sky_colour) * direct_colour.a,
                                    tops, sunlit, light_direction.y, sun_direction.y, air_shade, closure);
    return styled_light(palette, light, own, sky_share);
}
#endif

#else
#define WEAR 1.0
#define SHINING_THROUGH 0.55
#define LEAST_HIDING 0.4
#define styled_shading(shading, inside, depth, cosine) (shading)
#define styled_sheet(direct, opacity, cosine, sunny) vec2(direct, opacity)
#define styled_root(root, texel, last) (root)
#define styled_texel(texel, place, inside, grain, noise_level) (texel)
#define styled_radiance(own, sky_share) (own)
#endif
