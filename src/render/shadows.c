/* Cloud shadows: each cloud as it looks from where it hides the light, carried along the light to the ground. */
#include "render/planner.h"

#include "core/formulas/volume_density.h"
#include "core/world.h"
#include "render/instances.h"

enum { MAX_SHADOW_PIXELS = 4096 };

/* A point (x, y, z) from the ground below the eye has its shadow at (x, z) - slant * y. */
typedef struct shadow_view {
    float3 light;
    float slant[2];
    double middle[2]; /* of the map, from there too */
    float metres;     /* across it */
} shadow_view;

static shadow_view view_along_light(const billow_frame *frame, float metres, int pixels) {
    shadow_view view = {.light = shadow_light(&frame->air), .metres = metres};
    view.slant[0] = view.light.x / view.light.y;
    view.slant[1] = view.light.z / view.light.y;
    /* The middle moves by whole texels, so that shadows do not crawl as the eye moves. */
    double texel = (double)metres / pixels;
    for (int axis = 0; axis < 2; axis++) {
        view.middle[axis] = -fmod(frame->eye[2 * axis], texel);
    }
    return view;
}

static void matrix_along_light(const shadow_view *view, float to_clip[16]) {
    const float scale = 2 / view->metres;
    memset(to_clip, 0, 16 * sizeof *to_clip);
    for (int axis = 0; axis < 2; axis++) {
        to_clip[8 * axis + axis] = scale;
        to_clip[4 + axis] = -view->slant[axis] * scale;
        to_clip[12 + axis] = (float)-view->middle[axis] * scale;
    }
    to_clip[14] = 0.5f;
    to_clip[15] = 1;
}

/* The mapping's last row says how much of the shadow a place gets: none, above the clouds that cast it. */
static void fade_above_volumes(const billow_frame *frame, float mapping[16]) {
    const cloud_volume *chief = NULL;
    for (int i = 0; i < frame->volume_count; i++) {
        const cloud_volume *each = &frame->volumes[i];
        chief = each->is_ice == 0 && (!chief || each->cover > chief->cover) ? each : chief;
    }
    if (chief) {
        const billow_world *world = &frame->world;
        const double per_metre = 1 / (0.6 * chief->thickness);
        for (int axis = 0; axis < 3; axis++) {
            mapping[4 * axis + 3] = (float)(-world->up[axis] * world->metres_per_unit * per_metre);
        }
        mapping[15] = (float)(1 + (chief->base + world->ground_height * world->metres_per_unit) * per_metre);
    }
}

static void describe_mapping(const billow_frame *frame, const shadow_view *view, float mapping[16]) {
    const billow_world *world = &frame->world;
    const double scale = world->metres_per_unit / view->metres;
    memset(mapping, 0, 16 * sizeof *mapping);
    for (int axis = 0; axis < 2; axis++) {
        float3 row = direction_to_world(world, (float3){axis == 0, -view->slant[axis], axis == 1});
        double from_eye = view->slant[axis] * world->ground_height * world->metres_per_unit - frame->eye[2 * axis];
        mapping[axis] = (float)(row.x * scale);
        mapping[4 + axis] = (float)(row.y * scale);
        mapping[8 + axis] = (float)(row.z * scale);
        mapping[12 + axis] = (float)(0.5 + (from_eye - view->middle[axis]) / view->metres);
    }
    mapping[14] = frame->mean_transmittance;
    mapping[15] = 1;
    fade_above_volumes(frame, mapping);
}

static void add_shadow(const billow_cloud *cloud, const float shadow[2], void *user) {
    billow_planner *self = user;
    const billow_pose pose = billow_sky_pose(self->sky, cloud);
    shaded_billboard instance;
    billow_shade_billboard(&instance, self->frame, cloud, &pose, &self->uploads.atlas);
    instance.placed.origin = (float3){shadow[0], 0, shadow[1]};
    billow_list_draw_instance(&self->builder, BILLBOARD_CORNERS, &instance, sizeof instance);
}

void billow_expect_shadows(billow_planner *self) {
    self->picture.pass.output = BILLOW_OUTPUT_OPACITY;
    billow_expect_program(self, PROGRAM_SHEET, BILLOW_BLEND_DARKEN, BILLOW_FORMAT_R8);
    billow_expect_program(self, PROGRAM_SHADE_AND_PLACE, BILLOW_BLEND_DARKEN, BILLOW_FORMAT_R8);
    if (self->frame->reachable) {
        billow_expect_program(self, PROGRAM_DRAW_VOLUMES, BILLOW_BLEND_DARKEN, BILLOW_FORMAT_R8);
    }
}

static void draw_casters(billow_planner *self, const shadow_view *view) {
    const float middle[2] = {(float)view->middle[0], (float)view->middle[1]};
    float to_clip[16];
    matrix_along_light(view, to_clip);
    billow_set_projection(self, to_clip, view->light, (float3){middle[0], middle[1], view->metres / 2});
    billow_expect_shadows(self);
    for (int layer = 0; layer < self->frame->layer_count; layer++) {
        if (self->frame->layers[layer].sheet.present) {
            billow_draw_sheet(self, layer, ALL_ELEVATIONS, BILLOW_BLEND_DARKEN);
        }
    }
    billow_use_program(self, PROGRAM_SHADE_AND_PLACE, BILLOW_BLEND_DARKEN, NO_BINDING);
    billow_sky_visit_shadows(self->sky, middle, view->metres / 2, add_shadow, self);
}

/* Whether the map that the device has will do. It moves the view to where that lies, or is to be drawn. */
static bool is_kept(billow_planner *self, shadow_view *view, int pixels) {
    if (!has_caches(self)) {
        return false;
    }
    const shadow_layout layout = {view->metres, pixels, {view->slant[0], view->slant[1]}};
    billow_shadow_cache_follow(&self->shadows, self->sky, layout, &self->spare_reading);
    memcpy(view->middle, self->shadows.middle, sizeof view->middle);
    return self->shadows.is_drawn;
}

const billow_draw_list *billow_plan_shadows(billow_planner *planner, float width, int pixels, billow_error *error) {
    if (billow_check_pass(planner, NULL, error)) {
        return NULL;
    }
    const double metres = width * planner->frame->world.metres_per_unit;
    const int limit = (int)minf(MAX_SHADOW_PIXELS, (float)planner->options.device.largest_texture);
    if (!within(metres, 1, 1e6) || !within(pixels, 1, limit)) {
        describe_failure(error, BILLOW_BAD_INPUT,
                         "a shadow map is 1 to 1,000,000 metres and 1 to %d pixels wide, not %g and %d", limit, metres,
                         pixels);
        return NULL;
    }
    if (billow_begin_list(planner, MAP_LIST, planner->has_prepared, error)) {
        return NULL;
    }
    billow_pass pass = billow_pass_defaults();
    pass.output = BILLOW_OUTPUT_OPACITY;
    billow_begin_picture(planner, &pass, NULL);
    planner->textures[TEXTURE_SHADOWS] = (billow_texture){BILLOW_FORMAT_R8, pixels, pixels, 1, 1, 1};
    shadow_view view = view_along_light(planner->frame, (float)metres, pixels);
    if (!is_kept(planner, &view, pixels)) {
        billow_begin_pass(planner,
                          (billow_render_pass){.target = TEXTURE_SHADOWS,
                                               .area = {0, 0, pixels, pixels},
                                               .clears = true,
                                               .clear_colour = {billow_sky_followers_transmittance(planner->sky)}});
        draw_casters(planner, &view);
        billow_draw_volume_shadows(planner, view.light,
                                   (float3){(float)view.middle[0], (float)view.middle[1], view.metres / 2}, pixels);
    }
    planner->list.shadow_texture = TEXTURE_SHADOWS;
    describe_mapping(planner->frame, &view, planner->list.shadow_mapping);
    return billow_end_list(planner, error);
}
