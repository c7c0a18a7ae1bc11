/* The panel for cutting by hand: the photograph with what was found in it, and the user's clouds. */
#ifndef BILLOW_VIEWER_CUTTING_PANEL_H
#define BILLOW_VIEWER_CUTTING_PANEL_H

#include "viewer/state.h"

G_BEGIN_DECLS

/* Within a frame of Dear ImGui. */
void viewer_show_cutting_panel(viewer *self);

G_END_DECLS

#endif
