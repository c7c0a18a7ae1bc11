// Follows a ray through the volumes, by steps as long as the distance to their surfaces (Hart, "Sphere Tracing", 1996).
// It is lit once for each stretch of cloud that it meets, at the mean of the points where it stops there. Loops have their test at
// the end, since software renderers run a body once more, idly, after one at its start. Their limits are made to
// look as if they varied: lavapipe would compile a plain uniform in, anew for every draw.

// Metres. Nearer than this, cloud is drawn thinner: an aircraft stays in sight, and no surface is crossed in one frame.
const float THINNED = 170.0;
const float OPAQUE = 0.015;

vec2 stretch_within(Ray ray, cloud_volume volume) {
    vec2 top = stretch_under(ray, volume.base + volume.thickness);
    vec2 base = stretch_under(ray, volume.base);
    bool under = ray.origin.y < volume.base;
    return vec2(under ? base.y : max(top.x, 0.0), min(!under && ray.grounded ? base.x : top.y, ray.end));
}

// Amounts of direct light and of skylight.
vec2 light_at(cloud_volume volume, vec3 at, vec3 ray, vec3 light, float blur) {
    volume_surroundings around = surroundings_at(volume, plan_pattern, billows_pattern, at, ray, light, blur);
    vec2 fitted = fitted_light(around);
    // A fit gives the mean of all that its inputs cannot tell apart, and so has less contrast than the truth.
    float high = smoothstep(0.1, 0.5, light.y);
    fitted *= vec2(mix(0.84, 0.7, high) + mix(0.32, 0.72, high) * min(fitted.x, 1.0), 1.15) + vec2(0.09 + 0.14 * around.angles.x, 0.2) * around.aside.w;
    // Creases on the sunny side of a heap glow with the light of the billows about them.
    fitted.x += 0.14 * falloff(1.0, 0.7, volume.cover) * falloff(0.5, -0.6, max(around.far_sun.x, around.far_sun.y)) * saturate(0.4 - around.angles.x) * max(0.75 - fitted.x, 0.0);
    // There, form shows by what stands over a place, and not by its shadows.
    fitted.x *= 1.0 + falloff(0.5, -0.2, around.angles.x) * (0.08 - 0.51 * smoothstep(-0.8, 0.3, around.aside.y));
    // It shows too by which way each billow faces, and by its darker rim, but not by the finest grain.
    fitted.x *= 1.0 + falloff(0.6, -0.3, around.angles.x) * (0.12 * around.aside.z + dot(around.near_sun.xyz, vec3(0.1, -0.1, -0.1)) - 0.1);
    // A calm deck is too level to shade itself, but its troughs are greyer than its crests.
    fitted.x *= 1.0 + 1.3 * smoothstep(0.45, 0.6, volume.calm) * smoothstep(0.95, 1.0, volume.cover) * clamp(around.angles.w - 0.75, -0.3, 0.1);
    // An anvil's ice throws far more light aside and back than the tracer's droplets do.
    fitted.x += around.spreading * smoothstep(2000.0, 5000.0, volume.thickness) * min(0.8 * fitted.x, 0.22);
    // A storm's walls are far brighter than a heap's, and would lose their billows in white.
    fitted.x -= 0.45 * smoothstep(2000.0, 8000.0, volume.thickness) * high * max(fitted.x - 0.3, 0.0);
    return fitted + vec2(1.3 * forward_glow(dot(ray, light), 0.3 * around.sun_depth + 0.8), 0.0);
}

// How far what is at the first remoteness goes in front of the second. Two that are about as far mingle.
float lead_of(float first, float second) {
    return smoothstep(-0.003, 0.003, second - first);
}

// It gives what shows of this layer among those already `seen`, and the share of them that it hides.
vec4 march(Ray ray, cloud_volume volume, vec4 seen, out float hiding) {
    vec2 stretch = stretch_within(ray, volume);
    float cosine = dot(ray.direction, light_direction);
    float t = min(stretch.x, FARTHEST_CLOUD);
    // The middle of a shallow deck would show the sky.
    float thinned = clamp(0.25 * volume.thickness, 100.0, THINNED);
    float longest = 0.1 * max(stretch.y - stretch.x, 0.0) + 1.0;
    float inside = 0.0;
    float shreds = 0.0;
    float stride = 0.0;
    float through = 1.0;
    float steps = 0.0;
    float one_step = 1.0 / min(rays.steps, 1e3 + cosine);
    float clouds_left = min(rays.clouds_lit, 64.0 + cosine);
    // It keeps its own total, as lavapipe 22 adds the last term again for a ray whose neighbours go on.
    vec2 totals = vec2(0.0);
    vec4 sum = vec4(0.0);
    bool going = stretch.y > stretch.x;
    do {
        float stopped = 0.0;
        vec2 placed = vec2(0.0); // a weight, and that times the mean of where it stops
        bool in_this_cloud;
        clouds_left -= 1.0;
        float faint = 0.06 / max(clouds_left - 1.0, 1.0);
        do {
            float before = inside;
            stride = going ? min(stride, stretch.y - t) : 0.0;
            t += stride;
            vec3 at = along(ray, t);
            float blur = blur_at(t);
            volume_point point = point_at(volume, swell_at(volume, plan_pattern, at.x, at.z), at, 3, blur);
            inside = point.inside + 0.5 * blur;

            // The surface is taken to run straight between two steps, so no step shows.
            float edge = point.edge + 1.0 * blur;
            float change = abs(inside - before) < 0.01 ? 0.01 : inside - before;
            float density = (amassed(before + change, edge) - amassed(before, edge)) / change;
            // Near the eye a shred is broad in the picture, and would pop if one sample of it stood for a long step.
            float in_shreds = 0.5 * (shreds + point.shreds) * min(stride, min(1.3 * volume.relief, 0.05 * t + 8.0));
            shreds = point.shreds;
            float depth = (volume.extinction * stride * density + in_shreds) * mix(1.0, rays.thinning, falloff(thinned, 0.0, t));
            float taken = through * (1.0 - exp(-max(depth, 0.0)));
            float entry = saturate(-before / change) * step(before, 0.0) * step(0.0, inside);
            float wet = (before > 0.0 && inside < 0.0 ? -before / change : 1.0) - entry;
            // Where in the step it stops, on average: in even cloud, or in cloud that thickens from nothing.
            float reached = before > 0.0 ? 0.5 * inversesqrt(1.0 + 0.25 * depth * depth) : 0.67 * inversesqrt(1.0 + 0.7 * depth);
            // Faint cloud before a gap is lit with what lies beyond, as their mean would be in clear air.
            bool in_clear = inside < 0.0 && shreds <= 0.0;
            placed += taken * vec2(1.0, t - stride * (1.0 - entry - wet * reached));
            placed *= in_clear && placed.x < faint && taken > 0.0 ? 0.01 : 1.0;
            stopped += taken;
            through -= taken;

            steps += one_step;
            float least = min(rays.least_step * (t + 500.0), longest) * (1.0 + 14.0 * square(square(steps))) + 0.08 * volume.edge + 2.0;
            // The distance is only a guess where the surface is rough, and among its shreds. Finer marches trust it less.
            float trust = min(0.15 + 60.0 * rays.least_step, mix(0.25, 0.55, saturate(-0.3 * inside / volume.relief - 0.3)));
            stride = inside < 0.0 ? least - inside * trust : 0.6 * least + min(0.6 * inside, 0.3 * least);
            going = going && t < stretch.y && through > OPAQUE && steps < 1.0;
            // While it may yet be lit many times, the stretches are short, so each one's mean lies in cloud.
            bool near_mean = clouds_left > 1.5 ? !in_clear && placed.x * (t - 0.5 * volume.relief) < placed.y : !in_clear;
            in_this_cloud = placed.x < faint || t < 1.5 * THINNED || near_mean || clouds_left <= 0.0;
        } while (going && in_this_cloud);
        // A ray that has run out of steps is among more clouds than could be told apart.
        float rest = steps >= 1.0 ? through * (1.0 - exp(-volume.cover * max(stretch.y - t, 0.0) * 0.2 * volume.slope)) : 0.0;
        float mean = (placed.y + (rest + 1e-9) * t) / (placed.x + rest + 1e-9);
        through -= rest;
#if OUTPUT == OUTPUT_OPACITY
        vec2 light = vec2(0.0);
#else
        vec3 at = along(ray, mean);
        vec2 light = light_at(volume, at, ray.direction, light_over(at), 1.8 * blur_at(mean));
#endif
        float behind = lead_of(seen.z / max(seen.w, 1e-6), remoteness_of(mean));
        sum += (stopped + rest) * (1.0 - seen.w * behind) * vec4(light, remoteness_of(mean), 1.0);
        totals += (stopped + rest) * vec2(1.0, 1.0 - behind);
    } while (going);
    float scale = min((1.0 - through) / (1.0 - OPAQUE), 1.0) / max(totals.x, 1e-6);
    hiding = totals.y * scale;
    return sum * scale;
}

vec4 cross_veil(Ray ray, cloud_volume volume) {
    vec2 stretch = stretch_within(ray, volume);
    float path = max(stretch.y - stretch.x, 0.0);
    float t = min(stretch.x + 0.5 * path / (1.0 + path / 2e4), FARTHEST_CLOUD);
    vec3 at = along(ray, t);
    float slant = inversesqrt(abs(ray.direction.y + 2.0 * ray.bend * t) + 0.02);
    // A slanting ray crosses many fibres, one behind another.
    float smear = blur_at(t) * slant + 0.025 * path;
    float level = log2(smear * length(volume.to_plan_y.xy) * float(textureSize(fibres_pattern, 0).x) + 1e-6);
    float depth = veil_depth(volume, plan_pattern, fibres_pattern, at.x, at.z, level) * path / (volume.thickness + 0.4 * path);
    float direct = 0.26 + 0.16 * henyey_greenstein(0.6, dot(ray.direction, light_direction));
    return vec4(direct, 0.8, remoteness_of(t), 1.0) * depth / (1.0 + depth);
}

// Of the direct light. Most of what ice scatters goes on down.
float left_by_veil(cloud_volume volume, vec3 at) {
    float sine = max(light_direction.y, 0.15);
    float below = volume.base - at.y;
    vec2 over = at.xz + light_direction.xz * (below / sine);
    float depth = veil_depth(volume, plan_pattern, fibres_pattern, over.x, over.y, 5.0);
    return 1.0 / (1.0 + 0.6 * smoothstep(0.0, 300.0, below) * depth / sine);
}

// From the air, other weather is nearly always seen along the horizon, edge on. It keeps its distance.
vec4 far_strata(Ray ray) {
    const float AWAY = 0.85e5;
    vec3 at = along(ray, AWAY);
    float scale = 2.0 * BILLOWS_SIDE / LAND_PERIOD;
    vec4 size = vec4(rays.land_origin.x * scale, 0.0, rays.land_origin.y * scale, scale);
    volume_grain grain = grain_at(billows_pattern, size, at.x, at.y * (1.0 / (90.0 * scale)), at.z);
    float shown = smoothstep(1500.0, 3500.0, at.y) * falloff(0.11, 0.02, ray.direction.y) * falloff(1.2e4, 9e3, at.y);
    shown *= smoothstep(500.0, 2000.0, ray.origin.y) * step(AWAY, ray.end) * (1.0 - haze_thins);
    // Its streaks gather in banks, which thicken and break off along the horizon.
    volume_grain banks = grain_at(billows_pattern, size, at.x, (at.y + 120.0 * grain.billows) * (1.0 / (330.0 * scale)), at.z);
    float opacity = 0.55 * shown * smoothstep(-1.1, 1.8, 0.95 * grain.wisps + 0.8 * banks.wisps) * saturate(3.0 - 3.0 * rays.sunlit_land);
    float direct = (0.38 + 0.1 * henyey_greenstein(0.55, dot(ray.direction, light_direction))) * (1.0 + 0.3 * grain.billows - 0.5 * banks.billows);
    return vec4(max(direct, 0.0), 0.8, remoteness_of(AWAY), 1.0) * opacity;
}

// Within cloud, nothing would seem to move. Wisps that are fixed in it lighten and darken the fog as they go by.
float passing_wisps(Ray ray, cloud_volume volume, float nearness) {
    vec4 size = vec4(volume.small.xyz * 2.0, 2.0 * volume.small.w);
    float sum = 0.0;
    float reach = 9.0 / size.w;
    float last = nearness > 0.01 ? 70.0 / size.w : 0.0;
    do {
        vec3 at = along(ray, min(reach, ray.end));
        float wisps = grain_at(billows_pattern, size, at.x, at.y, at.z).wisps;
        sum += wisps * (1.0 + 0.3 * wisps) - 0.3;
        reach *= 1.8;
    } while (reach < last);
    return exp(0.07 * nearness * sum);
}

vec4 joined(vec4 a, vec4 b) {
    float a_leads = lead_of(a.z / max(a.w, 1e-6), b.z / max(b.w, 1e-6));
    return a * (1.0 - b.w * (1.0 - a_leads)) + b * (1.0 - a.w * a_leads);
}

vec4 sight_volumes(vec3 from, vec3 direction, float scene) {
    Ray ray = ray_from(from, direction, scene);
    int waters = int(min(rays.water_count, 64.0 + direction.y));
    int count = int(min(rays.volume_count, 64.0 + direction.y));
    vec4 seen = vec4(0.0);
    int i = 0;
    do {
        cloud_volume volume = volumes[i];
        Ray unhidden = ray;
        unhidden.end = waters < 1 ? 0.0 : seen.w > 0.999 ? min(ray.end, 1.05 * distance_of(seen)) : ray.end;
        float hiding;
        vec4 own = march(unhidden, volume, seen, hiding);
#if OUTPUT != OUTPUT_OPACITY && defined(LAYERED)
        // Under a higher layer, grey light from its base takes the place of the blue sky's.
        float underside = (1.0 - volume.open_above) * (0.01 + 0.14 * max(light_direction.y, 0.0));
        own.x = own.x * mix(0.13 * volume.open_above, 1.0, sunlit_at(along(ray, distance_of(own)), i, waters)) + own.y * underside;
        own.y *= mix(0.3, 1.0, volume.open_above);
        // Lower layers throw sunlight back up, most of all to the sides that see little of the sky.
        own.x += 0.12 * (own.w - min(own.y, own.w)) * volume.covered_below * volume.open_above * max(light_direction.y, 0.0);
#endif
        seen = seen * (1.0 - hiding) + own;
        i++;
    } while (i < waters);
    vec3 on_water = along(ray, distance_of(seen));
    i = waters;
    do {
        if (i < count) {
            seen.x *= i == waters ? left_by_veil(volumes[i], on_water) : 1.0;
            seen = joined(seen, cross_veil(ray, volumes[i]));
        }
        i++;
    } while (i < count);
#if OUTPUT != OUTPUT_OPACITY
    seen.xy *= passing_wisps(ray, volumes[ONLY_INSTANCE], seen.w * falloff(260.0, 110.0, distance_of(seen)));
    seen = joined(seen, far_strata(ray));
#endif
    return seen;
}
