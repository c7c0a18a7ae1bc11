/* The chart: a small canvas of the whole photograph, on which clouds are told from what lies behind them, and from each
 * other. Its first planes are the survey's, but brought to a standard exposure. */
#ifndef BILLOW_CUT_CHART_H
#define BILLOW_CUT_CHART_H

#include "sprite_tools/cut/survey.h"

enum {
    BACKDROP = OPEN_SKY + 1,     /* three planes: clear sky, haze, glare and smooth veils */
    VEIL = BACKDROP + 3,         /* the survey's opacity */
    BARE,                        /* 1 where the backdrop shows */
    HINT,                        /* for one cloud at a time: 1 where it surely is, and -1 where it surely is not */
    CONTRAST,                    /* the distance in colour from the backdrop */
    BODY,                        /* 1 where cloud stands out from the backdrop */
    EDGE,                        /* the slope of colour, over what its smoother side would make ordinary */
    SHADE,                       /* 1 where it is darker than the backdrop, and so solid: thin cloud only adds light */
    CHART_SHARED_PLANES,         /* a close-up has all those too */
    LABEL = CHART_SHARED_PLANES, /* the number of a candidate, or -1 */
    CHART_SCRATCH,
    CHART_PLANES = CHART_SCRATCH + 4
};

/* `exposure` is the factor from the photograph's colours to the chart's. Release the chart after a failure too. */
billow_status billow_draw_chart(const canvas *survey, canvas *chart, float *exposure, billow_error *error);

/* Fills in the planes from CONTRAST to SHADE. Uses two from `scratch`. */
void billow_find_bodies(const canvas *sheet, int scratch);

/* 1 for grey, and less for blue, whatever the brightness. */
static inline float greyness(float3 colour) {
    return colour.x / (maxf(colour.z, 0) + 0.02f);
}

/* Fills `to` with how surely each pixel of `within` belongs with the shade nearby: 0 if it is bluer, as a gap is. */
void billow_spread_shade(const canvas *sheet, int within, int to, int scratch, float reach);

/* What it costs for an outline to pass through a pixel of cloud: 1 where it is smooth, and little along an edge. */
static inline float crossing_cost(const canvas *sheet, int i) {
    return 0.12f + 0.88f / (1 + square(sheet->plane[EDGE][i]));
}

/* Something that may be one cloud. Lengths are in the chart's pixels. */
typedef struct candidate {
    int label;
    int left, top, right, bottom; /* inclusive */
    float area;
    double x, y, xx, xy, yy;               /* sums over its pixels */
    float dense, glaring, rough, contrast; /* sums too: of being opaque, of being burnt out, of slope and of CONTRAST */
    float wired;                           /* the length of thin dark lines across it */
    float loose;                           /* the share of it that hangs on by a weak joint */
    float on_frame, on_ground, on_another; /* the length of cloud that each of these cuts through */
} candidate;

enum { MAX_CANDIDATES = 400 };

/* A cloud of which less than this share is opaque is a wisp. */
#define MIN_DENSE_SHARE 0.3f

/* Shares BODY out among candidates, and fills in LABEL. */
billow_status billow_split_clouds(const canvas *chart, float exposure, candidate found[MAX_CANDIDATES], int *count,
                                  billow_error *error);

/* 0 to 1: how much it is like one whole cloud. */
float billow_wholeness(const candidate *cloud);

/* Each fills in HINT, and returns the part of the photograph to look at. For a mask, that is for the largest white
 * patch left in LABEL, which it rubs out; the box is empty when there is none. */
billow_cut_box billow_hint_at_candidate(const canvas *chart, const candidate *cloud, bool merged);
billow_cut_box billow_hint_at_box(const canvas *chart, billow_cut_box pick); /* after splitting */
billow_cut_box billow_hint_at_mask(const canvas *chart);

#endif
