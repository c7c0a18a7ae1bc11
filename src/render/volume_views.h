/* The small pictures in which each camera's volumes are marched, from its prepare until its draw. */
#ifndef BILLOW_RENDER_VOLUME_VIEWS_H
#define BILLOW_RENDER_VOLUME_VIEWS_H

#include "render/views.h"

typedef struct volume_view {
    view_key key;
    viewpoint host;
    uint64_t scene_depth;
    uint32_t last_prepare; /* by the set's clock; 0 if it is free */
    uint32_t update_count; /* of the sky then */
    bool submitted, has_clouds, has_land;
    double place[3]; /* of the camera among the drifting clouds, in metres */
    uint32_t phase;  /* counts the frames that its history has gathered */
} volume_view;

typedef struct volume_view_set {
    uint32_t clock; /* counts prepares */
    volume_view views[BILLOW_MAX_CAMERAS];
} volume_view_set;

/* Puts `wanted` in the place that it had, or else in the one that is missed least, and returns its index. `earlier`
 * gets what was there if that was drawn for such a camera, and otherwise zeros. */
int billow_volume_views_take(volume_view_set *set, const volume_view *wanted, volume_view *earlier);

/* The one that was prepared since this update for this camera, or for one that has hardly turned; or NO_VIEW. */
int billow_volume_views_find(const volume_view_set *set, const volume_view *wanted);

#endif
