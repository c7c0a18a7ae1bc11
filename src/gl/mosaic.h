/* The finished sky, kept in patches that are fixed to the world. Clouds move by hundredths of a pixel a frame, so a
 * frame redraws a few patches and shows the rest as they are. This decides which; there is no GL here. */
#ifndef BILLOW_GL_MOSAIC_H
#define BILLOW_GL_MOSAIC_H

#include "gl/change_meter.h"
#include "gl/fineness.h"
#include "gl/patches.h"

enum { SLOT_TEXELS = 256, MOST_SLOT_COLUMNS = 13, MOST_SLOTS = MOST_SLOT_COLUMNS * MOST_SLOT_COLUMNS };

typedef struct mosaic_quality {
    float oversampling;     /* texels to a pixel at the middle of the view, which makes up for being filtered again */
    float most_lag;         /* pixels by which a patch may fall behind */
    int half_float_columns; /* the most of them, as such texels take twice the memory */
} mosaic_quality;

/* What the patches show besides the clouds. One kind of picture has the mosaic at a time. */
typedef struct mosaic_subject {
    billow_gl_output output;
    bool own_sky, dither;
    float disc_limit;
} mosaic_subject;

/* Bytes serve a dithered display. Other outputs need half floats, which not every device can draw into. */
static inline bool needs_half_floats(mosaic_subject subject) {
    return subject.output != BILLOW_OUTPUT_DISPLAY || !subject.dither;
}

typedef struct slot {
    bool filled;
    patch holds;
    sky_region region;
    texel_box drawn;  /* the rest of it is out of date */
    float staleness;  /* 1 is as far behind as is allowed */
    float unbudgeted; /* what it has gained since it was last in view */
    uint32_t last_draw;
} slot;

typedef struct shown_patch {
    seen_patch seen;
    int slot;
    bool needs_drawing;
} shown_patch;

typedef struct mosaic {
    mosaic_quality quality;
    change_meter meter;
    mosaic_subject subject;
    float pixels_per_radian; /* that the grid was made for */
    patch_grid grid;
    int slot_columns; /* the texture is a square of slots */
    slot slots[MOST_SLOTS];
    uint32_t draw, owner_draw;
    sky_change change; /* since the draw before */
    float pace;        /* the share of the patches in view that a draw has to renew, lately */
    float credit;      /* patches that may be renewed ahead of need */
    bool in_use;
    /* Of the draw in hand. */
    int shown_count;
    shown_patch shown[MOST_SLOTS];
} mosaic;

void billow_mosaic_start(mosaic *self, billow_gl_quality quality);

/* Takes up a view. False if it belongs to another, whose patches it would only push out. */
bool billow_mosaic_admit(mosaic *self, const billow_sky *sky, fineness wanted, mosaic_subject subject);

/* For a change that the meter cannot see, such as a host's tone curve. No view is shown the present patches again. */
void billow_mosaic_disown(mosaic *self);

/* Lists the patches of an admitted view, and marks those to draw. False if the view is cheaper without them. */
bool billow_mosaic_plan(mosaic *self, const billow_frame *frame, const camera *lens);

#endif
