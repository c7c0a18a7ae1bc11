/* A flash only adds to the finished sky, so it costs the caches nothing. */
#include "render/near_weather.h"

#include "core/lightning/bolt.h"
#include "render/instances.h"

_Static_assert(sizeof(bolt_segment) == BOLT_SEGMENT_VECTORS * 4 * sizeof(float), "see blocks.h");

static void draw_glow(billow_planner *self, const camera *lens) {
    const billow_frame *frame = self->frame;
    const billow_flash *flash = &frame->flash;
    /* The lowest sheet that is not cirrus gives the glow its shapes. */
    int layer = frame->layer_count - 1;
    while (layer > 0 && !(frame->layers[layer].sheet.present && frame->layers[layer].sheet.relief > 0)) {
        layer--;
    }
    const billow_sheet *sheet = &frame->layers[layer].sheet;
    flash_values values;
    memset(&values, 0, sizeof values);
    values.base = load3(flash->base);
    values.radiance = load3(flash->radiance);
    values.ambient = load3(flash->ambient);
    values.radius = flash->radius;
    values.deck = sheet->relief * smoothstep(0, 0.5f, sheet->closure);
    values.to_ground = flash->to_ground;
    billow_enter_layer(self, layer, true);
    billow_use_program(self, PROGRAM_FLASH, BILLOW_BLEND_OVER, NO_BINDING);
    billow_list_set_block(&self->builder, INSTANCE_BLOCK, &values, sizeof values);
    const sine_range seen = billow_camera_sines(lens);
    billow_dome_draw(&self->domes, SHEET_DOME, seen, &self->builder);
}

static void draw_again(billow_planner *self, const billow_cloud *cloud, float opacity) {
    billow_cloud copy = *cloud;
    copy.opacity *= opacity;
    const billow_pose pose = billow_sky_pose(self->sky, &copy);
    shaded_billboard instance;
    billow_shade_billboard(&instance, self->frame, &copy, &pose, &self->uploads.atlas);
    billow_list_draw_instance(&self->builder, BILLBOARD_CORNERS, &instance, sizeof instance);
}

/* Light from below finds a cloud's hollows, as light from within does. */
static void enter_lit_layer(billow_planner *self, int layer) {
    list_builder *builder = &self->builder;
    billow_enter_layer(self, layer, false);
    if (!builder->out_of_memory) {
        layer_block block;
        memcpy(&block, builder->data.bytes + builder->next.blocks[LAYER_BLOCK], sizeof block);
        block.from_ground = add_scaled3(block.from_ground, load3(self->frame->flash.radiance), 0.55f);
        billow_list_set_block(builder, LAYER_BLOCK, &block, sizeof block);
    }
}

/* A thundercloud that stands alone is drawn again with the flash in it and in its flanks, and then the clouds before
 * it.
 */
static void relight_cloud(billow_planner *self, const camera *lens) {
    const billow_frame *frame = self->frame;
    const float opacity = minf(8 * luminance(load3(frame->flash.radiance)), 1);
    const billow_cloud *struck = NULL;
    for (int layer = 0; layer < frame->layer_count; layer++) {
        const billow_cloud *clouds = frame->clouds + frame->layers[layer].first_cloud;
        for (const billow_cloud *cloud = clouds; cloud < clouds + frame->layers[layer].cloud_count; cloud++) {
            if (cloud->id == frame->flash.cloud) {
                struck = camera_sees(lens, load3(cloud->direction), 3 * cloud->size) ? cloud : NULL;
                billow_use_program(self, PROGRAM_SHADE_AND_PLACE, BILLOW_BLEND_OVER, NO_BINDING);
                enter_lit_layer(self, layer);
                draw_again(self, cloud, opacity);
                for (; cloud + 1 < clouds + frame->layers[layer].cloud_count && cloud[1].flank; cloud++) {
                    draw_again(self, cloud + 1, opacity);
                }
                billow_enter_layer(self, layer, false);
            } else if (struck && length3(sub3(load3(cloud->direction), load3(struck->direction))) <
                                     1.5f * (cloud->size + struck->size)) {
                draw_again(self, cloud, opacity);
            }
        }
        if (struck && layer + 1 < frame->layer_count) {
            billow_enter_layer(self, layer + 1, false);
        }
    }
}

static void draw_bolt(billow_planner *self, const camera *lens) {
    const billow_flash *flash = &self->frame->flash;
    const float3 foot = {flash->base[0], flash->base[1] - flash->height, flash->base[2]};
    if (!camera_sees(lens, (float3){foot.x, foot.y + flash->height / 2, foot.z}, 1.5f * flash->height)) {
        return;
    }
    bolt_piece pieces[MAX_BOLT_PIECES];
    const int count = billow_grow_bolt(flash->id, pieces);
    billow_use_program(self, PROGRAM_BOLT, BILLOW_BLEND_OVER, NO_BINDING);
    for (const bolt_piece *piece = pieces; piece < pieces + count; piece++) {
        bolt_segment segment;
        memset(&segment, 0, sizeof segment);
        segment.start = add_scaled3(foot, piece->from, flash->height);
        segment.end = add_scaled3(foot, piece->to, flash->height);
        /* Only the first stroke lights the branches. The cloud hides the top, and the horizon the foot of a far one. */
        segment.brightness = piece->strength * (piece->is_branch ? flash->branches : flash->brightness) *
                             smoothstep(1.2f, 0.9f, piece->to.y) * (segment.end.y > -(float)self->frame->eye[1] - 1);
        segment.girth = sqrtf(piece->strength);
        if (segment.brightness > 1e-3f) {
            billow_list_draw_instance(&self->builder, 4, &segment, sizeof segment);
        }
    }
}

void billow_draw_flash(billow_planner *self, const camera *lens) {
    const billow_flash *flash = &self->frame->flash;
    if (flash->brightness <= 0 || !self->frame->layer_count) {
        return;
    }
    billow_look_through(self, lens);
    relight_cloud(self, lens);
    draw_glow(self, lens);
    if (flash->to_ground) {
        draw_bolt(self, lens);
    }
}
