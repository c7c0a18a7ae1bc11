#include "render/flow.h"

/* Of its base: how high a heap's middle is. */
#define HEAP_MIDDLE 1.25f
/* No patch has room to slide so far. */
#define LEAP 0.2f

/* Sky boxes, as measured on llvmpipe. A GPU that is short of arithmetic ranks them alike. */
#define BACKDROP_COST 0.5f
#define SHEET_COST 4.0f
#define SLICE_COST 2.2f
/* For a cloud unit of one radian, anywhere in the sky. */
#define SHADED_BILLBOARD_COST 1.5f
#define TILED_BILLBOARD_COST 0.6f

float3 billow_layer_flow(const billow_frame_layer *before, const billow_frame_layer *now) {
    if (now->follows_eye || minf(before->above_eye, now->above_eye) < 1) {
        return splat3(0);
    }
    const float sheet_share = now->sheet.present ? smoothstep(0, 0.5f, now->sheet.closure) : 0;
    const float height = mix(HEAP_MIDDLE * now->above_eye, seen_height_of(now), now->cloud_count ? sheet_share : 1);
    const float3 flow = {(float)(now->travel[0] - before->travel[0]) / height,
                         (now->above_eye - before->above_eye) / height,
                         (float)(now->travel[1] - before->travel[1]) / height};
    return length3(flow) < LEAP ? flow : splat3(0);
}

/* Over the whole sky, so that turning the camera does not change a verdict. */
static float billboard_area(const billow_frame *frame, const billow_frame_layer *layer) {
    float area = 0;
    for (int i = layer->first_cloud; i < layer->first_cloud + layer->cloud_count; i++) {
        area += minf(square(frame->clouds[i].size), 1);
    }
    return area;
}

int billow_leading_layer(const billow_frame *frame, layer_span layers) {
    int leading = -1;
    float greatest = 0;
    for (int i = layers.first; i < layers.end && i < frame->layer_count; i++) {
        const billow_frame_layer *layer = &frame->layers[i];
        const float cover = contrast_of(&layer->sheet) * layer->sheet.closure + 0.1f * billboard_area(frame, layer);
        const float showing = layer->follows_eye || layer->above_eye < 1 ? 0 : sqrtf(cover) / layer->above_eye;
        leading = showing > greatest ? i : leading;
        greatest = maxf(greatest, showing);
    }
    return leading;
}

float billow_drawing_cost(const billow_frame *frame, layer_span layers, bool tiled) {
    float cost = BACKDROP_COST;
    for (int i = layers.first; i < layers.end && i < frame->layer_count; i++) {
        const billow_frame_layer *layer = &frame->layers[i];
        cost += layer->sheet.present ? SHEET_COST + SLICE_COST * layer->sheet.slices : 0;
        cost += (tiled ? TILED_BILLBOARD_COST : SHADED_BILLBOARD_COST) * billboard_area(frame, layer);
    }
    return cost;
}
