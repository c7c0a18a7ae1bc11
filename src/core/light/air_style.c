#include "core/light/air_style.h"

#include "core/formulas/display_curve.h"

/* Overhead on a usual day. */
#define NATURAL_BLUE ((float3){0.5f, 1, 2.05f})
/* Degrees of the sun's elevation at which the gradient is wholly the day's and wholly the night's. At 0 it is the
 * sunset's. */
#define PAINTED_DAY 16.0f
/* The low sky keeps the sunset's colours up to here, as real air does through the golden hour. */
#define GOLDEN_HOUR 7.0f
#define PAINTED_NIGHT (-12.0f)

static float peak_of(float3 colour) {
    return maxf(colour.x, maxf(colour.y, colour.z));
}

/* Luminance alone would make a pure blue glare. */
static float strength_of(float3 colour) {
    return 2 * luminance(colour) + peak_of(colour);
}

float3 billow_air_dye(const passing_look *look, float3 white_balance) {
    const float3 asked = div3(load3(look->values.sky_color), white_balance);
    const float3 matched = scale3(asked, strength_of(NATURAL_BLUE) / maxf(strength_of(asked), 1e-30f));
    return scale3(sub3(matched, NATURAL_BLUE), look_presence(look, sky_color) / (NATURAL_BLUE.z - NATURAL_BLUE.x));
}

static float encoded(float linear) {
    return linear <= 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

static void add_paint(sky_paint *sum, float3 colour, float amount) {
    if (amount > 0) {
        sum->amount += amount;
        sum->colour = mix3(sum->colour, colour, amount / sum->amount);
    }
}

static void add_key(sky_paint *sum, const float linear[3], float amount) {
    if (amount > 0) {
        add_paint(sum, (float3){encoded(linear[0]), encoded(linear[1]), encoded(linear[2])}, amount);
    }
}

painted_sky billow_painted_sky(const passing_look *look, float sun_elevation, float3 gain) {
    const float day = smoothstep(0, PAINTED_DAY, sun_elevation);
    const float night = smoothstep(0, PAINTED_NIGHT, sun_elevation);
    const float sunset = 1 - day - night;
    const float low_day = smoothstep(GOLDEN_HOUR, PAINTED_DAY, sun_elevation);
    const float low_sunset = 1 - low_day - night;
    const billow_look *values = &look->values;
    painted_sky found = {.sun_sine = sinf(maxf(sun_elevation, 0) * DEGREE_F), .to_unexposed = div3(splat3(1), gain)};
    add_key(&found.zenith, values->day_zenith, day * look_presence(look, day_zenith));
    add_key(&found.zenith, values->sunset_zenith, sunset * look_presence(look, sunset_zenith));
    add_key(&found.zenith, values->night_zenith, night * look_presence(look, night_zenith));
    add_key(&found.horizon, values->day_horizon, low_day * look_presence(look, day_horizon));
    add_key(&found.horizon, values->sunset_horizon, low_sunset * look_presence(look, sunset_horizon));
    add_key(&found.horizon, values->night_horizon, night * look_presence(look, night_horizon));
    add_key(&found.glow, values->day_glow, low_day * look_presence(look, day_glow));
    add_key(&found.glow, values->sunset_glow, low_sunset * look_presence(look, sunset_glow));
    add_key(&found.glow, values->night_glow, night * look_presence(look, night_glow));
    return found;
}

/* Round about a high sun, and drawn out along the horizon under a low one. */
static float glow_at(float sun_sine, float sine, float turn) {
    const float levels = sqrtf(maxf((1 - square(sine)) * (1 - square(sun_sine)), 0));
    const float across = 2 * levels * square(turn);
    const float up = maxf(1 - sine * sun_sine - levels, 0);
    const float high = smoothstep(0, 0.5f, sun_sine);
    const float core = expf(-mix(4.2f, 19, high) * across - mix(35, 19, high) * up);
    /* Its skirt lights the sun's half of the sky, so that a view which leaves the sun out still shows where it is. */
    return mix(core, expf(-2.2f * (across + up)), 0.17f * high);
}

/* An even mix of two colours is greyer than either. So, as in real air, the darker first grows lighter, and takes the
 * other's hue only later. `keeping` is how far that is done, from 0 to 1. */
static sky_paint blended(sky_paint dark, sky_paint light, float share, float keeping) {
    sky_paint even = {0};
    add_paint(&even, dark.colour, (1 - share) * dark.amount);
    add_paint(&even, light.colour, share * light.amount);
    const float3 late = mix3(dark.colour, light.colour, powf(share, 1.8f));
    const float lightening = minf(luminance(even.colour) / (luminance(late) + 1e-6f),
                                  mix(peak_of(even.colour), 1, 0.3f) / (peak_of(late) + 1e-6f));
    even.colour = mix3(even.colour, scale3(late, lightening), keeping * minf(dark.amount, light.amount));
    return even;
}

/* From blue to a low sun's gold, the way is through rose: the glow's strongest primary reaches farthest. */
static float3 hue_detour(float3 behind, float3 glow) {
    const float3 hue = scale3(glow, 1 / (peak_of(glow) + 1e-6f));
    return mul3(add_scaled3(splat3(-0.5f), mul3(mul3(hue, hue), mul3(hue, hue)), 1.3f), sub3(glow, behind));
}

float3 billow_paint_sky(const painted_sky *self, float3 natural, float sine, float turn) {
    const float glowing = glow_at(self->sun_sine, sine, turn) * self->glow.amount;
    const float high = smoothstep(0.1f, 0.4f, self->sun_sine);
    const sky_paint gradient = blended(self->zenith, self->horizon, square(1 - sine) * (1 - sine), 1);
    sky_paint sum = blended(gradient, (sky_paint){self->glow.colour, 1}, glowing, 0.55f * high);
    sum.colour = add_scaled3(sum.colour, hue_detour(gradient.colour, self->glow.colour),
                             (1 - high) * gradient.amount * glowing * square(1 - glowing));
    const float3 shown = {radiance_of_display(sum.colour.x), radiance_of_display(sum.colour.y),
                          radiance_of_display(sum.colour.z)};
    return mix3(natural, mul3(shown, self->to_unexposed), saturate(sum.amount));
}

float3 billow_paint_skylight(const painted_sky *self, float3 natural) {
    enum { RINGS = 8, TURNS = 8 };
    float3 sum = {0};
    for (int ring = 0; ring < RINGS; ring++) {
        for (int turn = 0; turn < TURNS; turn++) {
            sum = add3(sum, billow_paint_sky(self, natural, sqrtf(((float)ring + 0.5f) / RINGS),
                                             sinf(((float)turn + 0.5f) / TURNS * PI_F / 2)));
        }
    }
    return scale3(sum, 1.0f / (RINGS * TURNS));
}
