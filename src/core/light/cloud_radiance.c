#include "core/light/cloud_radiance.h"

#include "core/formulas/slab_fit.h"
#include "core/formulas/slab_light.h"
#include "core/formulas/styled_light.h"
#include "core/formulas/styled_sunlight.h"
#include "core/light/aerial.h"
#include "core/light/lighting.h"
#include "core/look/cloud_style.h"
#include "core/support.h"

/* The mean sine of elevation of the light on a level surface. */
#define MEAN_SIGHT_SINE (2.0f / 3)
/* Set to match pictures of the presets. The test gl-environment holds the result to such pictures. */
#define CLOSED_SLAB_GAIN 1.07f
#define CLOSED_SKY_GAIN 1.2f
#define OPEN_SLAB_GAIN 0.66f
#define OPEN_SKY_SHARE 0.82f
#define HALF_OPEN_SLAB_LOSS 0.18f /* the cells of a broken sheet are thicker than its mean */
#define THIN_SLAB_GAIN 0.8f
#define UNEVEN_GAIN 0.12f /* the deepest decks are the least even, and their thin parts let most light in */
#define SIDE_RADIANCE 0.102f
#define UNDERSIDE_GAIN 3.5f
#define ICE_RADIANCE 0.29f

/* Stops between the sun's light on one third of a layer and on the next. A low sun lights few parts, and brightly. */
#define HIGH_SUN_SPREAD 1.2f
#define LOW_SUN_SPREAD 2.8f
#define BROKEN_SPREAD 3.0f /* a broken deck has dark cores and bright fringes */
/* Three thirds leave an open layer too dark by moonlight, and too bright under a low sun. */
#define STYLED_NIGHT_GAIN 0.12f
#define STYLED_DUSK_LOSS 0.1f
/* The rest of what is seen of an open layer is haze, which a look's cloud controls leave alone. */
#define HIGH_SUN_CLEARNESS 0.7f
#define LOW_SUN_CLEARNESS 0.45f

static float ice_of(const billow_frame_layer *layer) {
    return layer->sheet.present ? 1 - layer->sheet.relief : 0;
}

/* The share of the sky that an open sheet covers with cells that are deep enough to shade each other. */
static float deep_cover_of(const billow_frame_layer *layer) {
    return layer->sheet.closure * saturate(0.48f * layer->sheet.optical_depth) * (1 - layer->sheet.veil);
}

/* It sends `ambient`, and `sent` of the light `direct`. A look is not linear, so it is applied to a dark, a middling
 * and a light third. */
static float3 styled_layer(const billow_air *exposed, const billow_frame_layer *layer, float3 ambient, float3 direct,
                           float sent) {
    const billow_layer_light *light = &layer->sheet_light;
    const billow_cloud_style *style = &exposed->style;
    const cloud_palette palette = {load3(style->lit), load3(style->shade), style->saturation,
                                   style->contrast,   style->hardness,     style->softness,
                                   style->steps,      style->stepped,      vividness_of(style)};
    const float sine = exposed->light_direction[1];
    usual_light usual = {.ambient = mix3(load3(light->from_ground), load3(light->from_sky), 0.6f),
                         .deck = luminance(billow_haze_colour(exposed, (float3){0, 1, 0})),
                         .sunlit = light->sunlit,
                         .light_sine = sine,
                         .sun_sine = exposed->sun_direction[1],
                         .shaded = exposed->shade,
                         .closed = exposed->closure};
    const float low = smoothstep(0.45f, 0.05f, sine);
    const float ratio = exp2f(mix(mix(HIGH_SUN_SPREAD, BROKEN_SPREAD, deep_cover_of(layer)), LOW_SUN_SPREAD, low) *
                              (1 - 0.5f * exposed->closure));
    const float parts[] = {1 / ratio, 1, ratio};
    /* The light third lies toward a high light. */
    const float cosines[] = {MEAN_SIGHT_SINE * sine, MEAN_SIGHT_SINE * sine, mix(0.8f, MEAN_SIGHT_SINE * sine, low)};
    float3 styled = {0};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        usual.direct =
            styled_sunlight(direct, palette.vivid, sine, exposed->sun_direction[1], cosines[i], ice_of(layer));
        const float3 own = add_scaled3(ambient, usual.direct, sent * 3 * parts[i] / (parts[0] + parts[1] + parts[2]));
        styled = add_scaled3(styled, styled_light(palette, usual, own, 0.4f), 1.0f / 3);
    }
    /* A deck's light comes mostly from overhead, through little haze. */
    const float overhead = maxf(exposed->closure, layer->sheet.relief * layer->sheet.closure);
    /* At night a look makes clouds so much brighter than the haze that it hardly counts. */
    const float night = smoothstep(-0.1f, -0.2f, exposed->sun_direction[1]);
    const float clearness = mix(mix(HIGH_SUN_CLEARNESS, LOW_SUN_CLEARNESS, low), 1, maxf(overhead, 0.7f * night));
    styled =
        scale3(styled, 1 + (STYLED_NIGHT_GAIN * night - STYLED_DUSK_LOSS * low * (1 - night)) * (1 - exposed->closure));
    return mix3(add_scaled3(ambient, direct, sent), styled, clearness);
}

/* An even slab, which also shows its sides to the sun and the sky until it closes. */
static float3 layer_radiance(const air_model *air, const billow_air *exposed, const billow_frame_layer *layer,
                             float transmittance) {
    const slab_constants fit = {FITTED_SLAB};
    const billow_layer_light *light = &layer->sheet_light;
    const float sine = exposed->light_direction[1];
    const float3 left = air_lookup(air->sunlight[0], air_row(layer->height), air_column(sine));
    const float3 direct =
        scale3(add3(mul3(load3(exposed->light_colour), left), load3(exposed->afterglow)), light->sunlit);
    const float openness = 1 - square(layer->sheet.closure);
    const float depth = (1 / maxf(transmittance, 1e-3f) - 1) / fit.transport;
    const float slab = slab_radiance(fit, depth, maxf(sine, 0) + 0.02f, MEAN_SIGHT_SINE, MEAN_SIGHT_SINE * sine);
    const float3 ambient = mix3(load3(light->from_ground), load3(light->from_sky),
                                mix(CLOSED_SKY_GAIN * transmittance, OPEN_SKY_SHARE, openness));
    const float gain =
        mix(CLOSED_SLAB_GAIN, OPEN_SLAB_GAIN, openness) - HALF_OPEN_SLAB_LOSS * 4 * openness * (1 - openness);
    const float thinness = layer->sheet.relief * openness / (1 + layer->sheet.optical_depth);
    /* A low sun hardly reaches them, until it is beneath them. */
    const float sides = 1 + deep_cover_of(layer) * (UNDERSIDE_GAIN * smoothstep(0.04f, -0.01f, sine) -
                                                    1.25f * smoothstep(0.2f, 0.07f, sine));
    const float sent = (gain + THIN_SLAB_GAIN * thinness) * slab + SIDE_RADIANCE * openness * maxf(sides, 0) +
                       ICE_RADIANCE * ice_of(layer);
    return is_styled(&exposed->style) ? styled_layer(exposed, layer, ambient, direct, sent)
                                      : add_scaled3(ambient, direct, sent);
}

float3 billow_mean_cloud_radiance(const air_model *air, const billow_frame *frame, const layer_screen *screens) {
    float3 seen = {0};
    float covered = 0;
    for (int i = 0; i < frame->layer_count; i++) {
        const float3 own = layer_radiance(air, &frame->air, &frame->layers[i], screens[i].diffuse_transmittance);
        const float cover = screens[i].cover * share_overhead(&frame->layers[i]);
        const billow_sheet *sheet = &frame->layers[i].sheet;
        const float uneven = UNEVEN_GAIN * sheet->veil * smoothstep(10, 40, sheet->optical_depth);
        seen = mix3(seen, scale3(own, 1 + uneven), cover);
        covered = mix(covered, 1, cover);
    }
    return scale3(seen, 1 / maxf(covered, 1e-4f));
}
