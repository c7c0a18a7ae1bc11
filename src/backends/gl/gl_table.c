#include "backends/gl/gl_table.h"

#include "core/support.h"

#ifndef __clang_analyzer__
/* glad would copy the list of extensions with malloc, behind the back of the host's allocator. Refused that, it still
 * loads the core functions, and we look for our extensions ourselves. */
#define malloc(bytes) NULL
#include <src/gl.c> /* glad's loader, which the build generates */
#undef malloc
#endif

static bool has_extension(const gl_table *gl, const char *wanted) {
    const GLint count = gl_integer(gl, GL_NUM_EXTENSIONS);
    for (GLint i = 0; i < count; i++) {
        const char *name = (const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i);
        if (name && strcmp(name, wanted) == 0) {
            return true;
        }
    }
    return false;
}

static billow_gl_function load_with_suffix(billow_gl_loader loader, const char *name, const char *suffix) {
    char whole[40];
    snprintf(whole, sizeof whole, "%s%s", name, suffix);
    return loader(whole);
}

/* GLES has clip control under another name, with the same values. */
static void find_clip_control(gl_table *gl, billow_gl_loader loader) {
    const bool desktop = is_desktop_gl(gl);
    if (has_extension(gl, desktop ? "GL_ARB_clip_control" : "GL_EXT_clip_control")) {
        gl->ClipControl = (PFNGLCLIPCONTROLPROC)loader(desktop ? "glClipControl" : "glClipControlEXT");
        gl->ARB_clip_control = gl->ClipControl != NULL;
    }
}

/* What ends the names of the calls that blend each draw buffer in its own way, or NULL if there are none. */
static const char *buffer_blending_suffix(const gl_table *gl) {
    /* From the text, as WebGL has no GL_MAJOR_VERSION. */
    const char *version = strpbrk((const char *)gl->GetString(GL_VERSION), "0123456789");
    if (is_desktop_gl(gl)) {
        return strcmp(version, "4.0") >= 0 ? "" : has_extension(gl, "GL_ARB_draw_buffers_blend") ? "ARB" : NULL;
    }
    return strcmp(version, "3.2") >= 0                        ? ""
           : has_extension(gl, "GL_OES_draw_buffers_indexed") ? "OES"
           : has_extension(gl, "GL_EXT_draw_buffers_indexed") ? "EXT"
                                                              : NULL;
}

/* OpenGL 3.3 gives each draw buffer its own switch and mask already, and GLES gains those along with the functions. */
static void find_buffer_blending(gl_table *gl, billow_gl_loader loader) {
    const char *suffix = buffer_blending_suffix(gl);
    if (!suffix) {
        return;
    }
    gl->BlendFuncSeparateiARB =
        (PFNGLBLENDFUNCSEPARATEIARBPROC)load_with_suffix(loader, "glBlendFuncSeparatei", suffix);
    gl->BlendEquationSeparateiARB =
        (PFNGLBLENDEQUATIONSEPARATEIARBPROC)load_with_suffix(loader, "glBlendEquationSeparatei", suffix);
    if (!is_desktop_gl(gl)) {
        gl->Enablei = (PFNGLENABLEIPROC)load_with_suffix(loader, "glEnablei", suffix);
        gl->Disablei = (PFNGLDISABLEIPROC)load_with_suffix(loader, "glDisablei", suffix);
        gl->IsEnabledi = (PFNGLISENABLEDIPROC)load_with_suffix(loader, "glIsEnabledi", suffix);
        gl->ColorMaski = (PFNGLCOLORMASKIPROC)load_with_suffix(loader, "glColorMaski", suffix);
    }
    gl->ARB_draw_buffers_blend = gl->BlendFuncSeparateiARB && gl->BlendEquationSeparateiARB && gl->IsEnabledi;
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
    if (!gl->GetStringi || !gl->BindSampler) {
        return FAIL(error, BILLOW_FAILED, "the context is %.100s, but the loader lacks its newer functions", version);
    }
    find_clip_control(gl, loader);
    find_buffer_blending(gl, loader);
    return BILLOW_OK;
}
