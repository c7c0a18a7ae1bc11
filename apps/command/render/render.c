#include "command/commands.h"

#include "command/device_flag.h"
#include "command/render/capture.h"
#include "command/render/earlier_files.h"
#include "command/render/film_time.h"
#include "common/fail.h"
#include "common/idle_flags.h"
#include "common/scene_terrain.h"

#include <glib.h>

typedef struct render_job {
    billow_scene scene;
    render_plan plan;
    billow_headless_device device;
    billow_terrain terrain;
    billow_sky *sky;
    billow_film *film;
    capture capture;
} render_job;

static billow_status draw(render_job *job, int face, billow_error *error) {
    switch (job->scene.projection) {
    case BILLOW_EQUIRECT:
        return draw_equirect(&job->capture, error);
    case BILLOW_CUBEMAP:
        return job->plan.separate_faces ? draw_face(&job->capture, face, error) : draw_cross(&job->capture, error);
    default:
        return draw_perspective(&job->capture, &job->scene, error);
    }
}

static billow_status write_frame(render_job *job, int frame, billow_error *error) {
    const double time = time_of_frame(&job->scene, frame);
    capture *self = &job->capture;
    double eye[3];
    billow_status status = billow_scene_eye(&job->scene, &job->terrain, frame / job->scene.fps, eye, error);
    status = status ? status : billow_sky_update(job->sky, time, eye, error);
    if (!status && self->landscape) {
        status = billow_landscape_update(self->landscape, job->sky, self->renderer, time, eye, &self->pass, error);
    }
    for (int face = 0; !status && face < planned_faces(&job->plan); face++) {
        g_autofree char *name = planned_name(&job->plan, frame, face);
        status = draw(job, face, error);
        if (!status) {
            status = job->film ? billow_film_add(job->film, &job->capture.raster, error)
                     : job->scene.projection == BILLOW_EQUIRECT
                         ? billow_write_panorama(name, &job->capture.raster, error)
                         : billow_write_image(name, &job->capture.raster, error);
        }
    }
    return status;
}

static double pixels_of_frame(const render_plan *plan) {
    double share = plan->separate_faces ? BILLOW_CUBE_FACES
                   : plan->cubemap      ? 1.0 * BILLOW_CUBE_FACES / (CROSS_COLUMNS * CROSS_ROWS)
                                        : 1;
    return share * plan->layout.width * plan->layout.height;
}

static billow_status write_frames(render_job *job, billow_error *error) {
    if (job->plan.film) {
        g_autofree char *name = planned_name(&job->plan, job->scene.first_frame, 0);
        job->film = billow_film_start(name, &job->plan.layout, job->scene.fps, error);
        if (!job->film) {
            return error->status;
        }
    }
    job->capture.pixels_in_all = job->plan.frames * pixels_of_frame(&job->plan);
    billow_status status = BILLOW_OK;
    for (int i = 0; !status && i < job->plan.frames; i++) {
        status = write_frame(job, job->scene.first_frame + i, error);
    }
    if (job->film && status) {
        billow_film_abandon(job->film);
    }
    return job->film && !status ? billow_film_finish(job->film, error) : status;
}

static billow_status render_scene(render_job *job, billow_error *error) {
    const billow_scene *scene = &job->scene;
    if (*scene->panorama && billow_check_panorama(scene->panorama, scene->panorama_span, error)) {
        return error->status;
    }
    job->sky = billow_scene_sky_and_terrain(&job->scene, &job->terrain, error);
    billow_status status = job->sky ? check_outputs(&job->plan, error) : error->status;
    status = status ? status : capture_open(&job->capture, job->device, scene, job->sky, &job->plan.layout, error);
    if (!status && billow_wants_land(&job->scene)) {
        status = capture_add_landscape(&job->capture, &job->scene, &job->terrain, error);
    }
    status = status ? status : write_frames(job, error);
    capture_close(&job->capture);
    if (!status) {
        report_other_frames(&job->plan);
    }
    billow_sky_destroy(job->sky);
    billow_terrain_release(&job->terrain);
    return status;
}

static billow_status run(const billow_arguments *arguments, billow_error *error) {
    render_job job = {0};
    if (device_argument(arguments, &job.device, error) ||
        billow_scene_for(BILLOW_TO_RENDER, arguments, &job.scene, error)) {
        return error->status;
    }
    const char *output = billow_argument(arguments, "output");
    billow_status status = output ? plan_render(&job.scene, output, &job.plan, error)
                                  : REFUSE(error, "say where the picture goes, such as -o sky.png");
    if (!status && billow_argument(arguments, "sixteen-bits") && job.plan.layout.sample == BILLOW_SAMPLE_FLOAT) {
        status = REFUSE(error, "--sixteen-bits: is for PNG, and %s always holds floats", output);
    }
    if (!status && job.device.api == BILLOW_HEADLESS_VULKAN && billow_wants_land(&job.scene)) {
        status = REFUSE(error, "--device vulkan: draws only the sky; a landscape or a height map needs --device gl");
    }
    status = status ? status : settle_loop(&job.scene, error);
    status = status ? status : render_scene(&job, error);
    billow_scene_release(&job.scene);
    return status;
}

static const billow_option options[] = {
    {"output", "FILE",
     "a picture (.png .jpg .webp .hdr .exr) or a film (.mp4 .webm .gif). In the name, %04d is the frame of a sequence, "
     "and %s the face of a cubemap, which is otherwise one cross"},
    DEVICE_OPTION,
    {"", NULL, ""},
};

const billow_command render_command = {
    "render", "[SCENE.json] [options] -o FILE", "a picture, a sequence or a film, with no display", options, true, 1,
    run};
