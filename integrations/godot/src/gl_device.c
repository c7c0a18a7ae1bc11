/* For the Compatibility renderer: billow-gl draws in Godot's own context. */
#include "device.h"

#include <billow/gl.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define GL_CALL __stdcall
#else
#include <dlfcn.h>
#define GL_CALL
#endif

enum {
    GL_VIEWPORT = 0x0BA2,
    GL_TEXTURE_2D = 0x0DE1,
    GL_DRAW_FRAMEBUFFER_BINDING = 0x8CA6,
    GL_DRAW_FRAMEBUFFER = 0x8CA9,
    GL_COLOR_ATTACHMENT0 = 0x8CE0
};

typedef struct gl_target {
    rid texture;
    unsigned name;
    int width, height;
} gl_target;

typedef struct gl_device {
    billow_gl *gl;
    unsigned framebuffer;
    gl_target views[MAX_VIEWS], environment, shadows;
    void(GL_CALL *GenFramebuffers)(int, unsigned *);
    void(GL_CALL *DeleteFramebuffers)(int, const unsigned *);
    void(GL_CALL *BindFramebuffer)(unsigned, unsigned);
    void(GL_CALL *FramebufferTexture2D)(unsigned, unsigned, unsigned, unsigned, int);
    void(GL_CALL *GetIntegerv)(unsigned, int *);
    void(GL_CALL *Viewport)(int, int, int, int);
} gl_device;

/* Godot does not lend its loader, so this asks the libraries that Godot has loaded. */
#ifdef _WIN32
static billow_gl_function find_function(const char *name) {
    const HMODULE library = GetModuleHandleA("opengl32.dll");
    billow_gl_function loader = library ? (billow_gl_function)GetProcAddress(library, "wglGetProcAddress") : NULL;
    billow_gl_function function = loader ? ((billow_gl_function(GL_CALL *)(const char *))loader)(name) : NULL;
    return function || !library ? function : (billow_gl_function)GetProcAddress(library, name);
}
#else
static billow_gl_function symbol_in(const char *path, const char *name) {
    billow_gl_function function = NULL;
    void *library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    if (library) {
        *(void **)&function = dlsym(library, name);
        dlclose(library);
    }
    return function;
}

static billow_gl_function find_function(const char *name) {
    billow_gl_function loader = symbol_in("libGL.so.1", "glXGetProcAddress");
    loader = loader ? loader : symbol_in("libEGL.so.1", "eglGetProcAddress");
    return loader ? ((billow_gl_loader)loader)(name)
                  : symbol_in("/System/Library/Frameworks/OpenGL.framework/OpenGL", name);
}
#endif

static void *create(const billow_sky *sky, billow_quality quality, billow_error *error) {
    billow_gl_options options = billow_gl_defaults();
    options.quality = quality;
    options.soft_start = false; /* the editor draws only on demand */
    billow_gl *gl = billow_gl_create(sky, find_function, &options, error);
    gl_device *self = gl ? calloc(1, sizeof *self) : NULL;
    if (!self) {
        (void)(gl && FAIL(error, "out of memory"));
        billow_gl_destroy(gl);
        return NULL;
    }
    self->gl = gl;
#define LOAD(name) memcpy(&self->name, &(billow_gl_function){find_function("gl" #name)}, sizeof self->name)
    LOAD(GenFramebuffers);
    LOAD(DeleteFramebuffers);
    LOAD(BindFramebuffer);
    LOAD(FramebufferTexture2D);
    LOAD(GetIntegerv);
    LOAD(Viewport);
    self->GenFramebuffers(1, &self->framebuffer);
    return self;
}

static void destroy(void *device) {
    gl_device *self = device;
    for (int i = 0; i < MAX_VIEWS; i++) {
        free_server_texture(&self->views[i].texture);
    }
    free_server_texture(&self->environment.texture);
    free_server_texture(&self->shadows.texture);
    self->DeleteFramebuffers(1, &self->framebuffer);
    billow_gl_destroy(self->gl);
    free(self);
}

static void fit_target(gl_target *target, int width, int height, bool is_cubemap) {
    if (target->width == width && target->height == height) {
        return;
    }
    free_server_texture(&target->texture);
    value image = CALL(godot_new("Image"), "create_empty", godot_int(width), godot_int(height), godot_bool(false),
                       godot_constant("Image", "FORMAT_RGBAH"));
    value texture = is_cubemap ? CALL(rendering_server(), "texture_2d_layered_create",
                                      ARRAY(image, image, image, image, image, image),
                                      godot_constant("RenderingServer", "TEXTURE_LAYERED_CUBEMAP"))
                               : CALL(rendering_server(), "texture_2d_create", image);
    const int64_t name = godot_as_int(CALL(rendering_server(), "texture_get_native_handle", texture));
    *target = (gl_target){godot_as_rid(texture), (unsigned)name, width, height};
}

static rid draw_view(void *device, int view, const billow_camera *camera, const billow_pass *pass,
                     billow_error *error) {
    gl_device *self = device;
    if (billow_gl_prepare(self->gl, camera->view, camera->projection, camera->width, camera->height, pass, error)) {
        return 0;
    }
    fit_target(&self->views[view], camera->width, camera->height, false);
    int framebuffer = 0;
    int viewport[4] = {0};
    self->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    self->GetIntegerv(GL_VIEWPORT, viewport);
    self->BindFramebuffer(GL_DRAW_FRAMEBUFFER, self->framebuffer);
    self->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, self->views[view].name, 0);
    self->Viewport(0, 0, camera->width, camera->height);
    const billow_status status = billow_gl_draw(self->gl, camera->view, camera->projection, pass, error);
    self->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (unsigned)framebuffer);
    self->Viewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    return status ? 0 : self->views[view].texture;
}

static rid draw_environment(void *device, int pixels, int face, const billow_pass *pass, billow_error *error) {
    gl_device *self = device;
    fit_target(&self->environment, pixels, pixels, true);
    const billow_status status =
        billow_gl_draw_environment(self->gl, self->environment.name, pixels, face, pass, error);
    return status ? 0 : self->environment.texture;
}

static rid draw_shadows(void *device, float width, int pixels, float mapping[16], billow_error *error) {
    gl_device *self = device;
    billow_gl_shadows shadows;
    if (billow_gl_draw_shadows(self->gl, width, pixels, &shadows, error)) {
        return 0;
    }
    memcpy(mapping, shadows.mapping, sizeof shadows.mapping);
    if (self->shadows.name != shadows.texture || self->shadows.width != pixels) {
        free_server_texture(&self->shadows.texture); /* which leaves the texture itself to us */
        value texture = CALL(rendering_server(), "texture_create_from_native_handle",
                             godot_constant("RenderingServer", "TEXTURE_TYPE_2D"), godot_constant("Image", "FORMAT_R8"),
                             godot_int(shadows.texture), godot_int(pixels), godot_int(pixels), godot_int(1));
        self->shadows = (gl_target){godot_as_rid(texture), shadows.texture, pixels, pixels};
    }
    return self->shadows.texture;
}

const device_kind gl_device_kind = {create, destroy, draw_view, draw_environment, draw_shadows};
