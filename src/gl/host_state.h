/* Being a guest in the host's context: taking a known state, and giving the host's back. */
#ifndef BILLOW_GL_HOST_STATE_H
#define BILLOW_GL_HOST_STATE_H

#include "gl/gl_table.h"

typedef enum texture_unit {
    UNIT_AIR,
    UNIT_NOISE,
    UNIT_PICTURE, /* whichever a draw needs: a sheet's pattern, the cache or the photograph */
    UNIT_SPRITES, /* and the next two */
    UNIT_COUNT = UNIT_SPRITES + 3
} texture_unit;

enum { SWITCH_COUNT = 21, UNPACK_COUNT = 5, BLENDING_COUNT = 6, MOST_DRAW_BUFFERS = 8 };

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
    buffer_state buffers[MOST_DRAW_BUFFERS]; /* from the second on */
    int buffer_count;
    GLenum draw_buffers[MOST_DRAW_BUFFERS];
    int draw_buffer_count; /* up to the last that is in use */
    GLuint stencil_masks[2];
    GLint program, vertex_array, array_buffer, unpack_buffer, unpack[UNPACK_COUNT];
    GLint active_texture, textures[UNIT_COUNT], samplers[UNIT_COUNT], cubemap;
    GLint blending[BLENDING_COUNT], depth_function, polygon_mode[2];
    GLfloat depth_range[2];
} host_state;

/* Saves the host's state if `restore` is set, then sets ours: premultiplied blending, and no depth test. */
void billow_gl_enter(const gl_table *gl, bool restore, host_state *host);
void billow_gl_leave(const gl_table *gl, const host_state *host);

void billow_gl_set_depth_range(const gl_table *gl, float near_depth, float far_depth);

/* Draws into a texture of ours until billow_gl_end_offscreen. */
draw_target billow_gl_begin_offscreen(const gl_table *gl, GLuint framebuffer, int width, int height);
void billow_gl_end_offscreen(const gl_table *gl, const draw_target *host);

static inline void bind_texture(const gl_table *gl, texture_unit unit, GLuint texture) {
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->BindTexture(GL_TEXTURE_2D, texture);
}

static inline void set_switch(const gl_table *gl, GLenum name, bool on) {
    (on ? gl->Enable : gl->Disable)(name);
}

#endif
