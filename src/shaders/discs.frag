// Adds a disc and its glare to the sky that is already drawn. sun.glsl or faces.glsl says what it looks like.

const int DISC_POINTS = 96;
const float GOLDEN_ANGLE = 2.39996323;
// In radii. Pixels finer than this would show the gaps between the points, and measure the disc well without them.
const float RESOLVING_PIXEL = 0.25;

vec3 visible_face_at(vec2 point, float blur) {
    return face_at(point, blur) * past_occluders(normalize(toward(point)), blur * body.radius);
}

// Each point of a sunflower spiral shares its light among the four nearest pixels, so a small disc keeps all of its
// light wherever it falls. The columns of `footprint` are a pixel's sides, in radii.
vec3 gathered_face(mat2 footprint) {
    mat2 to_pixels = inverse(footprint);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < DISC_POINTS; i++) {
        float turn = GOLDEN_ANGLE * float(i);
        vec2 point = sqrt((float(i) + 0.5) / float(DISC_POINTS)) * vec2(cos(turn), sin(turn));
        vec2 share = max(1.0 - abs(to_pixels * (place - point)), 0.0);
        sum += share.x * share.y * visible_face_at(point, 0.1);
    }
    return sum * PI / (float(DISC_POINTS) * abs(determinant(footprint)));
}

float brightest(vec3 colour) {
    return max(colour.r, max(colour.g, colour.b));
}

void main() {
    mat2 footprint = mat2(dFdx(place), dFdy(place));
    float radius = length(place);
    float blur = max(length(footprint[0]), length(footprint[1]));
    float within = saturate((1.0 - radius) / blur + 0.5);
    vec3 face = vec3(0.0);
    if (radius < 1.0 + 2.0 * blur) {
        face = blur > RESOLVING_PIXEL ? gathered_face(footprint) : visible_face_at(place, blur) * within;
    }
    vec3 ray = normalize(toward(place));
    face += surroundings_at(place, blur, within) * past_occluders(ray, blur * body.radius);
    float spread = max(1.0 + (radius - 1.0) / body.glare_width, 0.0);
    float halo = square(max(1.0 - radius / body.reach, 0.0)) * glare_at(place, spread);
    float above_horizon = (ray.y - horizon_sine) / body.radius;
    // Low down, and from aloft, the sky changes too fast for the square's corners to say what is behind the disc.
    vec3 behind = sky_radiance(ray);
    vec3 added = glare * halo * smoothstep(-2.0, 1.0, above_horizon / body.glare_width);
    // Where the sky's red is already at its limit, an orange glare would turn it lemon. Film turns white instead.
    added.b += 0.6 * max(added.g - added.b, 0.0) * smoothstep(0.8, 2.2, behind.r);
    added += body.radiance * face * left_by_air(ray) * saturate(above_horizon / blur + 0.5);
    // All three channels give way together, which keeps the colour.
    float room = max(disc_limit - brightest(behind), 0.0);
    added *= brightest(added) > room ? room / brightest(added) : 1.0;
#if OUTPUT == OUTPUT_HDR
    pixel = vec4(added, 0.0);
#else
    pixel = vec4(to_output(behind + added) - to_output(behind), 0.0);
#endif
}
