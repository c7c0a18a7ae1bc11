/* The viewer's state, and what the keys and the panel can ask of it. A request that fails shows its error, and leaves
 * things as they were. */
#ifndef BILLOW_VIEWER_H
#define BILLOW_VIEWER_H

#include "billow/cut.h"
#include "billow/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "common/arguments.h"
#include "common/harvest.h"
#include "common/opengl.h"
#include "landscape/landscape.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

/* The paper's three. */
typedef enum sky_method { METHOD_BOX, METHOD_DOME, METHOD_BILLBOARDS, METHOD_COUNT } sky_method;

typedef enum text_field { NO_FIELD, METAR_FIELD, PATH_FIELD } text_field;

typedef struct scene_file {
    char path[BILLOW_MAX_PATH_BYTES]; /* empty if there is none */
    bool under_flags;                 /* it was named on the command line */
    int64_t stamp;                    /* changes with the file */
    double eye[3], look[3], time;     /* as it last had them */
} scene_file;

typedef struct viewer {
    const billow_arguments *arguments;
    billow_scene scene; /* as it is now, with the time, eye and look of this frame */
    scene_file file;
    billow_terrain *terrain;
    billow_landscape *landscape;
    billow_sky *sky;
    billow_gl *gl;
    billow_gl_quality quality;
    billow_harvest unsaved_clouds; /* from a photograph; until they are saved, they stand in for the scene's */

    GLFWwindow *window;
    int windowed[4]; /* place and size before full screen */
    double cursor[2];
    bool dragging;

    sky_method method;
    bool outlines, paused, flying, panel_hidden;
    float time_speed;
    bool wants_screenshot, wants_scene_saved; /* once the frame is drawn */
    bool entered, typing, pointer_on_panel;
    text_field wanted_field;
    billow_error message; /* good news has the status BILLOW_OK */
    float frame_ms, update_ms;
} viewer;

/* stage.c */
billow_status viewer_stage(viewer *self, billow_scene *scene, billow_error *error);
void viewer_release_stage(viewer *self);

/* sky_changes.c */
void viewer_set_weather(viewer *self, const billow_weather *weather);
void viewer_set_preset(viewer *self, const char *name);
void viewer_set_metar(viewer *self, const char *report);
/* By the sun, 0 to 24; negative while the sun is fixed. */
float viewer_hour(const viewer *self);
void viewer_set_hour(viewer *self, float hour);
void viewer_set_sun(viewer *self, billow_bearing sun);

/* picture.c */
const char *viewer_method_name(int method);
void viewer_set_method(viewer *self, sky_method method);
billow_status viewer_draw(viewer *self, int width, int height, billow_error *error);
void viewer_save_screenshot(viewer *self, int width, int height);

/* files.c */
void viewer_open(viewer *self, const char *path);
void viewer_save_scene(viewer *self);
void viewer_watch(viewer *self, const char *path, bool under_flags, const billow_scene *scene);
void viewer_reload_if_changed(viewer *self);
bool viewer_has_extension(const char *path, const char *extension);
/* The first of billow-1, billow-2 and so on that is free with this ending; g_free() it. */
char *viewer_free_name(const char *ending);

/* clouds.c */
void viewer_load_clouds(viewer *self, const char *path, billow_error *message);
/* Puts those from a photograph into a new folder, and names it in the scene. */
billow_status viewer_save_clouds(viewer *self, billow_error *error);

/* controls.c */
void viewer_listen(viewer *self);
void viewer_move(viewer *self, double seconds);

/* panel.cpp */
void viewer_panel_open(viewer *self);
void viewer_panel_draw(viewer *self);
void viewer_panel_close(void);

/* window.c */
void viewer_tell(viewer *self, const billow_error *message);
billow_status viewer_run(const billow_arguments *arguments, billow_error *error);

#ifdef __cplusplus
}
#endif

#endif
