/* A picture that skies are drawn into with no display, by OpenGL or by Vulkan. `error` must not be NULL. */
#ifndef BILLOW_APPS_CANVAS_H
#define BILLOW_APPS_CANVAS_H

#include "billow/pass.h"
#include "billow/sky.h"

typedef enum billow_headless_api {
    BILLOW_HEADLESS_GL,
    BILLOW_HEADLESS_GLES,
    BILLOW_HEADLESS_VULKAN
} billow_headless_api;

typedef struct billow_headless_device {
    billow_headless_api api;
    const char *name; /* words of it, in either case; or NULL for a graphics card if there is one */
} billow_headless_device;

typedef enum billow_target_format {
    BILLOW_TARGET_BYTES, /* RGBA8 */
    BILLOW_TARGET_FLOATS /* RGBA32F */
} billow_target_format;

typedef struct billow_canvas_shape {
    int width, height;
    billow_target_format format;
    bool has_depth; /* for a scene that is drawn with OpenGL */
} billow_canvas_shape;

enum { BILLOW_SHADOW_METRES = 16000, BILLOW_SHADOW_PIXELS = 512, BILLOW_CUBEMAP_PIXELS = 128 }; /* for draw_maps */

/* A billow_gl or a billow_vulkan, as the canvas is. */
typedef void billow_renderer;

typedef struct billow_canvas billow_canvas;
struct billow_canvas {
    char device_name[256];
    int max_side, max_texture, max_cubemap; /* pixels */
    bool is_timed;                          /* set it before the first renderer, and `finish` after each draw */
    bool starts_softly;                     /* for the renderers that it makes next */
    int viewport[2];                        /* that `draw` fills, from the corner; zeros for the whole picture */

    billow_renderer *(*create_renderer)(billow_canvas *self, const billow_sky *sky, billow_quality quality,
                                        billow_error *error);
    void (*destroy_renderer)(billow_canvas *self, billow_renderer *renderer);
    /* A panorama, or six faces. */
    billow_status (*set_photograph)(billow_renderer *renderer, const billow_image *images, int count,
                                    billow_error *error);
    billow_stats (*statistics)(const billow_renderer *renderer);

    /* Starts a picture of transparent black, at depth 1. */
    billow_status (*begin)(billow_canvas *self, billow_canvas_shape shape, billow_error *error);
    /* The matrices are as for OpenGL. */
    billow_status (*draw)(billow_canvas *self, billow_renderer *renderer, const float view[16],
                          const float projection[16], const billow_pass *pass, billow_error *error);
    /* What a lit scene asks for: a shadow map, and one face of a cubemap. */
    billow_status (*draw_maps)(billow_canvas *self, billow_renderer *renderer, int face, billow_error *error);
    /* Waits for the device, and gives the seconds that it took over the latest draw. */
    double (*finish)(billow_canvas *self);
    /* Four bytes or floats a pixel, with rows from the top. */
    billow_status (*read)(billow_canvas *self, void *pixels, billow_error *error);

    /* That timed renderers have spent on building shaders, in all. */
    double (*compile_seconds)(void);
    void (*close)(billow_canvas *self);
};

/* This leaves its context current, and `begin` binds its framebuffer. */
billow_canvas *billow_gl_canvas_open(billow_headless_device device, billow_error *error);
billow_canvas *billow_vulkan_canvas_open(const char *name, billow_error *error);

static inline billow_canvas *billow_canvas_open(billow_headless_device device, billow_error *error) {
    return device.api == BILLOW_HEADLESS_VULKAN ? billow_vulkan_canvas_open(device.name, error)
                                                : billow_gl_canvas_open(device, error);
}

static inline size_t billow_canvas_row_bytes(billow_canvas_shape shape) {
    return (size_t)shape.width * 4 * (shape.format == BILLOW_TARGET_BYTES ? 1 : sizeof(float));
}

#endif
