// The light and the air of billow_air. Only vertex shaders use it.

const float EARTH_RADIUS = 6360e3;

// Where each table lies in the texture: its first texel and its size. air_texture.c puts them there.
const vec2 AIR_TEXTURE_SIZE = vec2(64.0, 40.0);
const vec4 SUNLIGHT_TABLE = vec4(0.0, 0.0, 64.0, 16.0);
const vec4 SKY_TABLE = vec4(0.0, 16.0, 12.0, 24.0);
const vec4 AUREOLE_TABLE = vec4(32.0, 16.0, 12.0, 24.0);

vec3 look_up(vec4 table, vec2 place) {
    vec2 texel = table.xy + 0.5 + clamp(place, 0.0, 1.0) * (table.zw - 1.0);
    return textureLod(air_tables, texel / AIR_TEXTURE_SIZE, 0.0).rgb;
}

float haze_phase(float cosine) {
    const float g = 0.68;
    float base = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (base * sqrt(base));
}

vec2 sky_table_place(vec3 ray) {
    float level = length(ray.xz) * length(sun_direction.xz) + 1e-9;
    return sqrt(max(vec2(0.5 - 0.5 * dot(ray.xz, sun_direction.xz) / level, ray.y), 0.0));
}

// Below the horizon it gives the horizon.
vec3 sky_radiance(vec3 ray) {
    vec2 place = sky_table_place(ray);
    return look_up(SKY_TABLE, place) + look_up(AUREOLE_TABLE, place) * haze_phase(dot(ray, light_direction));
}

// The direct light at a point `offset` from the eye and `height` above the ground, where the earth has curved a little.
vec3 direct_light(vec3 offset, float height) {
    float sine = light_direction.y + dot(offset.xz, light_direction.xz) / EARTH_RADIUS;
    vec2 place = vec2((sign(sine) * sqrt(abs(sine)) + 0.6) / 1.6, sqrt(max(height, 0.0) / 60e3));
    // The arch over a low sun is wide, so more of it is behind a cloud that stands before it.
    float before_arch = max(dot(normalize(offset), light_direction), 0.0);
    return light_colour * look_up(SUNLIGHT_TABLE, place) + afterglow * (0.8 + 1.6 * pow(before_arch, 14.0));
}

// The optical depth of a path of this length that rises by `rise`, through air that thins with height.
vec3 air_depth(float path, float rise) {
    vec3 steepness = max(rise / air_heights, 1e-3);
    vec3 metres = path * (1.0 - exp(-steepness)) / steepness;
    return gas_extinction * metres.x + haze_extinction * metres.y + fog_extinction * metres.z;
}

// The optical depth of all the air along a ray, which the earth's curve keeps finite at the horizon.
vec3 whole_air_depth(float sine) {
    vec3 metres = air_heights * inversesqrt(sine * sine + air_heights * (0.64 / EARTH_RADIUS));
    return gas_extinction * metres.x + haze_extinction * metres.y + fog_extinction * metres.z;
}
