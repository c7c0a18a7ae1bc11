/* Keeps the mosaic's texture up to date, and shows it. */
#include "render/planner.h"

#include "shaders/blocks.h"

/* Radians a frame. Past the second it is a cut. */
#define SLOWEST_FAST_TURN 0.02f
#define FASTEST_TURN 0.35f
/* Clouds are shaded so many frames before the first patch that holds them is drawn. */
#define LEAD_FRAMES 6.0f
/* A camera that turns between prepare and draw, as a headset's does, is prepared this much wider. */
#define LATE_TURN_WIDENING 1.08f

enum { PATCH_CORNERS = 4 };

static mosaic_subject subject_of(const billow_pass *pass) {
    mosaic_subject subject = {pass->output, has_own_sky(pass), pass->dither, disc_limit_of(pass), {0}};
    const bool toned = pass->output == BILLOW_OUTPUT_DISPLAY || pass->output == BILLOW_OUTPUT_LINEAR;
    memcpy(subject.tone_values, pass->tone_values, toned ? sizeof subject.tone_values : 0);
    return subject;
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

static billow_blend showing_blend(const billow_planner *self) {
    return has_own_sky(&self->picture.pass) ? BILLOW_BLEND_NONE : BILLOW_BLEND_OVER;
}

void billow_expect_mosaic(billow_planner *self, bool preparing) {
    const billow_texture_format format = format_for(self);
    if (format) {
        billow_expect_program(self, PROGRAM_MOSAIC, showing_blend(self), BILLOW_FORMAT_NONE);
    }
    if (format && preparing) {
        billow_expect_layers(self, format, true);
        if (!has_own_sky(&self->picture.pass)) {
            billow_expect_program(self, PROGRAM_CLEAR, BILLOW_BLEND_NONE, format);
        }
    }
}

static int page_x(const mosaic *plan, int page) {
    return page % plan->page_columns * PAGE_TEXELS;
}

static int page_y(const mosaic *plan, int page) {
    return page / plan->page_columns * PAGE_TEXELS;
}

static billow_rectangle drawn_area(const mosaic *plan, int page) {
    const texel_box box = plan->pages[page].drawn;
    return (billow_rectangle){page_x(plan, page) + box.low[0], page_y(plan, page) + box.low[1],
                              box.high[0] - box.low[0], box.high[1] - box.low[1]};
}

/* The mosaic has forgotten its patches whenever its texture has to change. */
static void begin_mosaic_pass(billow_planner *self, const mosaic *plan, billow_rectangle first_area) {
    const int view = self->picture.view;
    const int side = plan->page_columns * PAGE_TEXELS;
    billow_texture *texture = &self->textures[TEXTURE_MOSAICS + view];
    if (texture->width != side || texture->format != format_for(self)) {
        *texture = (billow_texture){format_for(self), side, side, 1, 1, 1};
        self->mosaic_is_cleared[view] = false;
    }
    /* A new texture holds anything, and a NaN survives even a filter's weight of 0. */
    const bool clears = !self->mosaic_is_cleared[view];
    billow_begin_pass(self, (billow_render_pass){.target = TEXTURE_MOSAICS + view,
                                                 .area = clears ? (billow_rectangle){0, 0, side, side} : first_area,
                                                 .clears = clears});
}

/* Returns whether the clouds went through the tiles. */
static bool draw_patches(billow_planner *self, const mosaic *plan, const camera *lens) {
    camera cameras[MAX_PAGES];
    int pages[MAX_PAGES];
    int count = 0;
    for (const shown_patch *shown = plan->shown; shown < plan->shown + plan->shown_count; shown++) {
        if (shown->needs_drawing) {
            pages[count] = shown->page;
            cameras[count++] = billow_patch_camera(plan->grid, shown->seen.which, plan->pages[shown->page].drawn);
        }
    }
    const bool tiled = billow_shade_tiles(self, lens, count ? cameras : NULL, count);
    self->picture.stats.billboards += tiled ? self->visible_ends[self->frame->layer_count - 1] : 0;
    for (int i = 0; i < count; i++) {
        if (i == 0) {
            begin_mosaic_pass(self, plan, drawn_area(plan, pages[i]));
        }
        billow_list_set_viewport(&self->builder, drawn_area(plan, pages[i]));
        if (!plan->subject.own_sky) {
            billow_use_program(self, PROGRAM_CLEAR, BILLOW_BLEND_NONE, NO_BINDING);
            billow_list_draw(&self->builder, 0, 3, 1);
        }
        billow_draw_layers(self, &cameras[i], tiled, false);
    }
    return tiled;
}

/* In a fast turn, large clouds would otherwise come due together, in the frames that have most patches to draw. */
static void prepare_for_turn(billow_planner *self, const mosaic *plan, const camera *lens, const camera *last) {
    const float turn = length3(sub3(lens->w, last->w));
    if (within(turn, SLOWEST_FAST_TURN, FASTEST_TURN)) {
        const float reach = 1 + LEAD_FRAMES + PI_F / 2 / (float)plan->grid.divisions / turn;
        const camera ahead = billow_camera_from_rows(mix3(last->x, lens->x, reach), mix3(last->y, lens->y, reach),
                                                     mix3(last->w, lens->w, reach), 1, 1);
        billow_shade_ahead(self, lens, &ahead);
    }
}

bool billow_prepare_mosaic(billow_planner *self, const camera *lens, const camera *last_lens) {
    sky_view *view = &self->views.views[self->picture.view];
    mosaic *plan = &view->mosaic;
    const float narrowing = 1 / LATE_TURN_WIDENING;
    const camera wider = billow_camera_from_rows(scale3(lens->x, narrowing), scale3(lens->y, narrowing), lens->w, 1, 1);
    if (!format_for(self) || !billow_mosaic_admit(plan, self->sky, resolution_for(lens, self->options.quality),
                                                  subject_of(&self->picture.pass), &self->spare_reading)) {
        billow_mosaic_reset(plan);
        self->textures[TEXTURE_MOSAICS + self->picture.view] = (billow_texture){0};
        return false;
    }
    if (!billow_mosaic_plan(plan, self->frame, view->turns_late ? &wider : lens)) {
        return false;
    }
    if (draw_patches(self, plan, lens)) {
        prepare_for_turn(self, plan, lens, last_lens);
    }
    return true;
}

static mosaic_patch instance_of(const mosaic *plan, const shown_patch *shown) {
    const float texture_side = (float)(plan->page_columns * PAGE_TEXELS);
    const int origin[2] = {page_x(plan, shown->page), page_y(plan, shown->page)};
    const texel_box drawn = plan->pages[shown->page].drawn;
    mosaic_patch instance = {0};
    float3 corners[4];
    billow_patch_corners(plan->grid, shown->seen.which, corners);
    for (int i = 0; i < 4; i++) { /* left, bottom, right, top */
        const int axis = i % 2;
        const int edge = PATCH_BORDER + (i < 2 ? 0 : plan->grid.texels);
        const float last_middle = i < 2 ? (float)drawn.low[axis] + 0.5f : (float)drawn.high[axis] - 0.5f;
        store3(instance.corners[i], corners[i]);
        instance.edges[i] = (float)(origin[axis] + edge) / texture_side;
        instance.drawn[i] = ((float)origin[axis] + last_middle) / texture_side;
    }
    return instance;
}

bool billow_draw_mosaic(billow_planner *self, const camera *lens) {
    sky_view *view = &self->views.views[self->picture.view];
    mosaic *plan = &view->mosaic;
    if (!billow_mosaic_suits(plan, resolution_for(lens, self->options.quality), subject_of(&self->picture.pass)) ||
        !reading_is_current(plan->reading, self->frame)) {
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
    billow_use_program(self, PROGRAM_MOSAIC, showing_blend(self),
                       (billow_binding){.texture = (int8_t)(TEXTURE_MOSAICS + self->picture.view)});
    for (int i = 0; i < plan->shown_count; i++) {
        const mosaic_patch instance = instance_of(plan, &plan->shown[i]);
        billow_list_draw_instance(&self->builder, PATCH_CORNERS, &instance, sizeof instance);
    }
    count_pixels(self, lens, 1);
    return true;
}
