#include "core/light/air.h"

#include "core/random.h"

#include <string.h>

#define DUST_SPECTRUM ((float3){0.62f, 1, 1.6f})
#define DUST_HEIGHT 8000.0f
#define DUST_DEPTH 3500.0f
#define GRAZING_REFRACTION 0.013f
#define GROUND_ALBEDO 0.24f

static float height_along(float height, float sine, float distance) {
    double radius = (double)BILLOW_EARTH_RADIUS + height;
    return (float)(sqrt(radius * radius + distance * (distance + 2 * radius * sine)) - BILLOW_EARTH_RADIUS);
}

/* To the far crossing of a shell if `side` is 1, and to the near one if it is -1. Negative if the ray misses. */
static float distance_to_shell(float height, float sine, float shell_height, float side) {
    double radius = (double)BILLOW_EARTH_RADIUS + height;
    double shell = BILLOW_EARTH_RADIUS + shell_height;
    double root = shell * shell - radius * radius * (1 - (double)sine * sine);
    return root < 0 ? -1 : (float)(side * sqrt(root) - radius * sine);
}

static float3 gas_extinction(const air_mass *mass, float height) {
    const float ozone_height = 25e3f;
    const float ozone_half_depth = 15e3f;
    float ozone = maxf(1 - fabsf(height - ozone_height) / ozone_half_depth, 0);
    return add_scaled3(scale3(RAYLEIGH, expf(-height / GAS_HEIGHT)), OZONE, ozone * mass->ozone);
}

/* How far along a ray a share of its steps reaches. They are shortest about its lowest point, where the air is
 * thickest; `falling` and `rising` are its lengths before and after that. */
static float distance_at(float share, float falling, float rising) {
    const float before = 1.5f * sqrtf(falling);
    const float turn = before / (before + sqrtf(rising) + 1e-9f);
    if (share < turn) {
        const float left = 1 - share / turn;
        return falling * (1 - left * mix(left, 1, 0.3f));
    }
    const float past = (share - turn) / (1 - turn + 1e-9f);
    return falling + rising * square(past) * mix(past, 1, 0.3f);
}

float3 billow_air_trace(const air_mass *mass, air_amounts amounts, float height, float sine, air_step *steps,
                        int count) {
    const float to_ground = sine < 0 ? distance_to_shell(height, sine, 0, -1) : -1;
    const float falling = to_ground >= 0 ? to_ground : maxf(-sine, 0) * (BILLOW_EARTH_RADIUS + height);
    const float rising = to_ground >= 0 ? 0 : distance_to_shell(height, sine, AIR_TOP + 1, 1) - falling;
    float3 through = splat3(1);
    for (int i = 0; i < count; i++) {
        const float from = distance_at((float)i / (float)count, falling, rising);
        const float to = distance_at((float)(i + 1) / (float)count, falling, rising);
        air_step *step = &steps[i];
        step->distance = (from + to) / 2;
        step->height = maxf(height_along(height, sine, step->distance), 0);
        step->row = air_row(step->height);
        float3 hazy = scale3(mass->haze_spectrum, amounts.haze * expf(-step->height / mass->haze_height));
        float3 extinction = add_scaled3(hazy, gas_extinction(mass, step->height), amounts.gas);
        float3 kept = transmittance_of(scale3(extinction, to - from));
        float3 metres = {(1 - kept.x) / extinction.x, (1 - kept.y) / extinction.y, (1 - kept.z) / extinction.z};
        metres = mul3(metres, through);
        step->gas = mul3(metres, scale3(RAYLEIGH, amounts.gas * expf(-step->height / GAS_HEIGHT)));
        step->haze = mul3(metres, scale3(hazy, HAZE_ALBEDO));
        through = mul3(through, kept);
    }
    return through;
}

static float height_of_row(int row) {
    return AIR_TOP * square((float)row / (AIR_HEIGHTS - 1));
}

static float sine_of_column(int column) {
    float root = 1.6f * (float)column / (AIR_SINES - 1) - 0.6f;
    return root * fabsf(root);
}

static void measure_path_to_sun(air_model *air, int row, int column) {
    enum { STEPS = 24 };
    /* The earth's shadow has a soft edge: the sun has a width, and the air bends its light. */
    const float shadow_edge = 2500;
    float height = height_of_row(row);
    /* Light that grazes the earth on its way to a cloud is bent round it, by most of a degree. */
    float sine = sine_of_column(column);
    sine += GRAZING_REFRACTION * saturate(height / 1000) * smoothstep(0.12f, -0.02f, sine);
    float length = distance_to_shell(height, sine, AIR_TOP + 1, 1);
    float lowest = sine < 0 ? height_along(height, sine, -sine * BILLOW_EARTH_RADIUS) : height;
    air->shadow_depth[row][column] = minf(4 * square(minf(lowest, 0) / shadow_edge), 40);
    float3 depth = {0};
    float haze_metres = 0;
    for (int i = 0; i < STEPS; i++) {
        float along = ((float)i + 0.5f) / STEPS;
        float metres = 2 * along * length / STEPS;
        float there = maxf(height_along(height, sine, along * along * length), 0);
        depth = add_scaled3(depth, gas_extinction(&air->mass, there), metres);
        depth = add_scaled3(depth, DUST_SPECTRUM,
                            air->mass.dust * metres * expf(-square((there - DUST_HEIGHT) / DUST_DEPTH)));
        haze_metres += expf(-there / air->mass.haze_height) * metres;
    }
    air->gas_depth[row][column] = depth;
    air->haze_metres[row][column] = haze_metres;
}

static void find_sunlight(air_model *air, air_amounts amounts) {
    /* Haze scatters mostly forward, and that light still falls on a cloud from the sun's side. */
    const float lost_share = 0.8f;
    for (int row = 0; row < AIR_HEIGHTS; row++) {
        for (int column = 0; column < AIR_SINES; column++) {
            float hazy = lost_share * amounts.haze * air->haze_metres[row][column];
            float3 depth =
                add_scaled3(splat3(air->shadow_depth[row][column]), air->gas_depth[row][column], amounts.gas);
            depth = add_scaled3(depth, air->mass.haze_spectrum, hazy);
            /* Denormal numbers are slow. */
            depth = (float3){minf(depth.x, 40), minf(depth.y, 40), minf(depth.z, 40)};
            air->sunlight[row][column] = transmittance_of(depth);
        }
    }
}

/* Gathers light that has scattered once from all round, then sums the later orders as a geometric series. */
static void find_scattered(const air_model *air, air_amounts amounts, int row, float3 scattered[AIR_SINES]) {
    enum { RINGS = 8, TURNS = 2, STEPS = 8 };
    const float height = maxf(height_of_row(row), 1);
    float3 returned = {0};
    for (int ring = 0; ring < RINGS; ring++) {
        /* More rays near the horizon, where twilight comes from. */
        float root = 2 * ((float)ring + 0.5f) / RINGS - 1;
        float sine = root * fabsf(root);
        float share = 2 * fabsf(root) / RINGS;
        air_step steps[STEPS];
        float3 through = billow_air_trace(&air->mass, amounts, height, sine, steps, STEPS);
        bool grounded = sine < 0 && distance_to_shell(height, sine, 0, -1) >= 0;
        for (int i = 0; i < STEPS; i++) {
            returned = add_scaled3(returned, add3(steps[i].gas, steps[i].haze), share);
        }
        for (int column = 0; column < AIR_SINES; column++) {
            float sun = sine_of_column(column);
            float sideways = sqrtf((1 - square(sine)) * maxf(1 - square(sun), 0) / 2);
            float3 seen = scale3(mul3(through, air->sunlight[0][column]), grounded ? GROUND_ALBEDO * maxf(sun, 0) : 0);
            for (int i = 0; i < STEPS * TURNS; i++) {
                const air_step *step = &steps[i / TURNS];
                float there = sine_at_step(step, height, sun, sine * sun + (i % TURNS ? sideways : -sideways));
                float3 light = air_lookup(air->sunlight[0], step->row, air_column(there));
                seen = add_scaled3(seen, mul3(light, add3(step->gas, step->haze)), 0.25f / TURNS);
            }
            scattered[column] = add_scaled3(scattered[column], seen, share);
        }
    }
    float3 series = {1 / (1 - returned.x), 1 / (1 - returned.y), 1 / (1 - returned.z)};
    for (int column = 0; column < AIR_SINES; column++) {
        scattered[column] = mul3(scattered[column], series);
    }
}

/* From dry polar air, with thin fine haze and a deep blue, to humid air with deep white haze. */
static air_mass air_mass_of(uint32_t seed) {
    uint32_t rng = hash_with(scramble(seed), 0xa12);
    const float humidity = square(random_unit(&rng));
    const float angstrom_exponent = mix(1.7f, 0.9f, humidity) + random_between(&rng, -0.2f, 0.2f);
    air_mass mass = {
        .haze_height = mix(550, 1700, humidity),
        .haze_spectrum = {powf(550.0f / 615, angstrom_exponent), 1, powf(550.0f / 460, angstrom_exponent)}};
    mass.ozone = random_between(&rng, 0.7f, 1.2f);
    mass.dust = random_between(&rng, 2.5e-6f, 6e-6f);
    mass.saturation = random_between(&rng, 1.08f, 1.42f);
    mass.azure = random_between(&rng, 0.04f, 0.19f);
    mass.paleness = random_between(&rng, 0.08f, 0.58f);
    return mass;
}

static void start_day(air_model *air, uint32_t seed) {
    air->seed = seed;
    air->mass = air_mass_of(seed);
    memset(air->scattered_at, 0, sizeof air->scattered_at);
    for (int row = 0; row < AIR_HEIGHTS; row++) {
        for (int column = 0; column < AIR_SINES; column++) {
            measure_path_to_sun(air, row, column);
        }
    }
    for (int level = 0; level < HAZE_LEVELS; level++) {
        const air_amounts amounts = {.gas = 1, .haze = level ? THICKEST_HAZE : THINNEST_HAZE};
        find_sunlight(air, amounts);
        for (int row = 0; row < AIR_HEIGHTS; row++) {
            find_scattered(air, amounts, row, air->scattered_at[level][row]);
        }
    }
}

void billow_air_update(air_model *air, uint32_t seed, air_amounts amounts) {
    if (!air->revision || seed != air->seed) {
        start_day(air, seed);
    } else if (amounts.gas == air->amounts.gas && amounts.haze == air->amounts.haze) {
        return;
    }
    air->amounts = amounts;
    air->revision++;
    find_sunlight(air, amounts);
    const float hazy = minf(amounts.haze / THICKEST_HAZE, 1);
    /* Tracing it again for another amount of gas would be too slow to animate. More gas scatters more, and reddens
     * the light that it is given, most of which it gets some kilometres up. */
    const int lit_row = 5;
    for (int column = 0; column < AIR_SINES; column++) {
        const float3 depth = air->gas_depth[lit_row][column];
        const float3 reddening = scale3(depth, 0.6f * maxf(amounts.gas - 1, 0) / (1 + 0.5f * depth.y));
        const float3 thickened = scale3(transmittance_of(reddening), powf(amounts.gas, 0.3f));
        for (int row = 0; row < AIR_HEIGHTS; row++) {
            air->scattered[row][column] =
                mul3(mix3(air->scattered_at[0][row][column], air->scattered_at[1][row][column], hazy), thickened);
        }
    }
}
