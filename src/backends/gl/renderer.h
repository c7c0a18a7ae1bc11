/* The inside of the GL back end. It carries out the planner's lists, and knows nothing of what they show. */
#ifndef BILLOW_GL_RENDERER_H
#define BILLOW_GL_RENDERER_H

#include "backends/gl/host_state.h"
#include "core/checks.h"

typedef struct gl_texture {
    billow_texture layout;
    GLuint name, framebuffer;
    GLint base_level;
} gl_texture;

enum { VERTEX_BUFFER, INDEX_BUFFER, BLOCK_BUFFER, BUFFER_COUNT };
/* OpenGL ES reads a depth texture through no other. */
enum { NEAREST_SAMPLER = BILLOW_SAMPLER_COUNT, SAMPLER_COUNT };

struct billow_gl {
    gl_table gl;
    billow_gl_options options;
    billow_planner *planner;
    bool host_prepares;
    int watched_draws;
    unsigned hints_given;
    gl_texture textures[BILLOW_MAX_TEXTURES];
    GLuint programs[BILLOW_MAX_SHADERS], samplers[SAMPLER_COUNT], buffers[BUFFER_COUNT];
    GLuint vertex_arrays[2]; /* with no vertices, and with the mesh */
    GLuint spare_framebuffer;
    char tone_curve[]; /* the options point here */
};

/* objects.c. Those that every list uses are made once, and the rest as lists describe them. */
void billow_gl_make_objects(billow_gl *self, const billow_draw_list *list);
bool billow_gl_has_objects(const billow_gl *self, const billow_draw_list *list); /* with their pixels */
billow_status billow_gl_update_objects(billow_gl *self, const billow_draw_list *list, billow_error *error);
void billow_gl_delete_objects(billow_gl *self);
bool billow_gl_can_draw_into(billow_gl *self, billow_texture_format format);

/* passes.c. Between billow_gl_enter and billow_gl_leave, it carries out a list and submits it. */
billow_status billow_gl_run(billow_gl *self, const billow_draw_list *list, GLuint cubemap, billow_error *error);

/* hints.c */
void billow_gl_give_hints(billow_gl *self, billow_depth depth, const GLint viewport[4]);

static inline GLenum target_of(const billow_texture *layout) {
    return layout->faces > 1 ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
}

#endif
