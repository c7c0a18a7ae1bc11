/* The backdrop and then the layers from the top down, as one camera sees them. */
#include "render/planner.h"

#include "render/curtains.h"

static bool shows_atmosphere(const billow_pass *pass) {
    return has_own_sky(pass) && pass->output != BILLOW_OUTPUT_OPACITY;
}

/* The lowest layer whose sheet hides everything above it, or -1. */
static int lowest_closed_layer(const billow_planner *self) {
    const billow_frame *frame = self->frame;
    /* Over another backdrop, haze makes even a closed sheet transparent. */
    int layer = self->picture.pass.clouds && shows_atmosphere(&self->picture.pass) ? frame->layer_count - 1 : -1;
    while (layer >= 0 && (!frame->layers[layer].sheet.present ||
                          frame->layers[layer].sheet.closure * frame->layers[layer].sheet.opacity < 1)) {
        layer--;
    }
    return layer;
}

int billow_first_layer(const billow_planner *self) {
    const int closed = lowest_closed_layer(self);
    return !self->picture.pass.clouds ? self->frame->layer_count : closed < 0 ? 0 : closed;
}

void billow_expect_layers(billow_planner *self, billow_texture_format target, bool tiled) {
    const billow_pass *pass = &self->picture.pass;
    const bool for_host = target == BILLOW_FORMAT_NONE;
    if (shows_atmosphere(pass)) {
        billow_expect_program(self, PROGRAM_SKY, BILLOW_BLEND_NONE, target);
        billow_expect_heavens(self, target);
    } else if (for_host && shows_photograph(pass)) {
        billow_expect_program(self, billow_photograph_program(self), BILLOW_BLEND_NONE, target);
    }
    if (!pass->clouds) {
        return;
    }
    billow_expect_program(self, PROGRAM_SHEET, BILLOW_BLEND_OVER, target);
    billow_expect_program(self, PROGRAM_FLAT_SHEET, BILLOW_BLEND_OVER, target);
    billow_expect_program(self, PROGRAM_SHADE_AND_PLACE, BILLOW_BLEND_OVER, target);
    if (pass->output != BILLOW_OUTPUT_OPACITY) {
        billow_expect_program(self, PROGRAM_SHADE_AND_PLACE_ONE, BILLOW_BLEND_OVER, target);
    }
    if (shows_atmosphere(pass)) {
        billow_expect_program(self, PROGRAM_SHEET, BILLOW_BLEND_NONE, target);
        billow_expect_program(self, PROGRAM_FLAT_SHEET, BILLOW_BLEND_NONE, target);
    }
    if (tiled) {
        billow_expect_program(self, PROGRAM_PLACE_TILES, BILLOW_BLEND_OVER, target);
    }
    if (pass->output != BILLOW_OUTPUT_OPACITY && (expects_storms(self) || billow_has_gloom(self->frame))) {
        billow_expect_program(self, PROGRAM_CURTAINS, BILLOW_BLEND_OVER, target);
    }
    billow_expect_shafts(self, target);
    if (for_host && pass->outlines) {
        billow_expect_program(self, PROGRAM_OUTLINES, BILLOW_BLEND_OVER, target);
    }
}

void billow_draw_sheet(billow_planner *self, int layer, sine_range seen, billow_blend blend) {
    billow_enter_layer(self, layer, true);
    const billow_sheet *sheet = &self->frame->layers[layer].sheet;
    const bool flat = sheet->relief == 0 && blend != BILLOW_BLEND_DARKEN;
    billow_use_program(self, flat ? PROGRAM_FLAT_SHEET : PROGRAM_SHEET, blend,
                       billow_pattern_binding(self, sheet->pattern));
    billow_dome_draw(&self->domes, SHEET_DOME, seen, &self->builder);
}

void billow_draw_layers(billow_planner *self, const camera *lens, bool tiled, bool over_photograph) {
    const billow_frame *frame = self->frame;
    const int closed = lowest_closed_layer(self);
    const sine_range seen = billow_camera_sines(lens);
    billow_look_through(self, lens);
    const layer_span span = self->picture.layers;
    if (span.backdrop && shows_atmosphere(&self->picture.pass)) {
        billow_draw_atmosphere(self, lens, seen, closed >= 0);
    } else if (over_photograph && shows_photograph(&self->picture.pass)) {
        billow_draw_photograph(self, lens);
    }
    for (int i = billow_first_layer(self); i < frame->layer_count; i++) {
        if (i < span.first || i >= span.end) {
            continue;
        }
        if (frame->layers[i].sheet.present && seen.highest > 0) {
            billow_draw_sheet(self, i, seen, i == closed ? BILLOW_BLEND_NONE : BILLOW_BLEND_OVER);
            count_pixels(self, lens, billow_camera_sky_share(lens));
        }
        if (!frame->layers[i].cloud_count) {
            continue;
        }
        billow_enter_layer(self, i, false);
        if (tiled) {
            billow_draw_visible(self, lens, i);
        } else {
            billow_draw_directly(self, lens, i, false);
        }
    }
    if (span.end >= frame->layer_count) {
        billow_draw_curtains(self, lens);
        billow_draw_shafts(self, lens);
    }
}

void billow_draw_outlines(billow_planner *self, const camera *lens) {
    for (int i = billow_first_layer(self); self->picture.pass.outlines && i < self->frame->layer_count; i++) {
        billow_enter_layer(self, i, false);
        billow_draw_directly(self, lens, i, true);
    }
}
