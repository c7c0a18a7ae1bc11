/* What is dropped on the window, saved from it, or edited beside it. */
#ifndef BILLOW_VIEWER_FILES_H
#define BILLOW_VIEWER_FILES_H

#include "viewer/state.h"

G_BEGIN_DECLS

void viewer_open(viewer *self, const char *path);
void viewer_save_scene(viewer *self);
void viewer_watch(viewer *self, const char *path, bool under_flags, const billow_scene *scene);
void viewer_reload_if_changed(viewer *self);

G_END_DECLS

#endif
