/* A list's passes and draws. */
#include "rd_device.h"

#include <stdlib.h>
#include <string.h>

static bool starts_block(const billow_draw_list *list, int draw, int block) {
    return draw == 0 || list->draws[draw].blocks[block] != list->draws[draw - 1].blocks[block];
}

static bool grow_pool(rd_device *self, int block) {
    buffer_pool *pool = &self->pools[block];
    rid *buffers = realloc(pool->buffers, (size_t)(pool->count + 1) * sizeof *buffers);
    if (!buffers) {
        return false;
    }
    pool->buffers = buffers;
    buffers[pool->count] = godot_as_rid(CALL(&self->rd, "uniform_buffer_create", godot_int(BILLOW_BLOCK_BYTES(block))));
    return buffers[pool->count++] != 0;
}

/* Godot takes no update while a pass is open, so all come first. */
static bool fill_blocks(rd_device *self, const billow_draw_list *list, billow_error *error) {
    const int mark = godot_mark();
    for (int block = 0; block < BILLOW_BLOCK_COUNT; block++) {
        int used = 0;
        for (int draw = 0; draw < list->draw_count; draw++) {
            if (!starts_block(list, draw, block)) {
                continue;
            }
            if (used == self->pools[block].count && !grow_pool(self, block)) {
                return FAIL(error, "out of memory");
            }
            const char *data = (const char *)list->data + list->draws[draw].blocks[block];
            CALL(&self->rd, "buffer_update", godot_rid(self->pools[block].buffers[used++]), godot_int(0),
                 godot_int(BILLOW_BLOCK_BYTES(block)), godot_bytes(data, BILLOW_BLOCK_BYTES(block)));
            godot_release(mark);
        }
    }
    return true;
}

static void fill_uniforms(rd_device *self, const billow_draw *draw, const int used[BILLOW_BLOCK_COUNT]) {
    for (int i = 0; i < BILLOW_BLOCK_COUNT; i++) {
        value uniform = godot_at(&self->block_uniforms, i);
        CALL(uniform, "clear_ids");
        CALL(uniform, "add_id", godot_rid(self->pools[i].buffers[used[i] - 1]));
    }
    for (int i = 0; i < BILLOW_SLOT_COUNT; i++) {
        const billow_binding binding =
            draw->bindings[i].texture == BILLOW_NO_TEXTURE ? (billow_binding){BLANK_TEXTURE, 0, 0} : draw->bindings[i];
        value uniform = godot_at(&self->slot_uniforms, i);
        CALL(uniform, "clear_ids");
        CALL(uniform, "add_id", godot_rid(self->samplers[binding.sampler]));
        CALL(uniform, "add_id", godot_rid(rd_texture_from_level(self, binding.texture, binding.level)));
    }
}

/* What it frees lives on until the device has finished the frame. */
static void run_draw(rd_device *self, value commands, const billow_pipeline *pipeline, const billow_draw *draw) {
    value rd = &self->rd;
    value shader = godot_rid(self->shaders[pipeline->shader]);
    value blocks = CALL(rd, "uniform_set_create", &self->block_uniforms, shader, godot_int(0));
    value slots = CALL(rd, "uniform_set_create", &self->slot_uniforms, shader, godot_int(1));
    CALL(rd, "draw_list_bind_render_pipeline", commands, godot_rid(self->pipelines[pipeline->id]));
    CALL(rd, "draw_list_bind_uniform_set", commands, blocks, godot_int(0));
    CALL(rd, "draw_list_bind_uniform_set", commands, slots, godot_int(1));
    if (pipeline->primitive == BILLOW_PRIMITIVE_MESH) {
        value indices = CALL(rd, "index_array_create", godot_rid(self->index_buffer), godot_int(draw->first_index),
                             godot_int(draw->count));
        CALL(rd, "draw_list_bind_vertex_array", commands, godot_rid(self->vertex_array));
        CALL(rd, "draw_list_bind_index_array", commands, indices);
        CALL(rd, "draw_list_draw", commands, godot_bool(true), godot_int(1));
        rd_free(self, godot_as_rid(indices));
    } else {
        CALL(rd, "draw_list_draw", commands, godot_bool(false), godot_int(draw->instances), godot_int(draw->count));
    }
    rd_free(self, godot_as_rid(blocks));
    rd_free(self, godot_as_rid(slots));
}

/* `clear_colour` may be NULL. */
static int64_t begin_pass(rd_device *self, rid framebuffer, billow_rectangle area, const float *clear_colour) {
    const float region[4] = {(float)area.x, (float)area.y, (float)area.width, (float)area.height};
    return godot_as_int(CALL(&self->rd, "draw_list_begin", godot_rid(framebuffer),
                             rd_constant(clear_colour ? "DRAW_CLEAR_COLOR_0" : "DRAW_DEFAULT_ALL"),
                             ARRAY(clear_colour ? godot_numbers(GODOT_COLOR, clear_colour, 4) : NULL), godot_float(1),
                             godot_int(0), godot_numbers(GODOT_RECT2, region, 4)));
}

/* A pass of Godot's has one viewport, so one of the planner's may take several. */
static void run_pass(rd_device *self, const billow_draw_list *list, const billow_render_pass *pass, int host_texture,
                     int used[BILLOW_BLOCK_COUNT]) {
    const bool is_open_pass = pass->target == BILLOW_TARGET_OPEN_PASS;
    const rd_texture *target = &self->textures[pass->target < 0 ? host_texture : pass->target];
    const rid framebuffer = target->framebuffers[pass->face];
    const int mark = godot_mark();
    billow_rectangle viewport = {0, 0, target->layout.width, target->layout.height};
    bool has_begun = pass->clears || is_open_pass;
    int64_t commands = has_begun ? begin_pass(self, framebuffer, viewport, pass->clear_colour) : 0;
    for (int i = pass->first_draw; i < pass->first_draw + pass->draw_count; i++) {
        const billow_draw *draw = &list->draws[i];
        if (!is_open_pass && (!has_begun || memcmp(&viewport, &draw->viewport, sizeof viewport) != 0)) {
            if (has_begun) {
                CALL(&self->rd, "draw_list_end");
            }
            viewport = draw->viewport;
            commands = begin_pass(self, framebuffer, viewport, NULL);
            has_begun = true;
        }
        for (int block = 0; block < BILLOW_BLOCK_COUNT; block++) {
            used[block] += starts_block(list, i, block);
        }
        fill_uniforms(self, draw, used);
        run_draw(self, godot_int(commands), &list->pipelines[draw->pipeline], draw);
        godot_release(mark);
    }
    if (has_begun) {
        CALL(&self->rd, "draw_list_end");
    }
    godot_release(mark);
}

static bool carry_out(rd_device *self, const billow_draw_list *list, int host_texture, billow_error *error) {
    if (!list || !rd_update_objects(self, list, error) || !fill_blocks(self, list, error)) {
        return false;
    }
    int used[BILLOW_BLOCK_COUNT] = {0};
    for (int i = 0; i < list->pass_count; i++) {
        run_pass(self, list, &list->passes[i], host_texture, used);
    }
    billow_planner_submit(self->planner);
    return true;
}

static void destroy(void *device) {
    rd_device *self = device;
    rd_free_objects(self);
    billow_planner_destroy(self->planner);
    godot_keep(&self->rd, NULL);
    free(self);
}

static void *create(const billow_sky *sky, billow_quality quality, billow_error *error) {
    rd_device *self = calloc(1, sizeof *self);
    if (!self) {
        (void)FAIL(error, "out of memory");
        return NULL;
    }
    godot_keep(&self->rd, CALL(rendering_server(), "get_rendering_device"));
    billow_planner_options options = billow_planner_defaults();
    options.quality = quality;
    options.device.draws_half_floats = true;
    options.device.largest_texture =
        (int)godot_as_int(CALL(&self->rd, "limit_get", rd_constant("LIMIT_MAX_TEXTURE_SIZE_2D")));
    options.device.largest_cubemap =
        (int)godot_as_int(CALL(&self->rd, "limit_get", rd_constant("LIMIT_MAX_TEXTURE_SIZE_CUBE")));
    self->planner = billow_planner_create(sky, &options, error);
    const billow_draw_list *list = self->planner ? billow_plan_uploads(self->planner, error) : NULL;
    if (list) {
        rd_make_objects(self, list);
    }
    if (!list || !rd_fit_texture(self, BLANK_TEXTURE, (billow_texture){BILLOW_FORMAT_RGBA8, 1, 1, 1, 1, 0}, error) ||
        !carry_out(self, list, BLANK_TEXTURE, error)) {
        destroy(self);
        return NULL;
    }
    return self;
}

static rid lend(rd_device *self, int index) {
    rd_texture *texture = &self->textures[index];
    if (!texture->lent) {
        value kind = godot_constant("RenderingServer", "TEXTURE_LAYERED_CUBEMAP");
        texture->lent = godot_as_rid(CALL(rendering_server(), "texture_rd_create", godot_rid(texture->from_level[0]),
                                          texture->layout.faces > 1 ? kind : NULL));
    }
    return texture->lent;
}

static rid draw_view(void *device, int view, const billow_camera *camera, const billow_pass *pass,
                     billow_error *error) {
    rd_device *self = device;
    const int index = FIRST_VIEW_TEXTURE + view;
    const bool is_drawn =
        carry_out(self, billow_plan_prepare(self->planner, camera, pass, error), index, error) &&
        rd_fit_texture(self, index, (billow_texture){HOST_FORMAT, camera->width, camera->height, 1, 1, 1}, error) &&
        carry_out(self, billow_plan_draw(self->planner, camera, pass, error), index, error);
    return is_drawn ? lend(self, index) : 0;
}

static rid draw_environment(void *device, int pixels, int face, const billow_pass *pass, billow_error *error) {
    rd_device *self = device;
    const billow_texture layout = {HOST_FORMAT, pixels, pixels, 1, MAX_FACES, 1};
    const bool is_drawn =
        rd_fit_texture(self, ENVIRONMENT_TEXTURE, layout, error) &&
        carry_out(self, billow_plan_environment(self->planner, pixels, face, pass, error), ENVIRONMENT_TEXTURE, error);
    return is_drawn ? lend(self, ENVIRONMENT_TEXTURE) : 0;
}

static rid draw_shadows(void *device, float width, int pixels, float mapping[16], billow_error *error) {
    rd_device *self = device;
    const billow_draw_list *list = billow_plan_shadows(self->planner, width, pixels, error);
    if (!carry_out(self, list, BLANK_TEXTURE, error)) {
        return 0;
    }
    memcpy(mapping, list->shadow_mapping, sizeof list->shadow_mapping);
    return lend(self, list->shadow_texture);
}

const device_kind rd_device_kind = {create, destroy, draw_view, draw_environment, draw_shadows};
