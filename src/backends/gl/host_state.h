/* Being a guest in the host's context: taking a known state, and giving the host's back. */
#ifndef BILLOW_GL_HOST_STATE_H
#define BILLOW_GL_HOST_STATE_H

#include "backends/gl/gl_table.h"
#include "billow/draw_list.h"

/* The last that every device has. A host that binds its own blocks once and for all counts them from 0. */
enum { FIRST_BLOCK_BINDING = 24 - BILLOW_BLOCK_COUNT };

enum { SWITCH_COUNT = 21, UNPACK_COUNT = 5, BLENDING_COUNT = 6, MAX_DRAW_BUFFERS = 8 };

/* Where the host was drawing. It is always put back, since the host's next draw relies on it. */
typedef struct draw_target {
    GLint framebuffer, viewport[4];
    GLint clip_origin, clip_depth;
    GLboolean scissored;
} draw_target;

/* What each draw buffer may have of its own. Our calls set it for all of them at once. */
typedef struct buffer_state {
    GLboolean blends;
    GLint mask[4], blending[BLENDING_COUNT];
} buffer_state;

typedef struct host_state {
    bool saved;
    GLboolean switches[SWITCH_COUNT], colour_mask[4], depth_mask;
    buffer_state buffers[MAX_DRAW_BUFFERS]; /* from the second on */
    int buffer_count;
    GLenum draw_buffers[MAX_DRAW_BUFFERS];
    int draw_buffer_count; /* up to the last that is in use */
    GLuint stencil_masks[2];
    GLint program, vertex_array, array_buffer, uniform_buffer, unpack_buffer;
    GLint active_texture, textures[BILLOW_SLOT_COUNT], cubemaps[BILLOW_SLOT_COUNT], samplers[BILLOW_SLOT_COUNT];
    GLint64 blocks[BILLOW_BLOCK_COUNT][3]; /* the buffer, and the start and size of its range */
    GLint blending[BLENDING_COUNT], depth_function, polygon_mode[2];
    GLfloat depth_range[2];
} host_state;

/* Saves the host's state if `restore` is set, then sets ours: premultiplied blending, and no depth test. */
void billow_gl_enter(const gl_table *gl, bool restore, host_state *host);
void billow_gl_leave(const gl_table *gl, const host_state *host);

void billow_gl_set_depth_range(const gl_table *gl, float near_depth, float far_depth);

/* How uploads are read. It is not part of host_state, since a browser that is asked for it waits for the GPU. */
typedef struct unpacking {
    GLint settings[UNPACK_COUNT];
} unpacking;
#define TIGHT_UNPACKING ((unpacking){{1}})

unpacking billow_gl_read_unpacking(const gl_table *gl);
void billow_gl_set_unpacking(const gl_table *gl, unpacking wanted);

/* Draws into a texture of ours until billow_gl_end_offscreen. */
draw_target billow_gl_begin_offscreen(const gl_table *gl, GLuint framebuffer);
void billow_gl_end_offscreen(const gl_table *gl, const draw_target *host);

static inline void bind_texture(const gl_table *gl, int unit, GLenum target, GLuint texture) {
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    gl->BindTexture(target, texture);
}

static inline void set_switch(const gl_table *gl, GLenum name, bool on) {
    (on ? gl->Enable : gl->Disable)(name);
}

#endif
