/* The host's GL functions, in a table of our own. */
#ifndef BILLOW_GL_TABLE_H
#define BILLOW_GL_TABLE_H

#include "billow/gl.h"

/* The host may link a glad too. */
#define gladLoadGLContextUserPtr billow_glad_load_gl_with
#define gladLoadGLContext billow_glad_load_gl
#define gladLoadGLES2ContextUserPtr billow_glad_load_gles_with
#define gladLoadGLES2Context billow_glad_load_gles
#include <glad/gl.h>

typedef GladGLContext gl_table;

billow_status billow_gl_load_table(gl_table *gl, billow_gl_loader loader, billow_error *error);

static inline bool is_desktop_gl(const gl_table *gl) {
    return gl->VERSION_3_3;
}

static inline GLint gl_integer(const gl_table *gl, GLenum name) {
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

#endif
