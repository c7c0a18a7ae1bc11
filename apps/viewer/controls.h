/* The keys and the mouse. */
#ifndef BILLOW_VIEWER_CONTROLS_H
#define BILLOW_VIEWER_CONTROLS_H

#include "viewer/state.h"

G_BEGIN_DECLS

void viewer_listen(viewer *self);
void viewer_move(viewer *self, double seconds);

G_END_DECLS

#endif
