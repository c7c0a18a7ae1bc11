/* One camera's picture, in its two steps: prepare and draw. */
#include "render/planner.h"

#include "render/near_weather.h"

enum { MAX_VIEWPORT_SIDE = 1 << 20 };

static billow_status read_camera(const billow_planner *self, const billow_camera *given, const billow_pass *pass,
                                 view_key *key, billow_error *error) {
    if (billow_check_pass(self, pass, error)) {
        return BILLOW_BAD_INPUT;
    }
    if (!given) {
        return REFUSE(error, "the camera is NULL");
    }
    if (!within(given->width, 1, MAX_VIEWPORT_SIDE) || !within(given->height, 1, MAX_VIEWPORT_SIDE)) {
        return REFUSE(error, "a viewport needs sides of 1 to %d pixels, not %d by %d", MAX_VIEWPORT_SIDE, given->width,
                      given->height);
    }
    const billow_pass chosen = pass ? *pass : billow_pass_defaults();
    *key = (view_key){
        .name = chosen.camera, .output = chosen.output, .own_sky = has_own_sky(&chosen), .dither = chosen.dither};
    return billow_camera_from_matrices(&key->lens, &self->frame->world, given->view, given->projection, given->width,
                                       given->height, error);
}

static bool may_need_view(const billow_planner *self, const billow_pass *pass) {
    return has_caches(self) && (!pass || pass->clouds);
}

static bool needs_view(const billow_planner *self, const billow_pass *pass) {
    return may_need_view(self, pass) && self->frame->layer_count > self->frame->volume_count;
}

static void begin(billow_planner *self, const billow_camera *viewer, const billow_pass *given, const camera *lens,
                  bool prepares) {
    billow_begin_picture(self, given, lens);
    const billow_pass *pass = &self->picture.pass;
    self->picture.host =
        billow_viewpoint_from_matrices(self->frame, viewer->view, viewer->projection, pass->clip_range);
    self->list.scene_depth = pass->depth == BILLOW_DEPTH_IGNORED ? 0 : pass->scene_depth.texture;
    self->list.depth = pass->depth == BILLOW_DEPTH_IGNORED    ? BILLOW_DEPTH_IGNORED
                       : depth_is_reversed(lens, pass->depth) ? BILLOW_DEPTH_FAR_IS_ZERO
                                                              : BILLOW_DEPTH_FAR_IS_ONE;
    billow_expect_layers(self, BILLOW_FORMAT_NONE, may_need_view(self, pass));
    billow_expect_volumes(self, prepares);
    if (shows_weather(pass) && expects_storms(self)) {
        billow_expect_program(self, PROGRAM_FLASH, BILLOW_BLEND_OVER, BILLOW_FORMAT_NONE);
        billow_expect_program(self, PROGRAM_BOLT, BILLOW_BLEND_OVER, BILLOW_FORMAT_NONE);
        billow_expect_program(self, drops_program(self), BILLOW_BLEND_OVER, BILLOW_FORMAT_NONE);
    }
    if (may_need_view(self, pass)) {
        billow_expect_mosaic(self, prepares);
    }
    if (may_need_view(self, pass) && prepares) {
        billow_expect_program(self, PROGRAM_SHADE_TILES, BILLOW_BLEND_NONE, BILLOW_FORMAT_RGBA8);
    }
}

/* A picture that is no larger than low quality's is quick enough as it is. */
static bool may_start_softly(const billow_planner *self, const view_key *key) {
    return has_caches(self) && key->output != BILLOW_OUTPUT_OPACITY &&
           resolution_for(&key->lens, self->options.quality).frame_pixels >
               resolution_for(&key->lens, BILLOW_QUALITY_LOW).frame_pixels;
}

static void free_unused_mosaics(billow_planner *self) {
    for (int i = 0; i < BILLOW_MAX_CAMERAS; i++) {
        if (!self->views.views[i].taken) {
            self->textures[TEXTURE_MOSAICS + i] = (billow_texture){0};
        }
    }
}

const billow_draw_list *billow_plan_prepare(billow_planner *planner, const billow_camera *viewer,
                                            const billow_pass *pass, billow_error *error) {
    view_key key;
    if (read_camera(planner, viewer, pass, &key, error) ||
        billow_begin_list(planner, PREPARE_LIST, may_start_softly(planner, &key), error)) {
        return NULL;
    }
    begin(planner, viewer, pass, &key.lens, true);
    billow_prepare_shafts(planner, &key.lens);
    if (needs_view(planner, pass)) {
        planner->picture.view = billow_views_take(&planner->views, &key, planner->frame->update_count);
        free_unused_mosaics(planner);
        if (planner->picture.view == NO_VIEW || !billow_prepare_mosaic(planner, &key.lens)) {
            billow_shade_tiles(planner, &key.lens);
        }
    }
    billow_prepare_volumes(planner, &key, viewer->width, viewer->height);
    return billow_end_list(planner, error);
}

const billow_draw_list *billow_plan_shaders(billow_planner *planner, const billow_pass *pass, billow_error *error) {
    static const float view[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    static const float projection[16] = {[0] = 1, [5] = 1, [10] = -1, [11] = -1, [14] = -1};
    const billow_camera any = {view, projection, 1, 1};
    view_key key;
    if (read_camera(planner, &any, pass, &key, error)) {
        return NULL;
    }
    billow_begin_list(planner, DRAW_LIST, false, error);
    planner->picture.expects_any_weather = true;
    begin(planner, &any, pass, &key.lens, true);
    billow_expect_shaft_table(planner);
    billow_expect_shadows(planner);
    const billow_draw_list *list = billow_end_list(planner, error);
    billow_drop_list(planner); /* it changes nothing that the planner keeps count of */
    return list;
}

const billow_draw_list *billow_plan_draw(billow_planner *planner, const billow_camera *viewer, const billow_pass *pass,
                                         billow_error *error) {
    view_key key;
    if (read_camera(planner, viewer, pass, &key, error)) {
        return NULL;
    }
    if (!billow_is_up_to_date(planner)) {
        describe_failure(error, BILLOW_BAD_INPUT,
                         "the sky or its photograph has changed since it was last prepared: prepare it after "
                         "billow_sky_update, and before the pass that it is drawn in");
        return NULL;
    }
    const camera *lens = &key.lens;
    billow_begin_list(planner, DRAW_LIST, false, error);
    begin(planner, viewer, pass, lens, false);
    billow_give_hints(planner, lens);
    billow_begin_pass(planner, (billow_render_pass){.target = BILLOW_TARGET_OPEN_PASS,
                                                    .area = {0, 0, viewer->width, viewer->height}});
    const bool cached = needs_view(planner, pass);
    planner->picture.view = cached ? billow_views_find(&planner->views, &key, planner->frame->update_count) : NO_VIEW;
    if (planner->picture.view == NO_VIEW || !billow_draw_mosaic(planner, lens)) {
        billow_draw_layers(planner, lens, cached && billow_find_tiles(planner, lens), true);
    }
    billow_draw_volumes(planner, &key);
    if (shows_weather(&planner->picture.pass)) {
        billow_draw_flash(planner, lens);
        billow_draw_drops(planner, lens);
    }
    billow_draw_outlines(planner, lens);
    return billow_end_list(planner, error);
}

bool billow_planner_is_prepared(const billow_planner *planner, const billow_camera *viewer, const billow_pass *pass) {
    view_key key;
    if (read_camera(planner, viewer, pass, &key, NULL) || !billow_is_up_to_date(planner)) {
        return false;
    }
    const billow_pass chosen = pass ? *pass : billow_pass_defaults();
    const viewpoint host =
        billow_viewpoint_from_matrices(planner->frame, viewer->view, viewer->projection, chosen.clip_range);
    return billow_volumes_are_prepared(planner, &key, &host, &chosen) &&
           billow_shafts_are_prepared(planner, pass, &key.lens) &&
           (!needs_view(planner, pass) ||
            billow_views_find(&planner->views, &key, planner->frame->update_count) != NO_VIEW);
}
