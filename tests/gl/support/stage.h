/* A host for the GL tests: one context, small targets, cameras, and pictures to compare. */
#ifndef BILLOW_TESTS_STAGE_H
#define BILLOW_TESTS_STAGE_H

#include "headless/headless.h"
#include "support/skies.h"

enum { WIDTH = 192, HEIGHT = 108 };

/* One step of an 8-bit target. */
#define LEVEL (1.0f / 255)

/* cmocka group fixtures. The API is the one named in BILLOW_TEST_API. */
int open_stage(void **state);
int close_stage(void **state);

bool is_gles(void);

/* Destroys the context with all that is in it, and makes another. The shared renderers are abandoned. */
void lose_context(void);

/* The program's one renderer of this quality, which draws the sky of sky_showing. */
billow_gl *shared_renderer(billow_gl_quality quality);

billow_gl *create_renderer(const billow_sky *sky, billow_gl_options options);

/* Binds a target of WIDTH by HEIGHT with a depth buffer, cleared to transparent black at depth 1. */
void begin_picture(billow_target_format format);

/* Of every kind that a renderer makes. */
int count_gl_objects(void);

/* ---- Cameras, in the default world ---- */

typedef struct viewpoint {
    float view[16], projection[16];
} viewpoint;

/* `fov` is vertical. The depth range is GL's usual one, from 0.1 to 1,000. */
viewpoint looking(double azimuth, double elevation, double fov);

/* The same camera in the world of `sky`. */
viewpoint in_world_of(const billow_sky *sky, viewpoint camera);

/* The direction of a pixel's middle; rows count from the bottom. */
float3 ray_at(const viewpoint *camera, int x, int y);

/* ---- Pictures ---- */

typedef struct picture {
    float pixels[HEIGHT][WIDTH][4]; /* rows from the bottom */
} picture;

/* The default pass with this output, and no dither. */
billow_gl_pass pass_for(billow_gl_output output);

/* Fails on a refusal or a GL error. */
void draw_sky(billow_gl *gl, const viewpoint *camera, billow_gl_pass pass);

/* Reads the bound framebuffer. Bytes become 0 to 1. */
void read_picture(billow_target_format format, picture *taken);

/* Begins, draws and reads: into floats for HDR, and into bytes otherwise. */
void shoot(billow_gl *gl, viewpoint camera, billow_gl_pass pass, picture *taken);

/* Of the channel that differs most in each pixel, in 8-bit levels. */
typedef struct difference {
    float mean, worst;
    float mean_patch, worst_patch; /* after averaging 4 by 4 pixels, which forgives softer or harder sampling */
} difference;

difference compare(const picture *a, const picture *b);

#define assert_alike(a, b, mean_levels, patch_levels)                                                                  \
    do {                                                                                                               \
        difference apart = compare(a, b);                                                                              \
        assert_between(apart.mean_patch, 0, mean_levels);                                                              \
        assert_between(apart.worst_patch, 0, patch_levels);                                                            \
    } while (0)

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
