/* The sky and the land that a scene describes. */
#ifndef BILLOW_VIEWER_STAGE_H
#define BILLOW_VIEWER_STAGE_H

#include "viewer/state.h"

G_BEGIN_DECLS

billow_status viewer_stage(viewer *self, billow_scene *scene, billow_error *error);
void viewer_release_stage(viewer *self);

G_END_DECLS

#endif
