/* What `render` is to write, settled before the device starts so that a mistake is refused at once. */
#ifndef BILLOW_APPS_PLAN_H
#define BILLOW_APPS_PLAN_H

#include "billow/files.h"
#include "billow/scene.h"

typedef struct render_plan {
    const char *pattern;
    billow_raster layout; /* of each file or frame, with no samples */
    int frames, first_frame;
    bool film;
    bool bare_numbers; /* %d counts as a frame number, as %04d always does */
    bool cubemap, separate_faces;
} render_plan;

billow_status plan_render(const billow_scene *scene, const char *pattern, render_plan *plan, billow_error *error);

/* The files of one frame. */
static inline int planned_faces(const render_plan *plan) {
    return plan->separate_faces ? BILLOW_CUBE_FACES : 1;
}

/* The name of one file; g_free() it. */
char *planned_name(const render_plan *plan, int frame, int face);

#endif
