// What the stages of the light shafts share. render/shafts.h gives the method.
BLOCK(instance_block, billow_block3, 3) {
    shaft_values shaft_instances[2];
};
#define shafts shaft_instances[ONLY_INSTANCE]

// The table's x is the turn about the light, and its y the angle from it.
vec3 ray_about_light(vec2 place) {
    float angle = place.y * atan(SHAFT_REACH);
    float turn = 2.0 * PI * place.x;
    return light_direction * cos(angle) + (shafts.right * cos(turn) + shafts.up * sin(turn)) * sin(angle);
}

// Metres of a ray that lie under the clouds.
float metres_under_clouds(float sine) {
    return 2.0 * shafts.ceiling / (sine + sqrt(sine * sine + 2.0 * shafts.ceiling / 6360e3));
}
