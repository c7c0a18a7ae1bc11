/* What the viewer shows. Its files call one way, each only those after it:
 *
 *   window > panel > cutting_panel, look_panel, controls > files > cutting > clouds, picture, stage > sky_changes >
 * state
 *
 * Below those, cut_job, cloud_list, thumbnail and file_names know nothing of the viewer.
 *
 * A request that fails shows its error, and leaves things as they were. */
#ifndef BILLOW_VIEWER_STATE_H
#define BILLOW_VIEWER_STATE_H

#include "billow/scene.h"
#include "common/arguments.h"
#include "common/opengl.h"
#include "landscape/landscape.h"
#include "viewer/cut_job.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <glib.h>

G_BEGIN_DECLS

/* The paper's three. */
typedef enum sky_method { METHOD_BOX, METHOD_DOME, METHOD_BILLBOARDS, METHOD_COUNT } sky_method;

typedef enum text_field { NO_FIELD, METAR_FIELD, PATH_FIELD } text_field;

typedef struct scene_file {
    char path[BILLOW_MAX_PATH_BYTES]; /* empty if there is none */
    bool under_flags;                 /* it was named on the command line */
    int64_t stamp;                    /* changes with the file */
    double eye[3], look[3], time;     /* as it last had them */
} scene_file;

/* The clouds that the user has cut. */
typedef struct own_clouds {
    cloud_list list;
    bool shown;        /* in place of the scene's */
    bool warned;       /* that quitting would lose them as they are now */
    char saved_in[32]; /* the folder that has them as they are now; or empty */
} own_clouds;

typedef struct cutting_state {
    GQueue waiting;      /* of cut_request */
    cut_job *job;        /* or NULL */
    cut_request request; /* the latest to be started; the photograph is its */
    billow_image photograph;
    GLuint thumbnail; /* 0 before the first photograph */
    bool panel_open;
} cutting_state;

typedef struct viewer {
    const billow_arguments *arguments;
    billow_scene scene; /* as it is now, with the time, eye and look of this frame */
    scene_file file;
    billow_terrain *terrain;
    billow_landscape *landscape;
    billow_sky *sky;
    billow_gl *gl;
    billow_gl_quality quality;
    own_clouds own;
    cutting_state cutting;

    GLFWwindow *window;
    int windowed[4]; /* place and size before full screen */
    double cursor[2];
    double pressed_at[2], dragged_to[2]; /* the cursor when a button last went down, and while it stayed so */
    bool pressing, turning;

    sky_method method;
    bool outlines, paused, flying, panel_hidden;
    float time_speed;
    bool wants_screenshot, wants_scene_saved; /* once the frame is drawn */
    bool entered, typing, pointer_on_panel;
    text_field wanted_field;
    billow_error message; /* good news has the status BILLOW_OK */
    float frame_ms, update_ms;
} viewer;

/* In the window, and on standard error. */
void viewer_tell(viewer *self, const billow_error *message);

G_END_DECLS

#endif
