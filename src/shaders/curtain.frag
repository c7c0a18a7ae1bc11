// A shower's optical depth along the ray, in closed form. The column leans, but sheared upright the ray is still straight.

// Metres across and down that one period of the noise spans.
const vec2 STREAK_PERIOD = vec2(6400.0, 42000.0);

// What drops add, against their even glow, at an angle from the point opposite the sun. Each primary has its bows where
// Descartes' rays of its wavelength crowd, blurred by the sun's disc. Rays that miss fill the inside of the first bow and
// the outside of the second, which leaves Alexander's dark band between.
vec3 rainbow(float degrees_off) {
    const vec3 FIRST = vec3(42.15, 41.45, 40.75), SECOND = vec3(50.7, 51.9, 53.1);
    // The bows do not overlap, so only the nearer is worked out.
    bool inner = degrees_off < 46.0;
    vec3 past = inner ? degrees_off - FIRST : SECOND - degrees_off;
    vec3 fading = exp(past.g / (inner ? 9.0 : 10.0)) * (inner ? exp((FIRST.g - FIRST) / 9.0) : exp((SECOND - SECOND.g) / 10.0));
    vec3 missed = min(fading, 1.0) * (1.0 - smoothstep(0.0, 1.0, inner ? (past + 1.0) / 1.3 : (past + 1.5) / 2.0));
    vec3 bow = vec3(1.0, 0.72, 0.6) * exp((inner ? -2.2 : -0.7) * past * past);
    return inner ? bow + 0.3 * missed : 0.2 * bow + 0.05 * missed;
}

void main() {
    vec3 ray = normalize(sight);
    float radius = shower_column.z;
    float top = shower_column.w;
    vec2 axis = (shower_column.xy + shower_fall.xy * top) / radius;
    vec2 heading = ray.xz + shower_fall.xy * ray.y;
    float pace = max(length(heading), 0.02); // radii sideways for each radius along the ray
    heading /= length(heading) + 1e-9;
    float nearest = dot(axis, heading);
    float aside = axis.x * heading.y - axis.y * heading.x;
    float half_chord = sqrt(max(1.0 - aside * aside, 0.0));
    float metres = ray.y > 0.0 ? top / max(ray.y, 1e-6) : max(shower_fall.w - top, 1.0) / max(-ray.y, 1e-6);
    vec2 span = clamp(vec2(0.0, metres * pace / radius) - nearest, -half_chord, half_chord);
    float below_cloud = top - ray.y * (0.5 * (span.x + span.y) + nearest) * radius / pace;

    // Streaks lie on a plane through the axis, which would show from close by.
    float streaked = smoothstep(0.7, 1.7, length(axis));
    vec2 place = vec2(aside * min(radius, 0.5 * radius + 900.0), below_cloud) / STREAK_PERIOD + shower_texture_and_depth.xy;
    vec4 broad = texture(noise, vec2(0.5 * place.x, 4.0 * place.y)) * 6.0 - 3.0;
    float streak = (texture(noise, place + vec2(0.02 * broad.w + 0.004 * broad.x, 0.0), 1.0).x * 6.0 - 3.0) * streaked * (1.0 - 0.85 * shower_gloom);
    // Shade shows the rows of a base that goes back into it.
    vec4 rows = (texture(noise, vec2(0.2 * aside, 0.11 * log2(1.0 + 2.5 * max(below_cloud, 0.0) / shower_fall.w)) + shower_texture_and_depth.yx) * 6.0 - 3.0) * shower_gloom * streaked;
    float optical_depth = shower_texture_and_depth.z / pace * (shower_chord(half_chord, span.y) - shower_chord(half_chord, span.x));
    optical_depth *= exp(0.13 * streak + (0.4 * broad.w + 0.12 * broad.x * (1.0 - shower_gloom)) * streaked) * shower_left(below_cloud / shower_fall.z * exp(-0.3 * streak));
    // Shade has no side to it, as a shower has.
    optical_depth *= mix(1.0, 1.25 * half_chord * half_chord, shower_gloom);
    // Half of what drops stop is diffracted, by too little to blur a cloud.
    float through = exp(-0.5 * max(optical_depth, 0.0));
    // It melts into its cloud above, and at the horizon into the haze, which hosts match their fog to.
    float under_base = (top - ray.y * (nearest - 0.6) * radius / pace) / shower_fall.w + 0.03 * streak + 0.07 * shower_gloom * broad.w + 0.05 * rows.x;
    float opacity = (1.0 - through) * smoothstep(0.0, (0.3 + 0.12 * shower_gloom) * streaked + 1e-3, under_base);
    opacity *= smoothstep(0.001, mix(0.016, 0.026, shower_gloom), ray.y + max(shower_fall.w - top, 0.0) / length(shower_column.xyz));
    // Drops turn most light by only a few tens of degrees, so the broad forms of a cloud overhead show through its rain.
    float hiding = 1.0 - 0.6 * (1.0 - streaked) * smoothstep(0.04, 0.3, ray.y) * (1.0 - shower_gloom);
    opacity *= hiding;
    // Lost in fog, it would add only the target's rounding, and that adds up.
    opacity *= smoothstep(0.002, 0.02, direct_colour.a);

    // The sun gets in under the cloud's edge, and from behind only through thin rain.
    float cosine = dot(ray, light_direction);
    float overhang = 0.45 * radius * light_direction.y / (length(light_direction.xz) + 0.05);
    float lit = smoothstep(0.2, 1.3, below_cloud / (max(overhang, 0.0) + 0.15 * shower_fall.w));
    lit *= mix(1.0, through, smoothstep(-0.5, 0.7, cosine)) * (1.0 - 0.8 * shower_gloom);
    float direct = 0.012 + lit * (0.05 + 0.045 * henyey_greenstein(0.7, cosine));
    // Light comes in from the sides, so the heart of a shower and its top are darkest.
    float sky_share = 0.02 + 0.12 * sqrt(through) + 0.12 * saturate(below_cloud / shower_fall.w) - 0.007 * streak - 0.02 * broad.w * streaked;
    // Drops are grey, and air is blue.
    vec3 tint = mix(vec3(0.8, 0.81, 0.84), vec3(0.58, 0.82, 1.1), shower_gloom);
    vec3 radiance = cloud_radiance(direct, max(sky_share, 0.0), mix(vec3(1.15), tint, streaked));
    radiance *= exp((0.1 * rows.x + 0.07 * rows.w) * falloff(0.95, 0.45, below_cloud / shower_fall.w));
    radiance += direct_colour.rgb * rainbow(degrees(acos(clamp(-cosine, -1.0, 1.0)))) * (0.2 * lit * shower_texture_and_depth.w / hiding);
    pixel = blended_pixel(radiance, opacity, OUTPUT == OUTPUT_HDR ? 1.0 : glow_of(radiance, KNEE));
}
