in vec3 place;
in vec2 from_foot;
in float opacity;
out vec4 pixel;

void main() {
    float sun_hidden = min(1.15 * texture(plants, place).a, 0.97) * step(0.0, place.y);
    float sky_hidden = 0.4 * (1.0 - smoothstep(0.2, 0.85, length(from_foot)));
    pixel = vec4(sun_hidden, sky_hidden, 0.0, 0.0) * opacity;
}
