/* The finished sky, kept in patches that are fixed to the world. Clouds move by hundredths of a pixel a frame, so a
 * frame redraws a few patches and shows the rest as they are. This decides which. */
#ifndef BILLOW_RENDER_MOSAIC_H
#define BILLOW_RENDER_MOSAIC_H

#include "render/change_meter.h"
#include "render/patches.h"
#include "render/resolution.h"

/* Its texture is a square of pages, each of which holds a patch. */
enum { PAGE_TEXELS = 256, MAX_PAGE_COLUMNS = 13, MAX_PAGES = MAX_PAGE_COLUMNS * MAX_PAGE_COLUMNS };

typedef struct mosaic_quality {
    float oversampling;     /* texels to a pixel at the middle of the view, which makes up for being filtered again */
    float max_lag;          /* pixels by which a patch may fall behind */
    int half_float_columns; /* the most of them, as such texels take twice the memory */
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

typedef struct mosaic_page {
    bool filled;
    patch holds;
    sky_region region;
    texel_box drawn;  /* the rest of it is out of date */
    texel_box needed; /* by all the cameras that have shared it since the sky's latest update */
    float staleness;  /* 1 is as far behind as is allowed */
    float unbudgeted; /* what it has gained since it was last in view */
    uint32_t last_use;
} mosaic_page;

typedef struct shown_patch {
    seen_patch seen;
    int page;
    bool needs_drawing;
} shown_patch;

typedef struct mosaic {
    mosaic_quality quality;
    int max_columns;
    meter_reading *reading; /* of the sky when the pages were last aged */
    mosaic_subject subject;
    float pixels_per_radian; /* that the grid was made for */
    patch_grid grid;
    int page_columns; /* 0 until it has admitted a view */
    mosaic_page pages[MAX_PAGES];
    uint32_t clock;    /* counts admissions */
    sky_change change; /* since the one before */
    float pace;        /* the share of the patches in view that a frame has to renew, lately */
    float credit;      /* patches that may be renewed ahead of need */
    bool in_use;
    /* Of the latest plan or look-up. */
    int shown_count;
    shown_patch shown[MAX_PAGES];
} mosaic;

/* It takes `reading` as its own. */
void billow_mosaic_start(mosaic *self, billow_quality quality, int largest_texture, meter_reading *reading);

/* For another camera. */
void billow_mosaic_reset(mosaic *self);

/* Ages the patches, and cuts them anew if the view has changed too much. It may swap its reading for `spare`. False for
 * a view that is too fine. */
bool billow_mosaic_admit(mosaic *self, const billow_sky *sky, cache_resolution wanted, mosaic_subject subject,
                         meter_reading **spare);

/* Lists the patches of an admitted view, and marks those to draw. False if the view is cheaper without them. */
bool billow_mosaic_plan(mosaic *self, const billow_frame *frame, const camera *lens);

/* Forgets what the latest plan marked, as its list was dropped. */
void billow_mosaic_drop(mosaic *self);

/* Whether the latest plan kept patches for such a view. */
bool billow_mosaic_suits(const mosaic *self, cache_resolution wanted, mosaic_subject subject);

/* Lists the patches of a view that it suits. False unless all of them may be shown as they are. */
bool billow_mosaic_look_up(mosaic *self, const camera *lens);

#endif
