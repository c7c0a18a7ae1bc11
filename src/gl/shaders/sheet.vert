// A layer that curves with the earth, from the zenith to the horizon. Its vertices are true positions, so that its
// patterns are interpolated in perspective.
layout(location = 0) in vec2 grid;
uniform float above_eye, layer_height;
uniform float shadow_sine; // when drawing shadows, of the light's elevation; otherwise 0
uniform vec3 to_pattern[2], to_noise[2];
uniform float sheet_relief, sheet_sag;
#ifdef DEEP
out vec2 parallax; // across the pattern, as the ray rises by one sag
out vec2 grain_place;
#endif
out vec4 places;       // in the pattern and in the noise
out vec4 view_terms;   // the ray, and how much more cloud it meets for its slant
out vec4 light_terms;  // the light's way across the pattern, the sine of its elevation there, and how far off it is

vec2 mapped(vec3 mapping[2], vec3 place) {
    return vec2(dot(mapping[0], place), dot(mapping[1], place));
}

void main() {
    float elevation = 0.5 * PI * grid.y;
    float azimuth = 2.0 * PI * fract(grid.x);
    vec3 ray = grid.y == 1.0 ? vec3(0, 1, 0)
                             : vec3(cos(elevation) * sin(azimuth), sin(elevation), cos(elevation) * cos(azimuth));
    float gap = shadow_sine > 0.0 ? layer_height : above_eye;
    vec3 offset = ray * (2.0 * gap / (ray.y + sqrt(ray.y * ray.y + 2.0 * gap / EARTH_RADIUS)));
    places = vec4(mapped(to_pattern, vec3(offset.xz, 1.0)), mapped(to_noise, vec3(offset.xz, 1.0)));
    view_terms = vec4(offset, 1.25 / ((shadow_sine > 0.0 ? shadow_sine : ray.y) + 0.25));

    float sine = light_direction.y + dot(offset.xz, light_direction.xz) / EARTH_RADIUS;
    // Slopes that face the light are bright; at a slant, so are the near sides of lumps, which face the open sky.
    vec2 toward = light_direction.xz * mix(1.0, 0.55, smoothstep(0.0, 0.3, sine)) - 0.45 * ray.xz * (1.0 - ray.y);
    vec2 across = vec2(dot(normalize(to_pattern[0].xy), toward), dot(normalize(to_pattern[1].xy), toward));
    light_terms = vec4(across * sheet_relief, sine, falloff(0.24, 0.03, ray.y) * float(shadow_sine == 0.0));
#ifdef DEEP
    // A shadow is what an eye there would see toward the light.
    vec3 sight = shadow_sine > 0.0 ? vec3(light_direction.x, shadow_sine, light_direction.z) : ray;
    vec2 viewpoint = shadow_sine > 0.0 ? offset.xz - sight.xz * gap / sight.y : vec2(0.0);
    // Far off, lumps stand before one another, where a level plane would thin into stripes. Drawing that part nearer
    // than it is gives them some height.
    float lifted = sight.y + 0.05 * exp(-6.0 * sight.y);
    vec3 met = vec3(viewpoint + sight.xz * gap / lifted, 1.0);
    places = vec4(mapped(to_pattern, met), mapped(to_noise, met));
    parallax = mapped(to_pattern, vec3(sheet_sag * sight.xz / lifted, 0.0));
    // Grain on a level plane would be squeezed into streaks. On this dome it stays round, as it is on a real lump.
    grain_place = mapped(to_pattern, vec3(viewpoint + sight.xz * 1.5 * gap / (sight.y + 0.25), 1.0));
#endif
    colour_vertex(offset, layer_height, 1.0, sheet_sag > 0.0 ? 0.75 : 1.15);
    gl_Position = to_clip * vec4(offset.x, shadow_sine > 0.0 ? gap - eye_height : offset.y, offset.z, 1.0);
}
