/* Cuts a photograph and makes the shapes of its clouds, on a thread of its own, so that the sky goes on moving. */
#ifndef BILLOW_VIEWER_CUT_JOB_H
#define BILLOW_VIEWER_CUT_JOB_H

#include "viewer/cloud_list.h"

typedef struct cut_request {
    const char *path; /* interned */
    bool has_pick;
    billow_cut_box pick;
} cut_request;

typedef struct cut_job cut_job;

/* The photograph's pixels must outlive the job. A picture on transparency is one cloud as it stands. */
cut_job *cut_job_start(const billow_image *photograph, cut_request request);

/* 0 to 1, and 1 only when finishing would not wait. */
float cut_job_progress(const cut_job *job);

/* Waits for the job, and frees it. To find no cloud is to fail. Release `found` either way. */
billow_status cut_job_finish(cut_job *job, cloud_list *found, billow_error *error);

#endif
