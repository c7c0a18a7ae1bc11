// The light and the air of billow_air. core/light/aerial.c is the same for the queries.

const float EARTH_RADIUS = 6360e3;

// Where each table lies in the texture: its first texel and its size. air_texture.c puts them there.
const vec2 AIR_TEXTURE_SIZE = vec2(64.0, 50.0);
const vec4 SUNLIGHT_TABLE = vec4(0.0, 0.0, 64.0, 16.0);
const vec4 SKY_TABLE = vec4(0.0, 16.0, 12.0, 34.0);
const vec4 AUREOLE_TABLE = vec4(32.0, 16.0, 12.0, 34.0);
const float HORIZON_ROW = 10.0 / 33.0;

vec3 look_up(vec4 table, vec2 place) {
    vec2 texel = table.xy + 0.5 + clamp(place, 0.0, 1.0) * (table.zw - 1.0);
    return textureLod(air_tables, texel / AIR_TEXTURE_SIZE, 0.0).rgb;
}

vec2 sky_table_place(vec3 ray) {
    float level = length(ray.xz) * length(sun_direction.xz) + 1e-9;
    float side = ray.y < horizon_sine ? -1.0 : 1.0;
    vec2 roots = sqrt(max(vec2(0.5 - 0.5 * dot(ray.xz, sun_direction.xz) / level, (ray.y - horizon_sine) / (side - horizon_sine)), 0.0));
    return vec2(roots.x, mix(HORIZON_ROW, max(side, 0.0), roots.y));
}

// The direct light at a point `offset` from the eye and `height` above the ground, where the earth has curved a little.
vec3 direct_light(vec3 offset, float height) {
    float sine = light_direction.y + dot(offset.xz, light_direction.xz) / EARTH_RADIUS;
    vec2 place = vec2((sign(sine) * sqrt(abs(sine)) + 0.6) / 1.6, sqrt(max(height, 0.0) / 60e3));
    // The arch over a low sun is wide, so more of it is behind a cloud that stands before it.
    float before_arch = max(dot(normalize(offset), light_direction), 0.0);
    return light_colour * look_up(SUNLIGHT_TABLE, place) + afterglow * (0.8 + 1.6 * pow(before_arch, 14.0));
}

// ---- Depth. "Metres" are of gas, haze and fog, each as dense as at the ground. ----

float ground_distance(float sine) {
    const float LOWEST_VIEWPOINT = 120.0; // from lower, the ground would meet the sky in a hard line
    float below = horizon_sine - sine;
    return 2.0 * max(eye_height, LOWEST_VIEWPOINT) / (sqrt(max(below * (below - 2.0 * horizon_sine), 0.0)) - sine);
}

// As far as space, or the ground.
vec3 whole_metres(float sine) {
    return sine < horizon_sine ? billow_metres_between(air_heights, eye_height, 0.0, ground_distance(sine))
                               : billow_metres_ahead(air_heights, eye_height, sine);
}

vec3 clear_depth(vec3 metres) {
    return gas_extinction * metres.x + haze_extinction * metres.y;
}

// The optical depth of all the air along a ray into the sky.
vec3 whole_air_depth(float sine) {
    vec3 metres = billow_metres_ahead(air_heights, eye_height, max(sine, horizon_sine));
    return clear_depth(metres) + fog_extinction * metres.z;
}

float whole_haze_depth(float sine) {
    return haze_extinction.g * billow_metres_ahead(air_heights, eye_height, max(sine, horizon_sine)).y;
}

// ---- Light ----

// A surface behind it shows as its radiance times `through`, plus `glow`.
struct air_path {
    vec3 through, glow;
};

// What is known of a ray, however far it is followed.
struct air_ray {
    vec3 direction, whole_metres;
    vec3 even, aureole, fog; // radiance; the first two are the tables'
};

air_ray air_along(vec3 ray) {
    vec2 place = sky_table_place(ray);
    float phase = billow_haze_phase(dot(ray, light_direction));
    return air_ray(ray, whole_metres(ray.y), look_up(SKY_TABLE, place), look_up(AUREOLE_TABLE, place) * phase,
                   fog_colour + fog_aureole * phase);
}

// Three wavelengths overstate how the air reddens. And under a closed sky, air that is lit by grey cloud cannot come
// out bluer than what it hides.
vec3 left_by_clear_air(vec3 metres) {
    vec3 left = exp(-clear_depth(metres));
    return mix(left, left.ggg, max(closure, clamp(0.25 + sun_direction.y, 0.3, 0.6)));
}

air_path with_fog(air_ray ray, vec3 through, vec3 glow, float fog_metres, float path) {
    float to_lowest = clamp(-ray.direction.y * EARTH_RADIUS, 0.0, path);
    float drop = min(-to_lowest * (ray.direction.y + to_lowest / (2.0 * EARTH_RADIUS)), eye_height);
    vec3 left = exp(-fog_extinction * fog_metres);
    return air_path(through * left, billow_glow_with_fog(through, glow, left, ray.fog, drop / air_heights.z));
}

// As far as space, or the ground.
air_path whole_air(air_ray ray) {
    bool grounded = ray.direction.y < horizon_sine;
    vec3 through = left_by_clear_air(ray.whole_metres);
    vec3 glow = (ray.even + ray.aureole) * (grounded ? 1.0 - through : vec3(1.0));
    return with_fog(ray, through, glow, ray.whole_metres.z, grounded ? ground_distance(ray.direction.y) : EARTH_RADIUS);
}

// Below the horizon it gives the ground, through the air.
vec3 radiance_along(air_ray ray) {
    air_path whole = whole_air(ray);
    return ray.direction.y < horizon_sine ? ground_colour * whole.through + whole.glow : whole.glow;
}

vec3 sky_radiance(vec3 ray) {
    return radiance_along(air_along(ray));
}

// The first `path` metres of a ray.
air_path air_within(air_ray ray, float path) {
    float sine = ray.direction.y;
    float end_height = eye_height + path * (sine + path * (1.0 - sine * sine) / (2.0 * EARTH_RADIUS));
    vec3 metres = billow_metres_between(air_heights, eye_height, end_height, path);
    vec3 through = left_by_clear_air(metres);
    vec3 beyond = min(exp(-clear_depth(ray.whole_metres)), through) * (1.0 - closure) * smoothstep(0.0, 0.01, sine - horizon_sine);
    // The aureole is the haze's, and a path that stays above the haze has none.
    float hazy = metres.y * clear_depth(ray.whole_metres).g / (ray.whole_metres.y * clear_depth(metres).g + 1e-20);
    vec3 glow = (ray.even + ray.aureole * min(hazy, 1.0)) * (1.0 - through) / max(1.0 - beyond, 1e-4);
    return with_fog(ray, through, glow, metres.z, path);
}

// From the eye to a point, along the straight ray.
air_path air_before(vec3 offset) {
    float path = length(offset) + 1e-6;
    return air_within(air_along(offset / path), path);
}
