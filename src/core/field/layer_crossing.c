#include "core/field/layer_crossing.h"

/* Metres between the bases: a few seconds of a brisk change, and closer than layers usually are, as it costs twice. */
#define CROSSING_GAP 90.0f

float billow_crossing_share(const layer_conditions *upper, const layer_conditions *lower) {
    /* Like layers are matched by their order, which they therefore keep. */
    bool alike = upper->placement == lower->placement && upper->type == lower->type;
    return !alike && upper->identity > lower->identity ? saturate(1 - (upper->base - lower->base) / CROSSING_GAP) : 0;
}

static void share_cover(float *farther, float *nearer, float share) {
    *nearer = *farther * share;
    *farther = (*farther - *nearer) / maxf(1 - *nearer, 1e-6f);
}

void billow_repeat_layer_in_front(cloud_field *self, billow_frame *frame, float share) {
    billow_frame_layer *farther = &frame->layers[frame->layer_count - 2];
    billow_frame_layer *nearer = &frame->layers[frame->layer_count];
    if (frame->cloud_count + farther->cloud_count > MAX_LAYER_CLOUDS) {
        return;
    }
    *nearer = *farther;
    nearer->first_cloud = frame->cloud_count;
    nearer->sheet.opacity *= share;
    farther->sheet.opacity -= nearer->sheet.opacity;
    farther->sheet.opacity_nearer = nearer->sheet.opacity;
    farther->sheet.present = farther->sheet.opacity > 0;
    for (int i = 0; i < farther->cloud_count; i++) {
        billow_cloud *behind = &self->clouds[farther->first_cloud + i];
        billow_cloud *in_front = &self->clouds[nearer->first_cloud + i];
        *in_front = *behind;
        in_front->opacity *= share;
        in_front->opacity_nearer *= share;
        behind->opacity -= in_front->opacity;
        behind->opacity_nearer += in_front->opacity;
    }
    layer_screen *far_screen = &self->screens[frame->layer_count - 2];
    layer_screen *near_screen = &self->screens[frame->layer_count];
    *near_screen = *far_screen;
    share_cover(&far_screen->cover, &near_screen->cover, share);
    frame->cloud_count += farther->cloud_count;
    frame->layer_count++;
}
