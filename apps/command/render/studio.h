/* Takes perspective shots of a sky, and develops their pixels into a raster. Every projection is made of these. */
#ifndef BILLOW_APPS_STUDIO_H
#define BILLOW_APPS_STUDIO_H

#include "billow/files.h"
#include "billow/scene.h"
#include "common/camera.h"
#include "common/progress.h"
#include "headless/headless.h"
#include "landscape/landscape.h"

enum { CROSS_COLUMNS = 4, CROSS_ROWS = 3 };

typedef struct studio {
    billow_headless *context;
    billow_gl *gl;
    billow_landscape *landscape; /* or NULL */
    int samples;                 /* along each side of a pixel: the hills have edges, which the sky has not */
    billow_gl_pass pass;
    billow_target target;
    void *shot;        /* the latest, as the target holds it */
    int longest_shot;  /* pixels a side */
    bool dither_later; /* the shots are floats, so they are dithered as they become bytes */
    billow_raster raster;
    billow_progress progress;
    double pixels_done, pixels_in_all;
} studio;

typedef struct rectangle {
    int left, top, width, height;
} rectangle;

/* Starts GL, for rasters laid out like `layout`. Close it whether or not this fails. */
billow_status studio_open(studio *set, const billow_scene *scene, const billow_sky *sky, const billow_raster *layout,
                          billow_error *error);
billow_status studio_add_landscape(studio *set, const billow_scene *scene, const billow_terrain *terrain,
                                   billow_error *error);
void studio_close(studio *set);

billow_status studio_shoot(studio *set, const billow_camera *camera, int width, int height, billow_error *error);

/* Adds `weight` times a pixel of the latest shot to `sum`. */
static inline void studio_gather(const studio *set, int x, int y, float weight, vec4 sum) {
    size_t first = 4 * ((size_t)y * set->target.width + x);
    bool bytes = set->target.format == BILLOW_TARGET_BYTES;
    for (int c = 0; c < 4; c++) {
        sum[c] += weight * (bytes ? ((const uint8_t *)set->shot)[first + c] * (1.0f / UINT8_MAX)
                                  : ((const float *)set->shot)[first + c]);
    }
}

/* The sun is smaller than a coarse shot's pixel. Its light is kept only by finer shots. */
static inline bool studio_measures_sun(const studio *set) {
    return set->pass.output == BILLOW_OUTPUT_HDR && set->pass.discs && set->pass.backdrop == BILLOW_BACKDROP_ATMOSPHERE;
}

/* Stores a premultiplied colour in the raster. */
void studio_develop(const studio *set, int x, int y, const vec4 colour);

/* Moves the progress bar. */
void studio_finished(studio *set, rectangle area);

/* ---- Projections, each into the raster ---- */

billow_status draw_perspective(studio *set, const billow_scene *scene, billow_error *error);
billow_status draw_equirect(studio *set, billow_error *error);
billow_status draw_face(studio *set, int face, billow_error *error);
billow_status draw_cross(studio *set, billow_error *error);

#endif
