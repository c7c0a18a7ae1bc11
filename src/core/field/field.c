#include "core/field/field.h"

#include "core/field/count_layer.h"
#include "core/field/cover_layer.h"
#include "core/field/layer_crossing.h"
#include "core/field/sheet.h"
#include "core/random.h"

/* The true gap where there is room, easing into the least one as the eye climbs to the layer and past it. */
static float eased_gap(float gap, float min_gap) {
    float ease = 0.25f * min_gap;
    float room = gap - min_gap;
    return min_gap + (room >= ease ? room : square(maxf(room + ease, 0)) / (4 * ease));
}

layer_inputs billow_layer_inputs(const field_inputs *field, const layer_conditions *now) {
    layer_inputs layer = {.conditions = now,
                          .recipe = billow_recipe_for(now->type),
                          .seed = hash_with(scramble(field->seed), now->identity),
                          .amount = maxf(mean_amount(field->weather, now), 0),
                          .steady = true};
    for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
        layer.steady = layer.steady && now->amounts[tick] == now->amounts[0] && now->bases[tick] == now->bases[0];
    }
    layer.height = layer.above_eye = eased_gap(now->base, LOWEST_BASE);
    if (now->placement == BILLOW_BY_COVER && field->reachable) {
        layer.above_eye = now->base - (float)field->eye[1];
    } else if (now->placement == BILLOW_BY_COVER) {
        /* Nearer than this, a billboard would show that it is flat. */
        layer.above_eye = eased_gap(layer.height - (float)field->eye[1], 0.55f * layer.height);
    }
    return layer;
}

static void end_layer(billow_frame *frame, int cloud_count) {
    billow_frame_layer *layer = &frame->layers[frame->layer_count++];
    layer->first_cloud = frame->cloud_count;
    layer->cloud_count = cloud_count;
    frame->cloud_count += cloud_count;
}

static void add_placed_layer(cloud_field *self, const field_inputs *field, billow_frame *frame) {
    int count = billow_placed_list(&self->placed, field, self->clouds + frame->cloud_count);
    if (count) {
        frame->layers[frame->layer_count] =
            (billow_frame_layer){.above_eye = PLACED_HEIGHT, .height = PLACED_HEIGHT, .follows_eye = true};
        self->screens[frame->layer_count] = (layer_screen){0};
        end_layer(frame, count);
    }
}

void billow_field_update(cloud_field *self, const field_inputs *field, billow_frame *frame) {
    frame->clouds = self->clouds;
    frame->layer_count = frame->cloud_count = frame->volume_count = 0;
    frame->reachable = field->reachable;
    if (field->reachable) {
        billow_begin_volumes(&self->volumes, frame);
    }
    int caches_taken = 0;
    float share = 0;
    for (int i = 0; i < field->weather->layer_count; i++) {
        layer_inputs inputs = billow_layer_inputs(field, &field->weather->layers[i]);
        const recipe *type = inputs.recipe;
        billow_frame_layer *layer = &frame->layers[frame->layer_count];
        layer_screen *screen = &self->screens[frame->layer_count];
        *layer = (billow_frame_layer){.above_eye = inputs.above_eye, .height = inputs.height};
        if (inputs.conditions->placement == BILLOW_BY_COUNT) {
            layer->follows_eye = true;
            screen->cover = billow_count_cover(inputs.amount, field->cloud_size);
            billow_place_count_layer(field, &inputs, &self->batch);
        } else {
            layer->travel[0] = inputs.conditions->drift[0] - field->eye[0];
            layer->travel[1] = inputs.conditions->drift[1] - field->eye[2];
            layer->sheet = billow_lay_sheet(field, &inputs);
            screen->cover = saturate(inputs.amount);
            if (field->reachable) {
                /* The light still reads how closed and how deep it is. */
                billow_add_volume(&self->volumes, field, &inputs, frame);
                layer->sheet.present = false;
                layer->sheet.thickness = frame->volumes[frame->volume_count - 1].thickness;
            } else if (type->population_count) {
                billow_place_cover_layer(field, &inputs, &self->caches[caches_taken++ % CACHED_LAYERS], &self->batch);
                billow_shade_by_neighbours(&self->shadows, field, &self->batch);
            }
        }
        screen->diffuse_transmittance = billow_diffuse_transmittance(type, screen->cover);
        screen->towering =
            type->counted_kind >= BILLOW_SHAPE_TOWER ? saturate(8 * screen->cover) * (1 - layer->sheet.closure) : 0;
        int room = MAX_LAYER_CLOUDS - frame->cloud_count;
        end_layer(frame, billow_batch_flush(&self->batch, self->clouds + frame->cloud_count, room));
        /* A layer that has just been crossed is no longer the last but one. */
        share = i > 0 && share == 0 ? billow_crossing_share(inputs.conditions - 1, inputs.conditions) : 0;
        if (share > 0 && !field->reachable) {
            billow_repeat_layer_in_front(self, frame, share);
        }
    }
    add_placed_layer(self, field, frame);
    self->billboard_count = 0;
    for (int i = 0; i < frame->cloud_count; i++) {
        self->billboard_count += self->clouds[i].opacity_nearer == 0;
    }
}
