#include "command/render/studio.h"

#include "common/fail.h"
#include "common/panorama.h"

#include <glib.h>

/* A 4K frame is one shot, as in a game; larger ones go in tiles, which bounds the memory. */
enum { LONGEST_SHOT = 4096 };

static void choose_pass(studio *set, const billow_scene *scene) {
    /* A plain picture goes through a plain target. What is resampled, divided by alpha or deeper needs floats. */
    bool plain =
        set->raster.sample == BILLOW_SAMPLE_8 && set->raster.channels < 4 && scene->projection == BILLOW_PERSPECTIVE;
    set->target.format = plain ? BILLOW_TARGET_BYTES : BILLOW_TARGET_FLOATS;
    set->dither_later = !plain && set->raster.sample == BILLOW_SAMPLE_8 && scene->pass == BILLOW_PASS_COLOR;
    set->pass = billow_gl_pass_defaults();
    set->pass.dither = plain;
    set->pass.backdrop = scene->backdrop;
    set->pass.discs = !scene->no_discs;
    set->pass.disc_limit = BILLOW_NO_DISC_LIMIT;
    set->pass.output = scene->pass == BILLOW_PASS_ALPHA            ? BILLOW_OUTPUT_OPACITY
                       : set->raster.sample == BILLOW_SAMPLE_FLOAT ? BILLOW_OUTPUT_HDR
                                                                   : BILLOW_OUTPUT_DISPLAY;
}

billow_status studio_open(studio *set, const billow_scene *scene, const billow_sky *sky, const billow_raster *layout,
                          billow_error *error) {
    *set = (studio){.raster = *layout, .samples = 1};
    set->raster.samples = g_try_malloc0(billow_raster_bytes(layout));
    if (!set->raster.samples) {
        return FAIL(error, BILLOW_OUT_OF_MEMORY, "out of memory for a picture of size %dx%d", layout->width,
                    layout->height);
    }
    set->context = billow_headless_create(BILLOW_HEADLESS_GL, error);
    if (!set->context) {
        return error->status;
    }
    billow_gl_options options = billow_gl_defaults();
    options.quality = scene->realtime ? scene->quality : BILLOW_QUALITY_REFERENCE;
    set->gl = billow_gl_create(sky, billow_headless_loader, &options, error);
    set->longest_shot = MIN(LONGEST_SHOT, billow_target_limit());
    set->progress = billow_progress_start("rendering");
    choose_pass(set, scene);
    return set->gl ? billow_stage_panorama(set->gl, scene, error) : error->status;
}

billow_status studio_add_landscape(studio *set, const billow_scene *scene, const billow_terrain *terrain,
                                   billow_error *error) {
    set->landscape =
        billow_landscape_create(terrain, scene->realtime ? scene->quality : BILLOW_QUALITY_REFERENCE, error);
    set->target.has_depth = true;
    set->samples = scene->realtime ? 1 : 2;
    return set->landscape ? BILLOW_OK : error->status;
}

void studio_close(studio *set) {
    billow_progress_end(&set->progress);
    if (set->context) {
        billow_target_destroy(&set->target);
    }
    billow_landscape_destroy(set->landscape);
    billow_gl_destroy(set->gl);
    billow_headless_destroy(set->context);
    g_free(set->shot);
    g_free(set->raster.samples);
}

static billow_status resize(studio *set, int width, int height, billow_error *error) {
    billow_target_destroy(&set->target);
    set->target.width = width;
    set->target.height = height;
    g_free(set->shot);
    set->shot = g_try_malloc_n((size_t)width * height, set->target.format == BILLOW_TARGET_BYTES ? 4 : sizeof(vec4));
    return set->shot ? billow_target_create(&set->target, error)
                     : FAIL(error, BILLOW_OUT_OF_MEMORY, "out of memory for a tile of %dx%d", width, height);
}

billow_status studio_shoot(studio *set, const billow_camera *camera, int width, int height, billow_error *error) {
    if ((width != set->target.width || height != set->target.height) && resize(set, width, height, error)) {
        return error->status;
    }
    mat4 projection;
    billow_camera_projection(camera, projection);
    billow_target_bind(&set->target);
    glClear(GL_COLOR_BUFFER_BIT);
    const float *view = (const float *)camera->view;
    if (set->landscape
            ? billow_landscape_draw(set->landscape, set->gl, view, (const float *)projection, &set->pass, error)
            : billow_gl_draw(set->gl, view, (const float *)projection, &set->pass, error)) {
        return error->status;
    }
    billow_target_read(&set->target, set->shot);
    GLenum fault = glGetError();
    return fault ? FAIL(error, BILLOW_FAILED, "the device failed to draw (GL error 0x%x)", fault) : BILLOW_OK;
}

/* From 0.05 to 0.95, and even over any small patch: the R2 sequence of Martin Roberts. The margin leaves a value that
 * is already a whole level as it is. */
static float dither_at(int x, int y) {
    uint32_t turn = (uint32_t)x * 3242174889U + (uint32_t)y * 2447445414U;
    return 0.05f + 0.9f * (float)turn / (float)UINT32_MAX;
}

void studio_develop(const studio *set, int x, int y, const vec4 colour) {
    const billow_raster *raster = &set->raster;
    size_t first = ((size_t)y * raster->width + x) * raster->channels;
    float rounding = set->dither_later ? dither_at(x, y) : 0.5f;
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

void studio_finished(studio *set, rectangle area) {
    set->pixels_done += (double)area.width * area.height;
    billow_progress_show(&set->progress, set->pixels_done / set->pixels_in_all);
}
