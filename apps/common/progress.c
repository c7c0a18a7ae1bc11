#include "common/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define QUIET_SECONDS 2.0

static const char full_bar[] = "##############################";
enum { BAR_WIDTH = sizeof full_bar - 1 };

double billow_seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

billow_progress billow_progress_start(const char *label) {
    return (billow_progress){.label = label, .start = billow_seconds_now(), .quiet_seconds = QUIET_SECONDS};
}

void billow_progress_show(billow_progress *progress, double share_done) {
    double elapsed = billow_seconds_now() - progress->start;
    bool terminal = isatty(STDERR_FILENO);
    int percent = (int)(100 * share_done);
    int step = terminal ? 1 : 10;
    if (elapsed < progress->quiet_seconds || percent / step <= progress->percent_shown / step ||
        (percent == 100 && !progress->percent_shown)) {
        return;
    }
    long left = (long)(elapsed / share_done - elapsed);
    fprintf(stderr, "%s%s [%-*.*s] %3d%%  %ld:%02ld left %s", terminal ? "\r" : "", progress->label, BAR_WIDTH,
            percent * BAR_WIDTH / 100, full_bar, percent, left / 60, left % 60, terminal ? "" : "\n");
    progress->percent_shown = percent;
    progress->line_open = terminal;
}

void billow_progress_end(billow_progress *progress) {
    if (progress->line_open) {
        fputc('\n', stderr);
    }
    progress->line_open = false;
}
