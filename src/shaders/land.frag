// The backdrop's ground under a reachable sky: fields, woods, towns and water, with the clouds' shadows on it. This
// only changes the plain ground that the sky has drawn, so whatever was drawn over that still shows. Without LAND, it
// enlarges a small picture of the same.
#ifdef LAND

const float FARM = LAND_PERIOD / 4096.0; // metres

// In deviations, with so many periods to the land's. `blur` is in metres.
vec2 land_noise(vec2 at, float periods, float blur) {
    float scale = periods / LAND_PERIOD;
    return textureLod(noise, at * scale, log2(blur * scale * float(textureSize(noise, 0).x) + 1e-6)).ra * 6.0 - 3.0;
}

// Three numbers from 0 to 1.
vec3 scattered(vec2 whole, uint salt) {
    uint bits = (uint(int(whole.x) & 2047) + (uint(int(whole.y) & 2047) << 11) + salt) * 0x9e3779b9u;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return vec3(uvec3(bits >> 22, bits >> 12, bits >> 2) & 1023u) / 1023.0;
}

// Farms are squares between lanes, each cut into a few fields. This gives the one's crop, as a factor of the albedo.
vec3 crop_at(vec2 at, float ripeness, float blur) {
    // Each parish lays out its farms at an angle of its own.
    vec2 parishes = at / (8.0 * FARM);
    parishes.x += 0.5 * floor(parishes.y);
    vec3 parish = scattered(mod(floor(parishes), 256.0), 3u << 22);
    vec2 way = normalize(parish.xy - 0.501) * (6.0 + 6.0 * parish.z);
    vec2 farms = mat2(way, -way.y, way.x) * fract(parishes) + 256.0 * parish.zx;
    farms.x += scattered(vec2(0.0, mod(floor(farms.y), 256.0)), 2u << 22).x;
    vec2 which = mod(floor(farms), 256.0);
    vec3 farm = scattered(which, 0u);
    vec2 cuts = floor(1.6 + vec2(7.0, 2.4) * farm.xy * farm.xy);
    vec3 field = scattered(8.0 * which + floor(fract(farms) * cuts), 1u << 22);
    vec3 green = vec3(0.65, 1.0, 0.68);
    vec3 straw = vec3(2.5, 1.85, 1.65);
    vec3 crop = mix(green, straw, smoothstep(0.3, 1.0, mix(field.x, farm.z, 0.2) + ripeness));
    crop *= 0.8 + 0.4 * field.y + 1.3 * pow(field.z, 20.0);
    float to_lane = 3.0 * FARM * abs(fract(farms.y / 3.0 + 0.5) - 0.5);
    crop += 14.0 / (7.0 + blur) * saturate(1.0 - to_lane / (7.0 + blur));
    return mix(crop, mix(green, straw, saturate(0.3 + ripeness)), smoothstep(0.05 * FARM, 0.4 * FARM, blur));
}

// A factor of the albedo, and the share that is water.
vec4 land_at(vec2 at, float blur) {
    vec2 region = land_noise(at, 23.0, blur);
    vec2 district = land_noise(at.yx, 131.0, blur);
    vec2 grain = land_noise(at, 601.0, blur);
    vec3 albedo = crop_at(at + 260.0 * region.y + 45.0 * district.y, 0.13 * region.y + 0.1 * district.y, blur);
    // Damp soil and pasture show through the crops, and in some districts hide the fields.
    vec3 pasture = vec3(1.25, 1.25, 1.0) * (1.0 + 0.1 * grain.y + vec3(0.16, 0.07, 0.08) * district.y);
    albedo = mix(albedo, pasture, saturate(0.14 - 0.22 * region.y + 0.15 * district.x));
    // A river follows a contour of the broad noise, between wooded banks. This is in metres.
    float from_river = 7000.0 * abs(land_noise(at + 230.0 * district + 40.0 * grain, 11.0, 3500.0 + blur).x - 0.2);
    float banks = falloff(900.0, 100.0, from_river);
    float width = 0.15 + blur / 300.0;
    float wooded = smoothstep(-width, width, 0.8 * district.x + 0.6 * region.x + 0.6 * grain.x - 0.7 + 1.1 * banks);
    float town = smoothstep(0.95, 2.05, grain.x * 0.5 - 0.7 * district.y - 0.6 * region.x);
    float roofs = mix(scattered(floor(at * (16.0 / FARM)), 4u << 22).x, 0.55, saturate(blur / 35.0));
    albedo = mix(albedo, vec3(0.34, 0.5, 0.44) * (1.0 + 0.17 * grain.y + 0.13 * district.y), wooded);
    albedo = mix(albedo, vec3(1.7, 1.5, 1.8) * (0.4 + 2.4 * roofs * roofs), town) * (1.0 + 0.09 * grain.x);
    float water = smoothstep(-0.3 * width, 0.3 * width, region.x - 0.5 * region.y + 0.15 * district.x - 2.4);
    return vec4(albedo, max(water, saturate(0.5 + (70.0 - from_river) / (2.0 * blur)) * saturate(140.0 / blur)));
}

// Radiance. Its waves are after Cox and Munk (1954), and `slick` is in deviations.
vec3 off_water(vec3 ray, vec3 sunlight, float slick) {
    vec3 facet = normalize(light_direction - ray);
    float variance = 0.035 * exp(0.25 * slick);
    float level = max(facet.y * facet.y, 1e-3);
    float glitter = exp((level - 1.0) / (level * variance)) / (4.0 * variance * level * level * (0.1 - ray.y));
    float to_sun = 0.02 + 0.98 * pow(saturate(1.0 - dot(facet, light_direction)), 5.0);
    float to_sky = 0.03 + 0.4 * pow(saturate(1.0 + ray.y), 5.0);
    return sunlight * glitter * to_sun + to_sky * sky_radiance(normalize(vec3(ray.x, 0.25 - ray.y, ray.z)));
}

void main() {
    Ray ray = ray_from(ray_origin(place), ray_direction(place + rays.jitter), FARTHEST_CLOUD);
    vec3 at = along(ray, ray.end);
    vec2 on_land = at.xz + rays.land_origin;
    float steepness = max(-ray.direction.y - 2.0 * ray.bend * ray.end, 1e-4);
    float blur = blur_at(ray.end) / pow(steepness, 0.6);

    int waters = int(min(rays.water_count, 64.0 + ray.direction.y));
    float sunlit = waters > 0 ? sunlit_at(at, -1, waters) : 1.0;
    float sunny = 0.72 * smoothstep(0.0, 0.3, light_direction.y) * smoothstep(0.0, 0.15, rays.sunlit_land);
    float lit = mix(1.0, sunlit, sunny) / mix(1.0, rays.sunlit_land, sunny);

    // From near the ground it would be seen to be flat, and would not match a host's own.
    float aloft = smoothstep(150.0, 900.0, ray.origin.y);
    vec4 land = land_at(on_land, blur);
    float water = max(land.a, rays.sea) * aloft;
    vec3 body = mix(vec3(0.15, 0.3, 0.5), vec3(1.0), rays.sea);
    // The exposure is set for the clouds' tops, and would leave the land murky.
    vec3 ground = ground_colour * lit * mix(mix(vec3(1.0), 1.45 * land.rgb, aloft), body, water);
    vec3 sunlight = direct_light(at - rays.camera, 0.0) * sunlit * smoothstep(0.0, 0.15, rays.sunlit_land);
    ground += water * off_water(ray.direction, sunlight, land_noise(on_land, 29.0, blur).x);

    air_ray through_air = air_along(normalize(vec3(ray.direction.x, min(ray.direction.y, horizon_sine - 1e-4), ray.direction.z)));
    air_path air = whole_air(through_air);
    // The air just over a shadow is in it too.
    float shaded_air = mix(1.0, lit, 0.12 * air.through.g);
    vec3 plain = to_output(ground_colour * air.through + air.glow);
    float lost = lost_in_damp(ray.end, 0.0) * mix(0.85, 0.72, smoothstep(0.05, 0.25, steepness)) * aloft * saturate(3.0 - 3.0 * rays.sunlit_land);
    vec3 damp = damp_colour(ray.direction, ground_colour * air.through + air.glow);
    damp *= mix(1.0, 0.7 + 0.3 * rays.sunlit_land, smoothstep(0.0, 0.03, steepness));
    vec3 wanted = to_output(mix(ground * air.through + air.glow * shaded_air, damp, lost));
    vec3 left = wanted / max(plain, 1e-9);
    float kept = min(min(left.r, left.g), min(left.b, 1.0));
    float shown = ray.grounded ? smoothstep(0.0, 0.03, steepness) : 0.0;
    pixel = vec4(wanted - kept * plain, 1.0 - kept) * shown;
}

#else

void main() {
    pixel = textureLod(cache, 0.5 + 0.5 * place, 0.0);
}

#endif
