/* A list's passes and draws. */
#include "backends/gl/renderer.h"

static void bind_slot(billow_gl *self, const billow_draw_list *list, int slot, billow_binding binding) {
    if (binding.texture == BILLOW_SCENE_DEPTH_TEXTURE) {
        bind_texture(&self->gl, slot, GL_TEXTURE_2D, (GLuint)list->scene_depth);
        self->gl.BindSampler((GLuint)slot, self->samplers[NEAREST_SAMPLER]);
        return;
    }
    gl_texture *texture = &self->textures[binding.texture];
    bind_texture(&self->gl, slot, target_of(&texture->layout), texture->name);
    self->gl.BindSampler((GLuint)slot, self->samplers[binding.sampler]);
    if (texture->base_level != binding.level) {
        texture->base_level = binding.level;
        self->gl.TexParameteri(target_of(&texture->layout), GL_TEXTURE_BASE_LEVEL, binding.level);
    }
}

/* `last` is the draw before in this pass, or NULL. */
static void run_draw(billow_gl *self, const billow_draw_list *list, const billow_draw *draw, const billow_draw *last) {
    static const GLenum modes[] = {GL_TRIANGLES, GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_LINE_STRIP};
    const gl_table *gl = &self->gl;
    const billow_pipeline *pipeline = &list->pipelines[draw->pipeline];
    const bool is_mesh = pipeline->primitive == BILLOW_PRIMITIVE_MESH;
    if (!last || last->pipeline != draw->pipeline) {
        gl->UseProgram(self->programs[pipeline->shader]);
        gl->BindVertexArray(self->vertex_arrays[is_mesh]);
        set_switch(gl, GL_BLEND, pipeline->blend != BILLOW_BLEND_NONE);
        gl->BlendFunc(pipeline->blend == BILLOW_BLEND_DARKEN ? GL_ZERO : GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
    for (int i = 0; i < BILLOW_BLOCK_COUNT; i++) {
        if (!last || last->blocks[i] != draw->blocks[i]) {
            gl->BindBufferRange(GL_UNIFORM_BUFFER, (GLuint)(FIRST_BLOCK_BINDING + i), self->buffers[BLOCK_BUFFER],
                                (GLintptr)draw->blocks[i], BILLOW_BLOCK_BYTES(i));
        }
    }
    for (int i = 0; i < BILLOW_SLOT_COUNT; i++) {
        if (draw->bindings[i].texture != BILLOW_NO_TEXTURE &&
            (!last || memcmp(&last->bindings[i], &draw->bindings[i], sizeof *draw->bindings) != 0)) {
            bind_slot(self, list, i, draw->bindings[i]);
        }
    }
    if (is_mesh) {
        gl->DrawElements(GL_TRIANGLES, draw->count, GL_UNSIGNED_SHORT,
                         (const void *)((uintptr_t)draw->first_index * 2));
    } else {
        gl->DrawArraysInstanced(modes[pipeline->primitive], 0, draw->count, draw->instances);
    }
}

static float far_depth_of(const billow_draw_list *list) {
    return list->depth == BILLOW_DEPTH_FAR_IS_ZERO ? 0.0f : 1.0f;
}

static void run_draws(billow_gl *self, const billow_draw_list *list, const billow_render_pass *pass) {
    const billow_draw *first = list->draws + pass->first_draw;
    if (pass->clears) {
        self->gl.ClearBufferfv(GL_COLOR, 0, pass->clear_colour);
    }
    for (const billow_draw *draw = first; draw < first + pass->draw_count; draw++) {
        if (pass->target != BILLOW_TARGET_OPEN_PASS) {
            self->gl.Viewport(draw->viewport.x, draw->viewport.y, draw->viewport.width, draw->viewport.height);
        } else if (draw == first || draw->has_depth != draw[-1].has_depth) {
            billow_gl_set_depth_range(&self->gl, draw->has_depth ? 0 : far_depth_of(list),
                                      draw->has_depth ? 1 : far_depth_of(list));
        }
        run_draw(self, list, draw, draw > first ? draw - 1 : NULL);
    }
}

static billow_status run_cubemap_pass(billow_gl *self, const billow_draw_list *list, const billow_render_pass *pass,
                                      GLuint cubemap, billow_error *error) {
    const gl_table *gl = &self->gl;
    billow_status status = BILLOW_OK;
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_CUBE_MAP_POSITIVE_X + pass->face,
                             cubemap, 0);
    if (gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) {
        run_draws(self, list, pass);
    } else if (gl->GetError() != GL_NO_ERROR) {
        /* GL cannot say what kind a texture is, except by an error, which the host should not be left with. */
        status = REFUSE(error, "texture %u is not a cubemap", cubemap);
    } else {
        status = REFUSE(error, "face %d of the cubemap has no storage, or a format that this device cannot draw into",
                        pass->face);
    }
    /* Or the host's cubemap would live on here after the host has deleted it. */
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    return status;
}

billow_status billow_gl_run(billow_gl *self, const billow_draw_list *list, GLuint cubemap, billow_error *error) {
    const gl_table *gl = &self->gl;
    billow_status status = billow_gl_update_objects(self, list, error);
    if (!status && list->draw_count) {
        /* Respecifying the store lets the driver hand over a free one, where an update would wait for the GPU. */
        gl->BindBuffer(GL_UNIFORM_BUFFER, self->buffers[BLOCK_BUFFER]);
        gl->BufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)list->data_bytes, list->data, GL_STREAM_DRAW);
    }
    for (const billow_render_pass *pass = list->passes; !status && pass < list->passes + list->pass_count; pass++) {
        if (pass->target == BILLOW_TARGET_OPEN_PASS) {
            set_switch(gl, GL_DEPTH_TEST, list->depth != BILLOW_DEPTH_IGNORED);
            gl->DepthFunc(far_depth_of(list) > 0 ? GL_LEQUAL : GL_GEQUAL);
            run_draws(self, list, pass);
            continue;
        }
        const bool is_cubemap = pass->target == BILLOW_TARGET_CUBEMAP;
        const draw_target host = billow_gl_begin_offscreen(gl, is_cubemap ? self->spare_framebuffer
                                                                          : self->textures[pass->target].framebuffer);
        if (is_cubemap) {
            status = run_cubemap_pass(self, list, pass, cubemap, error);
        } else {
            run_draws(self, list, pass);
        }
        billow_gl_end_offscreen(gl, &host);
    }
    if (!status) {
        billow_planner_submit(self->planner);
    }
    return status;
}
