#include "core/light/aerial.h"

#include "core/light/clear_sky.h"
#include "core/world.h"

/* As billow_haze in host.glsl reads them. */
enum { HAZE_CONSTANTS = 8, HAZE_RINGS = 8, HAZE_TURNS = 5 };
_Static_assert(HAZE_CONSTANTS + HAZE_RINGS * HAZE_TURNS == BILLOW_HAZE_VECTORS, "host.glsl has this layout");
static const float ring_levels[HAZE_RINGS] = {-1, -0.6f, -0.25f, 0, 0.12f, 0.27f, 0.55f, 1};

/* ---- Depth: metres of gas, haze and fog, each as dense as at the ground ---- */

/* From a height out to space, for air that thins by e in `scale` metres. The integral is a scaled complementary error
 * function, here in the closed form of Ren and MacKenzie (2007), with its slope made exact at 0. */
static float metres_to_space(float scale, float height, float sine) {
    const float fit = 2.7519f;
    const float level = sqrtf(PI_F / 2 * BILLOW_EARTH_RADIUS * scale);
    const float steep = fabsf(sine) * level / scale;
    return expf(clamp(-height / scale, -60, 3)) * level * fit / ((fit - 1) * steep + hypotf(steep, fit));
}

/* Up to a path's lowest point, what lies ahead is the whole line less what lies behind. */
static float metres_ahead(float scale, float height, float sine) {
    const float lowest = height - square(sine) * BILLOW_EARTH_RADIUS / 2;
    const float tail = metres_to_space(scale, height, sine);
    return sine < 0 ? 2 * metres_to_space(scale, lowest, 0) - tail : tail;
}

static float metres_between(float scale, float from, float to, float length) {
    const float low = maxf(minf(from, to), 0);
    const float high = maxf(maxf(from, to), 0);
    const float slope = (high - low) / maxf(length, 1e-3f);
    const float bend = length / (2 * BILLOW_EARTH_RADIUS);
    return maxf(metres_ahead(scale, low, slope - bend) - metres_to_space(scale, high, slope + bend), 0);
}

static float3 path_metres(const billow_air *air, float from, float to, float length) {
    return (float3){metres_between(air->gas_height, from, to, length),
                    metres_between(air->haze_height, from, to, length),
                    metres_between(air->fog_height, from, to, length)};
}

static float ground_distance(const billow_air *air, float sine) {
    const float below = air->horizon_sine - sine;
    return 2 * maxf(air->eye_height, LOWEST_VIEWPOINT) / (sqrtf(below * (below - 2 * air->horizon_sine)) - sine);
}

/* As far as space, or the ground. */
static float3 whole_metres(const billow_air *air, float sine) {
    if (sine < air->horizon_sine) {
        return path_metres(air, air->eye_height, 0, ground_distance(air, sine));
    }
    return (float3){metres_ahead(air->gas_height, air->eye_height, sine),
                    metres_ahead(air->haze_height, air->eye_height, sine),
                    metres_ahead(air->fog_height, air->eye_height, sine)};
}

static float3 clear_depth(const billow_air *air, float3 metres) {
    return add_scaled3(scale3(load3(air->gas_extinction), metres.x), load3(air->haze_extinction), metres.y);
}

static float3 left_by_fog(const billow_air *air, float3 metres) {
    return transmittance_of(scale3(load3(air->fog_extinction), metres.z));
}

float3 billow_air_depth(const billow_air *air, float from_height, float to_height, float length) {
    const float3 metres = path_metres(air, from_height, to_height, length);
    return add_scaled3(clear_depth(air, metres), load3(air->fog_extinction), metres.z);
}

float3 billow_fog_transmittance(const billow_air *air, float sine) {
    return left_by_fog(air, whole_metres(air, maxf(sine, air->horizon_sine)));
}

/* ---- Light ---- */

static float3 table_at(const billow_table *table, float x, float y) {
    x = minf(saturate(x) * (float)(table->width - 1), (float)table->width - 1.001f);
    y = minf(maxf(y, 0), (float)table->height - 1.001f);
    float3 rows[2];
    for (int i = 0; i < 2; i++) {
        const float *entry = table->rgb + 3 * (((int)y + i) * table->width + (int)x);
        rows[i] = mix3(load3(entry), load3(entry + 3), x - floorf(x));
    }
    return mix3(rows[0], rows[1], y - floorf(y));
}

typedef struct air_light {
    float3 smooth, aureole;
} air_light;

static air_light tabled_light(const billow_air *air, float turn, float sine) {
    const float row = sky_row_at(sky_level_of(sine, air->horizon_sine));
    return (air_light){table_at(&air->sky, turn, row), table_at(&air->aureole, turn, row)};
}

static float turn_from_sun(const billow_air *air, float3 ray) {
    const float3 sun = load3(air->sun_direction);
    const float level = sqrtf((square(ray.x) + square(ray.z)) * (square(sun.x) + square(sun.z))) + 1e-9f;
    return sqrtf(saturate(0.5f - 0.5f * (ray.x * sun.x + ray.z * sun.z) / level));
}

static float haze_share(const billow_air *air, float3 metres) {
    return air->haze_extinction[1] * metres.y / (clear_depth(air, metres).y + 1e-12f);
}

/* Of a path without end; and its aureole, were that path all haze. */
static air_light endless_light(const billow_air *air, float turn, float sine) {
    const float3 whole = whole_metres(air, sine);
    const float3 beyond = scale3(transmittance_of(clear_depth(air, whole)),
                                 (1 - air->closure) * smoothstep(0, 0.01f, sine - air->horizon_sine));
    const float3 gain = {1 / maxf(1 - beyond.x, 1e-4f), 1 / maxf(1 - beyond.y, 1e-4f), 1 / maxf(1 - beyond.z, 1e-4f)};
    const air_light light = tabled_light(air, turn, sine);
    return (air_light){mul3(light.smooth, gain),
                       scale3(mul3(light.aureole, gain), 1 / maxf(haze_share(air, whole), 0.05f))};
}

/* Three wavelengths overstate how the air reddens. And under a closed sky, air that is lit by grey cloud cannot come
 * out bluer than what it hides. */
static float greyness(const billow_air *air) {
    return maxf(air->closure, clamp(0.25f + air->sun_direction[1], 0.3f, 0.6f));
}

/* Fog lies low: before the clear air on a path that climbs, and behind it on one that drops. */
static float3 glow_with_fog(const billow_air *air, float3 through, float3 glow, float3 left, float phase, float drop) {
    const float behind = 1 - expf(-maxf(drop, 0) / air->fog_height);
    const float3 fog = mul3(add_scaled3(load3(air->fog_colour), load3(air->fog_aureole), phase), sub3(splat3(1), left));
    return add3(mul3(glow, mix3(left, splat3(1), behind)), mul3(fog, mix3(splat3(1), through, behind)));
}

float3 billow_haze_colour(const billow_air *air, float3 ray) {
    const float phase = haze_phase(dot3(ray, load3(air->light_direction)));
    const air_light light = tabled_light(air, turn_from_sun(air, ray), ray.y);
    const float3 colour = add_scaled3(light.smooth, light.aureole, phase);
    const float3 whole = whole_metres(air, ray.y);
    const float3 left = left_by_fog(air, whole);
    const float3 through = transmittance_of(clear_depth(air, whole));
    const float drop = minf(square(minf(ray.y, 0)) * BILLOW_EARTH_RADIUS / 2, air->eye_height);
    const float3 unfogged = glow_with_fog(air, through, colour, left, phase, drop);
    /* Fog on the ground hides what the clear air would go on to add. */
    const float behind = ray.y < air->horizon_sine ? 1 - expf(-drop / air->fog_height) : 0;
    return add_scaled3(unfogged, mul3(mul3(colour, through), sub3(splat3(1), left)), -behind);
}

billow_aerial_perspective billow_air_before(const billow_air *air, float3 offset) {
    const float length = length3(offset) + 1e-6f;
    const float3 ray = scale3(offset, 1 / length);
    const float3 metres = path_metres(air, air->eye_height, air->eye_height + offset.y, length);
    const float3 clear = transmittance_of(clear_depth(air, metres));
    const float3 through = mix3(clear, splat3(clear.y), greyness(air));
    const float phase = haze_phase(dot3(ray, load3(air->light_direction)));
    const air_light light = endless_light(air, turn_from_sun(air, ray), ray.y);
    const float3 colour = add_scaled3(light.smooth, light.aureole, phase * haze_share(air, metres));
    const float3 left = left_by_fog(air, metres);
    billow_aerial_perspective found = {0};
    store3(found.through, mul3(through, left));
    store3(found.glow, glow_with_fog(air, through, mul3(colour, sub3(splat3(1), through)), left, phase,
                                     minf(-offset.y, air->eye_height)));
    return found;
}

static void put_vector(float vector[4], float3 xyz, float w) {
    store3(vector, xyz);
    vector[3] = w;
}

billow_haze_uniforms billow_haze_uniforms_of(const billow_frame *frame) {
    const billow_air *air = &frame->air;
    const float3 sunward = normalize3((float3){air->sun_direction[0] + 1e-9f, 0, air->sun_direction[2]});
    billow_haze_uniforms haze;
    put_vector(haze.vectors[0], load3(frame->world.up), (float)frame->world.metres_per_unit);
    put_vector(haze.vectors[1], direction_to_world(&frame->world, sunward), air->eye_height);
    put_vector(haze.vectors[2], direction_to_world(&frame->world, load3(air->light_direction)), air->horizon_sine);
    put_vector(haze.vectors[3], load3(air->gas_extinction), air->gas_height);
    put_vector(haze.vectors[4], load3(air->haze_extinction), air->haze_height);
    put_vector(haze.vectors[5], load3(air->fog_extinction), air->fog_height);
    put_vector(haze.vectors[6], load3(air->fog_colour), greyness(air));
    put_vector(haze.vectors[7], load3(air->fog_aureole), 0);
    for (int ring = 0; ring < HAZE_RINGS; ring++) {
        const float sine = sine_of_sky_level(ring_levels[ring], air->horizon_sine);
        /* The aureole counts only near the light, so a ring has one, spread over the spare parts of its vectors. */
        float aureole[HAZE_TURNS] = {0};
        store3(aureole, endless_light(air, 0.1f, sine).aureole);
        for (int turn = 0; turn < HAZE_TURNS; turn++) {
            put_vector(haze.vectors[HAZE_CONSTANTS + ring * HAZE_TURNS + turn],
                       endless_light(air, (float)turn / (HAZE_TURNS - 1), sine).smooth, aureole[turn]);
        }
    }
    return haze;
}
