/* Keeps the mosaic's texture up to date, and shows it. */
#include "gl/renderer.h"

/* Radians a draw. Past the second it is a cut, or another view. */
#define SLOWEST_FAST_TURN 0.02f
#define FASTEST_TURN 0.35f
/* Clouds are shaded so many draws before the first patch that holds them is drawn. */
#define LEAD_DRAWS 6.0f

static const float transparent[4] = {0};

static bool prepare_texture(billow_gl *self) {
    const gl_table *gl = &self->gl;
    mosaic_texture *kept = &self->mosaic_texture;
    const int side = self->mosaic.slot_columns * SLOT_TEXELS;
    const texture_kind kind = needs_half_floats(self->mosaic.subject) ? TEXTURE_HALF_FLOATS : TEXTURE_PLAIN;
    if (side != kept->side || kind != kept->kind) {
        kept->side = side;
        kept->kind = kind;
        billow_texture_make(gl, &kept->picture, (texture_layout){side, side, 4, 1, kind, 0});
        kept->drawable = billow_texture_attach(gl, &kept->picture, kept->framebuffer);
        if (kept->drawable) {
            /* A new texture holds anything, and a NaN survives even a filter's weight of 0. */
            const draw_target host = billow_gl_begin_offscreen(gl, kept->framebuffer, side, side);
            gl->ClearBufferfv(GL_COLOR, 0, transparent);
            billow_gl_end_offscreen(gl, &host);
        }
    }
    return kept->drawable;
}

static int slot_x(const mosaic *self, int index) {
    return index % self->slot_columns * SLOT_TEXELS;
}

static int slot_y(const mosaic *self, int index) {
    return index / self->slot_columns * SLOT_TEXELS;
}

/* Returns whether the clouds went through the tiles. */
static bool draw_patches(billow_gl *self, const camera *lens, const billow_gl_pass *pass) {
    const gl_table *gl = &self->gl;
    const mosaic *plan = &self->mosaic;
    int slots[MOST_SLOTS];
    int count = 0;
    for (const shown_patch *shown = plan->shown; shown < plan->shown + plan->shown_count; shown++) {
        if (shown->needs_drawing) {
            slots[count] = shown->slot;
            self->patch_cameras[count++] =
                billow_patch_camera(plan->grid, shown->seen.which, plan->slots[shown->slot].drawn);
        }
    }
    bool tiled = billow_gl_shade_tiles(self, lens, self->patch_cameras, count, billow_gl_first_layer(self, pass));
    if (!count) {
        return tiled;
    }
    billow_gl_pass inside = *pass;
    inside.backdrop = plan->subject.own_sky ? BILLOW_BACKDROP_ATMOSPHERE : BILLOW_BACKDROP_NONE;
    GLint host_scissor[4];
    gl->GetIntegerv(GL_SCISSOR_BOX, host_scissor);
    draw_target host = billow_gl_begin_offscreen(gl, self->mosaic_texture.framebuffer, SLOT_TEXELS, SLOT_TEXELS);
    gl->Enable(GL_SCISSOR_TEST);
    for (int i = 0; i < count; i++) {
        const texel_box box = plan->slots[slots[i]].drawn;
        const int x = slot_x(plan, slots[i]) + box.low[0];
        const int y = slot_y(plan, slots[i]) + box.low[1];
        gl->Viewport(x, y, box.high[0] - box.low[0], box.high[1] - box.low[1]);
        gl->Scissor(x, y, box.high[0] - box.low[0], box.high[1] - box.low[1]);
        if (!plan->subject.own_sky) {
            gl->ClearBufferfv(GL_COLOR, 0, transparent);
        }
        billow_gl_draw_layers(self, &self->patch_cameras[i], &inside, tiled);
    }
    gl->Scissor(host_scissor[0], host_scissor[1], host_scissor[2], host_scissor[3]);
    billow_gl_end_offscreen(gl, &host);
    return tiled;
}

/* In a fast turn, large clouds would otherwise come due together, in the frames that have most patches to draw. */
static void prepare_for_turn(billow_gl *self, const camera *lens, const billow_gl_pass *pass) {
    const camera *last = &self->last_lens;
    const float turn = length3(sub3(lens->w, last->w));
    if (within(turn, SLOWEST_FAST_TURN, FASTEST_TURN)) {
        const float reach = 1 + LEAD_DRAWS + PI_F / 2 / (float)self->mosaic.grid.divisions / turn;
        const camera ahead = billow_camera_from_rows(mix3(last->x, lens->x, reach), mix3(last->y, lens->y, reach),
                                                     mix3(last->w, lens->w, reach), 1, 1);
        billow_gl_shade_ahead(self, &ahead, billow_gl_first_layer(self, pass));
    }
}

static patch_instance instance_of(const mosaic *plan, const shown_patch *shown, float texture_side) {
    const int origin[2] = {slot_x(plan, shown->slot), slot_y(plan, shown->slot)};
    const texel_box drawn = plan->slots[shown->slot].drawn;
    patch_instance instance;
    float3 corners[4];
    billow_patch_corners(plan->grid, shown->seen.which, corners);
    for (int i = 0; i < 4; i++) { /* left, bottom, right, top */
        const int axis = i % 2;
        const int edge = PATCH_BORDER + (i < 2 ? 0 : plan->grid.texels);
        const float last_middle = i < 2 ? (float)drawn.low[axis] + 0.5f : (float)drawn.high[axis] - 0.5f;
        store3(instance.corners[i], corners[i]);
        instance.corners[i][3] = (float)(origin[axis] + edge) / texture_side;
        instance.drawn[i] = ((float)origin[axis] + last_middle) / texture_side;
    }
    return instance;
}

static void show_patches(billow_gl *self) {
    const mosaic *plan = &self->mosaic;
    for (int i = 0; i < plan->shown_count; i++) {
        self->instances.patches[i] = instance_of(plan, &plan->shown[i], (float)self->mosaic_texture.side);
    }
    set_switch(&self->gl, GL_BLEND, !plan->subject.own_sky);
    bind_texture(&self->gl, UNIT_PICTURE, self->mosaic_texture.picture.name);
    use_program(self, PROGRAM_MOSAIC);
    billow_stream_draw(&self->gl, &self->patch_stream, GL_TRIANGLE_STRIP, self->instances.patches, plan->shown_count);
}

bool billow_gl_draw_mosaic(billow_gl *self, const camera *lens, const billow_gl_pass *pass) {
    const mosaic_subject subject = {pass->output, pass->backdrop == BILLOW_BACKDROP_ATMOSPHERE, pass->dither,
                                    self->uniforms.disc_limit};
    const bool too_bright = pass->output == BILLOW_OUTPUT_HDR && subject.disc_limit > BILLOW_HALF_FLOAT_LIMIT;
    const fineness wanted = fineness_for(lens, self->options.quality);
    if (pass->output == BILLOW_OUTPUT_OPACITY || too_bright ||
        !billow_mosaic_admit(&self->mosaic, self->sky, wanted, subject) || !prepare_texture(self) ||
        !billow_mosaic_plan(&self->mosaic, self->frame, lens)) {
        return false;
    }
    if (draw_patches(self, lens, pass)) {
        prepare_for_turn(self, lens, pass);
    }
    self->last_lens = *lens;
    billow_gl_look_through(self, lens);
    if (pass->backdrop == BILLOW_BACKDROP_DOME || pass->backdrop == BILLOW_BACKDROP_BOX) {
        billow_gl_draw_photograph(self, lens, pass->backdrop);
    }
    show_patches(self);
    count_pixels(self, lens, 1);
    return true;
}
