// Adds to the sky that is already drawn.

const int DISC_POINTS = 96;
const float GOLDEN_ANGLE = 2.39996323;
// In radii. Pixels finer than this would show the gaps between the points, and measure the disc well without them.
const float RESOLVING_PIXEL = 0.25;

// The brightness of a point of the disc. The sun's averages 1.
float face_at(vec2 point) {
    float bulge = sqrt(max(1.0 - dot(point, point), 0.0));
    float seas = smoothstep(0.38, 0.56, textureLod(noise, point * 0.17 + 0.3, 2.0).r);
    float moon_face = smoothstep(-0.03, 0.2, dot(vec3(point, bulge), sun_on_moon)) * mix(0.3, 0.85, seas);
    return mix(0.5 + 0.75 * bulge, moon_face, kind.x);
}

// Each point of a sunflower spiral shares its light among the four nearest pixels, so a small disc keeps all of its
// light wherever it falls. The columns of `footprint` are a pixel's sides, in radii.
float gathered_face(mat2 footprint) {
    mat2 to_pixels = inverse(footprint);
    float sum = 0.0;
    for (int i = 0; i < DISC_POINTS; i++) {
        float turn = GOLDEN_ANGLE * float(i);
        vec2 point = sqrt((float(i) + 0.5) / float(DISC_POINTS)) * vec2(cos(turn), sin(turn));
        vec2 share = max(1.0 - abs(to_pixels * (place - point)), 0.0);
        sum += share.x * share.y * face_at(point);
    }
    return sum * PI / (float(DISC_POINTS) * abs(determinant(footprint)));
}

float brightest(vec3 colour) {
    return max(colour.r, max(colour.g, colour.b));
}

void main() {
    mat2 footprint = mat2(dFdx(place), dFdy(place));
    float radius = length(place);
    float pixel_size = max(length(footprint[0]), length(footprint[1]));
    float face = 0.0;
    if (radius < 1.0 + 2.0 * pixel_size) {
        face = pixel_size > RESOLVING_PIXEL ? gathered_face(footprint)
                                            : face_at(place) * clamp((1.0 - radius) / pixel_size + 0.5, 0.0, 1.0);
    }
    float lit_share = mix(1.0, 0.5 + 0.5 * sun_on_moon.z, kind.x);
    float rim = max(1.0 - radius / kind.y, 0.0);
    float spokes = textureLod(noise, 0.3 * place / (radius + 0.01), 1.0).r;
    float streaks = mix(1.0, 0.35 + 1.3 * spokes, 0.6 * (1.0 - kind.x));
    float halo = lit_share * rim * rim * streaks / (1.0 + 0.75 * radius * sqrt(radius));
    vec3 added = disc * face * clamp(above_horizon / pixel_size + 0.5, 0.0, 1.0) +
                 glare * halo * smoothstep(-2.0, 1.0, above_horizon);
    // All three channels give way together, which keeps the colour.
    float room = max(disc_limit - brightest(sky), 0.0);
    added *= brightest(added) > room ? room / brightest(added) : 1.0;
#if OUTPUT == OUTPUT_HDR
    pixel = vec4(added, 0.0);
#else
    pixel = vec4(to_output(sky + added) - to_output(sky), 0.0);
#endif
}
