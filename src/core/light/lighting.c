#include "core/light/lighting.h"

#include "core/formulas/slab_light.h"
#include "core/light/air_style.h"
#include "core/light/night.h"
#include "core/look/cloud_style.h"

#include <string.h>

/* Degrees of the sun's elevation. At the handover neither light reaches any cloud, so the switch cannot be seen. */
#define AFTERGLOW_FADES (-4.5f)
#define HANDOVER (-7.5f)
#define MOON_TAKES_OVER (-11.0f)
/* Below this the sun adds nothing to the sky. */
#define LAST_TWILIGHT_SINE (-0.34f)
/* The white of a daylight camera: the reciprocal of the sun's colour on a cloud when it is 45 degrees high. */
#define WHITE_BALANCE ((float3){0.935f, 0.99f, 1.115f})
#define GOLDEN_BALANCE ((float3){1.01f, 0.995f, 1.03f})
/* The radiance of a cloud's side, averaged over its lit and shaded parts, against the direct light. */
#define MEAN_SIDE_RADIANCE 0.24f
#define LOW_SKY_COLOUR ((float3){0.65f, 0.87f, 1.2f})
#define LAND_THROUGH_AIR ((float3){0.75f, 1.02f, 1.3f})
/* The meter reading and the exposure of a clear noon. */
#define NOON_READING 0.27f
#define NOON_EXPOSURE 3.3f
/* What the meter reads besides the skylight once the sun is low, against that skylight. */
#define DUSK_GLOW 3.3f
/* It reads no less, so a moonless night is darker than a moonlit one. */
#define DARKEST_READING 7.5e-7f
/* Metres: where the meter reads the direct light. */
#define METERED_HEIGHT 1500.0f
/* Metres. From higher, the sky is drawn as from here. */
#define HIGHEST_EYE 50e3f
/* Metres. Up to here the ground's sky serves, so that walking costs nothing. */
#define HIGHEST_GROUNDED_EYE 20.0f

/* Some 4 degrees up. */
enum { ARCH_ROW = HORIZON_ROW + 6 };

/* The light at some height, before exposure. */
typedef struct daylight {
    float sunlit;    /* the share of direct light that the clouds above let through */
    float3 skylight; /* mean radiance from above */
} daylight;

/* The light on its way down. */
typedef struct light_levels {
    daylight clear, at_eye, on_ground;
    float3 underfoot; /* mean radiance of the clouds below the eye, times the share of the land that they hide */
    float land_seen;
} light_levels;

typedef struct light_sources {
    const heavens *above;
    const clear_skies *seen; /* from the eye */
    float eye_height;
    float3 direction, colour; /* of the sun or the moon, above the air */
    float3 arch;              /* the bright sky over a low sun */
    float3 afterglow;         /* and what it sheds on the clouds */
    float sun, moon;          /* how much of each clear sky shows */
    float moon_aureole;
    float3 dye;
    painted_sky painted;
} light_sources;

float3 billow_light_direction(const billow_almanac *almanac) {
    billow_bearing light = almanac->sun.elevation > HANDOVER ? almanac->sun : almanac->moon;
    return direction_of(light.azimuth, light.elevation);
}

static void update_clear_sky(clear_sky *sky, const air_model *air, const sky_rays *rays, double elevation,
                             bool forced) {
    float sine = maxf((float)sin(elevation * DEGREE), LAST_TWILIGHT_SINE);
    if (forced || sine != sky->light_sine) {
        billow_clear_sky_update(sky, air, rays, sine);
    }
}

static void update_clear_skies(clear_skies *skies, const air_model *air, const billow_almanac *almanac, float height) {
    const bool rays_changed = billow_sky_rays_update(&skies->rays, air, height);
    update_clear_sky(&skies->by_sun, air, &skies->rays, almanac->sun.elevation, rays_changed);
    if (almanac->sun.elevation < AFTERGLOW_FADES) {
        update_clear_sky(&skies->by_moon, air, &skies->rays, almanac->moon.elevation, rays_changed);
    } else {
        skies->by_moon.light_sine = NAN; /* out of date, whatever the moon does meanwhile */
    }
}

/* The sky toward the sun, at one of the table's rows. */
static float3 sunward_sky(const clear_skies *skies, int row) {
    return add_scaled3(skies->by_sun.smooth[row][2], skies->by_sun.aureole[row][2], 3);
}

static light_sources find_sources(lighting *self, const lighting_inputs *inputs) {
    const billow_almanac *almanac = inputs->almanac;
    const float sun_elevation = (float)almanac->sun.elevation;
    light_sources sources = {.above = inputs->above,
                             .seen = &self->on_ground,
                             .eye_height = clamp(inputs->eye_height, 1, HIGHEST_EYE),
                             .direction = billow_light_direction(almanac),
                             .colour = splat3(1),
                             .sun = 1};
    const float thickness = inputs->look->air_thickness;
    billow_air_update(&self->air, inputs->seed,
                      (air_amounts){.gas = thickness, .haze = minf(thickness, sqrtf(thickness)) * inputs->in_air.haze});
    update_clear_skies(&self->on_ground, &self->air, almanac, 1);
    if (sources.eye_height > HIGHEST_GROUNDED_EYE) {
        update_clear_skies(&self->aloft, &self->air, almanac, 1 + sources.eye_height - HIGHEST_GROUNDED_EYE);
        sources.seen = &self->aloft;
    }
    if (sun_elevation < AFTERGLOW_FADES) {
        sources.moon = smoothstep(AFTERGLOW_FADES, HANDOVER, sun_elevation);
    }
    sources.arch =
        scale3(mul3(sunward_sky(&self->on_ground, ARCH_ROW), inputs->above->sunlight), smoothstep(8, 0, sun_elevation));
    if (sun_elevation > HANDOVER) {
        sources.sun = smoothstep(HANDOVER, AFTERGLOW_FADES, sun_elevation);
        sources.colour = scale3(inputs->above->sunlight, sources.sun);
        sources.afterglow = scale3(sources.arch, 0.55f * sources.sun);
    } else {
        sources.sun = 0;
        sources.moon_aureole = sources.moon * smoothstep(HANDOVER, MOON_TAKES_OVER, sun_elevation);
        sources.colour = scale3(inputs->above->moonlight, sources.moon_aureole);
    }
    return sources;
}

static float3 direct_at(const lighting *self, const light_sources *sources, float height) {
    return mul3(sources->colour, air_lookup(self->air.sunlight[0], air_row(height), air_column(sources->direction.y)));
}

/* What falls on a level surface. Clouds have sides, which still catch a sun on the horizon. */
static float3 falling_on(const lighting *self, const light_sources *sources, daylight above, float height) {
    float catching = maxf(sources->direction.y, 0) * 0.94f + 0.06f * saturate(height / 1000);
    return add_scaled3(above.skylight, direct_at(self, sources, height), above.sunlit * catching);
}

static daylight pass_screen(daylight above, float3 underside, float cover) {
    return (daylight){above.sunlit * (1 - cover), mix3(above.skylight, underside, cover)};
}

static float3 tinted(float transmittance) {
    const float3 powers = {WATER_TINT};
    return (float3){powf(transmittance, 1 + powers.x), transmittance, powf(transmittance, 1 + powers.z)};
}

static float3 clear_skylight(const lighting *self, const light_sources *sources) {
    const float3 skylight =
        add3(mul3(self->on_ground.by_sun.skylight, sources->above->sunlight), billow_airglow(sources->above, 1));
    return add_scaled3(skylight, mul3(self->on_ground.by_moon.skylight, sources->above->moonlight), sources->moon);
}

/* Follows the light down through the layers, and leaves each layer's share in the frame. */
static light_levels descend(lighting *self, const light_sources *sources, const lighting_inputs *inputs,
                            float3 skylight, billow_frame *frame) {
    daylight light = {1, skylight};
    float ceiling = 0; /* the share of the light from below that the closed layers so far send back down */
    light_levels levels = {.clear = light, .at_eye = light, .land_seen = 1};
    float open = 1;
    self->open_overhead = 1;
    for (int i = 0; i < frame->layer_count; i++) {
        billow_frame_layer *layer = &frame->layers[i];
        const layer_screen *screen = &inputs->screens[i];
        /* Light goes back and forth between closed layers, so their depths add, and they do not multiply. That also
         * evens out the lower one: its thick parts send up light that comes down through its thin ones. */
        const float reflected = (1 - screen->diffuse_transmittance) * powf(screen->cover, 8);
        const float trapped = 1 / (1 - ceiling * reflected);
        const float evenness = 0.75f * (1 - (1 - ceiling) * trapped);
        ceiling = 1 - (1 - ceiling) * (1 - reflected) * trapped;
        /* Water's tint would otherwise be taken again in full by each layer, and turn a stack of them blue. */
        const float3 untinted = div3(tinted(square(trapped)), splat3(trapped));
        light.skylight = mul3(light.skylight, untinted);
        const float3 falling = falling_on(self, sources, light, layer->height);
        float3 underside = mul3(falling, tinted(screen->diffuse_transmittance));
        /* A thin veil passes most of its light on nearly as it came, and so casts little shade. */
        float blocking = mix(1, 0.45f, smoothstep(0.5f, 0.9f, screen->diffuse_transmittance));
        /* A low light reaches a low layer through hundreds of kilometres of other weather. */
        float hemmed_in = smoothstep(0.2f, 0, sources->direction.y) * smoothstep(7000, 1000, layer->height);
        layer->sheet_light.sunlit = light.sunlit * mix(1, 0.72f, hemmed_in);
        const float3 even = scale3(light.skylight, evenness * screen->diffuse_transmittance);
        store3(layer->sheet_light.from_sky, add_scaled3(even, light.skylight, 1 - evenness));
        store3(layer->sheet_light.from_ground, even);
        store3(layer->cloud_light.from_ground, splat3(0));
        /* Billboards stand up through their own sheet until it is nearly closed. */
        float covered = smoothstep(0.25f, 0.97f, layer->sheet.closure);
        daylight among = pass_screen(light, scale3(underside, 1.05f), covered);
        layer->cloud_light.sunlit = among.sunlit * mix(1, 0.72f, hemmed_in);
        float cover = screen->cover;
        /* Their sides see one another, as well as the sky. */
        float3 neighbours =
            scale3(direct_at(self, sources, layer->height),
                   MEAN_SIDE_RADIANCE * layer->cloud_light.sunlit * mix(0.15f, 1, saturate(2 * sources->direction.y)));
        store3(layer->cloud_light.from_sky, add_scaled3(among.skylight, neighbours, 0.32f * sqrtf(cover)));
        const float screening = cover * mix(blocking, 1, square(square(cover)));
        const float overhead = share_overhead(layer);
        light = pass_screen(light, underside, screening);
        levels.at_eye = pass_screen(levels.at_eye, underside, screening * overhead);
        const float hidden = levels.land_seen * cover * (1 - overhead);
        levels.underfoot = add_scaled3(levels.underfoot, falling, hidden * (1 - screen->diffuse_transmittance));
        levels.land_seen -= hidden;
        self->open_overhead *= 1 - cover * overhead;
        open *= 1 - cover;
    }
    frame->mean_transmittance = open;
    levels.on_ground = light;
    return levels;
}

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
    return mix(0.08f, 0.16f, twilight) * maxf(rim[1] - rim[0], 0) * luminance(sources->above->sunlight) + 0.2f * direct;
}

/* Like an eye, it makes up for most of a change in the daylight but not all, and for some of the clouds' gloom. */
static float automatic_exposure(const lighting *self, const light_sources *sources, const billow_frame *frame,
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

/* Towers are half as bright again as small clouds, and a broken deck is mostly bright edges. Both would lose their
 * billows in white. */
static float highlight_priority(const billow_frame *frame, const lighting_inputs *inputs, float light_sine) {
    float brightest = 0;
    for (int i = 0; i < frame->layer_count; i++) {
        const billow_sheet *sheet = &frame->layers[i].sheet;
        float broken = smoothstep(0.4f, 0.7f, sheet->closure) * (1 - sheet->veil) * smoothstep(0, 0.4f, light_sine);
        brightest = maxf(brightest, maxf(inputs->screens[i].towering, 0.25f * broken));
    }
    return mix(1, 0.75f, brightest);
}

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

/* The clear skies, greyed by the shade of the clouds overhead. */
static void compose_sky(lighting *self, const light_sources *sources, daylight below, float3 gain, billow_air *air) {
    const clear_skies *seen = sources->seen;
    const float3 underside = styled_mean_radiance(&air->style, mul3(below.skylight, gain), 1 - below.sunlit);
    float3 shaded_air = add3(scale3(underside, 0.9f), scale3(load3(air->ground), 0.5f));
    /* A camera or an eye that turned to a low sun would stop down; one exposure for all directions cannot. */
    float glare = mix(0.46f, 0.78f, smoothstep(0.1f, 0.7f, sources->direction.y));
    /* Clouds shade the air below them, unless the light comes in from the side. */
    float air_lit =
        1 - 0.45f * (1 - below.sunlit) * (1 - 0.5f * below.sunlit) * smoothstep(0, 0.25f, sources->direction.y);
    const float painted = painted_share(&sources->painted);
    const float thinning = expf(seen->rays.height / GAS_HEIGHT);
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
            float3 by_day = mul3(spectral_colour(seen->by_sun.smooth[row][column], &self->air.mass, lowness),
                                 sources->above->sunlight);
            float3 smooth = dyed(add3(by_day, night), sources->dye);
            if (painted > 0) {
                smooth = billow_paint_sky(&sources->painted, smooth, square(maxf(level, 0)),
                                          (float)column / (SKY_COLUMNS - 1));
            }
            smooth = scale3(mul3(smooth, gain), air_lit);
            float3 aureole =
                add_scaled3(scale3(mul3(seen->by_sun.aureole[row][column], sources->above->sunlight), sources->sun),
                            mul3(seen->by_moon.aureole[row][1], sources->above->moonlight), sources->moon_aureole);
            self->sky[row][column] = mix3(smooth, shaded_air, shade);
            self->aureole[row][column] = scale3(mul3(dyed(aureole, sources->dye), gain),
                                                (1 - shade) * square(air_lit) * glare * (1 - 0.85f * painted));
        }
    }
    air->sky = (billow_table){SKY_COLUMNS, SKY_ROWS, &self->sky[0][0].x, air->sky.revision + 1};
    air->aureole = (billow_table){SKY_COLUMNS, SKY_ROWS, &self->aureole[0][0].x, air->aureole.revision + 1};
}

/* `gain` has the fog's own tint in it. */
static void light_fog(const lighting *self, const light_sources *sources, daylight below, float3 gain,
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

/* Of a dyed gas, which takes most from the colour that it scatters. */
static float3 dyed_extinction(float3 extinction, float3 dye) {
    const float3 shifted = dyed(extinction, dye);
    const float least = 0.8f * minf(extinction.x, extinction.z);
    return (float3){maxf(shifted.x, least), maxf(shifted.y, least), maxf(shifted.z, least)};
}

static void describe_air(const lighting *self, const light_sources *sources, const obscurants *in_air,
                         billow_air *air) {
    air->sunlight = (billow_table){AIR_SINES, AIR_HEIGHTS, &self->air.sunlight[0][0].x, self->air.revision};
    air->eye_height = sources->eye_height;
    air->horizon_sine = horizon_sine_from(sources->eye_height);
    air->gas_height = GAS_HEIGHT;
    air->haze_height = self->air.mass.haze_height;
    air->fog_height = in_air->height;
    store3(air->gas_extinction, dyed_extinction(scale3(RAYLEIGH, self->air.amounts.gas), sources->dye));
    store3(air->haze_extinction,
           dyed_extinction(scale3(self->air.mass.haze_spectrum, self->air.amounts.haze), sources->dye));
    store3(air->fog_extinction, in_air->extinction);
}

/* How far a low sun has turned the light golden, from 0 to 1. */
static float golden_hour(const lighting_inputs *inputs) {
    const float sun_elevation = (float)inputs->almanac->sun.elevation;
    return smoothstep(18, 4, sun_elevation) * smoothstep(-4.5f, -0.5f, sun_elevation);
}

/* `fixed` is how far the exposure is, which holds this still too. */
static float3 white_balance(const lighting_inputs *inputs, daylight at_eye, float fixed) {
    /* At a low sun, shade is so blue that a camera or an eye leans warm. */
    float3 balance = mix3(WHITE_BALANCE, GOLDEN_BALANCE, golden_hour(inputs));
    /* Under a closed deck there is no blue to set that against, and the sun's colour is taken for white. */
    const float3 lit = mul3(at_eye.skylight, balance);
    const float3 grey = scale3((float3){0.93f, 1, 1.12f}, luminance(lit));
    const float3 cooled = mul3(balance, div3(add3(grey, splat3(1e-20f)), add3(lit, splat3(1e-20f))));
    balance = mix3(balance, cooled,
                   0.7f * golden_hour(inputs) * smoothstep(0.1f, 0, at_eye.sunlit) *
                       smoothstep(0.85f, 1.1f, lit.x / (lit.z + 1e-20f)));
    /* A high sun stays nearly white through any thickness of air. */
    const float3 reddening = scale3(sub3(splat3(RAYLEIGH.y), RAYLEIGH),
                                    0.5f * GAS_HEIGHT * (inputs->look->air_thickness - 1) *
                                        mix(smoothstep(5, 30, (float)inputs->almanac->sun.elevation), 1, fixed));
    return mul3(mix3(balance, WHITE_BALANCE, fixed), transmittance_of(reddening));
}

static void expose_layer(billow_layer_light *light, float3 gain, float3 ground) {
    store3(light->from_sky, mul3(load3(light->from_sky), gain));
    store3(light->from_ground, add3(mul3(load3(light->from_ground), gain), ground));
}

void billow_lighting_update(lighting *self, const lighting_inputs *inputs, billow_frame *frame) {
    billow_air *air = &frame->air;
    light_sources sources = find_sources(self, inputs);
    const float3 natural_skylight = clear_skylight(self, &sources);
    light_levels levels = descend(self, &sources, inputs, natural_skylight, frame);

    const float fixed = look_presence(inputs->passing_look, fixed_exposure);
    self->adapted = automatic_exposure(self, &sources, frame, levels.clear, levels.at_eye) *
                    highlight_priority(frame, inputs, sources.direction.y);
    self->exposure =
        powf(self->adapted, 1 - fixed) * powf(inputs->look->fixed_exposure, fixed) * exp2f(inputs->look->exposure);
    const float3 white = white_balance(inputs, levels.at_eye, fixed);
    const float3 balance = scale3(white, self->exposure);

    /* The meter has read the natural sky, so that a painted one shows as it was painted. */
    sources.dye = billow_air_dye(inputs->passing_look, WHITE_BALANCE);
    sources.painted =
        billow_painted_sky(inputs->passing_look, (float)inputs->almanac->sun.elevation, scale3(white, self->adapted));
    if (look_presence(inputs->passing_look, sky_color) > 0 || painted_share(&sources.painted) > 0) {
        levels = descend(self, &sources, inputs,
                         billow_paint_skylight(&sources.painted, dyed(natural_skylight, sources.dye)), frame);
    }
    const daylight below = levels.on_ground;
    float3 tint = load3(inputs->look->tint);
    float3 gain = mul3(balance, tint);
    float3 untinted_ground = mul3(mul3(falling_on(self, &sources, below, 0), load3(inputs->look->ground)), balance);
    float3 ground = mul3(untinted_ground, tint);
    /* What the low layer scatters on to the ground has its colour. */
    const float veiled = 1 - expf(-inputs->in_air.extinction.y * inputs->in_air.height);
    const float3 under_fog = mix3(splat3(1), billow_obscurants_tint(&inputs->in_air, 0), veiled);
    describe_air(self, &sources, &inputs->in_air, air);
    self->direct = mul3(direct_at(self, &sources, air->eye_height), gain);
    store3(air->light_direction, sources.direction);
    store3(air->light_colour, mul3(sources.colour, gain));
    store3(air->afterglow, mul3(sources.afterglow, gain));
    store3(air->ground, mul3(ground, under_fog));
    self->underfoot = add_scaled3(mul3(levels.underfoot, gain), load3(air->ground), levels.land_seen);
    air->shade = 0.9f * (1 - levels.at_eye.sunlit);
    air->closure = powf(1 - levels.at_eye.sunlit, 10);
    compose_sky(self, &sources, levels.at_eye, gain, air);
    light_fog(self, &sources, below, mul3(gain, billow_obscurants_tint(&inputs->in_air, air->eye_height)), air);
    billow_place_heavenly_bodies(&self->air, inputs->above, gain, self->adapted * (1 - fixed), frame);

    /* From a cloud's height, the ground is seen through blue air, which hides most of its own colour. */
    float3 from_below =
        mix3(ground, scale3(mul3(dyed(LAND_THROUGH_AIR, sources.dye), tint), luminance(untinted_ground)), 0.85f);
    from_below = add_scaled3(from_below, mul3(below.skylight, gain),
                             0.05f + mix(0.17f, 0.26f, golden_hour(inputs)) * below.sunlit);
    for (int i = 0; i < frame->layer_count; i++) {
        expose_layer(&frame->layers[i].sheet_light, gain, from_below);
        /* Under a deck, all the light has come through it, and has its colour. */
        billow_layer_light *among = &frame->layers[i].cloud_light;
        float3 deck = mul3(mul3(load3(among->from_sky), gain), (float3){0.43f, 0.5f, 0.58f});
        expose_layer(among, gain, mix3(from_below, deck, square(frame->layers[i].sheet.closure)));
    }
}
