// Adds to the sky that is already drawn.
uniform sampler2D noise;
in vec2 place;
in vec3 sky;
in float above_horizon;
flat in vec3 disc, glare, sun_on_moon;
flat in vec2 kind;
out vec4 pixel;

void main() {
    float radius = length(place);
    float pixel_size = length(dFdx(place));
    // A disc smaller than a pixel keeps its energy.
    float inside = clamp((1.0 - radius) / pixel_size + 0.5, 0.0, 1.0) * min(4.0 / (pixel_size * pixel_size), 1.0);
    float bulge = sqrt(max(1.0 - radius * radius, 0.0));
    float seas = smoothstep(0.38, 0.56, textureLod(noise, place * 0.17 + 0.3, 2.0).r);
    float moon_face = smoothstep(-0.03, 0.2, dot(vec3(place, bulge), sun_on_moon)) * mix(0.3, 0.85, seas);
    float face = mix(0.5 + 0.75 * bulge, moon_face, kind.x);
    float lit_share = mix(1.0, 0.5 + 0.5 * sun_on_moon.z, kind.x);
    float rim = max(1.0 - radius / kind.y, 0.0);
    float spokes = textureLod(noise, 0.3 * place / (radius + 0.01), 1.0).r;
    float streaks = mix(1.0, 0.35 + 1.3 * spokes, 0.6 * (1.0 - kind.x));
    float halo = lit_share * rim * rim * streaks / (1.0 + 0.75 * radius * sqrt(radius));
    vec3 added = disc * face * inside * clamp(above_horizon / pixel_size + 0.5, 0.0, 1.0) +
                 glare * halo * smoothstep(-2.0, 1.0, above_horizon);
    pixel = vec4(to_output(sky + added) - to_output(sky), 0.0);
}
