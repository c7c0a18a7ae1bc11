#include "gl/gl_table.h"

#include "core/support.h"

#ifndef __clang_analyzer__
#include <src/gl.c> /* glad's loader, which the build generates */
#endif

billow_status billow_gl_load_table(gl_table *gl, billow_gl_loader loader, billow_error *error) {
    PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)loader("glGetString");
    const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    if (!version) {
        return FAIL(error, BILLOW_FAILED, "no GL context is current on this thread");
    }
    if (strstr(version, "OpenGL ES")) {
        gladLoadGLES2Context(gl, loader);
    } else {
        gladLoadGLContext(gl, loader);
    }
    if (!gl->VERSION_3_3 && !gl->ES_VERSION_3_0) {
        return FAIL(error, BILLOW_FAILED, "Billow needs OpenGL 3.3 or OpenGL ES 3.0, and this context is %.100s",
                    version);
    }
    return BILLOW_OK;
}
