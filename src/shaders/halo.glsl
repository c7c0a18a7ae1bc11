// What ice adds to a cloud's light. A 60 degree prism of ice turns no ray by less than about 22 degrees, and red the least,
// so the ring has a sharp red inside and a long white tail.
vec3 halo_gain(float cosine) {
    const vec3 LEAST_TURN_COSINES = vec3(0.92975, 0.92784, 0.92554); // of 21.6, 21.9 and 22.25 degrees
    const float COSINE_PER_DEGREE = 0.00654;
    vec3 past = (LEAST_TURN_COSINES - cosine) / COSINE_PER_DEGREE;
    // The light of the ring is missing inside it.
    return 1.0 + sheet.halo * mix(-0.18 / (1.0 + 0.02 * past * past), 0.56 / (1.0 + 0.09 * past * past), smoothstep(-1.3, 0.9, past));
}
