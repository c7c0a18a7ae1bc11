#include "command/render/capture.h"

#include "common/fail.h"

#include <assert.h>
#include <glib.h>

/* A 4K frame is one view, as in a game; larger ones go in tiles, which bounds the memory. */
enum { MAX_VIEW_SIDE = 4096 };

static void choose_pass(capture *self, const billow_scene *scene) {
    /* A plain picture goes through a plain target. What is resampled, divided by alpha or deeper needs floats. */
    bool plain = self->raster.sample == BILLOW_SAMPLE_8 && self->raster.channels < 4 &&
                 (scene->projection == BILLOW_PERSPECTIVE || scene->projection == BILLOW_ORTHOGRAPHIC);
    self->target.format = plain ? BILLOW_TARGET_BYTES : BILLOW_TARGET_FLOATS;
    self->dither_later = !plain && self->raster.sample == BILLOW_SAMPLE_8 && scene->pass == BILLOW_PASS_COLOR;
    self->pass = billow_pass_defaults();
    self->pass.dither = plain;
    self->pass.backdrop = scene->backdrop;
    self->pass.discs = !scene->no_discs;
    self->pass.disc_limit = BILLOW_NO_DISC_LIMIT;
    self->pass.output = scene->pass == BILLOW_PASS_ALPHA             ? BILLOW_OUTPUT_OPACITY
                        : self->raster.sample == BILLOW_SAMPLE_FLOAT ? BILLOW_OUTPUT_HDR
                                                                     : BILLOW_OUTPUT_DISPLAY;
}

static billow_status load_panorama(const capture *self, const billow_scene *scene, billow_error *error) {
    const billow_canvas *canvas = self->canvas;
    billow_panorama panorama;
    billow_status status = billow_read_panorama(scene->panorama, scene->panorama_span, canvas->max_texture,
                                                canvas->max_cubemap, &panorama, error);
    status = status ? status : canvas->set_photograph(self->renderer, panorama.images, panorama.count, error);
    billow_panorama_release(&panorama);
    return status;
}

billow_status capture_open(capture *self, billow_headless_device device, const billow_scene *scene,
                           const billow_sky *sky, const billow_raster *layout, billow_error *error) {
    *self = (capture){.raster = *layout, .samples = 1};
    self->raster.samples = g_try_malloc0(billow_raster_bytes(layout));
    if (!self->raster.samples) {
        return FAIL(error, BILLOW_OUT_OF_MEMORY, "out of memory for a picture of size %dx%d", layout->width,
                    layout->height);
    }
    billow_canvas *canvas = self->canvas = billow_canvas_open(device, error);
    if (!canvas) {
        return error->status;
    }
    self->renderer =
        canvas->create_renderer(canvas, sky, scene->realtime ? scene->quality : BILLOW_QUALITY_REFERENCE, error);
    self->max_side = MIN(MAX_VIEW_SIDE, canvas->max_side);
    self->progress = billow_progress_start("rendering");
    choose_pass(self, scene);
    return !self->renderer ? error->status : *scene->panorama ? load_panorama(self, scene, error) : BILLOW_OK;
}

billow_status capture_add_landscape(capture *self, const billow_scene *scene, const billow_terrain *terrain,
                                    billow_error *error) {
    self->landscape =
        billow_landscape_create(terrain, scene->realtime ? scene->quality : BILLOW_QUALITY_REFERENCE, error);
    self->target.has_depth = true;
    self->samples = scene->realtime ? 1 : 2;
    return self->landscape ? BILLOW_OK : error->status;
}

void capture_close(capture *self) {
    billow_progress_end(&self->progress);
    billow_landscape_destroy(self->landscape);
    if (self->canvas) {
        self->canvas->destroy_renderer(self->canvas, self->renderer);
        self->canvas->close(self->canvas);
    }
    g_free(self->pixels);
    g_free(self->raster.samples);
}

static billow_status resize(capture *self, int width, int height, billow_error *error) {
    self->target.width = width;
    self->target.height = height;
    g_free(self->pixels);
    self->pixels = g_try_malloc_n(height, billow_canvas_row_bytes(self->target));
    return self->pixels ? BILLOW_OK
                        : FAIL(error, BILLOW_OUT_OF_MEMORY, "out of memory for a tile of %dx%d", width, height);
}

billow_status capture_view(capture *self, const billow_camera *camera, int width, int height, billow_error *error) {
    billow_canvas *canvas = self->canvas;
    if (((width != self->target.width || height != self->target.height) && resize(self, width, height, error)) ||
        canvas->begin(canvas, self->target, error)) {
        return error->status;
    }
    mat4 lens;
    billow_camera_projection(camera, lens);
    const float *view = (const float *)camera->view;
    const float *projection = (const float *)lens;
    const billow_status status =
        self->landscape ? billow_landscape_draw(self->landscape, self->renderer, view, projection, &self->pass, error)
                        : canvas->draw(canvas, self->renderer, view, projection, &self->pass, error);
    return status ? status : canvas->read(canvas, self->pixels, error);
}

/* From 0.05 to 0.95, and even over any small patch: the R2 sequence of Martin Roberts. The margin leaves a value that
 * is already a whole level as it is. */
static float dither_at(int x, int y) {
    uint32_t turn = (uint32_t)x * 3242174889U + (uint32_t)y * 2447445414U;
    return 0.05f + 0.9f * (float)turn / (float)UINT32_MAX;
}

void capture_store(const capture *self, int x, int y, const vec4 colour) {
    const billow_raster *raster = &self->raster;
    assert(x >= 0 && x < raster->width && y >= 0 && y < raster->height);
    size_t first = ((size_t)y * raster->width + x) * raster->channels;
    float rounding = self->dither_later ? dither_at(x, y) : 0.5f;
    float to_straight = raster->channels == 4 && colour[3] > 0 ? 1 / colour[3] : 1;
    for (int c = 0; c < raster->channels; c++) {
        float share = fminf(fmaxf(colour[c] * (c < 3 ? to_straight : 1), 0), 1);
        if (raster->sample == BILLOW_SAMPLE_FLOAT) {
            ((float *)raster->samples)[first + c] = colour[c];
        } else if (raster->sample == BILLOW_SAMPLE_16) {
            ((uint16_t *)raster->samples)[first + c] = (uint16_t)(share * UINT16_MAX + rounding);
        } else {
            ((uint8_t *)raster->samples)[first + c] = (uint8_t)(share * UINT8_MAX + rounding);
        }
    }
}

void capture_finished(capture *self, rectangle area) {
    self->pixels_done += (double)area.width * area.height;
    billow_progress_show(&self->progress, self->pixels_done / self->pixels_in_all);
}
