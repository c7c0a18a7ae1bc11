/* For Forward+ and Mobile: a back end that carries out draw lists with Godot's RenderingDevice. */
#ifndef BILLOW_GODOT_RD_DEVICE_H
#define BILLOW_GODOT_RD_DEVICE_H

#include "device.h"

/* After the planner's textures come the ones that it takes for the host's, and one for the slots that are not read. */
enum {
    FIRST_VIEW_TEXTURE = BILLOW_MAX_TEXTURES,
    ENVIRONMENT_TEXTURE = FIRST_VIEW_TEXTURE + MAX_VIEWS,
    BLANK_TEXTURE,
    TEXTURE_COUNT
};
#define HOST_FORMAT BILLOW_FORMAT_RGBA16F

enum { MAX_LEVELS = 21, MAX_FACES = 6 };

/* Godot frees what depends on a resource along with it: here all but `lent`. */
typedef struct rd_texture {
    billow_texture layout;
    rid from_level[MAX_LEVELS]; /* the texture, and those views of its later levels that have been read */
    rid framebuffers[MAX_FACES];
    rid lent; /* the RenderingServer's name for it */
} rd_texture;

/* A RenderingDevice binds only whole buffers, so each block of a list has one to itself. */
typedef struct buffer_pool {
    rid *buffers;
    int count;
} buffer_pool;

typedef struct rd_device {
    variant rd;
    billow_planner *planner;
    rd_texture textures[TEXTURE_COUNT];
    rid shaders[BILLOW_MAX_SHADERS], pipelines[BILLOW_MAX_PIPELINES], samplers[BILLOW_SAMPLER_COUNT];
    rid vertex_buffer, index_buffer, vertex_array;
    int64_t vertex_format;
    buffer_pool pools[BILLOW_BLOCK_COUNT];
    variant block_uniforms, slot_uniforms; /* arrays of RDUniform, which every draw fills anew */
} rd_device;

/* rd_objects.c. Those that every list uses are made once, and the rest as lists describe them. */
void rd_make_objects(rd_device *self, const billow_draw_list *list);
bool rd_update_objects(rd_device *self, const billow_draw_list *list, billow_error *error);
void rd_free_objects(rd_device *self);
bool rd_fit_texture(rd_device *self, int index, billow_texture layout, billow_error *error);
rid rd_texture_from_level(rd_device *self, int index, int level);

static inline value rd_constant(const char *name) {
    return godot_constant("RenderingDevice", name);
}

static inline void rd_free(rd_device *self, rid resource) {
    if (resource) {
        const int mark = godot_mark();
        CALL(&self->rd, "free_rid", godot_rid(resource));
        godot_release(mark);
    }
}

#endif
