/* Cutting by hand: photographs and boxes wait their turn, and what they give goes into the sky. */
#ifndef BILLOW_VIEWER_CUTTING_H
#define BILLOW_VIEWER_CUTTING_H

#include "viewer/state.h"

G_BEGIN_DECLS

void viewer_cut_photograph(viewer *self, const char *path);

/* In the photograph that is shown. */
void viewer_cut_box(viewer *self, billow_cut_box box);

/* Once a frame. */
void viewer_advance_cutting(viewer *self);

/* 0 to 1, while there is a job. */
float viewer_cutting_progress(const viewer *self);

/* Waits for a job that is running. */
void viewer_release_cutting(viewer *self);

G_END_DECLS

#endif
