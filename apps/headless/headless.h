/* OpenGL with no display, through EGL. Including this gives the gl functions, which serve either API.
 * `error` must not be NULL. */
#ifndef BILLOW_APPS_HEADLESS_H
#define BILLOW_APPS_HEADLESS_H

#include "billow/gl.h"
#include "common/opengl.h"

typedef enum billow_headless_api { BILLOW_HEADLESS_GL, BILLOW_HEADLESS_GLES } billow_headless_api;

typedef struct billow_headless billow_headless;

/* A current context, GL 3.3 core or GLES 3.0, on the first device that can give one. */
billow_headless *billow_headless_create(billow_headless_api api, billow_error *error);
void billow_headless_destroy(billow_headless *headless);

/* For billow_gl_create. */
billow_gl_function billow_headless_loader(const char *name);

typedef enum billow_target_format {
    BILLOW_TARGET_BYTES, /* RGBA8 */
    BILLOW_TARGET_FLOATS /* RGBA32F */
} billow_target_format;

typedef struct billow_target {
    int width, height;
    billow_target_format format;
    bool has_depth;
    GLuint framebuffer, colour, depth; /* made by billow_target_create */
} billow_target;

/* The longest side that a target may have on this device. */
int billow_target_limit(void);

/* Makes the target that the first four fields describe, binds it, and clears it to transparent black at depth 1. */
billow_status billow_target_create(billow_target *target, billow_error *error);
void billow_target_destroy(billow_target *target);

/* Also sets the viewport. */
void billow_target_bind(const billow_target *target);

/* Four bytes or floats a pixel, with rows from the top. */
void billow_target_read(const billow_target *target, void *pixels);

#endif
