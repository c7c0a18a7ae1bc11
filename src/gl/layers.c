/* The backdrop and then the layers from the top down, as one camera sees them. */
#include "gl/renderer.h"

void billow_gl_look_through(billow_gl *self, const camera *lens) {
    billow_camera_matrix(lens, self->uniforms.to_clip);
}

void billow_gl_enter_layer(billow_gl *self, const billow_frame_layer *layer) {
    self->uniforms.above_eye = layer->above_eye;
    self->uniforms.layer_height = layer->height;
    self->uniforms.light = layer->cloud_light;
}

void billow_gl_draw_sheet(billow_gl *self, const billow_frame_layer *layer, sine_range seen) {
    self->uniforms.sheet = layer->sheet;
    self->uniforms.light = layer->sheet_light;
    bind_texture(&self->gl, UNIT_PICTURE, self->patterns[layer->sheet.pattern].name);
    use_program(self, PROGRAM_SHEET);
    use_sampler(self, self->quick_sampler);
    billow_grid_draw(&self->gl, &self->sheet_mesh, seen);
    use_sampler(self, 0);
    self->uniforms.light = layer->cloud_light;
}

/* The lowest layer whose sheet hides everything above it, or -1. */
static int lowest_closed_layer(const billow_frame *frame, const billow_gl_pass *pass) {
    /* Over another backdrop, haze makes even a closed sheet transparent. */
    bool own_sky = pass->backdrop == BILLOW_BACKDROP_ATMOSPHERE && pass->output != BILLOW_OUTPUT_OPACITY;
    int layer = pass->clouds && own_sky ? frame->layer_count - 1 : -1;
    while (layer >= 0 && frame->layers[layer].sheet.closure * frame->layers[layer].sheet.opacity < 1) {
        layer--;
    }
    return layer;
}

int billow_gl_first_layer(const billow_gl *self, const billow_gl_pass *pass) {
    int closed = lowest_closed_layer(self->frame, pass);
    return !pass->clouds ? self->frame->layer_count : closed < 0 ? 0 : closed;
}

static void draw_backdrop(billow_gl *self, const camera *lens, sine_range seen, const billow_gl_pass *pass,
                          bool sky_hidden) {
    if (pass->output == BILLOW_OUTPUT_OPACITY || pass->backdrop == BILLOW_BACKDROP_NONE) {
        return;
    }
    if (pass->backdrop == BILLOW_BACKDROP_ATMOSPHERE) {
        billow_gl_draw_atmosphere(self, lens, seen, sky_hidden);
    } else {
        billow_gl_draw_photograph(self, lens, pass->backdrop);
    }
}

void billow_gl_draw_layers(billow_gl *self, const camera *lens, const billow_gl_pass *pass, bool tiled) {
    const billow_frame *frame = self->frame;
    const int closed = lowest_closed_layer(frame, pass);
    const sine_range seen = billow_camera_sines(lens);
    billow_gl_look_through(self, lens);
    draw_backdrop(self, lens, seen, pass, closed >= 0);
    for (int i = billow_gl_first_layer(self, pass); i < frame->layer_count; i++) {
        const billow_frame_layer *layer = &frame->layers[i];
        billow_gl_enter_layer(self, layer);
        if (layer->sheet.present && seen.highest > 0) {
            set_switch(&self->gl, GL_BLEND, i != closed);
            billow_gl_draw_sheet(self, layer, seen);
            count_pixels(self, lens, billow_camera_sky_share(lens));
        }
        self->gl.Enable(GL_BLEND);
        if (tiled) {
            billow_gl_place_tiles(self, lens, i);
        } else {
            billow_gl_draw_directly(self, lens, i, PROGRAM_SHADE_AND_PLACE);
        }
    }
}
