#include "headless/gl_context.h"

#include "common/fail.h"
#include "common/opengl.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glib.h>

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

static bool is_software(EGLDeviceEXT device) {
    PFNEGLQUERYDEVICESTRINGEXTPROC query = (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    const char *extensions = query ? query(device, EGL_EXTENSIONS) : NULL;
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

billow_headless *billow_headless_create(bool es, const char *name, billow_error *error) {
    PFNEGLQUERYDEVICESEXTPROC query_devices = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_devices(MAX_DEVICES, devices, &count)) {
        count = 0;
    }
    g_autoptr(GString) others = g_string_new(NULL);
    for (int i = 0; i < 2 * count; i++) { /* graphics cards in the first round */
        if (is_software(devices[i % count]) != (i >= count)) {
            continue;
        }
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i % count], NULL);
        const billow_headless made = {display, create_context(display, es)};
        if (made.context) {
            billow_headless *headless = g_memdup2(&made, sizeof made);
            const char *renderer = (const char *)glGetString(GL_RENDERER);
            if (!name || g_str_match_string(name, renderer, FALSE)) {
                return headless;
            }
            g_string_append_printf(others, "%s\"%s\"", others->len ? ", " : "", renderer);
            billow_headless_destroy(headless);
        }
    }
    if (others->len) {
        REFUSE(error, "--gpu: no device is called \"%.40s\"; there is %s", name, others->str);
    } else {
        FAIL(error, BILLOW_FAILED,
             "none of the %d EGL devices gives %s; with no graphics card, install libegl-mesa0 and libgl1-mesa-dri",
             count, es ? "OpenGL ES 3.0" : "OpenGL 3.3");
    }
    return NULL;
}

/* The display stays open: it is shared by the whole process, and closing it unloads the driver, whose one-off
 * allocations then look like leaks. */
void billow_headless_destroy(billow_headless *headless) {
    if (headless) {
        eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(headless->display, headless->context);
        g_free(headless);
    }
}
