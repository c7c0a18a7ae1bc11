/* Where the clouds' shadows fall. Under a layer by cover that depends on the place alone, never on the eye. */
#include "core/sky_object.h"

#include "core/field/cover_layer.h"
#include "core/field/occlusion.h"
#include "core/world.h"

/* Metres from the eye. Past this a float cannot place a shadow, and the mean stands in. */
#define FARTHEST_SHADOW 2e6

void billow_sky_visit_shadows(const billow_sky *sky, const float middle[2], float reach, billow_shadow_visitor *visit,
                              void *user) {
    if (!sky || !middle || !visit || !within(hypotf(middle[0], middle[1]) + fabsf(reach), 0, 2 * FARTHEST_SHADOW)) {
        return;
    }
    const shadow_search search = {shadow_light(&sky->frame.air), {middle[0], middle[1]}, reach, visit, user};
    for (const layer_conditions *now = sky->weather.layers; now < sky->weather.layers + sky->weather.layer_count;
         now++) {
        if (now->placement == BILLOW_BY_COVER && !sky->frame.reachable) {
            const layer_inputs layer = billow_layer_inputs(&sky->inputs, now);
            billow_find_shadows(&sky->inputs, &layer, search);
        }
    }
}

typedef struct shaded_place {
    const billow_sky *sky;
    float place[2];
    float through;
} shaded_place;

static void pass_cloud(const billow_cloud *cloud, const float shadow[2], void *user) {
    shaded_place *shaded = user;
    const float3 light = load3(cloud->direction);
    /* All that matters is how far aside of the ray it is, so long as it lies ahead. */
    const float3 aside = {shadow[0] - shaded->place[0], 0, shadow[1] - shaded->place[1]};
    const float3 offset = add_scaled3(aside, light, length3(aside) + 8 * cloud->size);
    shaded->through *= 1 - billow_cloud_opacity(&shaded->sky->frame, shaded->sky->shapes, cloud, offset, light);
}

/* A point has the shadow of the place where its ray from the light meets the ground, as in a shadow map. */
static float transmittance_at(const billow_sky *sky, const double metres[3]) {
    const billow_frame *frame = &sky->frame;
    const float3 light = shadow_light(&frame->air);
    const double x = metres[0] - frame->eye[0] - metres[1] * light.x / light.y;
    const double z = metres[2] - frame->eye[2] - metres[1] * light.z / light.y;
    if (hypot(x, z) > FARTHEST_SHADOW) {
        return frame->mean_transmittance;
    }
    shaded_place shaded = {sky, {(float)x, (float)z}, billow_sky_followers_transmittance(sky)};
    const float3 point = {(float)(metres[0] - frame->eye[0]), (float)metres[1], (float)(metres[2] - frame->eye[2])};
    shaded.through *= billow_volumes_transmittance(frame, point, light, INFINITY);
    billow_sky_visit_shadows(sky, shaded.place, 0, pass_cloud, &shaded);
    for (const billow_frame_layer *layer = frame->layers; layer < frame->layers + frame->layer_count; layer++) {
        shaded.through *= 1 - billow_sheet_opacity(frame, &layer->sheet, shaded.place, layer->height, light);
    }
    return saturate(shaded.through);
}

static float transmittance_to_eye(const billow_sky *sky, bool followers_only) {
    const billow_frame *frame = &sky->frame;
    const float3 eye = {0, (float)frame->eye[1], 0};
    float through =
        followers_only ? 1 : billow_volumes_transmittance(frame, eye, load3(frame->air.light_direction), INFINITY);
    for (const billow_frame_layer *layer = frame->layers; layer < frame->layers + frame->layer_count; layer++) {
        if (layer->follows_eye || !followers_only) {
            through *= billow_layer_transmittance(frame, sky->shapes, layer, load3(frame->air.light_direction));
        }
    }
    return through;
}

float billow_sky_followers_transmittance(const billow_sky *sky) {
    return sky ? transmittance_to_eye(sky, true) : 1;
}

billow_status billow_sky_transmittance(const billow_sky *sky, const double point[3], float *transmittance,
                                       billow_error *error) {
    if (!sky || !transmittance) {
        return REFUSE_NULL(error, "the sky or the place for the answer");
    }
    double metres[3];
    if (point && billow_locate_point(sky, point, "point", metres, error)) {
        return BILLOW_BAD_INPUT;
    }
    *transmittance = point ? transmittance_at(sky, metres) : transmittance_to_eye(sky, false);
    return BILLOW_OK;
}
