/* What the stage has only with OpenGL: its context, any framebuffer, and the host's own shaders. */
#ifndef BILLOW_TESTS_GL_STAGE_H
#define BILLOW_TESTS_GL_STAGE_H

#include "common/opengl.h"
#include "headless/gl_context.h"
#include "pictures/support/stage.h"

bool is_gles(void);

/* Destroys the context with all that is in it, and makes another. The shared renderers are abandoned. */
void lose_context(void);

billow_gl *create_renderer(const billow_sky *sky, billow_gl_options options);

/* Reads the bound framebuffer. Bytes become 0 to 1. */
void read_picture(billow_target_format format, picture *taken);

/* Of every kind that a renderer makes. */
int count_gl_objects(void);

/* ---- The host's own shaders ---- */

/* Builds and uses a program. Both stages follow billow_gl_host_glsl; the vertex stage has only gl_VertexID. */
GLuint use_host_program(const char *vertex, const char *fragment);

/* As use_host_program, with another default precision than highp. */
GLuint use_host_program_at(const char *precision, const char *vertex, const char *fragment);

/* One triangle that fills the viewport, in which `place` runs from -1 to 1. */
#define SCREEN_VERTEX_SHADER                                                                                           \
    "out vec2 place;"                                                                                                  \
    "void main() {"                                                                                                    \
    "    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;"                                                 \
    "    gl_Position = vec4(place, 0, 1);"                                                                             \
    "}"

/* As use_host_program, with that vertex shader. */
GLuint use_screen_program(const char *fragment);

/* Draws one triangle with the program in use. */
void draw_triangle(void);

#endif
