// What the discs and the Milky Way share.
BLOCK(instance_block, billow_block3, 3) {
    disc_block bodies[2];
};
#define body bodies[ONLY_INSTANCE]

// Toward a point of the disc's plane, in radii.
vec3 toward(vec2 point) {
    return body.middle + (point.x * body.across + point.y * body.up) * body.radius * vec3(1.0, body.flattening, 1.0);
}

// `spread` is in the glare's widths, and 1 at the limb.
float glare_falloff(float spread) {
    return 1.0 / (1.0 + 0.75 * spread * sqrt(spread));
}

float past(occluder_values nearer, vec3 ray, float blur) {
    float apart = length((ray - nearer.direction) / vec3(1.0, nearer.flattening, 1.0));
    return 1.0 - nearer.opacity * saturate((nearer.chord - apart) / blur + 0.5);
}

// What the moon and the planet leave of a ray that is `blur` radians wide.
float past_occluders(vec3 ray, float blur) {
    return past(body.near_occluder, ray, blur) * past(body.far_occluder, ray, blur);
}
