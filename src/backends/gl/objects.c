/* The GL objects that lists describe: textures, programs, samplers and the mesh. */
#include "backends/gl/renderer.h"

static const struct {
    GLenum stored, channels, type;
    size_t bytes;
} formats[] = {[BILLOW_FORMAT_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
               [BILLOW_FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
               [BILLOW_FORMAT_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8},
               [BILLOW_FORMAT_RGB9_E5] = {GL_RGB9_E5, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV, 4}};

static int halved(int side, int level) {
    return side >> level ? side >> level : 1;
}

static GLenum face_target(const billow_texture *layout, int face) {
    return layout->faces > 1 ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face : GL_TEXTURE_2D;
}

static void delete_texture(const gl_table *gl, gl_texture *texture) {
    gl->DeleteFramebuffers(1, &texture->framebuffer);
    gl->DeleteTextures(1, &texture->name);
    *texture = (gl_texture){0};
}

/* False if it is a target that the device cannot draw into. A target keeps its name, as the host may have it bound. */
static bool make_texture(const gl_table *gl, gl_texture *made, billow_texture layout) {
    if (!made->layout.is_target || !layout.is_target) {
        delete_texture(gl, made);
        gl->GenTextures(layout.format != BILLOW_FORMAT_NONE, &made->name);
        gl->GenFramebuffers(layout.is_target, &made->framebuffer);
    }
    made->layout = layout;
    if (!layout.format) {
        return true;
    }
    bind_texture(gl, 0, target_of(&layout), made->name);
    gl->TexParameteri(target_of(&layout), GL_TEXTURE_MAX_LEVEL, layout.levels - 1);
    /* For a host that reads it with no sampler. */
    gl->TexParameteri(target_of(&layout), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(target_of(&layout), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(target_of(&layout), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    for (int i = 0; i < layout.levels * layout.faces; i++) {
        const int level = i / layout.faces;
        gl->TexImage2D(face_target(&layout, i % layout.faces), level, (GLint)formats[layout.format].stored,
                       halved(layout.width, level), halved(layout.height, level), 0, formats[layout.format].channels,
                       formats[layout.format].type, NULL);
    }
    gl->BindTexture(target_of(&layout), 0);
    if (!layout.is_target) {
        return true;
    }
    const draw_target host = billow_gl_begin_offscreen(gl, made->framebuffer);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, made->name, 0);
    const bool complete = gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    billow_gl_end_offscreen(gl, &host);
    return complete;
}

bool billow_gl_can_draw_into(billow_gl *self, billow_texture_format format) {
    gl_texture trial = {0};
    const bool can = make_texture(&self->gl, &trial, (billow_texture){format, 1, 1, 1, 1, 1});
    delete_texture(&self->gl, &trial);
    return can;
}

static void fill_texture(billow_gl *self, const billow_upload *upload, const char *pixels) {
    const billow_texture *layout = &self->textures[upload->texture].layout;
    bind_texture(&self->gl, 0, target_of(layout), self->textures[upload->texture].name);
    for (int level = 0; level < layout->levels; level++) {
        const int width = halved(upload->area.width, level);
        const int height = halved(upload->area.height, level);
        self->gl.TexSubImage2D(face_target(layout, upload->face), level, upload->area.x >> level,
                               upload->area.y >> level, width, height, formats[layout->format].channels,
                               formats[layout->format].type, pixels);
        pixels += (size_t)width * (size_t)height * formats[layout->format].bytes;
    }
}

static billow_status make_program(billow_gl *self, int shader, billow_error *error) {
    const gl_table *gl = &self->gl;
    char logs[3][200] = {{0}};
    const GLuint program = gl->CreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        const billow_shader_text text =
            billow_shader_glsl(shader, (billow_stage)stage, is_desktop_gl(gl) ? BILLOW_GLSL_330 : BILLOW_GLSL_300_ES,
                               self->options.tone_curve);
        const GLuint part = gl->CreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        gl->ShaderSource(part, text.count, text.parts, NULL);
        gl->CompileShader(part);
        gl->GetShaderInfoLog(part, sizeof logs[stage], NULL, logs[stage]);
        gl->AttachShader(program, part);
        gl->DeleteShader(part);
    }
    GLint linked = GL_FALSE;
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        gl->GetProgramInfoLog(program, sizeof logs[2], NULL, logs[2]);
        gl->DeleteProgram(program);
        return FAIL(error, BILLOW_FAILED, "the driver cannot build the shader %s%s: %.130s%.130s%.130s",
                    billow_shader_name(shader), self->options.tone_curve ? " with the options' tone_curve" : "",
                    logs[0], logs[1], logs[2]);
    }
    gl->UseProgram(program);
    for (int i = 0; i < BILLOW_SLOT_COUNT; i++) {
        char name[32];
        snprintf(name, sizeof name, "billow_texture%d", i);
        gl->Uniform1i(gl->GetUniformLocation(program, name), i);
        snprintf(name, sizeof name, "billow_block%d", i);
        const GLuint block = gl->GetUniformBlockIndex(program, name);
        if (block != GL_INVALID_INDEX) {
            gl->UniformBlockBinding(program, block, (GLuint)(FIRST_BLOCK_BINDING + i));
        }
    }
    self->programs[shader] = program;
    return BILLOW_OK;
}

static bool has_texture(const billow_gl *self, const billow_draw_list *list, int index) {
    return memcmp(&list->textures[index], &self->textures[index].layout, sizeof *list->textures) == 0;
}

bool billow_gl_has_objects(const billow_gl *self, const billow_draw_list *list) {
    bool has_all = !list->upload_count;
    for (int i = 0; has_all && i < BILLOW_MAX_TEXTURES; i++) {
        has_all = has_texture(self, list, i);
    }
    for (int i = 0; has_all && i < list->pipeline_count; i++) {
        has_all = self->programs[list->pipelines[i].shader];
    }
    return has_all;
}

static billow_status make_missing_objects(billow_gl *self, const billow_draw_list *list, billow_error *error) {
    for (int i = 0; i < BILLOW_MAX_TEXTURES; i++) {
        const billow_texture *wanted = &list->textures[i];
        if (!has_texture(self, list, i) && !make_texture(&self->gl, &self->textures[i], *wanted)) {
            delete_texture(&self->gl, &self->textures[i]);
            return FAIL(error, BILLOW_FAILED, "the device has no room for a texture of %d by %d; try a lower quality",
                        wanted->width, wanted->height);
        }
    }
    for (int i = 0; i < list->pipeline_count; i++) {
        if (!self->programs[list->pipelines[i].shader] && make_program(self, list->pipelines[i].shader, error)) {
            return BILLOW_FAILED;
        }
    }
    for (int i = 0; i < list->upload_count; i++) {
        fill_texture(self, &list->uploads[i], billow_planner_pixels(self->planner, i));
    }
    return BILLOW_OK;
}

billow_status billow_gl_update_objects(billow_gl *self, const billow_draw_list *list, billow_error *error) {
    if (billow_gl_has_objects(self, list)) {
        return BILLOW_OK;
    }
    const unpacking host = self->options.restore_state ? billow_gl_read_unpacking(&self->gl) : TIGHT_UNPACKING;
    billow_gl_set_unpacking(&self->gl, TIGHT_UNPACKING);
    const billow_status status = make_missing_objects(self, list, error);
    billow_gl_set_unpacking(&self->gl, host);
    return status;
}

void billow_gl_make_objects(billow_gl *self, const billow_draw_list *list) {
    static const GLint filters[] = {GL_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR};
    const gl_table *gl = &self->gl;
    gl->GenSamplers(SAMPLER_COUNT, self->samplers);
    gl->SamplerParameteri(self->samplers[NEAREST_SAMPLER], GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->SamplerParameteri(self->samplers[NEAREST_SAMPLER], GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    for (int i = 0; i < BILLOW_SAMPLER_COUNT; i++) { /* they come in pairs, of which the second repeats */
        const bool repeats_up = i % 2 && i != BILLOW_SAMPLER_REPEAT_ACROSS;
        gl->SamplerParameteri(self->samplers[i], GL_TEXTURE_MIN_FILTER, filters[i / 2]);
        gl->SamplerParameteri(self->samplers[i], GL_TEXTURE_WRAP_S, i % 2 ? GL_REPEAT : GL_CLAMP_TO_EDGE);
        gl->SamplerParameteri(self->samplers[i], GL_TEXTURE_WRAP_T, repeats_up ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
    gl->GenFramebuffers(1, &self->spare_framebuffer);
    gl->GenBuffers(BUFFER_COUNT, self->buffers);
    gl->GenVertexArrays(2, self->vertex_arrays);
    gl->BindVertexArray(self->vertex_arrays[1]);
    gl->BindBuffer(GL_ARRAY_BUFFER, self->buffers[VERTEX_BUFFER]);
    gl->BufferData(GL_ARRAY_BUFFER, list->vertex_count * (GLsizeiptr)sizeof(float[2]), list->vertices, GL_STATIC_DRAW);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->buffers[INDEX_BUFFER]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, list->index_count * (GLsizeiptr)2, list->indices, GL_STATIC_DRAW);
    gl->EnableVertexAttribArray(0);
    gl->VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
}

void billow_gl_delete_objects(billow_gl *self) {
    const gl_table *gl = &self->gl;
    for (int i = 0; i < BILLOW_MAX_TEXTURES; i++) {
        delete_texture(gl, &self->textures[i]);
    }
    for (int i = 0; i < BILLOW_MAX_SHADERS; i++) {
        gl->DeleteProgram(self->programs[i]);
    }
    gl->DeleteSamplers(SAMPLER_COUNT, self->samplers);
    gl->DeleteFramebuffers(1, &self->spare_framebuffer);
    gl->DeleteVertexArrays(2, self->vertex_arrays);
    gl->DeleteBuffers(BUFFER_COUNT, self->buffers);
}
