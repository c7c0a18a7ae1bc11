/* The panel. */
#ifndef BILLOW_VIEWER_PANEL_H
#define BILLOW_VIEWER_PANEL_H

#include "viewer/state.h"

G_BEGIN_DECLS

void viewer_panel_open(viewer *self);
void viewer_panel_draw(viewer *self);
void viewer_panel_close(void);

G_END_DECLS

#endif
