/* The files that already have one of a plan's names. */
#ifndef BILLOW_APPS_EARLIER_FILES_H
#define BILLOW_APPS_EARLIER_FILES_H

#include "command/render/plan.h"

/* Says ahead of the work whether every file of the plan could be written. Call it once the inputs have been read. */
billow_status check_outputs(const render_plan *plan, billow_error *error);

/* Names, on standard error, the frames beside the plan's own that would pass for part of its sequence. */
void report_other_frames(const render_plan *plan);

#endif
