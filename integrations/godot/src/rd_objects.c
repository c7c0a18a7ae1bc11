/* The RenderingDevice's objects that lists describe: textures, pipelines, samplers and the mesh. */
#include "rd_device.h"

#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

static const struct {
    const char *name;
    size_t bytes;
} formats[] = {[BILLOW_FORMAT_R8] = {"DATA_FORMAT_R8_UNORM", 1},
               [BILLOW_FORMAT_RGBA8] = {"DATA_FORMAT_R8G8B8A8_UNORM", 4},
               [BILLOW_FORMAT_RGBA16F] = {"DATA_FORMAT_R16G16B16A16_SFLOAT", 8},
               [BILLOW_FORMAT_RGB9_E5] = {"DATA_FORMAT_E5B9G9R9_UFLOAT_PACK32", 4}};

static const char *const primitives[] = {[BILLOW_PRIMITIVE_MESH] = "RENDER_PRIMITIVE_TRIANGLES",
                                         [BILLOW_PRIMITIVE_TRIANGLES] = "RENDER_PRIMITIVE_TRIANGLES",
                                         [BILLOW_PRIMITIVE_TRIANGLE_STRIP] = "RENDER_PRIMITIVE_TRIANGLE_STRIPS",
                                         [BILLOW_PRIMITIVE_LINE_STRIP] = "RENDER_PRIMITIVE_LINESTRIPS"};

static const struct {
    const char *source, *destination;
} blends[] = {[BILLOW_BLEND_NONE] = {"BLEND_FACTOR_ONE", "BLEND_FACTOR_ZERO"},
              [BILLOW_BLEND_OVER] = {"BLEND_FACTOR_ONE", "BLEND_FACTOR_ONE_MINUS_SRC_ALPHA"},
              [BILLOW_BLEND_DARKEN] = {"BLEND_FACTOR_ZERO", "BLEND_FACTOR_ONE_MINUS_SRC_ALPHA"}};

static value usage_of(bool is_target) {
    const int64_t copies = godot_as_int(rd_constant("TEXTURE_USAGE_CAN_UPDATE_BIT")) |
                           godot_as_int(rd_constant("TEXTURE_USAGE_CAN_COPY_FROM_BIT")) |
                           godot_as_int(rd_constant("TEXTURE_USAGE_CAN_COPY_TO_BIT"));
    return godot_int(godot_as_int(rd_constant("TEXTURE_USAGE_SAMPLING_BIT")) |
                     (is_target ? godot_as_int(rd_constant("TEXTURE_USAGE_COLOR_ATTACHMENT_BIT")) : copies));
}

static value new_texture(rd_device *self, billow_texture layout) {
    value format = godot_new("RDTextureFormat");
    godot_set(format, "format", rd_constant(formats[layout.format].name));
    godot_set(format, "width", godot_int(layout.width));
    godot_set(format, "height", godot_int(layout.height));
    godot_set(format, "mipmaps", godot_int(layout.levels));
    godot_set(format, "array_layers", godot_int(layout.faces));
    godot_set(format, "texture_type", rd_constant(layout.faces > 1 ? "TEXTURE_TYPE_CUBE" : "TEXTURE_TYPE_2D"));
    godot_set(format, "usage_bits", usage_of(layout.is_target));
    return CALL(&self->rd, "texture_create", format, godot_new("RDTextureView"));
}

static value slice_of(rd_device *self, const rd_texture *texture, int face, int level, bool is_cubemap) {
    return CALL(&self->rd, "texture_create_shared_from_slice", godot_new("RDTextureView"),
                godot_rid(texture->from_level[0]), godot_int(face), godot_int(level),
                godot_int(texture->layout.levels - level),
                rd_constant(is_cubemap ? "TEXTURE_SLICE_CUBEMAP" : "TEXTURE_SLICE_2D"));
}

bool rd_fit_texture(rd_device *self, int index, billow_texture layout, billow_error *error) {
    rd_texture *texture = &self->textures[index];
    if (memcmp(&layout, &texture->layout, sizeof layout) == 0) {
        return true;
    }
    const int mark = godot_mark();
    free_server_texture(&texture->lent);
    rd_free(self, texture->from_level[0]);
    *texture = (rd_texture){0};
    if (layout.format && (int)layout.format < COUNT_OF(formats)) {
        texture->from_level[0] = godot_as_rid(new_texture(self, layout));
    }
    const bool is_made = texture->from_level[0] || !layout.format;
    texture->layout = is_made ? layout : texture->layout;
    for (int face = 0; texture->layout.is_target && face < layout.faces; face++) {
        value attachment = layout.faces > 1 ? slice_of(self, texture, face, 0, false) : godot_rid(*texture->from_level);
        texture->framebuffers[face] = godot_as_rid(CALL(&self->rd, "framebuffer_create", ARRAY(attachment)));
    }
    godot_release(mark);
    return is_made || FAIL(error, "the device has no texture of format %d and %d by %d; try a lower quality",
                           layout.format, layout.width, layout.height);
}

rid rd_texture_from_level(rd_device *self, int index, int level) {
    rd_texture *texture = &self->textures[index];
    if (!texture->from_level[level]) {
        texture->from_level[level] = godot_as_rid(slice_of(self, texture, 0, level, texture->layout.faces > 1));
    }
    return texture->from_level[level];
}

static int halved(int side, int level) {
    return side >> level ? side >> level : 1;
}

/* Godot updates only whole textures, so a part goes through one of its own size. */
static void fill_texture(rd_device *self, const billow_upload *upload, const char *pixels) {
    const rd_texture *texture = &self->textures[upload->texture];
    const billow_rectangle area = upload->area;
    if (area.width == texture->layout.width && area.height == texture->layout.height) {
        CALL(&self->rd, "texture_update", godot_rid(texture->from_level[0]), godot_int(upload->face),
             godot_bytes(pixels, upload->bytes));
        return;
    }
    for (int level = 0; level < texture->layout.levels; level++) {
        const int mark = godot_mark();
        const billow_texture part = {texture->layout.format, halved(area.width, level), halved(area.height, level),
                                     .levels = 1, .faces = 1};
        const size_t bytes = (size_t)part.width * (size_t)part.height * formats[part.format].bytes;
        const float corner[3] = {(float)(area.x >> level), (float)(area.y >> level), 0};
        const float size[3] = {(float)part.width, (float)part.height, 1};
        value staging = new_texture(self, part);
        CALL(&self->rd, "texture_update", staging, godot_int(0), godot_bytes(pixels, bytes));
        CALL(&self->rd, "texture_copy", staging, godot_rid(texture->from_level[0]), CONSTRUCT(GODOT_VECTOR3, NULL),
             godot_numbers(GODOT_VECTOR3, corner, 3), godot_numbers(GODOT_VECTOR3, size, 3), godot_int(0),
             godot_int(level), godot_int(0), godot_int(upload->face));
        rd_free(self, godot_as_rid(staging));
        pixels += bytes;
        godot_release(mark);
    }
}

static value stage_source(int shader, billow_stage stage) {
    const billow_shader_text text = billow_shader_glsl(shader, stage, BILLOW_GLSL_450_VULKAN, NULL);
    value parts = ARRAY(NULL);
    for (int i = 0; i < text.count; i++) {
        CALL(parts, "append", godot_string(text.parts[i]));
    }
    return CALL(godot_string(""), "join", parts);
}

static bool make_shader(rd_device *self, int shader, billow_error *error) {
    value source = godot_new("RDShaderSource");
    godot_set(source, "source_vertex", stage_source(shader, BILLOW_STAGE_VERTEX));
    godot_set(source, "source_fragment", stage_source(shader, BILLOW_STAGE_FRAGMENT));
    value spirv = CALL(&self->rd, "shader_compile_spirv_from_source", source);
    self->shaders[shader] =
        godot_as_rid(CALL(&self->rd, "shader_create_from_spirv", spirv, godot_string(billow_shader_name(shader))));
    return self->shaders[shader] || FAIL(error, "Godot cannot build the shader %s", billow_shader_name(shader));
}

static value blend_state(billow_blend blend) {
    value attachment = godot_new("RDPipelineColorBlendStateAttachment");
    godot_set(attachment, "enable_blend", godot_bool(blend != BILLOW_BLEND_NONE));
    godot_set(attachment, "src_color_blend_factor", rd_constant(blends[blend].source));
    godot_set(attachment, "src_alpha_blend_factor", rd_constant(blends[blend].source));
    godot_set(attachment, "dst_color_blend_factor", rd_constant(blends[blend].destination));
    godot_set(attachment, "dst_alpha_blend_factor", rd_constant(blends[blend].destination));
    value state = godot_new("RDPipelineColorBlendState");
    godot_set(state, "attachments", ARRAY(attachment));
    return state;
}

static bool make_pipeline(rd_device *self, const billow_pipeline *wanted, billow_error *error) {
    const billow_texture_format format = wanted->target ? wanted->target : HOST_FORMAT;
    const bool is_known = (int)format < COUNT_OF(formats) && (int)wanted->blend < COUNT_OF(blends) &&
                          (int)wanted->primitive < COUNT_OF(primitives);
    if (!self->shaders[wanted->shader] && !make_shader(self, wanted->shader, error)) {
        return false;
    }
    if (is_known) {
        value attachment = godot_new("RDAttachmentFormat");
        godot_set(attachment, "format", rd_constant(formats[format].name));
        godot_set(attachment, "usage_flags", usage_of(true));
        self->pipelines[wanted->id] =
            godot_as_rid(CALL(&self->rd, "render_pipeline_create", godot_rid(self->shaders[wanted->shader]),
                              CALL(&self->rd, "framebuffer_format_create", ARRAY(attachment)),
                              godot_int(wanted->primitive == BILLOW_PRIMITIVE_MESH ? self->vertex_format : -1),
                              rd_constant(primitives[wanted->primitive]), godot_new("RDPipelineRasterizationState"),
                              godot_new("RDPipelineMultisampleState"), godot_new("RDPipelineDepthStencilState"),
                              blend_state(wanted->blend)));
    }
    return self->pipelines[wanted->id] || FAIL(error, "there is no pipeline for the shader %s with blend %d",
                                               billow_shader_name(wanted->shader), wanted->blend);
}

bool rd_update_objects(rd_device *self, const billow_draw_list *list, billow_error *error) {
    bool is_well = true;
    const int mark = godot_mark();
    for (int i = 0; is_well && i < BILLOW_MAX_TEXTURES; i++) {
        is_well = rd_fit_texture(self, i, list->textures[i], error);
    }
    for (int i = 0; is_well && i < list->pipeline_count; i++) {
        is_well = self->pipelines[list->pipelines[i].id] || make_pipeline(self, &list->pipelines[i], error);
        godot_release(mark);
    }
    for (int i = 0; is_well && i < list->upload_count; i++) {
        fill_texture(self, &list->uploads[i], billow_planner_pixels(self->planner, i));
        godot_release(mark);
    }
    return is_well;
}

/* They come in pairs, of which the second repeats. */
static rid new_sampler(rd_device *self, int kind) {
    value linear = rd_constant("SAMPLER_FILTER_LINEAR");
    value repeat = rd_constant(kind % 2 ? "SAMPLER_REPEAT_MODE_REPEAT" : "SAMPLER_REPEAT_MODE_CLAMP_TO_EDGE");
    value state = godot_new("RDSamplerState");
    godot_set(state, "mag_filter", linear);
    godot_set(state, "min_filter", linear);
    godot_set(state, "repeat_u", repeat);
    if (kind != BILLOW_SAMPLER_REPEAT_ACROSS) {
        godot_set(state, "repeat_v", repeat);
    }
    if (kind >= BILLOW_SAMPLER_CLAMP_LINEAR_MIPMAP) {
        godot_set(state, "mip_filter", linear);
    }
    if (kind < BILLOW_SAMPLER_CLAMP_NEAREST_MIPMAP) {
        godot_set(state, "max_lod", godot_float(0));
    }
    return godot_as_rid(CALL(&self->rd, "sampler_create", state));
}

static void make_mesh(rd_device *self, const billow_draw_list *list) {
    const size_t vertex_bytes = (size_t)list->vertex_count * sizeof(float[2]);
    value attribute = godot_new("RDVertexAttribute");
    godot_set(attribute, "format", rd_constant("DATA_FORMAT_R32G32_SFLOAT"));
    godot_set(attribute, "stride", godot_int(sizeof(float[2])));
    value format = CALL(&self->rd, "vertex_format_create", ARRAY(attribute));
    value vertices = CALL(&self->rd, "vertex_buffer_create", godot_int((int64_t)vertex_bytes),
                          godot_bytes(list->vertices, vertex_bytes));
    self->vertex_format = godot_as_int(format);
    self->vertex_buffer = godot_as_rid(vertices);
    self->vertex_array =
        godot_as_rid(CALL(&self->rd, "vertex_array_create", godot_int(list->vertex_count), format, ARRAY(vertices)));
    self->index_buffer = godot_as_rid(
        CALL(&self->rd, "index_buffer_create", godot_int(list->index_count), rd_constant("INDEX_BUFFER_FORMAT_UINT16"),
             godot_bytes(list->indices, (size_t)list->index_count * sizeof *list->indices)));
}

static value new_uniforms(const char *type, int count) {
    value uniforms = ARRAY(NULL);
    for (int i = 0; i < count; i++) {
        value uniform = godot_new("RDUniform");
        godot_set(uniform, "uniform_type", rd_constant(type));
        godot_set(uniform, "binding", godot_int(i));
        CALL(uniforms, "append", uniform);
    }
    return uniforms;
}

void rd_make_objects(rd_device *self, const billow_draw_list *list) {
    for (int i = 0; i < BILLOW_SAMPLER_COUNT; i++) {
        self->samplers[i] = new_sampler(self, i);
    }
    make_mesh(self, list);
    godot_keep(&self->block_uniforms, new_uniforms("UNIFORM_TYPE_UNIFORM_BUFFER", BILLOW_BLOCK_COUNT));
    godot_keep(&self->slot_uniforms, new_uniforms("UNIFORM_TYPE_SAMPLER_WITH_TEXTURE", BILLOW_SLOT_COUNT));
}

void rd_free_objects(rd_device *self) {
    for (int i = 0; i < TEXTURE_COUNT; i++) {
        rd_fit_texture(self, i, (billow_texture){0}, &(billow_error){0});
    }
    for (int i = 0; i < BILLOW_MAX_SHADERS; i++) {
        rd_free(self, self->shaders[i]);
    }
    for (int i = 0; i < BILLOW_SAMPLER_COUNT; i++) {
        rd_free(self, self->samplers[i]);
    }
    for (buffer_pool *pool = self->pools; pool < self->pools + BILLOW_BLOCK_COUNT; pool++) {
        for (int i = 0; i < pool->count; i++) {
            rd_free(self, pool->buffers[i]);
        }
        free(pool->buffers);
    }
    rd_free(self, self->vertex_buffer);
    rd_free(self, self->index_buffer);
    godot_keep(&self->block_uniforms, NULL);
    godot_keep(&self->slot_uniforms, NULL);
}
