/* How a layer's picture moves as the wind carries it past the eye.
 *
 * A level plane that moves by a vector v, at a height h, carries the direction d to d + d.y * v / h. That v / h is its
 * flow. The horizon stays where it is, and straight lines stay straight. */
#ifndef BILLOW_RENDER_FLOW_H
#define BILLOW_RENDER_FLOW_H

#include "core/frame.h"
#include "core/maths.h"

/* Some of a frame's layers, from `first` up to but not including `end`, and whether the backdrop lies behind them. */
typedef struct layer_span {
    int first, end;
    bool backdrop;
} layer_span;

#define BACKDROP_SPAN ((layer_span){0, 0, true})
#define WHOLE_SPAN ((layer_span){0, BILLOW_MAX_FRAME_LAYERS, true})

/* Neither is of unit length. */
static inline float3 carried_by(float3 flow, float3 direction) {
    return add_scaled3(direction, flow, maxf(direction.y, 0));
}

static inline float3 carried_back(float3 flow, float3 direction) {
    return add_scaled3(direction, flow, -maxf(direction.y, 0) / (1 + flow.y));
}

static inline float3 one_flow_after(float3 earlier, float3 later) {
    return add_scaled3(earlier, later, 1 + earlier.y);
}

/* How much a sheet stands out from what is behind it, 0 to 1. */
static inline float contrast_of(const billow_sheet *sheet) {
    return sheet->present ? minf(sqrtf(sheet->optical_depth), 1) * sheet->opacity : 0;
}

/* Metres above the eye at which what is seen of a sheet lies. */
static inline float seen_height_of(const billow_frame_layer *layer) {
    return layer->above_eye + 0.25f * layer->sheet.thickness * layer->sheet.relief;
}

/* From one update to the next. 0 for a leap, and for a layer that is not a plane above the eye. */
float3 billow_layer_flow(const billow_frame_layer *before, const billow_frame_layer *now);

/* The one of these whose motion shows most, or -1. */
int billow_leading_layer(const billow_frame *frame, layer_span layers);

/* What it costs to draw these over a whole viewport, in sky boxes. */
float billow_drawing_cost(const billow_frame *frame, layer_span layers, bool tiled);

#endif
