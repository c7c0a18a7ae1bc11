#include "command/render/plan.h"

#include "command/render/capture.h"
#include "common/fail.h"

#include <glib.h>
#include <string.h>

/* The name is never used as a format: any other % stands for itself, as do all in the folders. */
char *planned_name(const render_plan *plan, int frame, int face) {
    const char *slash = strrchr(plan->pattern, '/');
    const char *next = slash ? slash + 1 : plan->pattern;
    GString *name = g_string_new_len(plan->pattern, next - plan->pattern);
    while (*next) {
        if (g_str_has_prefix(next, "%0") && g_ascii_isdigit(next[2]) && next[3] == 'd') {
            g_string_append_printf(name, "%0*d", next[2] - '0', frame);
            next += strlen("%04d");
        } else if (plan->bare_numbers && g_str_has_prefix(next, "%d")) {
            g_string_append_printf(name, "%d", frame);
            next += strlen("%d");
        } else if (plan->cubemap && g_str_has_prefix(next, "%s")) {
            g_string_append(name, billow_face_name(face));
            next += strlen("%s");
        } else {
            g_string_append_c(name, *next++);
        }
    }
    return g_string_free(name, FALSE);
}

static bool name_varies(const render_plan *plan, int frame, int face) {
    g_autofree char *first = planned_name(plan, 0, 0);
    g_autofree char *other = planned_name(plan, frame, face);
    return strcmp(first, other) != 0;
}

static billow_status plan_files(const billow_scene *scene, render_plan *plan, billow_error *error) {
    if (plan->film && !scene->frames) {
        return REFUSE(error, "%s: a film needs its length, such as --frames 300", plan->pattern);
    }
    if (!plan->film && plan->frames > 1 && !name_varies(plan, 1, 0)) {
        return REFUSE(error, "%s: --frames needs a number in the name, such as sky-%%04d.png, or a film: sky.mp4",
                      plan->pattern);
    }
    plan->separate_faces = name_varies(plan, 0, 1);
    if (plan->film && plan->separate_faces) {
        return REFUSE(error, "%s: a film of a cubemap is one cross; take %%s out of the name", plan->pattern);
    }
    return BILLOW_OK;
}

static billow_status plan_size(const billow_scene *scene, const billow_format *format, render_plan *plan,
                               billow_error *error) {
    int width = scene->size[0];
    int height = scene->size[1];
    bool cross = plan->cubemap && !plan->separate_faces;
    bool whole_cross = cross && width * CROSS_ROWS == height * CROSS_COLUMNS;
    if (plan->cubemap && width != height && !whole_cross) {
        return REFUSE(error, "--size: a cubemap's faces are square, such as 1024x1024, not %dx%d", width, height);
    }
    plan->layout.width = cross && !whole_cross ? width * CROSS_COLUMNS : width;
    plan->layout.height = cross && !whole_cross ? height * CROSS_ROWS : height;
    int longest = MIN(format->longest_side, BILLOW_MAX_PICTURE_SIDE);
    if (plan->layout.width > longest || plan->layout.height > longest) {
        return REFUSE(error, "--size: %s takes at most %d pixels a side, and this is %dx%d%s", format->name, longest,
                      plan->layout.width, plan->layout.height, cross ? "; %s in the name writes six faces" : "");
    }
    const int frame_pixels = plan->layout.width * plan->layout.height;
    if (format->max_film_pixels && plan->frames > format->max_film_pixels / frame_pixels) {
        return REFUSE(error, "--frames: %s takes at most %d frames of this size; write .mp4 or .webm", format->name,
                      format->max_film_pixels / frame_pixels);
    }
    return BILLOW_OK;
}

billow_status plan_render(const billow_scene *scene, const char *pattern, render_plan *plan, billow_error *error) {
    const billow_format *format = billow_format_of(pattern, error);
    if (!format) {
        return error->status;
    }
    if (scene->sixteen_bits && !format->sixteen_bits && !format->linear) {
        return REFUSE(error, "--sixteen-bits: %s has 8 bits a channel; write PNG or OpenEXR", format->name);
    }
    *plan = (render_plan){.pattern = pattern,
                          .frames = MAX(scene->frames, 1),
                          .first_frame = scene->first_frame,
                          .film = format->film,
                          .bare_numbers = scene->frames || scene->first_frame,
                          .cubemap = scene->projection == BILLOW_CUBEMAP};
    bool see_through = scene->backdrop == BILLOW_BACKDROP_NONE && format->alpha;
    plan->layout.channels = scene->pass == BILLOW_PASS_ALPHA ? 1 : see_through ? 4 : 3;
    plan->layout.sample = format->linear        ? BILLOW_SAMPLE_FLOAT
                          : scene->sixteen_bits ? BILLOW_SAMPLE_16
                                                : BILLOW_SAMPLE_8;
    return plan_files(scene, plan, error) ? error->status : plan_size(scene, format, plan, error);
}
