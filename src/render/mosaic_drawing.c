/* Keeps the mosaic's texture up to date, and shows it. */
#include "render/planner.h"

#include "shaders/blocks.h"

/* A camera that turns between prepare and draw, as a headset's does, is prepared this much wider. */
#define LATE_TURN_WIDENING 1.08f

enum { PATCH_CORNERS = 4 };

static mosaic_subject subject_of(const billow_pass *pass) {
    mosaic_subject subject = {pass->output, has_own_sky(pass), pass->dither, disc_limit_of(pass), {0}};
    const bool toned = pass->output == BILLOW_OUTPUT_DISPLAY || pass->output == BILLOW_OUTPUT_LINEAR;
    memcpy(subject.tone_values, pass->tone_values, toned ? sizeof subject.tone_values : 0);
    return subject;
}

static mosaic_request request_for(const billow_planner *self, const camera *lens) {
    const int first = billow_first_layer(self);
    const billow_sheet *highest = &self->frame->layers[first].sheet;
    const bool closed = has_own_sky(&self->picture.pass) && highest->closure * highest->opacity >= 1;
    return (mosaic_request){.subject = subject_of(&self->picture.pass),
                            .resolution = resolution_for(lens, self->options.quality),
                            .viewport_pixels = lens->pixel_area,
                            .showing = {first, BILLOW_MAX_FRAME_LAYERS, !closed},
                            .budget = self->picture.pass.budget};
}

/* BILLOW_FORMAT_NONE if no texture of the device's can hold this picture. */
static billow_texture_format format_for(const billow_planner *self) {
    const mosaic_subject subject = subject_of(&self->picture.pass);
    const bool too_bright = subject.output == BILLOW_OUTPUT_HDR && subject.disc_limit > BILLOW_HALF_FLOAT_LIMIT;
    if (subject.output == BILLOW_OUTPUT_OPACITY || too_bright) {
        return BILLOW_FORMAT_NONE;
    }
    return !needs_half_floats(subject)              ? BILLOW_FORMAT_RGBA8
           : self->options.device.draws_half_floats ? BILLOW_FORMAT_RGBA16F
                                                    : BILLOW_FORMAT_NONE;
}

static bool is_opaque(const billow_planner *self, int stratum_index) {
    return stratum_index == 0 && has_own_sky(&self->picture.pass);
}

void billow_expect_mosaic(billow_planner *self, bool preparing) {
    const billow_texture_format format = format_for(self);
    if (format && is_opaque(self, 0)) {
        billow_expect_program(self, PROGRAM_MOSAIC, BILLOW_BLEND_NONE, BILLOW_FORMAT_NONE);
        billow_expect_program(self, PROGRAM_BACKED_MOSAIC, BILLOW_BLEND_NONE, BILLOW_FORMAT_NONE);
    }
    if (format) {
        billow_expect_program(self, PROGRAM_MOSAIC, BILLOW_BLEND_OVER, BILLOW_FORMAT_NONE);
    }
    if (format && preparing) {
        billow_expect_layers(self, format, false);
        billow_expect_program(self, PROGRAM_CLEAR, BILLOW_BLEND_NONE, format);
    }
}

/* Transposed, as billow_patch_camera sees it. */
static billow_rectangle drawn_area(const page_pool *pool, const mosaic_page *page) {
    const int index = (int)(page - pool->pages);
    const texel_box box = page->drawn;
    return (billow_rectangle){index % pool->columns * PAGE_TEXELS, index / pool->columns * PAGE_TEXELS,
                              box.high[1] - box.low[1], box.high[0] - box.low[0]};
}

/* The mosaic has forgotten its patches whenever its texture has to change. */
static void begin_mosaic_pass(billow_planner *self, const page_pool *pool, billow_rectangle first_area) {
    const int view = self->picture.view;
    const billow_texture wanted = {format_for(self), pool->columns * PAGE_TEXELS, pool->rows * PAGE_TEXELS, 1, 1, 1};
    billow_texture *texture = &self->textures[TEXTURE_MOSAICS + view];
    if (memcmp(texture, &wanted, sizeof wanted) != 0) {
        *texture = wanted;
        self->mosaic_is_cleared[view] = false;
    }
    /* A new texture of floats may hold a NaN, which survives even a filter's weight of 0. */
    const bool clears = !self->mosaic_is_cleared[view] && wanted.format != BILLOW_FORMAT_RGBA8;
    const billow_rectangle area = clears ? (billow_rectangle){0, 0, wanted.width, wanted.height} : first_area;
    billow_begin_pass(self, (billow_render_pass){.target = TEXTURE_MOSAICS + view, .area = area, .clears = clears});
}

static void clear_viewport(billow_planner *self) {
    billow_use_program(self, PROGRAM_CLEAR, BILLOW_BLEND_NONE, NO_BINDING);
    billow_list_draw(&self->builder, 0, 3, 1);
}

/* Many drivers finish a shader only when it is first used, which would halt a camera's first turn toward the sun. This
 * draws one texel of that view, where a page is about to be drawn over it. */
static void rehearse(billow_planner *self, billow_rectangle area) {
    const camera sunward = billow_camera_toward_light(self->frame, 1);
    billow_list_set_viewport(&self->builder, (billow_rectangle){area.x, area.y, 1, 1});
    clear_viewport(self);
    billow_draw_layers(self, &sunward, false, false);
}

/* Clouds are shaded straight into the patches. Going through the tiles would filter them once more. */
static void draw_patches(billow_planner *self, const mosaic *plan) {
    int count = 0;
    for (const mosaic_page *page = plan->pool.pages; page < plan->pool.pages + page_count(&plan->pool); page++) {
        if (!page->listed) {
            continue;
        }
        if (count++ == 0) {
            begin_mosaic_pass(self, &plan->pool, drawn_area(&plan->pool, page));
            if (self->picture.rehearses) {
                rehearse(self, drawn_area(&plan->pool, page));
            }
        }
        billow_list_set_viewport(&self->builder, drawn_area(&plan->pool, page));
        if (page->bare || (page->stratum != BACKING && !is_opaque(self, page->stratum))) {
            clear_viewport(self);
        }
        self->picture.layers = page->stratum == BACKING ? BACKDROP_SPAN : plan->strata[page->stratum].layers;
        self->picture.layers.backdrop = self->picture.layers.backdrop && !page->bare;
        const camera lens = billow_patch_camera(&page->map, page->drawn);
        billow_draw_layers(self, &lens, false, false);
    }
    self->picture.layers = WHOLE_SPAN;
}

bool billow_prepare_mosaic(billow_planner *self, const camera *lens) {
    sky_view *view = &self->views.views[self->picture.view];
    mosaic *plan = &view->mosaic;
    const float narrowing = 1 / LATE_TURN_WIDENING;
    const camera wider = billow_camera_from_rows(scale3(lens->x, narrowing), scale3(lens->y, narrowing), lens->w, 1, 1);
    mosaic_request request = request_for(self, lens);
    request.whole_cost = billow_drawing_cost(self->frame, request.showing, false);
    request.is_soft = self->picture.is_soft;
    if (!format_for(self) || !billow_mosaic_admit(plan, self->sky, &request, &self->spare_reading)) {
        billow_mosaic_reset(plan);
        self->textures[TEXTURE_MOSAICS + self->picture.view] = (billow_texture){0};
        return false;
    }
    if (!billow_mosaic_plan(plan, self->frame, view->turns_late ? &wider : lens)) {
        return false;
    }
    draw_patches(self, plan);
    return true;
}

static mosaic_patch instance_of(const page_pool *pool, const mosaic_page *page, face_box box) {
    const float size[2] = {(float)(pool->columns * PAGE_TEXELS), (float)(pool->rows * PAGE_TEXELS)};
    const billow_rectangle area = drawn_area(pool, page);
    mosaic_patch instance = {.drawn = {((float)area.x + 0.5f) / size[0], ((float)area.y + 0.5f) / size[1],
                                       ((float)(area.x + area.width) - 0.5f) / size[0],
                                       ((float)(area.y + area.height) - 0.5f) / size[1]}};
    float3 corners[PATCH_CORNERS];
    billow_box_corners(box, corners);
    for (int i = 0; i < PATCH_CORNERS; i++) {
        float texel[2];
        billow_texel_toward(&page->map, carried_back(slide_of_page(page), corners[i]), texel);
        store3(instance.corners[i], corners[i]);
        instance.corners[i][3] = (texel[1] + (float)(area.x - page->drawn.low[1])) / size[0];
        instance.rows[i] = (texel[0] + (float)(area.y - page->drawn.low[0])) / size[1];
    }
    return instance;
}

/* Shows the pieces that have a backing, or those that have none. Returns whether there are any of the other kind. */
static bool show_pieces(billow_planner *self, mosaic *plan, int index, bool backed) {
    billow_use_program(self, backed ? PROGRAM_BACKED_MOSAIC : PROGRAM_MOSAIC,
                       is_opaque(self, index) ? BILLOW_BLEND_NONE : BILLOW_BLEND_OVER,
                       (billow_binding){.texture = (int8_t)(TEXTURE_MOSAICS + self->picture.view)});
    bool others = false;
    for (int i = 0; i < plan->seen_count; i++) {
        shown_piece pieces[MAX_PATCH_PIECES];
        const int count = billow_mosaic_pieces(plan, index, &plan->seen[i], pieces);
        for (const shown_piece *piece = pieces; piece < pieces + count; piece++) {
            if (piece->page->bare != backed) {
                others = true;
                continue;
            }
            mosaic_patch instances[2] = {instance_of(&plan->pool, piece->page, piece->box)};
            if (backed) {
                instances[1] = instance_of(&plan->pool, piece->backing, piece->box);
            }
            billow_list_draw_instance(&self->builder, PATCH_CORNERS, instances, (backed ? 2 : 1) * sizeof *instances);
        }
    }
    return others;
}

bool billow_draw_mosaic(billow_planner *self, const camera *lens) {
    sky_view *view = &self->views.views[self->picture.view];
    mosaic *plan = &view->mosaic;
    const mosaic_request request = request_for(self, lens);
    if (!billow_mosaic_suits(plan, &request) || !reading_is_current(plan->reading, self->frame)) {
        return false;
    }
    if (!billow_mosaic_look_up(plan, lens)) {
        view->turns_late = true;
        return false;
    }
    billow_look_through(self, lens);
    if (shows_photograph(&self->picture.pass)) {
        billow_draw_photograph(self, lens);
    }
    for (int i = 0; i < plan->stratum_count; i++) {
        if (show_pieces(self, plan, i, false)) {
            show_pieces(self, plan, i, true);
        }
        count_pixels(self, lens, i ? billow_camera_sky_share(lens) : 1);
    }
    self->picture.stats.resolution = texels_per_radian_of(plan->cut.grid) / lens->pixels_per_radian;
    return true;
}
