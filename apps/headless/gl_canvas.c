#include "headless/canvas.h"

#include "common/fail.h"
#include "common/opengl.h"
#include "headless/gl_context.h"

#include <glib.h>

typedef struct gl_target {
    billow_canvas_shape shape;
    GLuint framebuffer, colour, depth;
} gl_target;

typedef struct gl_canvas {
    billow_canvas base;
    billow_headless *context;
    gl_target targets[BILLOW_TARGET_FLOATS + 1], *current;
    GLuint timer, cubemap;
} gl_canvas;

/* GL's functions have no place for a context of ours. */
static gint64 compile_microseconds;

/* Each asks for the outcome, in case the driver works in the background. */
static void APIENTRY compile_timed(GLuint shader) {
    compile_microseconds -= g_get_monotonic_time();
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &(GLint){0});
    compile_microseconds += g_get_monotonic_time();
}

static void APIENTRY link_timed(GLuint program) {
    compile_microseconds -= g_get_monotonic_time();
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &(GLint){0});
    compile_microseconds += g_get_monotonic_time();
}

static billow_gl_function timing_loader(const char *name) {
    return !strcmp(name, "glCompileShader") ? (billow_gl_function)compile_timed
           : !strcmp(name, "glLinkProgram") ? (billow_gl_function)link_timed
                                            : billow_headless_loader(name);
}

static double compile_seconds(void) {
    return (double)compile_microseconds / G_USEC_PER_SEC;
}

static billow_renderer *create_renderer(billow_canvas *canvas, const billow_sky *sky, billow_quality quality,
                                        billow_error *error) {
    billow_gl_options options = billow_gl_defaults();
    options.quality = quality;
    options.soft_start = canvas->starts_softly;
    return billow_gl_create(sky, canvas->is_timed ? timing_loader : billow_headless_loader, &options, error);
}

static void destroy_renderer(G_GNUC_UNUSED billow_canvas *canvas, billow_renderer *renderer) {
    billow_gl_destroy(renderer);
}

static billow_status set_photograph(billow_renderer *renderer, const billow_image *images, int count,
                                    billow_error *error) {
    return (count > 1 ? billow_gl_set_faces : billow_gl_set_panorama)(renderer, images, error);
}

static billow_stats statistics(const billow_renderer *renderer) {
    return billow_gl_statistics(renderer);
}

static GLuint attach(billow_canvas_shape shape, GLenum attachment, GLenum format) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, shape.width, shape.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static billow_status remake(gl_target *target, billow_canvas_shape shape, billow_error *error) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(1, &target->colour);
    glDeleteRenderbuffers(1, &target->depth);
    *target = (gl_target){0};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    target->colour = attach(shape, GL_COLOR_ATTACHMENT0, shape.format == BILLOW_TARGET_BYTES ? GL_RGBA8 : GL_RGBA32F);
    target->depth = shape.has_depth ? attach(shape, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24) : 0;
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return FAIL(error, BILLOW_FAILED, "the device cannot draw a picture of %d by %d pixels", shape.width,
                    shape.height);
    }
    target->shape = shape;
    return BILLOW_OK;
}

static billow_status begin(billow_canvas *canvas, billow_canvas_shape shape, billow_error *error) {
    gl_canvas *self = (gl_canvas *)canvas;
    gl_target *target = self->current = &self->targets[shape.format];
    const bool fits = target->shape.width == shape.width && target->shape.height == shape.height &&
                      target->shape.has_depth == shape.has_depth;
    if (!fits && remake(target, shape, error)) {
        return error->status;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, shape.width, shape.height);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){1});
    return BILLOW_OK;
}

static billow_status check_faults(billow_error *error) {
    const GLenum fault = glGetError();
    return fault ? FAIL(error, BILLOW_FAILED, "the device failed to draw (GL error 0x%x)", fault) : BILLOW_OK;
}

static billow_status draw(billow_canvas *canvas, billow_renderer *renderer, const float view[16],
                          const float projection[16], const billow_pass *pass, billow_error *error) {
    gl_canvas *self = (gl_canvas *)canvas;
    if (canvas->viewport[0]) {
        glViewport(0, 0, canvas->viewport[0], canvas->viewport[1]);
    }
    if (canvas->is_timed) {
        glGenQueries(!self->timer, &self->timer);
        glBeginQuery(GL_TIME_ELAPSED, self->timer);
    }
    const billow_status status = billow_gl_draw(renderer, view, projection, pass, error);
    if (canvas->is_timed) {
        glEndQuery(GL_TIME_ELAPSED);
    }
    return status ? status : check_faults(error);
}

static billow_status draw_maps(billow_canvas *canvas, billow_renderer *renderer, int face, billow_error *error) {
    gl_canvas *self = (gl_canvas *)canvas;
    if (!self->cubemap) {
        glGenTextures(1, &self->cubemap);
        glBindTexture(GL_TEXTURE_CUBE_MAP, self->cubemap);
        for (GLenum each = GL_TEXTURE_CUBE_MAP_POSITIVE_X; each <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z; each++) {
            glTexImage2D(each, 0, GL_RGBA8, BILLOW_CUBEMAP_PIXELS, BILLOW_CUBEMAP_PIXELS, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                         NULL);
        }
    }
    billow_gl_shadows shadows;
    const billow_status status =
        billow_gl_draw_shadows(renderer, BILLOW_SHADOW_METRES, BILLOW_SHADOW_PIXELS, &shadows, error);
    return status ? status
                  : billow_gl_draw_environment(renderer, self->cubemap, BILLOW_CUBEMAP_PIXELS, face, NULL, error);
}

static double finish(billow_canvas *canvas) {
    const gl_canvas *self = (gl_canvas *)canvas;
    GLuint64 nanoseconds = 0;
    glFinish();
    if (self->timer) {
        glGetQueryObjectui64v(self->timer, GL_QUERY_RESULT, &nanoseconds);
    }
    return (double)nanoseconds * 1e-9;
}

static billow_status read_rows(billow_canvas *canvas, void *pixels, billow_error *error) {
    const gl_target *target = ((gl_canvas *)canvas)->current;
    const billow_canvas_shape shape = target->shape;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    for (int row = 0; row < shape.height; row++) {
        glReadPixels(0, shape.height - 1 - row, shape.width, 1, GL_RGBA,
                     shape.format == BILLOW_TARGET_BYTES ? GL_UNSIGNED_BYTE : GL_FLOAT,
                     (char *)pixels + row * billow_canvas_row_bytes(shape));
    }
    return check_faults(error);
}

/* The context takes its objects with it. */
static void close_canvas(billow_canvas *canvas) {
    billow_headless_destroy(((gl_canvas *)canvas)->context);
    g_free(canvas);
}

billow_canvas *billow_gl_canvas_open(billow_headless_device device, billow_error *error) {
    billow_headless *context = billow_headless_create(device.api == BILLOW_HEADLESS_GLES, device.name, error);
    if (!context) {
        return NULL;
    }
    gl_canvas *self = g_new0(gl_canvas, 1);
    self->context = context;
    self->base = (billow_canvas){.create_renderer = create_renderer,
                                 .destroy_renderer = destroy_renderer,
                                 .set_photograph = set_photograph,
                                 .statistics = statistics,
                                 .begin = begin,
                                 .draw = draw,
                                 .draw_maps = draw_maps,
                                 .finish = finish,
                                 .read = read_rows,
                                 .compile_seconds = compile_seconds,
                                 .close = close_canvas};
    g_strlcpy(self->base.device_name, (const char *)glGetString(GL_RENDERER), sizeof self->base.device_name);
    GLint buffer = 0;
    GLint viewport[2] = {0};
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &buffer);
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    self->base.max_side = MIN(buffer, MIN(viewport[0], viewport[1]));
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &self->base.max_texture);
    glGetIntegerv(GL_MAX_CUBE_MAP_TEXTURE_SIZE, &self->base.max_cubemap);
    return &self->base;
}
