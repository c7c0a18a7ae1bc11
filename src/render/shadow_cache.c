#include "render/shadow_cache.h"

#include "core/formulas/volume_density.h"

/* By how much a shadow may be out of place: a share of a texel, but no less than so many metres. A texel can fill the
 * screen, so it is the step in brightness that counts. */
#define LAG_IN_TEXELS 0.06f
#define LAG_IN_METRES 0.25f
/* Of its side: how far the square may travel from the eye. */
#define FARTHEST_OFF_CENTRE 0.02
/* Of its base: how far the clouds of a layer lie above and below the height that the square follows. */
#define LAYER_DEPTH 0.25f
/* Metres a second by which the surface of a reachable cloud moves, apart from the wind. */
#define VOLUME_CHURN 2.0
#define BYTE_LEVEL (1.0f / 255)

/* Metres that a layer's shadows have moved, from the eye. */
static float3 shadow_shift(const billow_frame_layer *before, const billow_frame_layer *now, const float slant_before[2],
                           const float slant[2]) {
    float shift[2];
    for (int axis = 0; axis < 2; axis++) {
        shift[axis] = (float)(now->travel[axis] - before->travel[axis]) -
                      (1 + LAYER_DEPTH) * (slant[axis] * now->height - slant_before[axis] * before->height);
    }
    return (float3){shift[0], 0, shift[1]};
}

/* The staleness that the map gains. `shift` gets how far its square moves, unless no layer casts shadows. */
static float follow_layers(const shadow_cache *self, const billow_sky *sky, const meter_reading *before,
                           shadow_layout layout, float3 *shift) {
    const billow_frame *frame = billow_sky_frame(sky);
    const layer_span layers = {0, frame->layer_count, false};
    sky_change change;
    billow_meter_compare(before, self->reading, sky, 1, layers, &change);
    const change_amount seen = billow_change_within(&change, region_between(0, 1));
    const int leading = before->layer_count == frame->layer_count ? billow_leading_layer(frame, layers) : -1;
    if (leading >= 0) {
        *shift = shadow_shift(&before->layers[leading], &frame->layers[leading], self->layout.slant, layout.slant);
    }
    const float tilt = hypotf(layout.slant[0] - self->layout.slant[0], layout.slant[1] - self->layout.slant[1]);
    float metres = 0;
    for (int i = 0; i < frame->layer_count && i < before->layer_count; i++) {
        const billow_frame_layer *layer = &frame->layers[i];
        const float3 own = shadow_shift(&before->layers[i], layer, self->layout.slant, layout.slant);
        const float contrast =
            layer->cloud_count || frame->reachable ? 1 : contrast_of(&layer->sheet) * contrast_of(&layer->sheet);
        const float strayed = length3(sub3(own, *shift)) +
                              layer->height * (LAYER_DEPTH * tilt + (i == leading || leading < 0 ? seen.strayed : 0));
        metres = maxf(metres, layer->follows_eye ? 0 : contrast * strayed);
    }
    return maxf(metres / maxf(LAG_IN_TEXELS * layout.metres / (float)layout.pixels, LAG_IN_METRES), seen.toned);
}

/* It changes by about as many metres as their outlines move, when the weather, the seed or their size does. */
static double form_of_volumes(const billow_frame *frame) {
    double form = 0;
    for (int i = 0; i < frame->volume_count; i++) {
        const cloud_volume *each = &frame->volumes[i];
        form += 1e4 - each->threshold / each->slope + each->base + 0.7 * each->thickness + 2e3 * each->extinction +
                1e9 * (each->to_plan_x.x + 0.6 * each->to_plan_x.y);
    }
    return form;
}

void billow_shadow_cache_follow(shadow_cache *self, const billow_sky *sky, shadow_layout layout,
                                meter_reading **spare) {
    const billow_frame *frame = billow_sky_frame(sky);
    meter_reading *before = self->reading;
    self->reading = *spare;
    *spare = before;
    billow_meter_read(self->reading, frame);
    const bool same = layout.metres == self->layout.metres && layout.pixels == self->layout.pixels;
    float3 shift = {(float)(self->eye[0] - frame->eye[0]), 0, (float)(self->eye[1] - frame->eye[2])};
    self->staleness += same ? follow_layers(self, sky, before, layout, &shift) : 0;
    const double volumes = form_of_volumes(frame);
    const double churned =
        fabs(volumes - self->volumes) + (frame->volume_count ? VOLUME_CHURN * fabs(frame->time - self->time) : 0);
    self->staleness += (float)churned / maxf(LAG_IN_TEXELS * layout.metres / (float)layout.pixels, LAG_IN_METRES);
    self->volumes = volumes;
    self->time = frame->time;
    const float followers = billow_sky_followers_transmittance(sky);
    self->is_drawn = self->is_drawn && same && self->staleness < 1 && fabsf(followers - self->followers) < BYTE_LEVEL;
    const double texel = (double)layout.metres / layout.pixels;
    for (int axis = 0; axis < 2; axis++) {
        self->eye[axis] = frame->eye[2 * axis];
        self->middle[axis] = same ? self->middle[axis] + (axis ? shift.z : shift.x) : -fmod(self->eye[axis], texel);
        self->is_drawn = self->is_drawn && fabs(self->middle[axis]) <= fmax(FARTHEST_OFF_CENTRE * layout.metres, texel);
    }
    self->layout = layout;
    if (!self->is_drawn) {
        /* It comes back by whole texels, so that shadows do not crawl. */
        self->middle[0] = fmod(self->middle[0], texel);
        self->middle[1] = fmod(self->middle[1], texel);
        self->followers = followers;
        self->staleness = 0;
    }
}
