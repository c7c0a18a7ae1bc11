/* The finished sky, kept in patches that are fixed to the world. Clouds move by hundredths of a pixel a frame, and most
 * of that can be followed by sliding a patch, so a frame redraws a few and shows the rest. This decides which. */
#ifndef BILLOW_RENDER_MOSAIC_H
#define BILLOW_RENDER_MOSAIC_H

#include "render/pages.h"
#include "render/resolution.h"

/* Layers that race past what is behind them are kept apart from it. */
enum { MAX_STRATA = 2 };

typedef struct mosaic_quality {
    float oversampling; /* texels to a pixel at the middle of the view, which makes up for being filtered again */
    float max_lag;      /* pixels by which a patch may fall behind */
    int pages, half_float_pages; /* the most of them */
} mosaic_quality;

/* What the patches show besides the clouds. */
typedef struct mosaic_subject {
    billow_output output;
    bool own_sky, dither;
    float disc_limit, tone_values[4];
} mosaic_subject;

/* Bytes serve a dithered display. Other outputs need half floats, which not every device can draw into. */
static inline bool needs_half_floats(mosaic_subject subject) {
    return subject.output != BILLOW_OUTPUT_DISPLAY || !subject.dither;
}

/* What a view asks of its mosaic in one frame. */
typedef struct mosaic_request {
    mosaic_subject subject;
    cache_resolution resolution;
    float viewport_pixels;
    layer_span showing; /* with no backdrop if a closed sheet hides that */
    float whole_cost;   /* sky boxes, to draw all of that */
    float budget;       /* as in billow_pass */
    bool is_soft;       /* the renderer is starting, and may be coarse */
} mosaic_request;

typedef struct stratum {
    layer_span layers;
    sky_change change; /* since the admission before */
    float speed;       /* as in a lag_rule */
    float pace;        /* the share of the patches in view that a frame has to renew, lately */
    float settled;     /* how far that has come from its start at 0, up to 1 */
    float credit;      /* patches that may be renewed ahead of need */
} stratum;

/* How finely the sky is cut into patches. */
typedef struct mosaic_cut {
    patch_grid grid;
    patch_grid former; /* whose patches stand in until they have been replaced; no divisions if there is none */
    float made_for;    /* pixels to the radian */
    float asked_for;   /* the same, by the latest request */
    float zoom_rate;   /* the logarithm of that over the one before, at its recent fastest */
    float thrift;      /* the share of the resolution that the budget allows */
} mosaic_cut;

typedef struct mosaic {
    mosaic_quality quality;
    int max_columns;
    meter_reading *reading; /* of the sky when the pages were last aged */
    mosaic_request request;
    mosaic_cut cut;
    page_pool pool;
    int stratum_count;
    stratum strata[MAX_STRATA];
    sky_change backdrop_change; /* since the admission before, if any page is bare */
    float drag;                 /* pixels a frame by which the leading layer passes what is behind it, lately */
    float renewal;              /* sky boxes that a frame spends on renewing, lately */
    uint32_t clock;             /* counts plans, in twos */
    bool in_use;
    /* Of the latest plan or look-up. */
    int seen_count;
    seen_patch seen[MAX_PAGES];
} mosaic;

/* A part of a patch, and the page to show it from. */
typedef struct shown_piece {
    face_box box;
    mosaic_page *page;
    mosaic_page *backing; /* NULL unless that is bare */
} shown_piece;

/* ---- mosaic_ageing.c ---- */

/* It takes `reading` as its own. */
void billow_mosaic_start(mosaic *self, billow_quality quality, int largest_texture, meter_reading *reading);

/* For another camera. */
void billow_mosaic_reset(mosaic *self);

/* Ages the patches, and cuts them anew if the view has changed too much. It may swap its reading for `spare`. False for
 * a view that is too fine. */
bool billow_mosaic_admit(mosaic *self, const billow_sky *sky, const mosaic_request *request, meter_reading **spare);

/* Whether the latest plan kept patches for such a view. */
bool billow_mosaic_suits(const mosaic *self, const mosaic_request *request);

/* ---- mosaic_cut.c ---- */

/* Makes the pool large enough for the request. True if it has changed. */
bool billow_mosaic_size_pool(mosaic *self);

/* Follows the request's resolution. With `afresh` there are no patches to keep. */
void billow_mosaic_cut(mosaic *self, bool afresh);

/* For a view that takes more pages than there are. False if there is no coarser grid. */
bool billow_mosaic_coarsen(mosaic *self);

/* ---- mosaic.c ---- */

/* Lists the patches of an admitted view, and marks the pages to draw. False if the view is cheaper without them. */
bool billow_mosaic_plan(mosaic *self, const billow_frame *frame, const camera *lens);

/* Forgets what the latest plan marked, as its list was dropped. */
void billow_mosaic_drop(mosaic *self);

/* Lists the patches of a view that it suits. False unless all of them can be shown. */
bool billow_mosaic_look_up(mosaic *self, const camera *lens);

/* Returns how many pieces show a listed patch, or -1 if it has to be drawn first. */
int billow_mosaic_pieces(mosaic *self, int stratum_index, const seen_patch *patch_seen,
                         shown_piece shown[MAX_PATCH_PIECES]);

/* Sky boxes, to show one stratum. */
#define SHOWING_COST 1.1f

static inline lag_rule lag_rule_of(const mosaic *self, int stratum_index) {
    return (lag_rule){self->cut.made_for, self->quality.max_lag, self->strata[stratum_index].speed};
}

#endif
