/* Clouds of the user's own, from a sprite set or a photograph. */
#ifndef BILLOW_VIEWER_CLOUDS_H
#define BILLOW_VIEWER_CLOUDS_H

#include "viewer/state.h"

G_BEGIN_DECLS

void viewer_load_clouds(viewer *self, const char *path, billow_error *message);
/* Puts those from a photograph into a new folder, and names it in the scene. */
billow_status viewer_save_clouds(viewer *self, billow_error *error);

G_END_DECLS

#endif
