/* A bar on standard error, once work proves to be long. A log gets a line for each tenth instead. */
#ifndef BILLOW_APPS_PROGRESS_H
#define BILLOW_APPS_PROGRESS_H

#include <stdbool.h>

typedef struct billow_progress {
    const char *label;
    double start;
    double quiet_seconds; /* before anything is shown */
    int percent_shown;
    bool line_open;
} billow_progress;

/* On a clock that only runs forward. */
double billow_seconds_now(void);

billow_progress billow_progress_start(const char *label);
void billow_progress_show(billow_progress *progress, double share_done);

/* Call it before printing anything else. */
void billow_progress_end(billow_progress *progress);

#endif
