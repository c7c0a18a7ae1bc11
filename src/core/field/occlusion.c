#include "core/field/occlusion.h"

#include "core/field/pose.h"
#include "core/formulas/sheet_opacity.h"
#include "core/formulas/sprite_opacity.h"
#include "core/formulas/styled_edge.h"

static float plane_at(const billow_view *view, int name, float u, float v) {
    const int width = view->width / plane_shrinkage(name);
    const int height = view->height / plane_shrinkage(name);
    float x = clamp(u * (float)width - 0.5f, 0, (float)width - 1.001f);
    float y = clamp(v * (float)height - 0.5f, 0, (float)height - 1.001f);
    const uint8_t *low = view->planes[name] + (int)y * width + (int)x;
    float across = x - floorf(x);
    return mix(mix(low[0], low[1], across), mix(low[width], low[width + 1], across), y - floorf(y)) / 255;
}

static cloud_form form_in_view(const billow_frame *frame, const billow_cloud *cloud, const billow_pose *pose,
                               const billow_posed_view *posed, float x, float y) {
    const billow_view *view = &frame->sprites->shapes[cloud->shape]->views[posed->view];
    const float *map = posed->from_plane;
    const cloud_weathering weathering = {cloud->distortion, cloud->mistiness, cloud->churn, pose->noise_origin,
                                         cloud->development};
    const bent_place bent =
        bend_place(frame->patterns[BILLOW_PATTERN_NOISE], map[0] * x + map[1] * y + map[2] - view->left,
                   map[3] * x + map[4] * y + map[5] - view->bottom, weathering, 0,
                   frame->sprites->shapes[cloud->shape]->is_picture);
    const float u = bent.x / (view->right - view->left);
    const float v = bent.y / (view->top - view->bottom);
    return (cloud_form){plane_at(view, BILLOW_OPTICAL_DEPTH, u, v),
                        (2 * plane_at(view, BILLOW_OUTLINE_DISTANCE, u, v) - 1) * BILLOW_DISTANCE_RANGE,
                        bent.grain,
                        bent.wisp,
                        bent.raggedness,
                        bent.mist};
}

float billow_cloud_opacity(const billow_frame *frame, const catalogue *shapes, const billow_cloud *cloud, float3 offset,
                           float3 ray) {
    const float unit = cloud->size * cloud->distance;
    if (dot3(offset, offset) - square(dot3(offset, ray)) > square(unit * billow_cloud_radius(shapes, cloud))) {
        return 0;
    }
    const billow_pose pose = billow_pose_cloud(shapes, cloud, ray);
    const float3 across = load3(pose.across);
    const float3 up = load3(pose.up);
    const float3 normal = cross3(across, up);
    const float reach = dot3(offset, normal) / dot3(ray, normal);
    if (!(reach > 0 && reach < 1e7f)) {
        return 0;
    }
    const float3 met = scale3(sub3(scale3(ray, reach), offset), 1 / unit);
    const float x = dot3(met, across);
    const float y = dot3(met, up) / dot3(up, up);
    if (y < cloud->lowest) {
        return 0;
    }
    cloud_form form = form_in_view(frame, cloud, &pose, &pose.views[0], x, y);
    if (pose.morph > 0) {
        form = morphed_form(form, form_in_view(frame, cloud, &pose, &pose.views[1], x, y), pose.morph);
    }
    const billow_cloud_style *style = &frame->air.style;
    form.raggedness *= styled_wear(style->stepped, style->hardness);
    form.mist *= styled_wear(style->stepped, style->hardness);
    const float depth = optical_depth_of(worn_thickness(form, cloud->strength), cloud->density);
    const bool is_picture = frame->sprites->shapes[cloud->shape]->is_picture;
    const float own = is_picture && frame->as_photographed
                          ? 1 - expf(-depth)
                          : styled_cloud_opacity(1 - expf(-depth), form.inside, style->hardness, style->softness);
    return shared_opacity(own, cloud->opacity, cloud->opacity_nearer);
}

float billow_sheet_opacity(const billow_frame *frame, const billow_sheet *sheet, const float from[2], float gap,
                           float3 ray) {
    if (!sheet->present) {
        return 0;
    }
    const billow_pattern noise = frame->patterns[BILLOW_PATTERN_NOISE];
    const float overhead = swell_overhead(*sheet, noise, from[0], from[1], gap);
    const sheet_ray entered = with_grain(
        *sheet, enter_sheet(*sheet, noise, from[0], from[1], ray.x, maxf(ray.y, 0), ray.z, gap, overhead, 0), noise, 0);
    const sheet_sight seen = march_sheet(*sheet, frame->patterns[sheet->pattern], entered, sheet->slices);
    const float own = styled_sheet_opacity(sheet_opacity(*sheet, entered, seen), sheet->relief,
                                           frame->air.style.hardness, frame->air.style.softness);
    return shared_opacity(own, sheet->opacity, sheet->opacity_nearer);
}

float billow_layer_transmittance(const billow_frame *frame, const catalogue *shapes, const billow_frame_layer *layer,
                                 float3 ray) {
    if (ray.y < -0.01f) {
        return 1;
    }
    float through = 1 - billow_sheet_opacity(frame, &layer->sheet, (const float[2]){0, 0}, layer->above_eye, ray);
    for (int i = 0; i < layer->cloud_count; i++) {
        const billow_cloud *cloud = &frame->clouds[layer->first_cloud + i];
        through *=
            1 - billow_cloud_opacity(frame, shapes, cloud, scale3(load3(cloud->direction), cloud->distance), ray);
    }
    return saturate(through);
}
