// The glow of a flash, on a dome that is finest toward it. Its vertices lie on the clouds' base, so that the shapes
// there are in true perspective.
BLOCK(instance_block, billow_block3, 3) {
    flash_values flashes[2]; // lavapipe crashes on this block if it is read at a constant offset
};

void main() {
    flash_values flash = flashes[gl_InstanceID];
    float turn = 2.0 * grid.x - 1.0;
    vec2 toward = normalize(flash.base.xz + vec2(1e-3, 0.0));
    float azimuth = atan(toward.x, toward.y) + PI * turn * (0.3 + 0.7 * turn * turn);
    float elevation = 0.5 * PI * grid.y;
    // The last column must be the first to the bit, or the seam would let pixels through.
    vec2 level = abs(turn) == 1.0 ? -toward : vec2(sin(azimuth), cos(azimuth));
    vec3 ray = vec3(level * (abs(grid.y) > 0.999 ? 0.0 : cos(elevation)), sin(elevation)).xzy;
    float gap = max(abs(flash.base.y), 50.0);
    vec3 met = ray * gap / (abs(ray.y) + 0.05 * exp(-6.0 * abs(ray.y)));
    place = vec2(dot(sheet.to_shape[0].xyz, vec3(met.xz, 1.0)), dot(sheet.to_shape[1].xyz, vec3(met.xz, 1.0)));

    // Light diffuses out through the cloud, and far along under it.
    vec2 off = (met.xz - flash.base.xz) / flash.radius;
    float in_cloud = 1.0 / square(1.0 + 0.9 * dot(off, off)) + 0.07 / (1.0 + 0.12 * dot(off, off));
    // The air and the rain round the channel glow too, and hide the cloud beyond.
    vec3 heart = vec3(flash.base.x, flash.base.y + mix(1.1 * flash.radius, gap * (0.2 - 0.55 * flash.to_ground), flash.deck), flash.base.z);
    vec3 missed = (heart - ray * max(dot(heart, ray), 0.0)) / flash.radius;
    float in_air = 0.3 / square(1.0 + 1.6 * dot(missed, missed)) + 0.03 * flash.deck / (1.0 + 0.25 * dot(missed, missed));
    air_ray along = air_along(ray);
    float clarity = sqrt(air_within(along, length(met)).through.g) * smoothstep(0.02, 0.2, ray.y) * flash.deck;
    float fading = smoothstep(0.0, 0.012, ray.y);
    vec3 even = (flash.radiance * in_air * mix(1.2, 1.0, flash.deck) + 0.5 * flash.ambient) * fading;
    vec3 patchy = flash.radiance * in_cloud * clarity;

    vec3 sky = 0.7 * radiance_along(along);
    thick_glow = to_output(sky + even * (1.0 - 0.75 * clarity) + 0.08 * patchy) - to_output(sky);
    thin_glow = to_output(sky + even * (1.0 + 0.3 * clarity) + 1.3 * patchy) - to_output(sky);
    gl_Position = to_clip * vec4(met, 1.0);
}
