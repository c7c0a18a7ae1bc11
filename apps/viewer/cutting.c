#include "viewer/cutting.h"

#include "common/fail.h"
#include "viewer/clouds.h"
#include "viewer/thumbnail.h"

enum { SHOWN_SIDE = 2048 };

static void add_request(viewer *self, cut_request request) {
    g_queue_push_tail(&self->cutting.waiting, g_memdup2(&request, sizeof request));
}

void viewer_cut_photograph(viewer *self, const char *path) {
    add_request(self, (cut_request){.path = g_intern_string(path)});
}

void viewer_cut_box(viewer *self, billow_cut_box box) {
    add_request(self, (cut_request){self->cutting.request.path, true, box});
}

static void release_photograph(cutting_state *cutting) {
    g_free(cutting->photograph.rgba);
    if (cutting->thumbnail) {
        glDeleteTextures(1, &cutting->thumbnail);
    }
}

/* The file is read here, as billow-io is for one thread. */
static void start(viewer *self, cut_request request) {
    cutting_state *cutting = &self->cutting;
    if (!request.has_pick || request.path != cutting->request.path) {
        billow_image photograph;
        billow_error error;
        if (billow_read_image(request.path, &photograph, &error)) {
            viewer_tell(self, &error);
            return;
        }
        release_photograph(cutting);
        cutting->photograph = photograph;
        cutting->thumbnail = viewer_make_thumbnail(&photograph, SHOWN_SIDE);
    }
    cutting->request = request;
    cutting->job = cut_job_start(&cutting->photograph, request);
    cutting->panel_open = true;
    self->panel_hidden = false;
    self->message = (billow_error){0};
}

static void finish(viewer *self) {
    const char *path = self->cutting.request.path;
    cloud_list found;
    billow_error message;
    cut_job_finish(g_steal_pointer(&self->cutting.job), &found, &message);
    const int count = found.count;
    const billow_shape_kind kind = found.clouds[0].found.kind;
    const int taken = cloud_list_merge(&self->own.list, &found);
    const bool shown = taken && !viewer_show_new_clouds(self, kind, &message);
    if (taken < count) {
        REFUSE(&message, "%.300s: %d left out, as a set holds %d; take some out", path, count - taken,
               BILLOW_MAX_PICTURES);
    } else if (shown) {
        ANNOUNCE(&message, "clouds from %.400s: %d, and %d in all", path, count, self->own.list.count);
    }
    viewer_tell(self, &message);
}

void viewer_advance_cutting(viewer *self) {
    cutting_state *cutting = &self->cutting;
    if (cutting->job && cut_job_progress(cutting->job) == 1) {
        finish(self);
    }
    if (!cutting->job && cutting->waiting.length) {
        g_autofree cut_request *request = g_queue_pop_head(&cutting->waiting);
        start(self, *request);
    }
}

float viewer_cutting_progress(const viewer *self) {
    return cut_job_progress(self->cutting.job);
}

void viewer_release_cutting(viewer *self) {
    cutting_state *cutting = &self->cutting;
    if (cutting->job) {
        cloud_list unwanted;
        cut_job_finish(cutting->job, &unwanted, &(billow_error){0});
        cloud_list_release(&unwanted);
    }
    g_queue_clear_full(&cutting->waiting, g_free);
    release_photograph(cutting);
    cloud_list_release(&self->own.list);
}
