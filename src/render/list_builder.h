/* Writes a draw list, much as one records a command buffer: set some state, then draw. */
#ifndef BILLOW_RENDER_LIST_BUILDER_H
#define BILLOW_RENDER_LIST_BUILDER_H

#include "billow/draw_list.h"

enum { SKY_BLOCK, CAMERA_BLOCK, LAYER_BLOCK, INSTANCE_BLOCK };
enum { MAX_LIST_PASSES = 14, MAX_LIST_PIPELINES = 64 };

typedef struct byte_arena {
    char *bytes;
    size_t used, capacity;
} byte_arena;

typedef struct list_builder {
    billow_allocator allocator;
    size_t block_alignment;
    byte_arena data, draws, uploads;
    billow_render_pass passes[MAX_LIST_PASSES];
    billow_pipeline pipelines[MAX_LIST_PIPELINES];
    int pass_count, pipeline_count;
    billow_texture_format target; /* of the pass in hand */
    billow_draw next;             /* the state that the next draw will have */
    bool extends_last_draw;       /* with the next instance */
    bool out_of_memory;           /* if so, the list lacks some of what was put in it */
} list_builder;

billow_status billow_list_create(list_builder *self, const billow_allocator *allocator, int block_alignment,
                                 billow_error *error);
void billow_list_destroy(list_builder *self);

void billow_list_reset(list_builder *self);

/* Points the list at all that has been written. */
billow_status billow_list_finish(list_builder *self, billow_draw_list *list, billow_error *error);

/* Room at the end of one of the arenas, or NULL. */
void *billow_list_append(list_builder *self, byte_arena *arena, size_t bytes);

/* Lists a pipeline unless it is listed already, and returns its index. */
int billow_list_pipeline(list_builder *self, int shader, billow_blend blend, billow_texture_format target);

/* The pass's area is the first viewport. It ends with the next pass or with the list. */
void billow_list_begin_pass(list_builder *self, billow_render_pass pass, billow_texture_format format);

void billow_list_set_viewport(list_builder *self, billow_rectangle viewport);
void billow_list_set_pipeline(list_builder *self, int shader, billow_blend blend,
                              const billow_binding bindings[BILLOW_SLOT_COUNT]);

/* Returns where the block is, for billow_list_reuse_block. */
uint32_t billow_list_set_block(list_builder *self, int block, const void *values, size_t bytes);
void billow_list_reuse_block(list_builder *self, int block, uint32_t offset);

void billow_list_draw(list_builder *self, int first_index, int count, int instances);

/* Instances that follow each other with no change of state share a draw, as far as its block holds them. */
void billow_list_draw_instance(list_builder *self, int vertices, const void *instance, size_t bytes);

static inline int draws_in(const list_builder *self) {
    return (int)(self->draws.used / sizeof(billow_draw));
}

#endif
