// Adds to the sky that is already drawn.

void main() {
    float apart = dot(place.xy, place.xy);
    // A bright star's core is white, and its colour and its brightness show in the skirt.
    float skirt = 0.02 / square(1.0 + 0.25 * apart) * max(1.0 - apart / square(place.z), 0.0);
    pixel = vec4(to_output(sky + peak * (0.97 * exp(-0.5 * apart) + skirt)) - to_output(sky), 0.0);
}
