#include "command/bench/bench.h"

#include "common/camera.h"
#include "common/progress.h"
#include "common/scene_sky.h"

#include <glib.h>

#define FRAME_SECONDS (1.0 / 60)
#define HALF_A_CHANGE 15.0 /* seconds */

/* A start takes about this long to sharpen, and the caches to find their pace. A shorter run starts sharp, and waits
 * only as long as it lasts. */
enum { WARM_UP_FRAMES = 30 };

/* The quickest counts. A driver may put off compiling until the first draw, and finds that work in its cache after. */
enum { STARTS = 3 };

typedef enum series { FRAME, UPDATE, DEVICE, DOME, SERIES_COUNT } series;

typedef struct trial {
    const bench_case *subject;
    billow_scene scene;
    billow_sky *sky;
    billow_canvas *canvas;
    billow_renderer *renderer;
} trial;

static double milliseconds_since(double start) {
    return 1000 * (billow_seconds_now() - start);
}

static billow_status draw(const trial *run, billow_renderer *renderer, const billow_pass *pass, int frame,
                          double *device_ms, billow_error *error) {
    const billow_scene *scene = &run->scene;
    const bench_case *subject = run->subject;
    const double time = frame * FRAME_SECONDS;
    const bench_screen only[MAX_SCREENS] = {{0, subject->zooms ? 40 + 20 * cos(3 * time) : scene->fov, 1}};
    const bench_screen *screens = subject->screens->scale > 0 ? subject->screens : only;
    billow_status status = BILLOW_OK;
    *device_ms = 0;
    for (int i = 0; !status && i < MAX_SCREENS && screens[i].scale > 0; i++) {
        const bench_screen *screen = &screens[i];
        billow_camera camera =
            billow_aim_camera(scene->look[0] + screen->yaw + subject->turn_rate * time, scene->look[1], 0, screen->fov,
                              (double)scene->size[0] / scene->size[1]);
        mat4 projection;
        billow_camera_projection(&camera, projection);
        run->canvas->viewport[0] = (int)(screen->scale * scene->size[0]);
        run->canvas->viewport[1] = (int)(screen->scale * scene->size[1]);
        status = run->canvas->draw(run->canvas, renderer, (const float *)camera.view, (const float *)projection, pass,
                                   error);
        *device_ms += 1000 * run->canvas->finish(run->canvas);
    }
    return status;
}

static billow_status draw_sky(const trial *run, int frame, double *device_ms, billow_error *error) {
    billow_pass pass = billow_pass_defaults();
    pass.budget = run->subject->budget;
    const billow_status status =
        run->subject->lights_scene ? run->canvas->draw_maps(run->canvas, run->renderer, frame % 6, error) : BILLOW_OK;
    return status ? status : draw(run, run->renderer, &pass, frame, device_ms, error);
}

static void stop(trial *run) {
    run->canvas->destroy_renderer(run->canvas, run->renderer);
    billow_sky_destroy(run->sky);
    run->renderer = NULL;
    run->sky = NULL;
}

static void face_first_bolt(trial *run) {
    billow_strike strike = {.found = true};
    while (strike.found && !strike.to_ground && !billow_sky_next_strike(run->sky, strike.time, &strike, NULL)) {
        run->scene.time = strike.time;
        run->scene.look[0] = strike.azimuth;
    }
}

static billow_status start(trial *run, bench_result *result, billow_error *error) {
    stop(run);
    double compiled_before = run->canvas->compile_seconds();
    double began = billow_seconds_now();
    run->sky = billow_scene_sky(&run->scene, error);
    run->renderer = run->sky ? run->canvas->create_renderer(run->canvas, run->sky, run->scene.quality, error) : NULL;
    billow_status status = run->renderer ? draw_sky(run, 0, &(double){0}, error) : error->status;
    const double shaders = 1000 * (run->canvas->compile_seconds() - compiled_before);
    const double rest = milliseconds_since(began) - shaders;
    if (result->start == 0 || rest < result->start) {
        result->shaders = shaders;
        result->start = rest;
    }
    if (!status && run->subject->in_flash) {
        face_first_bolt(run);
    }
    return status;
}

/* A frame of the sky and then one of the dome, so that both meet the same machine. */
static billow_status time_frame(const trial *run, const bench_dome *dome, int frame, double times[SERIES_COUNT],
                                billow_error *error) {
    const double time = run->subject->in_flash ? run->scene.time + frame * 1e-6 : frame * FRAME_SECONDS;
    const double eye[3] = {run->scene.eye[0], run->scene.eye[1], run->scene.eye[2] - run->subject->eye_speed * time};
    double began = billow_seconds_now();
    billow_status status = billow_sky_update(run->sky, time * MAX(run->subject->pace, 1), eye, error);
    times[UPDATE] = milliseconds_since(began);
    status = status ? status : draw_sky(run, frame, &times[DEVICE], error);
    times[FRAME] = milliseconds_since(began);

    billow_pass plain = billow_pass_defaults();
    plain.backdrop = BILLOW_BACKDROP_DOME;
    plain.clouds = false;
    began = billow_seconds_now();
    status = status ? status : draw(run, dome->renderer, &plain, frame, &(double){0}, error);
    times[DOME] = milliseconds_since(began);
    return status;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* By nearest rank. */
static double percentile(double *values, int count, int percent) {
    qsort(values, count, sizeof *values, ascending);
    return values[(count * percent - 1) / 100];
}

static billow_status time_frames(const trial *run, const bench_dome *dome, bench_result *result, billow_error *error) {
    int frames = result->frames;
    double *all = g_new0(double, (size_t)SERIES_COUNT *frames);
    const int warm_up = MIN(frames, WARM_UP_FRAMES);
    for (int i = -warm_up; i < frames; i++) {
        double times[SERIES_COUNT];
        if (time_frame(run, dome, 1 + warm_up + i, times, error)) {
            g_free(all);
            return error->status;
        }
        if (i >= 0) {
            for (int which = 0; which < SERIES_COUNT; which++) {
                all[which * frames + i] = times[which];
            }
            billow_stats stats = run->canvas->statistics(run->renderer);
            result->overdraw += (double)stats.overdraw / frames;
            result->shaded += (double)stats.shaded / frames;
            result->draw_calls += (double)stats.draw_calls / frames;
            result->billboards += (double)stats.billboards / frames;
            result->resolution += (double)stats.resolution / frames;
            result->mean_frame += times[FRAME] / frames;
            result->mean_dome += times[DOME] / frames;
            result->gpu_bytes = stats.gpu_bytes;
        }
    }
    result->frame = percentile(&all[FRAME * frames], frames, 50);
    result->slow_frame = percentile(&all[FRAME * frames], frames, 99);
    result->update = percentile(&all[UPDATE * frames], frames, 50);
    result->device = percentile(&all[DEVICE * frames], frames, 50);
    result->dome = percentile(&all[DOME * frames], frames, 50);
    g_free(all);
    return BILLOW_OK;
}

static billow_status load_scene(const bench_case *subject, const char *quality, billow_scene *scene,
                                billow_error *error) {
    billow_flag flags[1 + G_N_ELEMENTS(subject->flags)] = {{"quality", quality}};
    int count = quality ? 1 : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(subject->flags) && subject->flags[i].name; i++) {
        flags[count++] = subject->flags[i];
    }
    return billow_scene_load(NULL, flags, count, scene, error);
}

billow_status bench_measure(const bench_case *subject, const char *quality, int frames, const bench_dome *dome,
                            bench_result *result, billow_error *error) {
    trial run = {.subject = subject, .canvas = dome->canvas};
    billow_change change = {.at = -HALF_A_CHANGE, .over = 2 * HALF_A_CHANGE};
    if (load_scene(subject, quality, &run.scene, error) ||
        (subject->changes_into && billow_weather_from_preset(subject->changes_into, &change.weather, error))) {
        return error->status;
    }
    run.scene.changes = &change;
    run.scene.change_count = subject->changes_into ? 1 : 0;
    const billow_canvas_shape target = {.width = run.scene.size[0], .height = run.scene.size[1]};
    *result = (bench_result){target.width, target.height, .frames = MAX(1, frames / MAX(1, subject->fewer_frames))};
    run.canvas->starts_softly = result->frames >= WARM_UP_FRAMES;
    bool failed = run.canvas->begin(run.canvas, target, error);
    for (int i = 0; !failed && i < STARTS; i++) {
        failed = start(&run, result, error);
    }
    failed = failed || time_frames(&run, dome, result, error);
    stop(&run);
    return failed ? error->status : BILLOW_OK;
}
