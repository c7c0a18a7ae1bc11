/* Likely reasons why no sky appears, whichever graphics API draws it. */
#include "render/planner.h"

/* A few seconds of frames. */
enum { WATCHED_DRAWS = 200 };

void billow_give_hints(billow_planner *self, const camera *lens) {
    const billow_logger *logger = &self->options.logger;
    hint_log *log = &self->hints;
    if (!logger->log || log->draws == WATCHED_DRAWS) {
        return;
    }
    if (log->draws++ == 0) {
        log->first_update_count = self->frame->update_count;
    }
    log->saw_sky = log->saw_sky || billow_camera_sky_share(lens) > 0;
    if (log->draws == WATCHED_DRAWS && !log->saw_sky) {
        logger->log("every view so far has been of the ground: if +Y is not up in your world, set `world` in "
                    "billow_sky_options",
                    logger->user);
    }
    if (log->draws == WATCHED_DRAWS && self->frame->update_count == log->first_update_count) {
        logger->log("the sky is being drawn but not updated, so it neither moves nor shows what was set: call "
                    "billow_sky_update once a frame",
                    logger->user);
    }
}
