// What every stage of drawing the volumes shares: the rays, and how a ray's outcome is kept in a texel.
BLOCK(instance_block, billow_block3, 3) {
    cloud_volume volumes[VOLUMES_IN_BLOCK]; // those of water, in the order of marching, and then those of ice
};

const float FARTHEST_CLOUD = 6e5;
const float CURVING = 0.5 / 6360e3;

// From the camera. Only an orthographic one, or a shadow map, has more than one.
vec3 ray_origin(vec2 place) {
    return rays.origin + place.x * rays.origin_right + place.y * rays.origin_up;
}

vec3 ray_direction(vec2 place) {
    return normalize(rays.ahead + place.x * rays.right + place.y * rays.up);
}

// Its height is y + direction.y t + bend t t, over a round earth.
struct Ray {
    vec3 origin, direction;
    float bend, end;
    bool grounded;
};

vec3 along(Ray ray, float t) {
    return ray.origin + ray.direction * t + vec3(0.0, ray.bend * t * t, 0.0);
}

// From where to where it is under a height. The second is negative if it never is.
vec2 stretch_under(Ray ray, float height) {
    float over = ray.origin.y - height;
    float discriminant = square(ray.direction.y) - 4.0 * ray.bend * over;
    float q = -0.5 * (ray.direction.y + (ray.direction.y < 0.0 ? -1.0 : 1.0) * (sqrt(max(discriminant, 0.0)) + 1e-9));
    return discriminant < 0.0 ? vec2(-1.0) : vec2(min(q / ray.bend, over / q), max(q / ray.bend, over / q));
}

// It ends at the ground, or `scene` metres off.
Ray ray_from(vec3 from, vec3 direction, float scene) {
    Ray ray = Ray(from + rays.camera, direction, max(CURVING * dot(direction.xz, direction.xz), 1e-14), min(scene, FARTHEST_CLOUD), false);
    float to_ground = stretch_under(ray, 0.0).x;
    ray.grounded = to_ground > 0.0;
    ray.end = ray.grounded ? min(ray.end, to_ground) : ray.end;
    return ray;
}

float blur_at(float t) {
    return rays.texel_metres + rays.texel_angle * t;
}

// Means of distances are taken on this scale, which also suits a byte.
float remoteness_of(float metres) {
    return sqrt(sqrt(metres / FARTHEST_CLOUD));
}

// A sighting is the amounts of direct light and of skylight, a remoteness, and the opacity that multiplies all three.
// One of nothing is as far as can be.
float distance_of(vec4 sighting) {
    return FARTHEST_CLOUD * square(square((sighting.z + 1e-6) / (sighting.w + 1e-6)));
}
