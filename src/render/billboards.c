/* Billboards, in two stages through the cache or in one without it. */
#include "render/planner.h"

#include "render/instances.h"

/* Less than this would not move an 8-bit pixel. */
#define FAINTEST_OPACITY 0.002f
/* Pixels. A cloud that is not morphing costs a quarter less in a program of its own, which from here is worth a draw.
 */
#define WORTH_A_DRAW 2000.0f

/* The share of the view that a cloud covers in this pose. */
static float coverage_of(const camera *lens, const billow_cloud *cloud, const billow_pose *pose) {
    const float *a = pose->outline;
    const float points[8][2] = {{a[0], a[1] - a[0]},  {a[1] - a[2], a[2]},  {a[2] - a[3], a[2]},  {-a[4], a[3] - a[4]},
                                {-a[4], a[4] - a[5]}, {a[6] - a[5], -a[6]}, {a[7] - a[6], -a[6]}, {a[0], a[0] - a[7]}};
    const float3 across = scale3(load3(pose->across), cloud->size);
    const float3 up = scale3(load3(pose->up), cloud->size);
    float3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = add_scaled3(add_scaled3(load3(cloud->direction), across, points[i][0]), up, points[i][1]);
    }
    return billow_camera_coverage(lens, corners, 8);
}

/* Far quicker than posing it. */
static bool may_show(const billow_planner *self, const camera *lens, const billow_cloud *cloud) {
    return cloud->opacity >= FAINTEST_OPACITY &&
           camera_sees(lens, load3(cloud->direction), cloud->size * billow_sky_cloud_radius(self->sky, cloud));
}

static void draw_shaded(billow_planner *self, const billow_cloud *cloud, const billow_pose *pose) {
    shaded_billboard instance;
    billow_shade_billboard(&instance, self->frame, cloud, pose, &self->uploads.atlas);
    billow_list_draw_instance(&self->builder, BILLBOARD_CORNERS, &instance, sizeof instance);
}

static program_name program_for(const billow_planner *self, program_name in_use, const billow_pose *pose,
                                float pixels) {
    if (pose->morph > 0 || self->picture.pass.output == BILLOW_OUTPUT_OPACITY) {
        return PROGRAM_SHADE_AND_PLACE;
    }
    return in_use == PROGRAM_COUNT || pixels > WORTH_A_DRAW ? PROGRAM_SHADE_AND_PLACE_ONE : in_use;
}

static void use_program(billow_planner *self, program_name program, program_name *in_use) {
    if (program != *in_use) {
        *in_use = program;
        billow_use_program(self, program, BILLOW_BLEND_OVER,
                           program == PROGRAM_PLACE_TILES ? (billow_binding){.texture = TEXTURE_TILES} : NO_BINDING);
    }
}

void billow_draw_directly(billow_planner *self, const camera *lens, int layer, bool as_outlines) {
    const billow_frame *frame = self->frame;
    const billow_cloud *clouds = frame->clouds + frame->layers[layer].first_cloud;
    program_name in_use = PROGRAM_COUNT;
    for (int i = 0; i < frame->layers[layer].cloud_count; i++) {
        if (!may_show(self, lens, &clouds[i])) {
            continue;
        }
        const billow_pose pose = billow_sky_pose(self->sky, &clouds[i]);
        const float coverage = coverage_of(lens, &clouds[i], &pose);
        if (coverage > 0 && as_outlines) {
            use_program(self, PROGRAM_OUTLINES, &in_use);
            placed_billboard instance;
            billow_place_billboard(&instance, frame, &clouds[i], &pose);
            billow_list_draw_instance(&self->builder, BILLBOARD_CORNERS + 1, &instance, sizeof instance);
        } else if (coverage > 0) {
            count_pixels(self, lens, coverage);
            self->picture.stats.billboards++;
            self->picture.stats.shaded += coverage * lens->pixel_area / self->picture.viewport_pixels;
            use_program(self, program_for(self, in_use, &pose, coverage * lens->pixel_area), &in_use);
            draw_shaded(self, &clouds[i], &pose);
        }
    }
}

/* Fills the list of visible clouds. False if there are too many. */
static bool gather_visible(billow_planner *self, const camera *lens, tile_request *request) {
    const billow_frame *frame = self->frame;
    const int first_layer = billow_first_layer(self);
    int count = 0;
    for (int layer = 0; layer < frame->layer_count; layer++) {
        const billow_cloud *clouds = frame->clouds + frame->layers[layer].first_cloud;
        for (int i = 0; layer >= first_layer && i < frame->layers[layer].cloud_count; i++) {
            if (count == MAX_VISIBLE_CLOUDS) {
                return false;
            }
            if (may_show(self, lens, &clouds[i])) {
                self->visible[count].cloud = &clouds[i];
                self->visible[count].pose = billow_sky_pose(self->sky, &clouds[i]);
                count += coverage_of(lens, &clouds[i], &self->visible[count].pose) > 0;
            }
        }
        self->visible_ends[layer] = count;
    }
    *request = (tile_request){.clouds = self->visible,
                              .count = count,
                              .light = load3(frame->air.light_direction),
                              .resolution = resolution_for(lens, self->options.quality),
                              .view = self->picture.view,
                              .list = self->list_number};
    return true;
}

static void shade_tile(billow_planner *self, const tile *fresh) {
    shaded_billboard instance;
    billow_pose padded = fresh->pose;
    for (int side = 0; side < 8; side++) {
        padded.outline[side] += TILE_BORDER * (side % 2 ? 2.0f : 1.0f) / fresh->texels_per_unit;
    }
    billow_shade_billboard(&instance, self->frame, &fresh->cloud, &padded, &self->uploads.atlas);
    memcpy(instance.placed.tile, fresh->mapping, sizeof fresh->mapping);
    billow_list_draw_instance(&self->builder, BILLBOARD_CORNERS, &instance, sizeof instance);
    const float *outline = fresh->pose.outline;
    self->picture.stats.shaded += (outline[0] + outline[4]) * (outline[2] + outline[6]) *
                                  square(fresh->texels_per_unit) / self->picture.viewport_pixels;
}

static void shade_marked(billow_planner *self, const tile_request *request) {
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    const tile_ring *ring = &self->tiles.ring;
    self->textures[TEXTURE_TILES] = (billow_texture){BILLOW_FORMAT_RGBA8, ring->width, ring->height, 1, 1, 1};
    billow_begin_pass(self, (billow_render_pass){.target = TEXTURE_TILES, .area = {0, 0, ring->width, ring->height}});
    billow_set_projection(self, identity, splat3(0), splat3(0));
    billow_use_program(self, PROGRAM_SHADE_TILES, BILLOW_BLEND_NONE, NO_BINDING);
    for (const visible_cloud *seen = request->clouds; seen < request->clouds + request->count; seen++) {
        if (seen->needs_shading) {
            shade_tile(self, seen->tile);
        }
    }
}

bool billow_shade_tiles(billow_planner *self, const camera *lens) {
    tile_request request;
    if (!gather_visible(self, lens, &request) || !billow_tiles_plan(&self->tiles, &request)) {
        return false;
    }
    shade_marked(self, &request);
    return true;
}

bool billow_find_tiles(billow_planner *self, const camera *lens) {
    tile_request request;
    if (!gather_visible(self, lens, &request)) {
        return false;
    }
    billow_tiles_look_up(&self->tiles, &request);
    self->picture.stats.billboards += request.count;
    return true;
}

void billow_draw_visible(billow_planner *self, const camera *lens, int layer) {
    program_name in_use = PROGRAM_COUNT;
    for (int i = layer ? self->visible_ends[layer - 1] : 0; i < self->visible_ends[layer]; i++) {
        const visible_cloud *seen = &self->visible[i];
        /* A tile keeps the pose that it was shaded in, at the cloud's present place, size and opacity. */
        const billow_pose *pose = seen->tile ? &seen->tile->pose : &seen->pose;
        const float coverage = coverage_of(lens, seen->cloud, pose);
        if (coverage <= 0) {
            continue;
        }
        count_pixels(self, lens, coverage);
        use_program(self, seen->tile ? PROGRAM_PLACE_TILES : PROGRAM_SHADE_AND_PLACE, &in_use);
        if (seen->tile) {
            placed_billboard instance;
            billow_place_billboard(&instance, self->frame, seen->cloud, pose);
            memcpy(instance.tile, seen->tile->mapping, sizeof instance.tile);
            billow_list_draw_instance(&self->builder, BILLBOARD_CORNERS, &instance, sizeof instance);
        } else {
            draw_shaded(self, seen->cloud, pose);
        }
    }
}
