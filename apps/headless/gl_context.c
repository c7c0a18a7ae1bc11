#include "headless/gl_context.h"

#include "common/fail.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>

enum { MAX_DEVICES = 16 };

struct billow_headless {
    EGLDisplay display;
    EGLContext context;
};

billow_gl_function billow_headless_loader(const char *name) {
    return eglGetProcAddress(name);
}

static EGLContext create_context(EGLDisplay display, bool es) {
    /* The core profile is EGL's default. */
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, es ? 0 : 3, EGL_NONE};
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) {
        return EGL_NO_CONTEXT;
    }
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (context && !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        eglDestroyContext(display, context);
        return EGL_NO_CONTEXT;
    }
    return context;
}

billow_headless *billow_headless_create(bool es, billow_error *error) {
    PFNEGLQUERYDEVICESEXTPROC query_devices = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    billow_headless *headless = malloc(sizeof *headless);
    if (headless && query_devices && query_devices(MAX_DEVICES, devices, &count)) {
        for (int i = 0; i < count; i++) {
            headless->display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
            headless->context = create_context(headless->display, es);
            if (headless->context) {
                return headless;
            }
        }
    }
    free(headless);
    FAIL(error, BILLOW_FAILED,
         "none of the %d EGL devices gives %s; with no graphics card, install libegl-mesa0 and libgl1-mesa-dri", count,
         es ? "OpenGL ES 3.0" : "OpenGL 3.3");
    return NULL;
}

/* The display stays open: it is shared by the whole process, and closing it unloads the driver, whose one-off
 * allocations then look like leaks. */
void billow_headless_destroy(billow_headless *headless) {
    if (headless) {
        eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(headless->display, headless->context);
        free(headless);
    }
}
