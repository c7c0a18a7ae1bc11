// What every stage of drawing the volumes shares: the rays, and how a ray's outcome is kept in a texel.
BLOCK(instance_block, billow_block3, 3) {
    cloud_volume volumes[VOLUMES_IN_BLOCK]; // those of water, nearest first, and then those of ice
};

const float FARTHEST_CLOUD = 6e5;

// From the camera. Only an orthographic one, or a shadow map, has more than one.
vec3 ray_origin(vec2 place) {
    return rays.origin + place.x * rays.origin_right + place.y * rays.origin_up;
}

vec3 ray_direction(vec2 place) {
    return normalize(rays.ahead + place.x * rays.right + place.y * rays.up);
}

// Means of distances are taken on this scale, which also suits a byte.
float remoteness_of(float metres) {
    return sqrt(sqrt(metres / FARTHEST_CLOUD));
}

// A sighting is the amounts of direct light and of skylight, a remoteness, and the opacity that multiplies all three.
float distance_of(vec4 sighting) {
    return FARTHEST_CLOUD * square(square(sighting.z / max(sighting.w, 1e-4)));
}
