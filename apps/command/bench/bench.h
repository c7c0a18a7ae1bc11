/* The cost of a frame of sky, beside that of the static dome. */
#ifndef BILLOW_APPS_BENCH_H
#define BILLOW_APPS_BENCH_H

#include "billow/scene.h"
#include "headless/canvas.h"

typedef enum bench_group { BENCH_PRESETS, BENCH_GAME, BENCH_STRESS, BENCH_QUALITIES, BENCH_GROWTH } bench_group;

enum { MAX_SCREENS = 3 };

/* One camera. Its viewport has the picture's shape. */
typedef struct bench_screen {
    double yaw, fov; /* degrees; the first is from the scene's own */
    double scale;    /* of the picture's sides; 0 ends a list */
} bench_screen;

typedef struct bench_case {
    const char *name;
    bench_group group;
    int fewer_frames;                  /* divides the number of frames of a dear case */
    billow_flag flags[6];              /* of its scene; "preset" is always first */
    const char *changes_into;          /* a preset, which it is halfway to */
    double turn_rate;                  /* degrees a second */
    double eye_speed;                  /* metres a second, to the north */
    double pace;                       /* of the sky's time, or 0 for 1 */
    float budget;                      /* as in billow_pass */
    bool zooms;                        /* between 60 and 20 degrees, there and back in two seconds */
    bool lights_scene;                 /* a shadow map and a face of a cubemap, in every frame */
    bool in_flash;                     /* it faces the first bolt, and time all but stops while that is lit */
    bench_screen screens[MAX_SCREENS]; /* none for the scene's own camera */
} bench_case;

/* False past the last. */
bool bench_case_at(int index, bench_case *found);

/* Milliseconds; medians unless they say otherwise. */
typedef struct bench_result {
    int width, height, frames;
    double frame, slow_frame /* the 99th percentile */, update, device /* by timer queries */, dome;
    double mean_frame, mean_dome;
    double start, shaders; /* from creation to the first frame, and the compiling that is left out of it */
    double overdraw, shaded, draw_calls, billboards, resolution; /* means; of the last screen */
    size_t gpu_bytes;
} bench_result;

/* The baseline: a renderer that shows a photograph and nothing else. */
typedef struct bench_dome {
    billow_canvas *canvas; /* which the cases draw into too */
    billow_sky *sky;
    billow_renderer *renderer;
} bench_dome;

/* Close it whether or not this fails. */
billow_status bench_dome_open(bench_dome *dome, billow_headless_device device, billow_error *error);
void bench_dome_close(bench_dome *dome);

/* `quality` may be NULL, and gives way to the case's own. */
billow_status bench_measure(const bench_case *subject, const char *quality, int frames, const bench_dome *dome,
                            bench_result *result, billow_error *error);

#endif
