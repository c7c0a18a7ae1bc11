/* A planner's life, and that of its lists: begun, ended, and then submitted or dropped. */
#include "render/planner.h"

#include "core/look/cloud_style.h"

enum { SMALLEST_TEXTURE_LIMIT = 256, LARGEST_TEXTURE_LIMIT = 1 << 20, LARGEST_BLOCK_ALIGNMENT = 256 };

billow_planner_options billow_planner_defaults(void) {
    return (billow_planner_options){
        .quality = BILLOW_QUALITY_MEDIUM,
        .device = {.largest_texture = 2048, .largest_cubemap = 2048, .block_alignment = LARGEST_BLOCK_ALIGNMENT}};
}

billow_pass billow_pass_defaults(void) {
    return (billow_pass){.clouds = true, .dither = true, .discs = true, .disc_limit = BILLOW_HALF_FLOAT_LIMIT};
}

static billow_status check_device(const billow_device *device, billow_error *error) {
    if (!within(device->largest_texture, SMALLEST_TEXTURE_LIMIT, LARGEST_TEXTURE_LIMIT) ||
        !within(device->largest_cubemap, SMALLEST_TEXTURE_LIMIT, LARGEST_TEXTURE_LIMIT)) {
        return REFUSE(error, "the device's largest_texture and largest_cubemap must be %d to %d, not %d and %d",
                      SMALLEST_TEXTURE_LIMIT, LARGEST_TEXTURE_LIMIT, device->largest_texture, device->largest_cubemap);
    }
    const int alignment = device->block_alignment;
    if (!within(alignment, 1, LARGEST_BLOCK_ALIGNMENT) || (alignment & (alignment - 1))) {
        return REFUSE(error, "the device's block_alignment must be a power of two up to %d, not %d",
                      LARGEST_BLOCK_ALIGNMENT, alignment);
    }
    return CHECK_RESERVED(device, "the device's", error);
}

static billow_status check_options(const billow_sky *sky, const billow_planner_options *options, billow_error *error) {
    if (!sky) {
        return REFUSE(error, "the sky is NULL");
    }
    if (!within(options->quality, BILLOW_QUALITY_LOW, BILLOW_QUALITY_REFERENCE)) {
        return REFUSE(error, "there is no quality numbered %d", (int)options->quality);
    }
    return check_device(&options->device, error) || check_allocator(&options->allocator, error)
               ? BILLOW_BAD_INPUT
               : CHECK_RESERVED(options, "the options'", error);
}

billow_planner *billow_planner_create(const billow_sky *sky, const billow_planner_options *options,
                                      billow_error *error) {
    const billow_planner_options chosen = options ? *options : billow_planner_defaults();
    billow_planner *self = check_options(sky, &chosen, error) ? NULL : allocate(&chosen.allocator, sizeof *self, error);
    if (!self) {
        return NULL;
    }
    self->sky = sky;
    self->frame = self->uploads.frame = billow_sky_frame(sky);
    self->options = chosen;
    self->uploads.options = &self->options;
    self->uploads.textures = self->textures;
    billow_domes_make(&self->domes);
    billow_stars_unpack(self->stars);
    if (has_caches(self)) {
        billow_tiles_start(&self->tiles, chosen.quality, chosen.device.largest_texture);
        for (int i = 0; i < BILLOW_MAX_CAMERAS; i++) {
            billow_mosaic_start(&self->views.views[i].mosaic, chosen.quality, chosen.device.largest_texture,
                                &self->readings[i]);
        }
        self->shadows.reading = &self->readings[BILLOW_MAX_CAMERAS];
        self->spare_reading = &self->readings[BILLOW_MAX_CAMERAS + 1];
    }
    if (billow_list_create(&self->builder, &chosen.allocator, chosen.device.block_alignment, error)) {
        billow_planner_destroy(self);
        return NULL;
    }
    return self;
}

void billow_planner_destroy(billow_planner *planner) {
    if (planner) {
        const billow_allocator allocator = planner->options.allocator;
        billow_uploads_release(&planner->uploads);
        billow_list_destroy(&planner->builder);
        release(&allocator, planner);
    }
}

billow_status billow_check_pass(const billow_planner *self, const billow_pass *pass, billow_error *error) {
    if (!self) {
        return REFUSE(error, "the planner is NULL");
    }
    if (!pass) {
        return BILLOW_OK;
    }
    if (!within(pass->output, 0, BILLOW_OUTPUT_OPACITY) || !within(pass->backdrop, 0, BILLOW_BACKDROP_NONE) ||
        !within(pass->depth, 0, BILLOW_DEPTH_IGNORED)) {
        return REFUSE(error, "the pass has an unknown output, backdrop or depth; start from billow_pass_defaults()");
    }
    if (!within(pass->clip_range, 0, BILLOW_CLIP_MINUS_ONE_TO_ONE)) {
        return REFUSE(error, "there is no clip_range numbered %d", (int)pass->clip_range);
    }
    for (int i = 0; i < COUNT_OF(pass->scene_depth.area); i++) {
        if (!within(pass->scene_depth.area[i], 0, LARGEST_TEXTURE_LIMIT)) {
            return REFUSE(error, "the pass's scene_depth.area[%d] must be 0 to %d, not %d", i, LARGEST_TEXTURE_LIMIT,
                          pass->scene_depth.area[i]);
        }
    }
    if (!within(pass->disc_limit, 0, BILLOW_NO_DISC_LIMIT)) {
        return REFUSE(error, "the pass's disc_limit must be 0 to %g, not %g", BILLOW_NO_DISC_LIMIT, pass->disc_limit);
    }
    if (!within(pass->budget, 0, 1000)) {
        return REFUSE(error, "the pass's budget must be 0 to 1000 sky boxes, not %g", pass->budget);
    }
    for (int i = 0; i < COUNT_OF(pass->tone_values); i++) {
        if (!isfinite(pass->tone_values[i])) {
            return REFUSE(error, "the pass's tone_values[%d] is not a finite number", i);
        }
    }
    if (shows_photograph(pass) && !self->textures[TEXTURE_PHOTOGRAPH].format) {
        return REFUSE(error, "a dome or a box needs a photograph: give the renderer one first, with its set_panorama "
                             "or set_faces");
    }
    return CHECK_RESERVED(pass, "the pass's", error);
}

/* Uploads count only once submitted, so they need no undoing. The caches count a thing as drawn once it is planned. */
void billow_drop_list(billow_planner *self) {
    if (self->picture.kind == PREPARE_LIST) {
        billow_tiles_drop(&self->tiles, self->list_number);
        self->shafts.is_drawn &= self->shafts.list != self->list_number;
        if (self->picture.view != NO_VIEW) {
            billow_mosaic_drop(&self->views.views[self->picture.view].mosaic);
        }
    }
    self->picture.kind = NO_LIST;
}

static void forget_outdated_drawings(billow_planner *self) {
    const billow_frame *frame = self->frame;
    const billow_cloud_style *style = &frame->air.style;
    const float edges[] = {style->hardness - style->softness, style->rim, style->stepped, vividness_of(style)};
    bool restyled = false;
    for (int i = 0; i < COUNT_OF(edges); i++) {
        restyled = restyled || edges[i] != self->tiles_edges[i];
        self->tiles_edges[i] = edges[i];
    }
    const bool sharpened = self->tiles_are_coarse && !self->picture.has_coarse_sprites;
    self->tiles_are_coarse = self->picture.has_coarse_sprites;
    self->shadows.is_drawn &= !sharpened;
    self->shafts.is_drawn &= !sharpened;
    if (has_caches(self) && (restyled || sharpened || self->tiles_revision != frame->sprites_revision ||
                             self->tiles_as_photographed != frame->as_photographed)) {
        ring_forget_all(&self->tiles.ring);
        self->tiles_revision = frame->sprites_revision;
        self->tiles_as_photographed = frame->as_photographed;
    }
}

billow_status billow_begin_list(billow_planner *self, list_kind kind, bool may_be_soft, billow_error *error) {
    billow_drop_list(self);
    billow_list_reset(&self->builder);
    self->list_number++;
    self->listed_update_count = self->frame->update_count;
    self->list = (billow_draw_list){.textures = self->textures,
                                    .vertices = self->domes.vertices,
                                    .indices = self->domes.indices,
                                    .vertex_count = self->domes.vertex_count,
                                    .index_count = self->domes.index_count,
                                    .depth = BILLOW_DEPTH_IGNORED,
                                    .shadow_texture = BILLOW_NO_TEXTURE};
    may_be_soft = may_be_soft && self->options.soft_start && has_caches(self);
    const sprite_haste haste = !may_be_soft                                 ? SPRITES_IN_FULL
                               : kind == PREPARE_LIST && self->has_prepared ? SPRITES_SHARPENING
                                                                            : SPRITES_AS_THEY_ARE;
    const billow_status status =
        kind == DRAW_LIST ? BILLOW_OK : billow_uploads_list(&self->uploads, &self->builder, haste, error);
    self->picture =
        (picture_state){.kind = status ? NO_LIST : kind, .view = NO_VIEW, .volume_view = NO_VIEW, .layers = WHOLE_SPAN};
    self->picture.has_coarse_sprites = (kind == DRAW_LIST ? self->uploads.held : self->uploads.listed).coarse_sprites;
    /* A scope or a mirror may be drawn before the main camera. */
    const bool is_first =
        !self->has_prepared || (!self->has_prepared_large && self->listed_update_count == self->first_update_count);
    self->picture.may_be_soft = may_be_soft;
    self->picture.is_soft = may_be_soft && (self->picture.has_coarse_sprites || is_first);
    self->picture.rehearses = may_be_soft && self->was_soft && !self->picture.is_soft;
    forget_outdated_drawings(self);
    return status;
}

const billow_draw_list *billow_end_list(billow_planner *self, billow_error *error) {
    if (billow_list_finish(&self->builder, &self->list, error)) {
        billow_drop_list(self);
        return NULL;
    }
    self->picture.stats.draw_calls += self->list.draw_count;
    return &self->list;
}

const billow_draw_list *billow_plan_uploads(billow_planner *planner, billow_error *error) {
    return billow_check_pass(planner, NULL, error) ||
                   billow_begin_list(planner, UPLOAD_LIST, !planner->uploads.held.sprites_revision, error)
               ? NULL
               : billow_end_list(planner, error);
}

const void *billow_planner_pixels(billow_planner *planner, int upload) {
    if (!planner || planner->picture.kind == NO_LIST || !within(upload, 0, planner->list.upload_count - 1)) {
        return NULL;
    }
    return billow_uploads_pixels(&planner->uploads, &planner->list.uploads[upload]);
}

static billow_stats sum_of(billow_stats a, billow_stats b) {
    return (billow_stats){.draw_calls = a.draw_calls + b.draw_calls,
                          .billboards = a.billboards + b.billboards,
                          .overdraw = a.overdraw + b.overdraw,
                          .shaded = a.shaded + b.shaded,
                          .resolution = b.resolution > 0 ? b.resolution : 1};
}

void billow_planner_submit(billow_planner *planner) {
    if (!planner || planner->picture.kind == NO_LIST) {
        return;
    }
    const picture_state *picture = &planner->picture;
    billow_stats *work = &planner->work[picture->view - NO_VIEW];
    if (picture->kind != DRAW_LIST) {
        billow_uploads_settle(&planner->uploads);
        planner->update_count = planner->listed_update_count;
    }
    if (picture->kind == PREPARE_LIST && picture->view != NO_VIEW) {
        sky_view *view = &planner->views.views[picture->view];
        view->submitted = true;
        planner->mosaic_is_cleared[picture->view] |= view->mosaic.in_use;
    }
    if (picture->volume_view != NO_VIEW) {
        planner->volume_views.views[picture->volume_view].submitted = true;
    }
    planner->shadows.is_drawn |= picture->casts_shadows;
    if (picture->kind == PREPARE_LIST) {
        planner->first_update_count =
            planner->has_prepared ? planner->first_update_count : planner->listed_update_count;
        planner->has_prepared = true;
        planner->has_prepared_large |= picture->may_be_soft;
        planner->was_soft = picture->may_be_soft ? picture->is_soft : planner->was_soft;
        *work = picture->stats;
    } else if (picture->kind != UPLOAD_LIST) {
        planner->stats = picture->kind == DRAW_LIST ? sum_of(*work, picture->stats) : picture->stats;
        planner->data_bytes = planner->list.data_bytes;
        *work = picture->kind == DRAW_LIST ? (billow_stats){0} : *work;
    }
    planner->picture.kind = NO_LIST;
}

bool billow_is_up_to_date(const billow_planner *self) {
    return self->update_count == self->frame->update_count && !billow_uploads_are_due(&self->uploads);
}

billow_stats billow_planner_statistics(const billow_planner *planner) {
    if (!planner) {
        return (billow_stats){0};
    }
    billow_stats stats = planner->stats;
    stats.gpu_bytes = planner->data_bytes + (size_t)planner->domes.vertex_count * 2 * sizeof(float) +
                      (size_t)planner->domes.index_count * sizeof(uint16_t);
    for (int i = 0; i < TEXTURE_COUNT; i++) {
        stats.gpu_bytes += billow_texture_bytes(&planner->textures[i]);
    }
    return stats;
}
