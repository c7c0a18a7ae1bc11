#include "backends/gl/host_state.h"

#include <string.h>

/* We want all of these off, but for blending and seamless cubemaps. The host's scissor and stencil tests stay, as they
 * say where we may draw. */
static const GLenum switches[SWITCH_COUNT] = {
    GL_BLEND, GL_DEPTH_TEST, GL_CULL_FACE, GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_COVERAGE,
    /* Desktop GL only, from here. */
    GL_TEXTURE_CUBE_MAP_SEAMLESS, GL_COLOR_LOGIC_OP, GL_PRIMITIVE_RESTART, GL_POLYGON_SMOOTH, GL_SAMPLE_ALPHA_TO_ONE,
    GL_SAMPLE_MASK, GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE1, GL_CLIP_DISTANCE2, GL_CLIP_DISTANCE3, GL_CLIP_DISTANCE4,
    GL_CLIP_DISTANCE5, GL_CLIP_DISTANCE6, GL_CLIP_DISTANCE7};
enum { SHARED_SWITCH_COUNT = 7, SEAMLESS_SWITCH = SHARED_SWITCH_COUNT };

/* The last is desktop GL's only. */
static const GLenum unpack_settings[UNPACK_COUNT] = {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                                     GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SWAP_BYTES};

static const GLenum blending_settings[BLENDING_COUNT] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                                         GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                                         GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

static int switch_count(const gl_table *gl) {
    return is_desktop_gl(gl) ? SWITCH_COUNT : SHARED_SWITCH_COUNT;
}

static int unpack_count(const gl_table *gl) {
    return is_desktop_gl(gl) ? UNPACK_COUNT : UNPACK_COUNT - 1;
}

/* Our shaders have one output, which would leave rubbish in a G-buffer's other attachments. */
static void narrow_draw_buffers(const gl_table *gl, host_state *host) {
    const int limit = gl_integer(gl, GL_MAX_DRAW_BUFFERS);
    host->draw_buffer_count = 0;
    for (int i = 0; i < limit && i < MAX_DRAW_BUFFERS; i++) {
        host->draw_buffers[i] = (GLenum)gl_integer(gl, GL_DRAW_BUFFER0 + i);
        host->draw_buffer_count = host->draw_buffers[i] == GL_NONE ? host->draw_buffer_count : i + 1;
    }
    if (host->draw_buffer_count > 1) {
        gl->DrawBuffers(1, host->draw_buffers);
    }
}

static void save_other_buffers(const gl_table *gl, host_state *host) {
    const int limit = is_desktop_gl(gl) || gl->ARB_draw_buffers_blend ? gl_integer(gl, GL_MAX_DRAW_BUFFERS) : 1;
    host->buffer_count = limit < MAX_DRAW_BUFFERS ? limit : MAX_DRAW_BUFFERS;
    for (int i = 1; i < host->buffer_count; i++) {
        buffer_state *buffer = &host->buffers[i];
        buffer->blends = gl->IsEnabledi(GL_BLEND, (GLuint)i);
        gl->GetIntegeri_v(GL_COLOR_WRITEMASK, (GLuint)i, buffer->mask);
        for (int setting = 0; gl->ARB_draw_buffers_blend && setting < BLENDING_COUNT; setting++) {
            gl->GetIntegeri_v(blending_settings[setting], (GLuint)i, &buffer->blending[setting]);
        }
    }
}

static void restore_other_buffers(const gl_table *gl, const host_state *host) {
    for (GLuint i = 1; i < (GLuint)host->buffer_count; i++) {
        const GLint *mask = host->buffers[i].mask;
        const GLint *blending = host->buffers[i].blending;
        gl->ColorMaski(i, mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
        (host->buffers[i].blends ? gl->Enablei : gl->Disablei)(GL_BLEND, i);
        if (gl->ARB_draw_buffers_blend) {
            gl->BlendFuncSeparateiARB(i, (GLenum)blending[0], (GLenum)blending[1], (GLenum)blending[2],
                                      (GLenum)blending[3]);
            gl->BlendEquationSeparateiARB(i, (GLenum)blending[4], (GLenum)blending[5]);
        }
    }
}

static void save(const gl_table *gl, host_state *host) {
    for (int i = 0; i < switch_count(gl); i++) {
        host->switches[i] = gl->IsEnabled(switches[i]);
    }
    gl->GetBooleanv(GL_COLOR_WRITEMASK, host->colour_mask);
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &host->depth_mask);
    host->stencil_masks[0] = (GLuint)gl_integer(gl, GL_STENCIL_WRITEMASK);
    host->stencil_masks[1] = (GLuint)gl_integer(gl, GL_STENCIL_BACK_WRITEMASK);
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &host->program);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &host->vertex_array);
    gl->GetIntegerv(GL_ARRAY_BUFFER_BINDING, &host->array_buffer);
    gl->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &host->unpack_buffer);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &host->active_texture);
    for (int unit = 0; unit < BILLOW_SLOT_COUNT; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &host->textures[unit]);
        gl->GetIntegerv(GL_TEXTURE_BINDING_CUBE_MAP, &host->cubemaps[unit]);
        gl->GetIntegerv(GL_SAMPLER_BINDING, &host->samplers[unit]);
    }
    gl->GetIntegerv(GL_UNIFORM_BUFFER_BINDING, &host->uniform_buffer);
    memset(host->blocks, 0, sizeof host->blocks);
    for (GLuint i = 0; i < BILLOW_BLOCK_COUNT; i++) {
        gl->GetInteger64i_v(GL_UNIFORM_BUFFER_BINDING, FIRST_BLOCK_BINDING + i, &host->blocks[i][0]);
        if (host->blocks[i][0]) {
            gl->GetInteger64i_v(GL_UNIFORM_BUFFER_START, FIRST_BLOCK_BINDING + i, &host->blocks[i][1]);
            gl->GetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, FIRST_BLOCK_BINDING + i, &host->blocks[i][2]);
        }
    }
    for (int i = 0; i < BLENDING_COUNT; i++) {
        gl->GetIntegerv(blending_settings[i], &host->blending[i]);
    }
    gl->GetIntegerv(GL_DEPTH_FUNC, &host->depth_function);
    gl->GetFloatv(GL_DEPTH_RANGE, host->depth_range);
    if (is_desktop_gl(gl)) {
        gl->GetIntegerv(GL_POLYGON_MODE, host->polygon_mode);
    }
    save_other_buffers(gl, host);
}

void billow_gl_set_depth_range(const gl_table *gl, float near_depth, float far_depth) {
    if (is_desktop_gl(gl)) {
        gl->DepthRange(near_depth, far_depth);
    } else {
        gl->DepthRangef(near_depth, far_depth);
    }
}

static void apply(const gl_table *gl, const host_state *state) {
    for (int i = 0; i < switch_count(gl); i++) {
        set_switch(gl, switches[i], state->switches[i]);
    }
    gl->ColorMask(state->colour_mask[0], state->colour_mask[1], state->colour_mask[2], state->colour_mask[3]);
    gl->DepthMask(state->depth_mask);
    gl->StencilMaskSeparate(GL_FRONT, state->stencil_masks[0]);
    gl->StencilMaskSeparate(GL_BACK, state->stencil_masks[1]);
    gl->UseProgram((GLuint)state->program);
    gl->BindVertexArray((GLuint)state->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, (GLuint)state->array_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->unpack_buffer);
    for (int unit = 0; unit < BILLOW_SLOT_COUNT; unit++) {
        bind_texture(gl, unit, GL_TEXTURE_2D, (GLuint)state->textures[unit]);
        gl->BindTexture(GL_TEXTURE_CUBE_MAP, (GLuint)state->cubemaps[unit]);
        gl->BindSampler((GLuint)unit, (GLuint)state->samplers[unit]);
    }
    for (GLuint i = 0; i < BILLOW_BLOCK_COUNT; i++) {
        const GLint64 *block = state->blocks[i];
        if (block[2]) {
            gl->BindBufferRange(GL_UNIFORM_BUFFER, FIRST_BLOCK_BINDING + i, (GLuint)block[0], (GLintptr)block[1],
                                (GLsizeiptr)block[2]);
        } else {
            gl->BindBufferBase(GL_UNIFORM_BUFFER, FIRST_BLOCK_BINDING + i, (GLuint)block[0]);
        }
    }
    gl->BindBuffer(GL_UNIFORM_BUFFER, (GLuint)state->uniform_buffer);
    gl->ActiveTexture((GLenum)state->active_texture);
    const GLint *blending = state->blending;
    gl->BlendFuncSeparate((GLenum)blending[0], (GLenum)blending[1], (GLenum)blending[2], (GLenum)blending[3]);
    gl->BlendEquationSeparate((GLenum)blending[4], (GLenum)blending[5]);
    gl->DepthFunc((GLenum)state->depth_function);
    billow_gl_set_depth_range(gl, state->depth_range[0], state->depth_range[1]);
    if (is_desktop_gl(gl)) {
        gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_mode[0]);
    }
}

void billow_gl_enter(const gl_table *gl, bool restore, host_state *host) {
    static const host_state ours = {
        .switches = {GL_TRUE, [SEAMLESS_SWITCH] = GL_TRUE},
        .colour_mask = {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE},
        .active_texture = GL_TEXTURE0,
        .blending = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_FUNC_ADD, GL_FUNC_ADD},
        .depth_function = GL_LEQUAL,
        .polygon_mode = {GL_FILL},
        .depth_range = {0, 1}};
    host->saved = restore;
    if (restore) {
        save(gl, host);
    }
    apply(gl, &ours);
    narrow_draw_buffers(gl, host);
}

void billow_gl_leave(const gl_table *gl, const host_state *host) {
    if (host->draw_buffer_count > 1) {
        gl->DrawBuffers(host->draw_buffer_count, host->draw_buffers);
    }
    if (!host->saved) {
        /* Few hosts ever set these, and a mask left off would stop their next clear. */
        billow_gl_set_depth_range(gl, 0, 1);
        gl->DepthMask(GL_TRUE);
        gl->StencilMask(~0U);
        return;
    }
    apply(gl, host);
    restore_other_buffers(gl, host);
}

unpacking billow_gl_read_unpacking(const gl_table *gl) {
    unpacking host = TIGHT_UNPACKING;
    for (int i = 0; i < unpack_count(gl); i++) {
        gl->GetIntegerv(unpack_settings[i], &host.settings[i]);
    }
    return host;
}

void billow_gl_set_unpacking(const gl_table *gl, unpacking wanted) {
    for (int i = 0; i < unpack_count(gl); i++) {
        gl->PixelStorei(unpack_settings[i], wanted.settings[i]);
    }
}

draw_target billow_gl_begin_offscreen(const gl_table *gl, GLuint framebuffer) {
    draw_target host = {.scissored = gl->IsEnabled(GL_SCISSOR_TEST)};
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &host.framebuffer);
    gl->GetIntegerv(GL_VIEWPORT, host.viewport);
    if (gl->ARB_clip_control) {
        gl->GetIntegerv(GL_CLIP_ORIGIN, &host.clip_origin);
        gl->GetIntegerv(GL_CLIP_DEPTH_MODE, &host.clip_depth);
        gl->ClipControl(GL_LOWER_LEFT, (GLenum)host.clip_depth);
    }
    gl->Disable(GL_SCISSOR_TEST);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    return host;
}

void billow_gl_end_offscreen(const gl_table *gl, const draw_target *host) {
    if (gl->ARB_clip_control) {
        gl->ClipControl((GLenum)host->clip_origin, (GLenum)host->clip_depth);
    }
    set_switch(gl, GL_SCISSOR_TEST, host->scissored);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)host->framebuffer);
    gl->Viewport(host->viewport[0], host->viewport[1], host->viewport[2], host->viewport[3]);
}
