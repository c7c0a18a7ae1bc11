centroid in vec3 position, through, haze_colour;
out vec4 pixel;

const vec3 ROCK = vec3(0.115, 0.11, 0.1), SHINGLE = vec3(0.15, 0.135, 0.1), SNOW = vec3(0.75, 0.77, 0.8);
const vec3 DEEP_WATER = vec3(0.006, 0.02, 0.022);
const float ROCK_LINE = 2300.0, SNOW_LINE = 2850.0; // metres above the sea

// Ground is seen aslant, where plain mipmaps blur it. Anisotropic filtering is the cure, but in software it costs
// minutes a frame; a level between those of the pixel's two sides costs nothing.
vec4 sharply(sampler2D map, vec2 place, vec2 unmoved) {
    vec2 texels = unmoved * vec2(textureSize(map, 0)), across = dFdx(texels), up = dFdy(texels);
    return textureLod(map, place, 0.25 * log2(dot(across, across) * dot(up, up) + 1e-20));
}

vec4 sharply(sampler2D map, vec2 place) {
    return sharply(map, place, place);
}

vec3 lake(vec3 ray, float depth, float sun, vec2 ripples, float breeze) {
    vec3 normal = normalize(vec3(ripples * breeze, 1.0).xzy);
    vec3 bounce = reflect(ray, normal);
    // Ripples turn their steeper faces to a low eye, which then sees higher sky, and less of it.
    bounce.y = abs(bounce.y) + 0.5 * breeze;
    float fresnel = 0.02 + 0.98 * pow(1.0 - min(0.5 * (bounce.y - ray.y), 1.0), 5.0);
    vec2 on_screen = (gl_FragCoord.xy - viewport.xy) / viewport.zw;
    vec4 shore = textureLod(mirrored_land, on_screen + ripples * breeze * vec2(0.02, 0.12), 0.0);
    shore *= 1.0 - 0.5 * smoothstep(0.08, 0.25, breeze);
    vec3 reflected = shore.rgb + min(textureLod(mirrored_sky, bounce, 0.0).rgb, 6.0) * (1.0 - shore.a);
    vec3 halfway = normalize(light_direction - ray);
    float glitter = pow(max(dot(halfway, normal), 0.0), 350.0) * 14.0 / (0.15 - ray.y);
    vec3 bed = mix(DEEP_WATER, 0.4 * SHINGLE, exp(-0.7 * depth)) *
               (ambient_up + direct * sun * max(light_direction.y, 0.0));
    return mix(bed, reflected + direct * sun * glitter * 0.25, fresnel);
}

void main() {
    vec2 place = terrain_place(position.xz);
    vec3 shape = sharply(relief, place).xyz;
    vec4 region = sharply(regions, place), parcel = sharply(parcels, position.xz / PARCELS_METRES);
    vec4 broad = sharply(grain, BROAD * position.xz) - 0.5, middling = sharply(grain, MIDDLING * position.xz) - 0.5;
    // Water has no use for the finest grain but as ripples, so there it drifts.
    bool wet = shape.z + 0.8 * middling.r < 0.0;
    vec2 flow = wet ? time / vec2(40.0, 60.0) : vec2(0.0);
    vec4 fine = sharply(grain, FINE * position.xz + flow, FINE * position.xz) - 0.5;
    vec3 ray = normalize(position - eye);
    float sun = sunlit(position, 0.0);
    vec3 radiance;
    if (wet) {
        float breeze = mix(0.05, 0.22, smoothstep(-0.02, 0.2, broad.r) * smoothstep(0.0, 10.0, -shape.z));
        radiance = lake(ray, -shape.z, sun, fine.gb + 0.25 * middling.gb, breeze);
    } else {
        float slope = length(shape.xy), height = altitude + position.y + 500.0 * broad.r;
        float wood = smoothstep(0.47, 0.53, woodland(region, parcel));
        float alpine = smoothstep(ROCK_LINE - 500.0, ROCK_LINE + 400.0, height);
        float rock = smoothstep(0.95, 1.25, 0.85 * slope + alpine + 1.6 * broad.g + 0.5 * middling.r) * (1.0 - wood);
        float snow = smoothstep(0.0, 90.0, height - SNOW_LINE - 700.0 * (slope - 0.6) + 700.0 * broad.b);
        vec3 albedo = grassland(region, parcel, broad.r, middling.r) *
                      (1.0 + 0.5 * middling.a + 0.9 * fine.r + 0.8 * fine.a);
        albedo *= 1.0 - 0.55 * parcel.a * region.g;
        albedo = mix(albedo, mix(BROADLEAF, SPRUCE, 0.7 - 0.6 * region.g) * (0.75 + 1.8 * broad.a), wood);
        albedo = mix(albedo, ROCK * (1.0 + broad.b + middling.a + fine.r), rock);
        albedo = mix(albedo, SHINGLE * (1.0 + 1.5 * fine.a), 1.0 - smoothstep(0.3, 1.1, shape.z + middling.r));
        albedo = mix(albedo, SNOW, snow);
        vec2 bumps = broad.gb * (0.22 + 1.6 * max(rock, slope * slope) + 0.6 * wood) +
                     middling.gb * (0.25 + rock) + fine.gb * 0.4;
        vec3 normal = normalize(vec3(bumps - shape.xy, 1.0).xzy);
        vec2 open = under_trees(position.xz);
        // Blades and leaves stand up, and so catch a low sun that a flat surface would miss.
        float upright = 0.16 * (1.0 - max(rock, snow));
        float facing = max(dot(normal, light_direction) + upright, 0.0) / (1.0 + upright);
        radiance = albedo * (direct * sun * open.x * facing + ambient_on(normal) * region.b * open.y);
    }
    float offset = fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584)))) - 0.5; // Jimenez's noise
    vec3 shown = to_output(radiance * through + haze_colour);
    pixel = vec4(shown + (output_kind == OUTPUT_DISPLAY ? offset * dither : 0.0), 1.0);
}
