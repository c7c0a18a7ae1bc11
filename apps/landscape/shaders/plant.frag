in vec2 place;
in vec3 sunlight, skylight;
in vec3 leaf, wood, haze_colour;
in vec4 sides;
in vec4 picture;
out vec4 pixel;

const float SHARPENING = -0.5; // mip levels
const vec3 THROUGH_LEAVES = vec3(1.25, 1.2, 0.6);

void main() {
    vec4 lit = texture(plants, vec3(place, picture.x), SHARPENING);
    vec4 rest = texture(plants, vec3(place, picture.x + 1.0), SHARPENING);
    float cover = max(rest.a, 1e-3);
    vec3 light = max(sunlight, 0.0) * (dot(lit, sides) + rest.r * picture.y * THROUGH_LEAVES) + skylight * rest.g;
    vec3 radiance = mix(leaf, wood, rest.b / cover) * light / cover + haze_colour;
    pixel = vec4(to_output(radiance), 1.0) * rest.a * picture.z * smoothstep(0.0, picture.w, place.y);
    if (pixel.a < least_plant_opacity) {
        discard;
    }
}
