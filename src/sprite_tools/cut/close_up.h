/* A close-up: a small canvas round one cloud, on which all that varies slowly is worked out. The stages are in order.
 */
#ifndef BILLOW_CUT_CLOSE_UP_H
#define BILLOW_CUT_CLOSE_UP_H

#include "sprite_tools/cut/chart.h"

enum {
    OWN = CHART_SHARED_PLANES, /* 1 inside the cloud's outline */
    INSIDE_DEPTH,              /* pixels from that outline */
    JOINT,                     /* 1 near where other cloud lies against it */
    /* The trimap, and what is known between its two sides. */
    MIN_OPACITY,
    MAX_OPACITY,
    LIKELY_OPACITY, /* by the outline alone */
    INWARD,         /* from 0 at the outline to 1 in the body */
    CLOUD_SPREAD,   /* the deviation of the cloud's luma */
    BEHIND_SPREAD,
    CLOUD_COLOUR,                     /* three planes */
    BEHIND_COLOUR = CLOUD_COLOUR + 3, /* three planes */
    MENDED_DEPTH = BEHIND_COLOUR + 3, /* inside a made-up outline, in widths of its soft edge */
    UNDERSIDE,                        /* 1 where that outline faces down */
    CLOSE_SCRATCH,
    CLOSE_PLANES = CLOSE_SCRATCH + 7
};

typedef struct close_up {
    canvas sheet;
    box part;          /* of the photograph */
    float exposure;    /* as the chart's */
    float size;        /* the side of a square of the cloud's area, in pixels; 0 if there is no cloud */
    bool wisp;         /* it has no opaque body */
    float crisp_share; /* of its outline, that follows an edge */
    float clear_share; /* that is crisp, or else rises plainly out of a calm backdrop */
    float covered;     /* how much of what lies just over its top is other cloud, and not open sky */
    float top_step;    /* the change of colour across its top */
} close_up;

static inline bool is_on_outline(const canvas *sheet, int i) {
    return sheet->plane[INSIDE_DEPTH][i] > 0 && (sheet->plane[INSIDE_DEPTH][i] < 1.5f || on_border(sheet, i));
}

/* Finds the outline that the chart's HINT points at. Release the sheet after a failure too. */
billow_status billow_outline_cloud(const billow_image *photograph, const canvas *chart, float exposure,
                                   billow_cut_box part, close_up *view, billow_error *error);

void billow_make_trimap(const close_up *view);

/* Gives the cloud a new outline wherever the frame, the ground or a neighbour clips it. Returns the share
 * of its outline that is its own. */
float billow_mend_outline(const close_up *view);

/* Fills in all of `cloud` but its quality. Its picture has no pixels if nothing is left to see. */
billow_status billow_lift_cloud(const billow_image *photograph, const close_up *view, billow_cut_cloud *cloud,
                                billow_error *error);

/* What one pixel's colour says of its opacity. `known` holds the planes from MIN_OPACITY on, at that place. */
typedef struct estimate {
    float opacity, variance;
} estimate;

enum { KNOWN_PLANES = UNDERSIDE + 1 - MIN_OPACITY };

estimate billow_estimate_opacity(float3 seen, const float known[KNOWN_PLANES]);

#endif
