#include "core/light/lighting.h"

#include "core/formulas/slab_light.h"
#include "core/light/daylight.h"
#include "core/light/night.h"
#include "core/random.h"

/* Degrees of the sun's elevation. At the handover neither light reaches any cloud, so the switch cannot be seen. */
#define AFTERGLOW_FADES (-4.5f)
#define HANDOVER (-7.5f)
#define MOON_TAKES_OVER (-11.0f)
/* Below this the sun adds nothing to the sky. */
#define LAST_TWILIGHT_SINE (-0.34f)
/* The radiance of a cloud's side, averaged over its lit and shaded parts, against the direct light. */
#define MEAN_SIDE_RADIANCE 0.24f
#define LAND_THROUGH_AIR ((float3){0.99f, 1.32f, 1.68f})
/* Metres. From higher, the sky is drawn as from here. */
#define HIGHEST_EYE 50e3f
/* Metres. Up to here the ground's sky serves, so that walking costs nothing. */
#define HIGHEST_GROUNDED_EYE 20.0f

/* The light on its way down. */
typedef struct light_levels {
    daylight clear, at_eye, on_ground;
    float3 underfoot; /* mean radiance of the clouds below the eye, times the share of the land that they hide */
    float land_seen;
} light_levels;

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
        sources.afterglow = scale3(sources.arch, mix(0.55f, 0.85f, smoothstep(-1, 2, sun_elevation)) * sources.sun);
    } else {
        sources.sun = 0;
        sources.moon_aureole = sources.moon * smoothstep(HANDOVER, MOON_TAKES_OVER, sun_elevation);
        sources.colour = scale3(inputs->above->moonlight, sources.moon_aureole);
    }
    return sources;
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
        const float3 untinted = scale3(tinted(powf(trapped, 1.6f)), powf(trapped, -0.6f));
        light.skylight = mul3(light.skylight, untinted);
        const float3 falling = falling_on(self, sources, light, layer->height);
        float3 underside = mul3(falling, tinted(screen->diffuse_transmittance));
        /* A thin veil passes most of its light on nearly as it came, and so casts little shade. */
        float blocking = mix(1, 0.45f, smoothstep(0.5f, 0.9f, screen->diffuse_transmittance));
        /* A low light reaches a low layer through hundreds of kilometres of other weather. */
        float hemmed_in = smoothstep(0.2f, 0, sources->direction.y) * smoothstep(7000, 1000, layer->height);
        layer->sheet_light.sunlit = light.sunlit * mix(1, 0.84f, hemmed_in);
        const float3 even = scale3(light.skylight, evenness * screen->diffuse_transmittance);
        store3(layer->sheet_light.from_sky, add_scaled3(even, light.skylight, 1 - evenness));
        store3(layer->sheet_light.from_ground, even);
        store3(layer->cloud_light.from_ground, splat3(0));
        /* Billboards stand up through their own sheet until it is nearly closed. */
        float covered = smoothstep(0.25f, 0.97f, layer->sheet.closure);
        daylight among = pass_screen(light, scale3(underside, 1.05f), covered);
        /* A setting sun gets in under one that has gaps. */
        const float under = (1 - layer->sheet.veil) * smoothstep(0.06f, 0, sources->direction.y);
        layer->cloud_light.sunlit = mix(among.sunlit, light.sunlit, under) * mix(1, 0.84f, hemmed_in);
        float cover = screen->cover;
        /* Their sides see one another, as well as the sky. */
        float3 neighbours =
            scale3(direct_at(self, sources, layer->height),
                   MEAN_SIDE_RADIANCE * layer->cloud_light.sunlit * mix(0.15f, 1, saturate(2 * sources->direction.y)));
        store3(layer->cloud_light.from_sky, add_scaled3(among.skylight, neighbours, 0.57f * sqrtf(cover)));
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
    self->adapted = billow_automatic_exposure(self, &sources, inputs, frame, levels.clear, levels.at_eye);
    self->exposure =
        powf(self->adapted, 1 - fixed) * powf(inputs->look->fixed_exposure, fixed) * exp2f(inputs->look->exposure);
    const float3 white = billow_white_balance(inputs, levels.at_eye, fixed);
    const float3 balance = scale3(white, self->exposure);

    /* The meter has read the natural sky, so that a painted one shows as it was painted. */
    sources.dye = billow_air_dye(inputs->passing_look, WHITE_BALANCE);
    sources.painted =
        billow_painted_sky(inputs->passing_look, (float)inputs->almanac->sun.elevation, scale3(white, self->adapted));
    sources.painted.glow.amount *= inputs->above->bodies[BILLOW_SUN].shining;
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
    frame->sea = smoothstep(1.1f, 1.5f, inputs->look->ground[2] / (inputs->look->ground[0] + 1e-4f));
    frame->region = unit_float(scramble(inputs->seed));
    self->underfoot = add_scaled3(mul3(levels.underfoot, gain), load3(air->ground), levels.land_seen);
    air->shade = 0.9f * (1 - levels.at_eye.sunlit);
    air->closure = powf(1 - levels.at_eye.sunlit, 10);
    billow_compose_sky(self, &sources, levels.at_eye, gain, air);
    billow_light_fog(self, &sources, below, mul3(gain, billow_obscurants_tint(&inputs->in_air, air->eye_height)), air);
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
        float3 deck = mul3(mul3(load3(among->from_sky), gain), (float3){0.3f, 0.36f, 0.42f});
        expose_layer(among, gain, mix3(from_below, deck, square(frame->layers[i].sheet.closure)));
    }
}
