#include "core/field/occlusion.h"

#include "core/field/pose.h"
#include "core/field/sheet_opacity.h"
#include "core/sprites/patterns.h"

/* These constants, sample_view and opacity_in_plane are cloud_shading.glsl, without the light. */
#define BROAD_NOISE_SCALE 0.2f
#define FINE_NOISE_SCALE 0.36f
#define FAINT_VEIL 0.03f
#define WISP_NOISE_SCALE 0.9f

typedef struct cloud_sample {
    float thickness; /* the cube root of the optical depth, 0 to 1 */
    float inside;    /* cloud units from the outline */
    float grain;
} cloud_sample;

static float plane_at(const uint8_t *plane, int width, int height, float u, float v) {
    float x = clamp(u * (float)width - 0.5f, 0, (float)width - 1.001f);
    float y = clamp(v * (float)height - 0.5f, 0, (float)height - 1.001f);
    const uint8_t *low = plane + (int)y * width + (int)x;
    float across = x - floorf(x);
    return mix(mix(low[0], low[1], across), mix(low[width], low[width + 1], across), y - floorf(y)) / 255;
}

static cloud_sample sample_view(const billow_frame *frame, const billow_cloud *cloud, const billow_pose *pose,
                                const billow_posed_view *posed, float x, float y) {
    const billow_view *view = &billow_sprites_shape(frame->sprites, cloud->shape)->views[posed->view];
    const billow_pattern *noise = &frame->patterns[BILLOW_PATTERN_NOISE];
    const billow_pattern *lumps = &frame->patterns[BILLOW_PATTERN_LUMPS];
    const float *map = posed->from_plane;
    float view_x = map[0] * x + map[1] * y + map[2] - view->left;
    float view_y = map[3] * x + map[4] * y + map[5] - view->bottom;
    const float origin = pose->noise_origin;
    pattern_pair broad = billow_pattern_pair_at(noise, view_x * BROAD_NOISE_SCALE + origin,
                                                view_y * BROAD_NOISE_SCALE + 7 * origin - cloud->churn);
    pattern_pair fine = billow_pattern_pair_at(lumps, view_x * FINE_NOISE_SCALE + 3 * origin,
                                               view_y * FINE_NOISE_SCALE - 2 * cloud->churn);
    pattern_pair wisps = billow_pattern_pair_at(noise, view_x * WISP_NOISE_SCALE + 0.012f * fine.value,
                                                view_y * WISP_NOISE_SCALE + 0.012f * fine.twin - 3 * cloud->churn);
    float bend = cloud->distortion / PATTERN_RANGE;
    view_x += bend * broad.value + 0.004f * (fine.value + wisps.twin);
    view_y += bend * broad.twin + 0.004f * (fine.twin + wisps.value);
    float u = view_x / (view->right - view->left);
    float v = view_y / (view->top - view->bottom);
    float inside = plane_at(view->planes[BILLOW_OUTLINE_DISTANCE], view->width / 2, view->height / 2, u, v);
    return (cloud_sample){plane_at(view->optical_depth, view->width, view->height, u, v),
                          (2 * inside - 1) * BILLOW_DISTANCE_RANGE,
                          0.55f * fine.value + 0.45f * broad.value + 0.7f * wisps.value};
}

static float opacity_in_plane(const billow_frame *frame, const billow_cloud *cloud, const billow_pose *pose, float x,
                              float y) {
    cloud_sample here = sample_view(frame, cloud, pose, &pose->views[0], x, y);
    if (pose->morph > 0) {
        cloud_sample next = sample_view(frame, cloud, pose, &pose->views[1], x, y);
        float midway = 4 * pose->morph * (1 - pose->morph);
        float share = saturate(pose->morph + 0.14f * midway * (next.grain - here.grain));
        here = (cloud_sample){mix(here.thickness, next.thickness, share), mix(here.inside, next.inside, share),
                              mix(here.grain, next.grain, share)};
        here.thickness *= mix(1, smoothstep(-0.05f, 0.05f, here.inside + 0.015f * here.grain), sqrtf(midway));
    }
    float weakness = 1 - cloud->strength;
    float worn =
        weakness * most(0.62f - 0.15f * here.grain - 0.7f * here.inside, 0.1f) + powf(weakness, 6) + FAINT_VEIL;
    float rise = y * sqrtf(most(1 - square(cloud->direction[1]), 0));
    float sinking = mix(smoothstep(0.45f, 0, rise), 0.8f, smoothstep(0.55f, 0.75f, cloud->direction[1]));
    float fringe =
        (here.inside + 0.055f + 0.036f * here.grain) * mix(4.5f, 1.5f, saturate(sinking - 0.15f * here.grain));
    float thickness = most(least(here.thickness - worn, fringe), 0);
    thickness *= mix(1, 0.7f, weakness);
    return 1 - expf(-BILLOW_OPTICAL_DEPTH_RANGE * cloud->density * thickness * thickness * thickness);
}

/* The billboard as it would stand for an eye at `origin`, where the ray meets it. */
static float cloud_opacity(const billow_frame *frame, const catalogue *shapes, const billow_cloud *listed,
                           float3 origin, float3 ray) {
    float unit = listed->size * listed->distance;
    float3 offset = sub3(scale3(load3(listed->direction), listed->distance), origin);
    float along = dot3(offset, ray);
    float aside = dot3(offset, offset) - square(along);
    if (along <= 0 || offset.y < 0 || aside > square(unit * billow_cloud_radius(shapes, listed))) {
        return 0;
    }
    billow_cloud cloud = *listed;
    locate_cloud(&cloud, offset, unit);
    billow_pose pose = billow_pose_cloud(shapes, &cloud, ray);
    float3 across = load3(pose.across);
    float3 up = load3(pose.up);
    float3 normal = cross3(across, up);
    float reach = dot3(offset, normal) / dot3(ray, normal);
    if (!(reach > 0 && reach < 1e7f)) {
        return 0;
    }
    float3 met = scale3(sub3(scale3(ray, reach), offset), 1 / unit);
    float opacity = opacity_in_plane(frame, &cloud, &pose, dot3(met, across), dot3(met, up) / dot3(up, up));
    return opacity * cloud.opacity / most(1 - opacity * cloud.opacity_nearer, 1e-4f);
}

float billow_layer_transmittance(const billow_frame *frame, const catalogue *shapes, const billow_frame_layer *layer,
                                 float3 origin, float3 ray) {
    if (ray.y < -0.01f) {
        return 1;
    }
    origin = layer->follows_eye ? (float3){0} : origin;
    float through = 1 - billow_sheet_opacity(frame, layer, origin, ray);
    for (int i = 0; i < layer->cloud_count; i++) {
        through *= 1 - cloud_opacity(frame, shapes, &frame->clouds[layer->first_cloud + i], origin, ray);
    }
    return saturate(through);
}
