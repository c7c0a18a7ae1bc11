/* OpenGL with no display, through EGL. `error` must not be NULL. */
#ifndef BILLOW_APPS_GL_CONTEXT_H
#define BILLOW_APPS_GL_CONTEXT_H

#include "billow/gl.h"

typedef struct billow_headless billow_headless;

/* A current context, GL 3.3 core or GLES 3.0, on the first device that can give one. */
billow_headless *billow_headless_create(bool es, const char *name, billow_error *error);
void billow_headless_destroy(billow_headless *headless);

/* For billow_gl_create. */
billow_gl_function billow_headless_loader(const char *name);

#endif
