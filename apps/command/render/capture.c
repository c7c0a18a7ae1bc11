#include "command/render/capture.h"

#include "common/fail.h"
#include "common/panorama.h"

#include <assert.h>
#include <glib.h>

/* A 4K frame is one view, as in a game; larger ones go in tiles, which bounds the memory. */
enum { MAX_VIEW_SIDE = 4096 };

static void choose_pass(capture *self, const billow_scene *scene) {
    /* A plain picture goes through a plain target. What is resampled, divided by alpha or deeper needs floats. */
    bool plain =
        self->raster.sample == BILLOW_SAMPLE_8 && self->raster.channels < 4 && scene->projection == BILLOW_PERSPECTIVE;
    self->target.format = plain ? BILLOW_TARGET_BYTES : BILLOW_TARGET_FLOATS;
    self->dither_later = !plain && self->raster.sample == BILLOW_SAMPLE_8 && scene->pass == BILLOW_PASS_COLOR;
    self->pass = billow_gl_pass_defaults();
    self->pass.dither = plain;
    self->pass.backdrop = scene->backdrop;
    self->pass.discs = !scene->no_discs;
    self->pass.disc_limit = BILLOW_NO_DISC_LIMIT;
    self->pass.output = scene->pass == BILLOW_PASS_ALPHA             ? BILLOW_OUTPUT_OPACITY
                        : self->raster.sample == BILLOW_SAMPLE_FLOAT ? BILLOW_OUTPUT_HDR
                                                                     : BILLOW_OUTPUT_DISPLAY;
}

billow_status capture_open(capture *self, const billow_scene *scene, const billow_sky *sky, const billow_raster *layout,
                           billow_error *error) {
    *self = (capture){.raster = *layout, .samples = 1};
    self->raster.samples = g_try_malloc0(billow_raster_bytes(layout));
    if (!self->raster.samples) {
        return FAIL(error, BILLOW_OUT_OF_MEMORY, "out of memory for a picture of size %dx%d", layout->width,
                    layout->height);
    }
    self->context = billow_headless_create(BILLOW_HEADLESS_GL, error);
    if (!self->context) {
        return error->status;
    }
    billow_gl_options options = billow_gl_defaults();
    options.quality = scene->realtime ? scene->quality : BILLOW_QUALITY_REFERENCE;
    self->gl = billow_gl_create(sky, billow_headless_loader, &options, error);
    self->max_side = MIN(MAX_VIEW_SIDE, billow_target_limit());
    self->progress = billow_progress_start("rendering");
    choose_pass(self, scene);
    return self->gl ? billow_stage_panorama(self->gl, scene, error) : error->status;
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
    if (self->context) {
        billow_target_destroy(&self->target);
    }
    billow_landscape_destroy(self->landscape);
    billow_gl_destroy(self->gl);
    billow_headless_destroy(self->context);
    g_free(self->pixels);
    g_free(self->raster.samples);
}

static billow_status resize(capture *self, int width, int height, billow_error *error) {
    billow_target_destroy(&self->target);
    self->target.width = width;
    self->target.height = height;
    g_free(self->pixels);
    self->pixels =
        g_try_malloc_n((size_t)width * height, self->target.format == BILLOW_TARGET_BYTES ? 4 : sizeof(vec4));
    return self->pixels ? billow_target_create(&self->target, error)
                        : FAIL(error, BILLOW_OUT_OF_MEMORY, "out of memory for a tile of %dx%d", width, height);
}

billow_status capture_view(capture *self, const billow_camera *camera, int width, int height, billow_error *error) {
    if ((width != self->target.width || height != self->target.height) && resize(self, width, height, error)) {
        return error->status;
    }
    mat4 projection;
    billow_camera_projection(camera, projection);
    billow_target_bind(&self->target);
    glClear(GL_COLOR_BUFFER_BIT);
    const float *view = (const float *)camera->view;
    if (self->landscape
            ? billow_landscape_draw(self->landscape, self->gl, view, (const float *)projection, &self->pass, error)
            : billow_gl_draw(self->gl, view, (const float *)projection, &self->pass, error)) {
        return error->status;
    }
    billow_target_read(&self->target, self->pixels);
    GLenum fault = glGetError();
    return fault ? FAIL(error, BILLOW_FAILED, "the device failed to draw (GL error 0x%x)", fault) : BILLOW_OK;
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
