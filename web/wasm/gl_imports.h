#ifndef BILLOW_WEB_GL_IMPORTS_H
#define BILLOW_WEB_GL_IMPORTS_H

#include "billow/gl.h"

/* A billow_gl_loader for the functions that web/src/gl-imports.ts supplies. */
billow_gl_function web_gl_function(const char *name);

#endif
