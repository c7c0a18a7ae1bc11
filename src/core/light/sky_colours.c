/* The colours of the sky and of the fog, as the frame has them. */
#include "core/light/daylight.h"

#include "core/light/night.h"
#include "core/look/cloud_style.h"

#define PAINTED_MOON_GLOW ((float3){1.1f, 2.4f, 3.6f})
/* What is left of the sky about a setting sun, and of its aureole. */
#define STOPPED_DOWN ((float3){0.65f, 0.6f, 0.65f})
#define AUREOLE_STOPPED_DOWN ((float3){0.5f, 0.45f, 0.45f})
#define LOW_SKY_COLOUR ((float3){0.65f, 0.87f, 1.2f})

/* From three wavelengths to what a whole spectrum gives: a purer and more azure blue above, and a greyer one low down.
 * Each channel stays positive. */
static float3 spectral_colour(float3 colour, const air_mass *mass, float lowness) {
    const float grey = luminance(colour) + 1e-30f;
    const float3 ratios = scale3(colour, 1 / grey);
    const float3 limited = {minf(ratios.x, 1.6f), minf(ratios.y, 1.6f), minf(ratios.z, 1.6f)};
    float3 purer = mul3(ratios, mix3(splat3(1), limited, mass->saturation - 1));
    purer = scale3(purer, 1 / (luminance(purer) + 1e-30f));
    purer.y += mass->azure * maxf(purer.z - purer.y, 0);
    /* Between a sunset's orange and the blue above it, a whole spectrum passes through white, and not through pink. */
    purer.y += (0.25f + 2.5f * mass->azure) * maxf(sqrtf(purer.x * purer.z) - purer.y, 0);
    return scale3(mix3(purer, LOW_SKY_COLOUR, lowness * mass->paleness), grey);
}

/* Under a low sun, three wavelengths leave the low sky green over khaki. A whole spectrum passes from blue through grey
 * to peach, and light that has come far round the horizon keeps that bright. `away` is from the sun, 0 to 1. */
static float3 under_low_sun(float3 colour, const clear_sky *sky, float sine, float away) {
    const float low_sun = smoothstep(0.36f, 0.12f, sky->light_sine);
    const float aside = smoothstep(0.1f, 0.55f, away);
    const float green = maxf(colour.y - sqrtf(colour.x * colour.z), 0) * low_sun * mix(0.25f, 1, aside);
    const float horizon =
        low_sun * smoothstep(-0.08f, 0.02f, sky->light_sine) * aside * square(smoothstep(0.26f, -0.03f, sine));
    colour = add_scaled3(colour, (float3){0.45f, -0.2f, 0.6f}, green);
    return add_scaled3(colour, (float3){0.55f, 0.55f, 0.68f}, horizon * luminance(sky->skylight));
}

/* It keeps its revision unless it has changed, so a steady sky uploads nothing. */
static void publish_table(sky_table kept, sky_table fresh, billow_table *table) {
    bool changed = !table->revision;
    for (int row = 0; row < SKY_ROWS; row++) {
        for (int column = 0; column < SKY_COLUMNS; column++) {
            const float3 old = kept[row][column];
            const float3 now = kept[row][column] = fresh[row][column];
            changed = changed || old.x != now.x || old.y != now.y || old.z != now.z;
        }
    }
    *table = (billow_table){SKY_COLUMNS, SKY_ROWS, &kept[0][0].x, table->revision + changed};
}

void billow_compose_sky(lighting *self, const light_sources *sources, daylight below, float3 gain, billow_air *air) {
    const clear_skies *seen = sources->seen;
    const float3 underside = styled_mean_radiance(&air->style, mul3(below.skylight, gain), 1 - below.sunlit);
    float3 shaded_air = add3(scale3(underside, 0.9f), scale3(load3(air->ground), 0.5f));
    /* A camera or an eye that turned to a low sun would stop down; one exposure for all directions cannot. */
    float glare = mix(0.55f, 0.78f, smoothstep(0.1f, 0.7f, sources->direction.y));
    /* Clouds shade the air below them, unless the light comes in from the side. */
    float air_lit =
        1 - 0.45f * (1 - below.sunlit) * (1 - 0.5f * below.sunlit) * smoothstep(0, 0.25f, sources->direction.y);
    const float painted = painted_share(&sources->painted);
    /* A painted sky has its own glow toward the sun. It has none about the moon, whose own must show on it. */
    const float sun_aureole = sources->sun * (1 - 0.85f * painted);
    const float3 moon_aureole =
        mul3(scale3(sources->above->moonlight, sources->moon_aureole), mix3(splat3(1), PAINTED_MOON_GLOW, painted));
    /* A camera would stop down further for a setting sun, whose gold would otherwise burn out to lemon. */
    const float setting = smoothstep(0.3f, 0.12f, sources->direction.y) *
                          smoothstep(-0.04f, 0.03f, sources->direction.y) * sources->sun * (1 - painted);
    const float3 aureole_gain = mul3(gain, mix3(splat3(1), AUREOLE_STOPPED_DOWN, setting));
    const float thinning = expf(seen->rays.height / GAS_HEIGHT);
    sky_table even;
    sky_table aureoles;
    for (int row = 0; row < SKY_ROWS; row++) {
        const float level = level_of_sky_row(row);
        /* As from the ground: of a ray that would cross as much air. */
        const float sine = level < 0 ? square(level) * (1 - 1 / thinning) : minf(square(level) * thinning, 1);
        /* Low rays run a long way through air that lies in the clouds' shadow. */
        float shade = mix(air->closure, 1 - below.sunlit, 0.22f * smoothstep(0.3f, 0, sine));
        /* And they see none of the last gaps in a deck. */
        shade = mix(shade, 1, smoothstep(0.25f, 0.04f, below.sunlit) * smoothstep(0.3f, 0.05f, sine));
        float lowness =
            square(smoothstep(0.65f, 0, sine)) * smoothstep(0.08f, 0.35f, sources->direction.y) * sources->sun;
        float3 moonlit = add_scaled3(seen->by_moon.smooth[row][SKY_COLUMNS / 2], seen->by_moon.aureole[row][0], 0.1f);
        float3 night =
            add_scaled3(billow_airglow(sources->above, sine), mul3(moonlit, sources->above->moonlight), sources->moon);
        for (int column = 0; column < SKY_COLUMNS; column++) {
            const float away = (float)column / (SKY_COLUMNS - 1);
            float3 by_day = spectral_colour(seen->by_sun.smooth[row][column], &self->air.mass, lowness);
            by_day = mul3(under_low_sun(by_day, &seen->by_sun, sine, away), sources->above->sunlight);
            float3 smooth = dyed(add3(by_day, night), sources->dye);
            if (painted > 0) {
                smooth = billow_paint_sky(&sources->painted, smooth, square(maxf(level, 0)), away);
            }
            smooth = scale3(mul3(smooth, gain), mix(air_lit, 1, painted));
            float3 aureole =
                add_scaled3(mul3(seen->by_moon.aureole[row][1], moon_aureole),
                            mul3(seen->by_sun.aureole[row][column], sources->above->sunlight), sun_aureole);
            smooth = mul3(smooth, mix3(splat3(1), STOPPED_DOWN,
                                       setting * smoothstep(0.6f, 0, away) * smoothstep(0.3f, 0.03f, sine)));
            even[row][column] = mix3(smooth, shaded_air, shade);
            aureoles[row][column] =
                scale3(mul3(dyed(aureole, sources->dye), aureole_gain), (1 - shade) * square(air_lit) * glare);
        }
    }
    publish_table(self->sky, even, &air->sky);
    publish_table(self->aureole, aureoles, &air->aureole);
}

void billow_light_fog(const lighting *self, const light_sources *sources, daylight below, float3 gain,
                      billow_air *air) {
    const float sine = maxf(sources->direction.y, 0);
    const float3 direct = scale3(mul3(direct_at(self, sources, air->fog_height), gain), below.sunlit);
    const float3 skylight = styled_mean_radiance(&air->style, mul3(below.skylight, gain), 1 - below.sunlit);
    /* Its top is as white as a cloud's. */
    const float from_sun = 0.08f + mix(0.7f, 0.3f, expf(-air->eye_height / air->fog_height)) * sine;
    store3(air->fog_colour, add_scaled3(scale3(skylight, 0.8f), direct, from_sun));
    /* The glow about the sun is light that has been scattered only once or twice. */
    const float3 unscattered =
        transmittance_of(scale3(load3(air->fog_extinction), 0.4f * air->fog_height / (sine + 0.1f)));
    store3(air->fog_aureole, mul3(direct, add_scaled3(splat3(0.012f), unscattered, 0.05f)));
}
