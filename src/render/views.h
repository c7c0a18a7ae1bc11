/* What is kept for each camera, and how a camera is known again from one frame to the next. */
#ifndef BILLOW_RENDER_VIEWS_H
#define BILLOW_RENDER_VIEWS_H

#include "render/mosaic.h"

enum { NO_VIEW = -1 };

/* A camera, as far as telling one from another goes. */
typedef struct view_key {
    uint32_t name; /* or 0 */
    billow_output output;
    bool own_sky, dither;
    camera lens;
} view_key;

typedef struct sky_view {
    bool taken;
    view_key key;          /* as last prepared */
    uint32_t last_prepare; /* by the set's clock */
    uint32_t update_count; /* of the sky then */
    bool submitted;        /* that list */
    bool turns_late;       /* it has been drawn looking at more than it was prepared for */
    mosaic mosaic;
} sky_view;

typedef struct view_set {
    uint32_t clock; /* counts prepares */
    sky_view views[BILLOW_MAX_CAMERAS];
} view_set;

/* The index of the view that this camera had, or else of one that is emptied for it, or else NO_VIEW. Views that have
 * long gone unused are emptied too. */
int billow_views_take(view_set *set, const view_key *key, uint32_t update_count);

/* The view that was prepared since this update for this camera or one close to it, or NO_VIEW. */
int billow_views_find(const view_set *set, const view_key *key, uint32_t update_count);

#endif
