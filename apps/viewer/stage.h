/* The sky and the land that a scene describes. */
#ifndef BILLOW_VIEWER_STAGE_H
#define BILLOW_VIEWER_STAGE_H

#include "viewer/state.h"

G_BEGIN_DECLS

billow_status viewer_stage(viewer *self, billow_scene *scene, billow_error *error);

/* As viewer_set_look. A sky's ground is fixed when it is made, so a look that moves that gets a new sky. */
void viewer_stage_look(viewer *self, const billow_look *look);

void viewer_release_stage(viewer *self);

G_END_DECLS

#endif
