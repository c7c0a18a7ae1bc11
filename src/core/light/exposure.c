/* The camera: its meter and its white balance. Both are functions of the light, with no read-back and no lag. */
#include "core/light/daylight.h"
#include "core/random.h"

#define GOLDEN_BALANCE ((float3){1.04f, 0.99f, 1.0f})
/* The meter reading and the exposure of a clear noon. */
#define NOON_READING 0.27f
#define NOON_EXPOSURE 3.3f
/* What the meter reads besides the skylight once the sun is low, against that skylight. */
#define DUSK_GLOW 3.3f
/* It reads no less, so a moonless night is darker than a moonlit one. */
#define DARKEST_READING 7.5e-7f
/* Metres: where the meter reads the direct light. */
#define METERED_HEIGHT 1500.0f

/* What the meter reads aloft, over what it would on the ground: a sun that has yet to set there, and the lit rim of
 * the air. */
static float brightness_aloft(const lighting *self, const light_sources *sources) {
    float rim[2] = {0};
    for (int row = HORIZON_ROW; row <= ARCH_ROW + 2; row++) {
        rim[0] += luminance(sunward_sky(&self->on_ground, row));
        rim[1] += luminance(sunward_sky(sources->seen, row));
    }
    const float direct = luminance(direct_at(self, sources, maxf(sources->eye_height, METERED_HEIGHT))) -
                         luminance(direct_at(self, sources, METERED_HEIGHT));
    const float twilight = smoothstep(-0.02f, -0.08f, self->on_ground.by_sun.light_sine);
    /* By day the rim is bright only beside the sun. */
    const float weight = mix(0.08f, 0.025f, smoothstep(0.03f, 0.25f, self->on_ground.by_sun.light_sine));
    return mix(weight, 0.16f, twilight) * maxf(rim[1] - rim[0], 0) * luminance(sources->above->sunlight) +
           0.2f * direct;
}

/* Like an eye, it makes up for most of a change in the daylight but not all, and for some of the clouds' gloom. */
static float metered_exposure(const lighting *self, const light_sources *sources, const billow_frame *frame,
                              daylight clear, daylight clouded) {
    const float direct_weight = 0.235f;
    const float skylight = luminance(clear.skylight);
    const float direct = direct_weight * luminance(direct_at(self, sources, METERED_HEIGHT));
    /* A low sun's own light fades much faster than the sky. A meter that followed it would brighten the picture as the
     * sun went down, so from there on it reads the sky alone, which only dims. */
    const float high_sun = smoothstep(0.07f, 0.3f, self->on_ground.by_sun.light_sine);
    float glow = mix(maxf(DUSK_GLOW * skylight, 0.7f * direct), direct, high_sun);
    /* High cloud that is still lit after sunset is the brightest thing in the sky. */
    for (int i = 0; i < frame->layer_count; i++) {
        const billow_frame_layer *layer = &frame->layers[i];
        float lit = direct_weight * luminance(direct_at(self, sources, layer->height));
        glow += 0.9f * maxf(lit - direct, 0) * minf(4 * layer->sheet.closure, 1) * layer->sheet.opacity *
                layer->sheet_light.sunlit;
    }
    glow += brightness_aloft(self, sources);
    float open_reading = hypotf(skylight + glow, DARKEST_READING);
    float cloud_reading = hypotf(1.5f * luminance(clouded.skylight) + glow * clouded.sunlit, DARKEST_READING);
    /* It opens up under a closed sky, but not so far that a storm loses its gloom. */
    const float max_opening = mix(3.5f, 2.5f, high_sun);
    float adapted = powf(cloud_reading / open_reading, mix(0.1f, 0.9f, powf(1 - clouded.sunlit, 5)));
    float brightness = open_reading * maxf(adapted, 1 / max_opening) / NOON_READING;
    /* Darkness by day, as in an eclipse, comes too fast for an eye to follow. */
    const float eclipse = high_sun * smoothstep(-2, -9, logf(brightness));
    return NOON_EXPOSURE * powf(brightness, -0.85f) * mix(1, 0.25f, eclipse);
}

/* Towers are half as bright again as small clouds, and a deck has bright edges and thin parts. Both would lose their
 * billows in white. */
static float highlight_priority(const billow_frame *frame, const lighting_inputs *inputs, float light_sine) {
    float brightest = 0;
    for (int i = 0; i < frame->layer_count; i++) {
        const billow_sheet *sheet = &frame->layers[i].sheet;
        /* From the air, sunlit tops fill the picture. */
        float tops = (1 - share_overhead(&frame->layers[i])) * saturate(4 * inputs->screens[i].cover) *
                     saturate(3 * frame->layers[i].sheet_light.sunlit);
        /* A closed deck has no walls that face the sun. */
        const float walled =
            mix(1.1f + 0.4f * inputs->screens[i].cover, 0.45f, smoothstep(0.7f, 1, inputs->screens[i].cover));
        brightest = maxf(brightest, walled * tops * smoothstep(0.1f, 0.45f, light_sine));
        float broken = smoothstep(0.4f, 0.7f, sheet->closure) * (1 - sheet->veil) * smoothstep(0, 0.4f, light_sine);
        /* A thin closed deck is nearly as bright. */
        broken +=
            sheet->veil * sheet->relief * smoothstep(9, 5, sheet->optical_depth) * smoothstep(0, 0.4f, light_sine);
        float icy = (1 - sheet->relief) * smoothstep(0.03f, 0.15f, sheet->closure) * smoothstep(0, 0.4f, light_sine);
        float thin = smoothstep(0.1f, 0.3f, sheet->closure) * (1 - sheet->veil) * sheet->relief *
                     smoothstep(2, 0.5f, sheet->optical_depth) * smoothstep(0, 0.4f, light_sine);
        brightest = maxf(brightest,
                         maxf(0.86f * inputs->screens[i].towering, maxf(0.45f * broken, 0.55f * thin) + 0.85f * icy));
    }
    return mix(1, 0.7f, brightest);
}

float billow_automatic_exposure(const lighting *self, const light_sources *sources, const lighting_inputs *inputs,
                                const billow_frame *frame, daylight clear, daylight clouded) {
    return metered_exposure(self, sources, frame, clear, clouded) *
           highlight_priority(frame, inputs, self->on_ground.by_sun.light_sine);
}

float3 billow_white_balance(const lighting_inputs *inputs, daylight at_eye, float fixed) {
    /* At a low sun, shade is so blue that a camera or an eye leans warm. */
    float3 balance = mix3(WHITE_BALANCE, GOLDEN_BALANCE, golden_hour(inputs));
    /* Under a closed deck there is no blue to set that against, and the sun's colour is taken for white. */
    const float3 lit = mul3(at_eye.skylight, balance);
    const float3 grey = scale3((float3){0.93f, 1, 1.12f}, luminance(lit));
    const float3 cooled = mul3(balance, div3(add3(grey, splat3(1e-20f)), add3(lit, splat3(1e-20f))));
    balance = mix3(balance, cooled,
                   0.7f * golden_hour(inputs) * smoothstep(0.1f, 0, at_eye.sunlit) *
                       smoothstep(0.85f, 1.1f, lit.x / (lit.z + 1e-20f)));
    /* That light is taken for white only roughly, and one grey day is cooler than another. */
    uint32_t rng = hash_with(scramble(inputs->seed), 0xba1);
    const float warmth = random_between(&rng, -0.07f, 0.045f);
    const float3 cast = {1 + warmth, 1 + random_between(&rng, -0.025f, 0.012f), 1 - warmth};
    balance = mul3(balance, mix3(splat3(1), cast, smoothstep(0.1f, 0, at_eye.sunlit)));
    /* A high sun stays nearly white through any thickness of air. */
    const float3 reddening = scale3(sub3(splat3(RAYLEIGH.y), RAYLEIGH),
                                    0.5f * GAS_HEIGHT * (inputs->look->air_thickness - 1) *
                                        mix(smoothstep(5, 30, (float)inputs->almanac->sun.elevation), 1, fixed));
    return mul3(mix3(balance, WHITE_BALANCE, fixed), transmittance_of(reddening));
}
