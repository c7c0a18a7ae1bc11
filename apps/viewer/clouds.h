/* Which clouds the sky draws: the scene's, or those that the user has cut. */
#ifndef BILLOW_VIEWER_CLOUDS_H
#define BILLOW_VIEWER_CLOUDS_H

#include "viewer/state.h"

G_BEGIN_DECLS

/* A sprite set or a folder becomes the scene's. */
void viewer_load_clouds(viewer *self, const char *path, billow_error *message);

/* After the user's list has grown. The weather changes if it has no place for that kind of shape. */
billow_status viewer_show_new_clouds(viewer *self, billow_shape_kind kind, billow_error *error);
void viewer_remove_cloud(viewer *self, int index);
void viewer_show_own_clouds(viewer *self, bool shown);

/* After a scene has been staged. The user's clouds stay in the sky if it is the same scene, with the same clouds. */
void viewer_carry_own_clouds(viewer *self, bool same_clouds);

void viewer_set_as_photographed(viewer *self, bool as_photographed);

/* Into a new folder, unless they are saved as they are. */
void viewer_save_own_clouds(viewer *self);

/* Before the scene is saved: if the user's clouds are in the sky, saves those and names them in it. */
billow_status viewer_put_clouds_in_scene(viewer *self, billow_error *error);

G_END_DECLS

#endif
