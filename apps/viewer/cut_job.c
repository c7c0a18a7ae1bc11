#include "viewer/cut_job.h"

#include "common/fail.h"

#include <glib.h>
#include <stdatomic.h>

/* Of the work. The rest makes the shapes. */
#define CUTTING_SHARE 0.7f

struct cut_job {
    billow_image photograph;
    cut_request request;
    GThread *thread;
    _Atomic float progress;
    cloud_list found;
    billow_error error;
};

static void note_progress(float share_done, void *job) {
    ((cut_job *)job)->progress = CUTTING_SHARE * share_done;
}

/* Most of its frame is clear. */
static bool is_on_transparency(const billow_image *picture) {
    const size_t width = (size_t)picture->width;
    const size_t height = (size_t)picture->height;
    const uint8_t *alpha = picture->rgba + 3;
    size_t clear = 0;
    for (size_t x = 0; x < width; x++) {
        clear += !alpha[4 * x] + !alpha[4 * ((height - 1) * width + x)];
    }
    for (size_t y = 0; y < height; y++) {
        clear += !alpha[4 * y * width] + !alpha[4 * ((y + 1) * width - 1)];
    }
    return clear > width + height;
}

static billow_cloud_origin origin_of(const cut_job *job, int left, int top, int width, int height) {
    const double across = job->photograph.width;
    const double down = job->photograph.height;
    return (billow_cloud_origin){job->request.path,
                                 {left / across, top / down, (left + width) / across, (top + height) / down}};
}

static billow_status add_cloud(cut_job *job, const billow_cut_cloud *cloud) {
    listed_cloud *listed = &job->found.clouds[job->found.count++];
    billow_image copy = cloud->picture;
    copy.rgba = g_memdup2(copy.rgba, (size_t)copy.width * copy.height * 4);
    listed->found = (billow_found_cloud){.origin = origin_of(job, cloud->left, cloud->top, cloud->width, cloud->height),
                                         .picture = copy,
                                         .kind = cloud->kind};
    listed->shape = billow_sprites_create(NULL, &job->error);
    return listed->shape ? billow_sprites_add_picture_as(listed->shape, &copy, cloud->kind, &job->error)
                         : job->error.status;
}

static void cut_photograph(cut_job *job) {
    billow_cut_options options = billow_cut_defaults();
    options.matte = false;
    options.picks = &job->request.pick;
    options.pick_count = job->request.has_pick;
    options.progress = note_progress;
    options.user = job;
    billow_cut *cut = billow_cut_photograph_with(&job->photograph, &options, &job->error);
    if (!cut) {
        return;
    }
    if (!cut->cloud_count) {
        FAIL(&job->error, BILLOW_FAILED, "no cloud: %s", cut->why_none);
    }
    for (int i = 0; i < cut->cloud_count && !add_cloud(job, &cut->clouds[i]); i++) {
        job->progress = CUTTING_SHARE + (1 - CUTTING_SHARE) * (float)(i + 1) / (float)(cut->cloud_count + 1);
    }
    for (int i = 0; !job->request.has_pick && i < cut->rejected_count; i++) {
        const billow_cut_rejection *other = &cut->rejected[i];
        cloud_list_pass_over(&job->found, origin_of(job, other->left, other->top, other->width, other->height),
                             other->reason);
    }
    billow_cut_destroy(cut);
}

static void *run(void *data) {
    cut_job *job = data;
    const billow_image whole = job->photograph;
    if (is_on_transparency(&whole)) {
        add_cloud(job, &(billow_cut_cloud){.picture = whole, .width = whole.width, .height = whole.height});
    } else {
        cut_photograph(job);
    }
    job->progress = 1;
    return NULL;
}

cut_job *cut_job_start(const billow_image *photograph, cut_request request) {
    cut_job *job = g_new0(cut_job, 1);
    job->photograph = *photograph;
    job->request = request;
    job->thread = g_thread_new("cutting", run, job);
    return job;
}

float cut_job_progress(const cut_job *job) {
    return job->progress;
}

billow_status cut_job_finish(cut_job *job, cloud_list *found, billow_error *error) {
    g_thread_join(job->thread);
    const billow_status status = job->error.status;
    *found = job->found;
    if (status) {
        FAIL(error, status, "%.200s: %.300s", job->request.path, job->error.message);
    }
    if (status && found->count) {
        cloud_list_release(found); /* the last has no shape */
    }
    g_free(job);
    return status;
}
