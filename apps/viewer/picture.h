/* Draws the scene by any of the paper's three methods, and reads pictures back. */
#ifndef BILLOW_VIEWER_PICTURE_H
#define BILLOW_VIEWER_PICTURE_H

#include "viewer/state.h"

G_BEGIN_DECLS

const char *viewer_method_name(int method);
void viewer_set_method(viewer *self, sky_method method);
billow_status viewer_draw(viewer *self, int width, int height, billow_error *error);
void viewer_save_screenshot(viewer *self, int width, int height);

G_END_DECLS

#endif
