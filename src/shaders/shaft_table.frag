// The table, in two passes.

const int STEPS = 24;
// Metres of air that hide most of what lies behind, on a day when shafts show.
const float SEEN_PATH = 11000.0;

// The share of a ray's air that lies in shadow.
float marched_shadow() {
    vec3 ray = ray_about_light(place);
    float sine = max(ray.y, 0.0);
    float reach = 1.0 - exp(-metres_under_clouds(sine) / SEEN_PATH);
    vec3 onto_gaps = vec3(dot(ray, shafts.right), dot(ray, shafts.up), dot(ray, light_direction));
    float shadow = 0.0;
    for (int i = 0; i < STEPS; i++) {
        // Each step sends the eye as much light as the next.
        float along = -SEEN_PATH * log(1.0 - reach * (float(i) + 0.5) / float(STEPS));
        float to_clouds = max(shafts.ceiling - along * sine, 0.0) / (max(light_direction.y, 0.0) + 0.05);
        vec2 met = onto_gaps.xy * along / (onto_gaps.z * along + to_clouds);
        shadow += textureLod(cache, met * (0.5 / SHAFT_REACH) + 0.5, 0.0).r;
    }
    return shadow / float(STEPS);
}

// The sky's tables allow for the clouds' mean shade already, so only the difference from the rays on either side is kept.
float excess_shadow() {
    float sum = 0.0;
    float weights = 0.0;
    for (int i = -STEPS; i <= STEPS; i++) {
        float weight = float(STEPS + 1 - abs(i));
        sum += weight * textureLod(cache, place + vec2(0.0035 * float(i), 0.0), 0.0).r;
        weights += weight;
    }
    float excess = textureLod(cache, place, 0.0).r - sum / weights;
    // Faint shafts gain most, as they do in a camera and in the eye.
    return 0.6 * excess / (abs(excess) + 0.13);
}

void main() {
#ifdef MARCH
    pixel = vec4(marched_shadow());
#else
    pixel = vec4(0.5 + excess_shadow());
#endif
}
