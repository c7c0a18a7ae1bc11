#include "command/render/earlier_files.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

enum { MAX_DIGITS = 9, NINE_ONES = 111111111 };

static int by_value(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

/* The frame that the plan would give this name, or -1. Digits that follow the number may belong to the name. */
static int frame_named(const render_plan *plan, int face, const char *path, size_t number_start) {
    int frame = 0;
    for (size_t i = number_start; i < MIN(strlen(path), number_start + MAX_DIGITS) && g_ascii_isdigit(path[i]); i++) {
        frame = 10 * frame + g_ascii_digit_value(path[i]);
        g_autofree char *name = planned_name(plan, frame, face);
        if (!strcmp(name, path)) {
            return frame;
        }
    }
    return -1;
}

/* The numbers of a face's frames that are in the folder, rising. It is listed, since a plan may have millions. */
static GArray *frames_on_disk(const render_plan *plan, int face) {
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree char *first = planned_name(plan, 0, face);
    g_autofree char *other = planned_name(plan, NINE_ONES, face);
    size_t number_start = 0;
    while (first[number_start] && first[number_start] == other[number_start]) {
        number_start++;
    }
    const char *slash = strrchr(first, '/');
    g_autofree char *folder = g_strndup(first, slash ? (size_t)(slash + 1 - first) : 0);
    g_autoptr(GDir) entries = first[number_start] ? g_dir_open(*folder ? folder : ".", 0, NULL) : NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_strconcat(folder, name, NULL);
        const int frame = frame_named(plan, face, path, number_start);
        if (frame >= 0) {
            g_array_append_val(frames, frame);
        }
    }
    g_array_sort(frames, by_value);
    return frames;
}

static bool is_planned(const render_plan *plan, int frame) {
    return frame >= plan->first_frame && frame < plan->first_frame + (plan->film ? 1 : plan->frames);
}

billow_status check_outputs(const render_plan *plan, billow_error *error) {
    billow_status status = BILLOW_OK;
    for (int face = 0; face < planned_faces(plan); face++) {
        g_autoptr(GArray) frames = frames_on_disk(plan, face);
        g_array_prepend_val(frames, plan->first_frame);
        for (guint i = 0; !status && i < frames->len; i++) {
            const int frame = g_array_index(frames, int, i);
            g_autofree char *name = planned_name(plan, frame, face);
            status = is_planned(plan, frame) ? billow_check_writable(name, error) : BILLOW_OK;
        }
    }
    return status;
}

void report_other_frames(const render_plan *plan) {
    for (int face = 0; !plan->film && face < planned_faces(plan); face++) {
        g_autoptr(GArray) found = frames_on_disk(plan, face);
        const int *frames = &g_array_index(found, int, 0);
        for (guint start = 0, end = 1; start < found->len; start = end++) {
            if (is_planned(plan, frames[start])) {
                continue;
            }
            while (end < found->len && frames[end] == frames[end - 1] + 1 && !is_planned(plan, frames[end])) {
                end++;
            }
            g_autofree char *first = planned_name(plan, frames[start], face);
            g_autofree char *last = planned_name(plan, frames[end - 1], face);
            const bool several = end - start > 1;
            fprintf(stderr, "billow: left from another run, and not replaced: %s%s%s\n", first, several ? " to " : "",
                    several ? last : "");
        }
    }
}
