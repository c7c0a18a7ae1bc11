/* Draws perspective views of a sky, and stores their pixels in a raster. Every projection is made of these. */
#ifndef BILLOW_APPS_CAPTURE_H
#define BILLOW_APPS_CAPTURE_H

#include "billow/files.h"
#include "billow/scene.h"
#include "common/camera.h"
#include "common/progress.h"
#include "headless/canvas.h"
#include "landscape/landscape.h"

#include <assert.h>

enum { CROSS_COLUMNS = 4, CROSS_ROWS = 3 };

typedef struct capture {
    billow_canvas *canvas;
    billow_renderer *renderer;
    billow_landscape *landscape; /* or NULL */
    int samples;                 /* along each side of a pixel: the hills have edges, which the sky has not */
    billow_pass pass;
    billow_canvas_shape target;
    void *pixels;      /* of the latest view, as the target holds it */
    int max_side;      /* pixels a side */
    bool dither_later; /* the views are floats, so they are dithered as they become bytes */
    billow_raster raster;
    billow_progress progress;
    double pixels_done, pixels_in_all;
} capture;

typedef struct rectangle {
    int left, top, width, height;
} rectangle;

/* Starts the device, for rasters laid out like `layout`. Close it whether or not this fails. */
billow_status capture_open(capture *self, billow_headless_device device, const billow_scene *scene,
                           const billow_sky *sky, const billow_raster *layout, billow_error *error);
/* Only with OpenGL. */
billow_status capture_add_landscape(capture *self, const billow_scene *scene, const billow_terrain *terrain,
                                    billow_error *error);
void capture_close(capture *self);

billow_status capture_view(capture *self, const billow_camera *camera, int width, int height, billow_error *error);

/* Adds `weight` times a pixel of the latest view to `sum`. */
static inline void capture_gather(const capture *self, int x, int y, float weight, vec4 sum) {
    assert(x >= 0 && x < self->target.width && y >= 0 && y < self->target.height);
    size_t first = 4 * ((size_t)y * self->target.width + x);
    bool bytes = self->target.format == BILLOW_TARGET_BYTES;
    for (int c = 0; c < 4; c++) {
        sum[c] += weight * (bytes ? ((const uint8_t *)self->pixels)[first + c] * (1.0f / UINT8_MAX)
                                  : ((const float *)self->pixels)[first + c]);
    }
}

/* The sun is smaller than a coarse view's pixel. Its light is kept only by finer views. */
static inline bool capture_measures_sun(const capture *self) {
    return self->pass.output == BILLOW_OUTPUT_HDR && self->pass.discs &&
           self->pass.backdrop == BILLOW_BACKDROP_ATMOSPHERE;
}

/* Stores a premultiplied colour in the raster. */
void capture_store(const capture *self, int x, int y, const vec4 colour);

/* Moves the progress bar. */
void capture_finished(capture *self, rectangle area);

/* ---- Projections, each into the raster ---- */

billow_status draw_perspective(capture *self, const billow_scene *scene, billow_error *error);
billow_status draw_equirect(capture *self, billow_error *error);
billow_status draw_face(capture *self, int face, billow_error *error);
billow_status draw_cross(capture *self, billow_error *error);

#endif
