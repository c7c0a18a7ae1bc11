#include "core/light/cloud_radiance.h"

#include "core/formulas/slab_fit.h"
#include "core/formulas/slab_light.h"
#include "core/light/lighting.h"
#include "core/look/cloud_style.h"

/* The mean sine of elevation of the light on a level surface. */
#define MEAN_SIGHT_SINE (2.0f / 3)
/* By least squares, from pictures of the presets. The test gl-environment holds the result to such pictures. */
#define CLOSED_SLAB_GAIN 1.13f
#define CLOSED_SKY_GAIN 1.2f
#define OPEN_SLAB_GAIN 0.66f
#define OPEN_SKY_SHARE 0.76f
#define HALF_OPEN_SLAB_LOSS 0.48f /* the cells of a broken sheet are thicker than its mean */
#define THIN_SLAB_GAIN 0.97f
#define SIDE_RADIANCE 0.08f
#define ICE_RADIANCE 0.29f

/* An even slab, which also shows its sides to the sun and the sky until it closes. */
static float3 layer_radiance(const air_model *air, const billow_air *exposed, const billow_frame_layer *layer,
                             float transmittance) {
    const slab_constants fit = {FITTED_SLAB};
    const billow_layer_light *light = &layer->sheet_light;
    const float sine = exposed->light_direction[1];
    const float3 direct =
        mul3(load3(exposed->light_colour), air_lookup(air->sunlight[0], air_row(layer->height), air_column(sine)));
    const float openness = 1 - square(layer->sheet.closure);
    const float depth = (1 / maxf(transmittance, 1e-3f) - 1) / fit.transport;
    const float slab = slab_radiance(fit, depth, maxf(sine, 0) + 0.02f, MEAN_SIGHT_SINE, MEAN_SIGHT_SINE * sine);
    const float3 ambient = mix3(load3(light->from_ground), load3(light->from_sky),
                                mix(CLOSED_SKY_GAIN * transmittance, OPEN_SKY_SHARE, openness));
    const float gain =
        mix(CLOSED_SLAB_GAIN, OPEN_SLAB_GAIN, openness) - HALF_OPEN_SLAB_LOSS * 4 * openness * (1 - openness);
    const float ice = layer->sheet.present ? 1 - layer->sheet.relief : 0;
    const float thinness = layer->sheet.relief * openness / (1 + layer->sheet.optical_depth);
    const float sent = (gain + THIN_SLAB_GAIN * thinness) * slab + SIDE_RADIANCE * openness + ICE_RADIANCE * ice;
    return add_scaled3(ambient, direct, light->sunlit * sent);
}

float3 billow_mean_cloud_radiance(const air_model *air, const billow_frame *frame, const layer_screen *screens) {
    float3 seen = {0};
    float covered = 0;
    for (int i = 0; i < frame->layer_count; i++) {
        const float3 own = layer_radiance(air, &frame->air, &frame->layers[i], screens[i].diffuse_transmittance);
        const float cover = screens[i].cover * share_overhead(&frame->layers[i]);
        seen = mix3(seen, styled_mean_radiance(&frame->air.style, own, 1), cover);
        covered = mix(covered, 1, cover);
    }
    return scale3(seen, 1 / maxf(covered, 1e-4f));
}
