#include "gl/gl_table.h"

#include "core/support.h"

#ifndef __clang_analyzer__
/* glad would copy the list of extensions with malloc, behind the back of the host's allocator. Refused that, it still
 * loads the core functions, and we look for our one extension ourselves. */
#define malloc(bytes) NULL
#include <src/gl.c> /* glad's loader, which the build generates */
#undef malloc
#endif

/* GLES has clip control under another name, with the same values. */
static void find_clip_control(gl_table *gl, billow_gl_loader loader) {
    const bool desktop = is_desktop_gl(gl);
    const GLint count = gl_integer(gl, GL_NUM_EXTENSIONS);
    for (GLint i = 0; i < count; i++) {
        const char *name = (const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i);
        if (name && strcmp(name, desktop ? "GL_ARB_clip_control" : "GL_EXT_clip_control") == 0) {
            gl->ClipControl = (PFNGLCLIPCONTROLPROC)loader(desktop ? "glClipControl" : "glClipControlEXT");
            gl->ARB_clip_control = gl->ClipControl != NULL;
        }
    }
}

billow_status billow_gl_load_table(gl_table *gl, billow_gl_loader loader, billow_error *error) {
    PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)loader("glGetString");
    if (!get_string) {
        return FAIL(error, BILLOW_FAILED,
                    "the loader gave no glGetString: either no GL context is current, or it "
                    "lacks the functions of OpenGL 1.1, as wglGetProcAddress does");
    }
    const char *version = (const char *)get_string(GL_VERSION);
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
    if (!gl->GetStringi || !gl->VertexAttribDivisor) {
        return FAIL(error, BILLOW_FAILED, "the context is %.100s, but the loader lacks its newer functions", version);
    }
    find_clip_control(gl, loader);
    return BILLOW_OK;
}
