#include "render/list_builder.h"

#include "core/support.h"
#include "render/shaders.h"

#include <assert.h>

/* Enough for a list of 13,000 billboards that no cache holds. A longer one makes its arena grow, for good. */
enum { USUAL_DATA_BYTES = 4 << 20, USUAL_DRAWS = 4096, USUAL_UPLOADS = 8 };
enum { MAX_ARENA_BYTES = 1 << 30 };

billow_status billow_list_create(list_builder *self, const billow_allocator *allocator, int block_alignment,
                                 billow_error *error) {
    *self = (list_builder){.allocator = *allocator, .block_alignment = (size_t)block_alignment};
    byte_arena *const arenas[] = {&self->data, &self->draws, &self->uploads};
    const size_t capacities[] = {USUAL_DATA_BYTES, USUAL_DRAWS * sizeof(billow_draw),
                                 USUAL_UPLOADS * sizeof(billow_upload)};
    for (int i = 0; i < COUNT_OF(arenas); i++) {
        *arenas[i] = (byte_arena){.bytes = allocate(allocator, capacities[i], error), .capacity = capacities[i]};
        if (!arenas[i]->bytes) {
            return BILLOW_OUT_OF_MEMORY;
        }
    }
    return BILLOW_OK;
}

void billow_list_destroy(list_builder *self) {
    release(&self->allocator, self->data.bytes);
    release(&self->allocator, self->draws.bytes);
    release(&self->allocator, self->uploads.bytes);
}

void billow_list_reset(list_builder *self) {
    self->data.used = self->draws.used = self->uploads.used = 0;
    self->pass_count = self->pipeline_count = 0;
    self->next = (billow_draw){0};
    self->extends_last_draw = self->out_of_memory = false;
}

void *billow_list_append(list_builder *self, byte_arena *arena, size_t bytes) {
    if (!self->out_of_memory && arena->used + bytes > arena->capacity) {
        const size_t capacity = 2 * (arena->used + bytes);
        char *larger = capacity <= MAX_ARENA_BYTES ? allocate(&self->allocator, capacity, NULL) : NULL;
        self->out_of_memory = !larger;
        if (larger) {
            memcpy(larger, arena->bytes, arena->used);
            release(&self->allocator, arena->bytes);
            *arena = (byte_arena){larger, arena->used, capacity};
        }
    }
    if (self->out_of_memory) {
        return NULL;
    }
    arena->used += bytes;
    return arena->bytes + arena->used - bytes;
}

/* One that does nothing would still cost a tiling GPU a load and a store. */
static void end_pass(list_builder *self) {
    const billow_render_pass *last = self->pass_count ? &self->passes[self->pass_count - 1] : NULL;
    self->pass_count -= last && !last->draw_count && !last->clears && last->target != BILLOW_TARGET_OPEN_PASS;
}

billow_status billow_list_finish(list_builder *self, billow_draw_list *list, billow_error *error) {
    end_pass(self);
    /* A block is bound whole, however little of it is filled. */
    billow_list_append(self, &self->data, self->draws.used ? BILLOW_BLOCK_BYTES(INSTANCE_BLOCK) : 0);
    if (self->out_of_memory) {
        return FAIL(error, BILLOW_OUT_OF_MEMORY, "out of memory for a draw list of more than %d draws and %lu bytes",
                    draws_in(self), (unsigned long)self->data.used);
    }
    list->pipelines = self->pipelines;
    list->pipeline_count = self->pipeline_count;
    list->uploads = (const billow_upload *)(void *)self->uploads.bytes;
    list->upload_count = (int)(self->uploads.used / sizeof(billow_upload));
    list->data = self->data.bytes;
    list->data_bytes = self->data.used;
    list->passes = self->passes;
    list->pass_count = self->pass_count;
    list->draws = (const billow_draw *)(void *)self->draws.bytes;
    list->draw_count = draws_in(self);
    return BILLOW_OK;
}

int billow_list_pipeline(list_builder *self, int shader, billow_blend blend, billow_texture_format target) {
    enum { BLENDS = BILLOW_BLEND_DARKEN + 1, TARGETS = BILLOW_FORMAT_RGBA16F + 1 };
    _Static_assert(BILLOW_MAX_SHADERS * BLENDS * TARGETS <= BILLOW_MAX_PIPELINES, "every pipeline needs an id");
    const int id = (shader * BLENDS + (int)blend) * TARGETS + (int)target;
    int index = 0;
    while (index < self->pipeline_count && self->pipelines[index].id != id) {
        index++;
    }
    if (index == self->pipeline_count) {
        assert(index < MAX_LIST_PIPELINES);
        self->pipelines[self->pipeline_count++] =
            (billow_pipeline){id, shader, billow_shader_primitive(shader), blend, target};
    }
    return index;
}

void billow_list_begin_pass(list_builder *self, billow_render_pass pass, billow_texture_format format) {
    end_pass(self);
    assert(self->pass_count < MAX_LIST_PASSES);
    pass.first_draw = draws_in(self);
    self->passes[self->pass_count++] = pass;
    self->target = format;
    billow_list_set_viewport(self, pass.area);
}

void billow_list_set_viewport(list_builder *self, billow_rectangle viewport) {
    self->next.viewport = viewport;
    self->extends_last_draw = false;
}

void billow_list_set_pipeline(list_builder *self, int shader, billow_blend blend,
                              const billow_binding bindings[BILLOW_SLOT_COUNT]) {
    self->next.pipeline = billow_list_pipeline(self, shader, blend, self->target);
    self->next.has_depth = false;
    memcpy(self->next.bindings, bindings, sizeof self->next.bindings);
    self->extends_last_draw = false;
}

void billow_list_reuse_block(list_builder *self, int block, uint32_t offset) {
    self->next.blocks[block] = offset;
    self->extends_last_draw = false;
}

uint32_t billow_list_set_block(list_builder *self, int block, const void *values, size_t bytes) {
    assert(bytes <= BILLOW_BLOCK_BYTES(block));
    const size_t padding = (0 - self->data.used) & (self->block_alignment - 1);
    const uint32_t offset = (uint32_t)(self->data.used + padding);
    char *room = billow_list_append(self, &self->data, padding + bytes);
    if (room) {
        memset(room, 0, padding);
        memcpy(room + padding, values, bytes);
    }
    billow_list_reuse_block(self, block, offset);
    return offset;
}

static void stretch(int *start, int *length, int other_start, int other_length) {
    const int end = *start + *length > other_start + other_length ? *start + *length : other_start + other_length;
    *start = *start < other_start ? *start : other_start;
    *length = end - *start;
}

void billow_list_draw(list_builder *self, int first_index, int count, int instances) {
    assert(self->pass_count && self->pipelines[self->next.pipeline].target == self->target);
    self->extends_last_draw = false;
    billow_draw *draw = count ? billow_list_append(self, &self->draws, sizeof *draw) : NULL;
    if (draw) {
        *draw = self->next;
        draw->first_index = first_index;
        draw->count = count;
        draw->instances = instances;
        billow_render_pass *pass = &self->passes[self->pass_count - 1];
        pass->draw_count++;
        stretch(&pass->area.x, &pass->area.width, draw->viewport.x, draw->viewport.width);
        stretch(&pass->area.y, &pass->area.height, draw->viewport.y, draw->viewport.height);
    }
}

void billow_list_draw_instance(list_builder *self, int vertices, const void *instance, size_t bytes) {
    if (!self->extends_last_draw ||
        self->data.used + bytes - self->next.blocks[INSTANCE_BLOCK] > BILLOW_BLOCK_BYTES(INSTANCE_BLOCK)) {
        billow_list_set_block(self, INSTANCE_BLOCK, instance, bytes);
        billow_list_draw(self, 0, vertices, 1);
        self->extends_last_draw = true;
        return;
    }
    void *room = billow_list_append(self, &self->data, bytes);
    if (room) {
        memcpy(room, instance, bytes);
        ((billow_draw *)(void *)self->draws.bytes)[draws_in(self) - 1].instances++;
    }
}
