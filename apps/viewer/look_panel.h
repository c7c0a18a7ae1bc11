/* The panel's controls for art direction, which come from the library's list. */
#ifndef BILLOW_VIEWER_LOOK_PANEL_H
#define BILLOW_VIEWER_LOOK_PANEL_H

#include "viewer/state.h"

void viewer_show_look_section(viewer *self);

#endif
