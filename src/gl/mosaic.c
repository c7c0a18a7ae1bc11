#include "gl/mosaic.h"

#include <string.h>

/* Patches are renewed at an even pace, between these two degrees of staleness. */
#define EARLIEST 0.4f
#define LATEST 1.6f
/* Motion hides a lag of this many frames, until the lag is so many times what a slow sky is allowed. */
#define HIDDEN_FRAMES 2.5f
#define FAST_LAG 2.7f
/* A patch at the edge is redrawn only so many texels past the view. */
enum { SWAY_MARGIN = 20 };
/* A zoom must go this far before the patches are cut anew. */
#define ZOOM_STEP 1.12f
/* Past this, a float no longer tells a patch's texels apart. */
#define FINEST_PIXELS_PER_RADIAN 1e5f
/* How much one draw counts in the pace. A single jump must not look like a sky that is racing. */
#define PACE_WEIGHT 0.06f

/* Costs, where a static dome is 1, as measured on llvmpipe. A GPU that is short of arithmetic ranks them alike. */
#define SHOWING_COST 1.15f
#define BACKDROP_COST 0.6f
#define SHEET_COST 2.5f
#define SLICE_COST 1.5f
#define BILLBOARD_COST 0.4f /* for a cloud unit of one radian */
#define OVERHANG 1.5f       /* the patches' texels, over the viewport's pixels */
/* The mosaic is taken up when it saves this share, and given up when it saves nothing. */
#define WORTHWHILE_SAVING 0.2f
/* When renewing would cost more than this, patches wait longer, by up to this factor. It stays short of LATEST. */
#define RENEWAL_BUDGET 2.5f
#define MOST_PATIENCE 1.3f

void billow_mosaic_start(mosaic *self, billow_gl_quality quality) {
    static const mosaic_quality qualities[] = {{1.15f, 0.45f, 5}, {1.25f, 0.3f, 8}, {1.4f, 0.2f, MOST_SLOT_COLUMNS}};
    self->quality = qualities[quality];
}

static void forget_patches(mosaic *self) {
    memset(self->slots, 0, sizeof self->slots);
}

/* The staleness that a region has gained since the draw before. */
static float gain_of(const mosaic *self, sky_region region) {
    const change_amount change = billow_change_within(&self->change, region);
    const float pixels = change.moved * self->pixels_per_radian;
    const float lag = least(self->quality.most_lag + HIDDEN_FRAMES * pixels, FAST_LAG * self->quality.most_lag);
    return most(pixels / lag, change.toned);
}

static void age_patches(mosaic *self, const billow_sky *sky) {
    self->change = billow_meter_read(&self->meter, sky, self->pixels_per_radian);
    for (slot *each = self->slots; each < self->slots + MOST_SLOTS; each++) {
        float gain = each->filled ? gain_of(self, each->region) : 0;
        each->staleness += gain;
        each->unbudgeted += gain;
    }
}

/* Enough for a view with its overhang, and for some that it has just left. It grows with the viewport, and does
 * not shrink with it. */
static int slot_columns_for(const mosaic *self, float frame_pixels, mosaic_subject subject) {
    const float at_the_edges = 20;
    float slots = at_the_edges + 1.6f * frame_pixels * square(self->quality.oversampling / SLOT_TEXELS);
    const int limit = needs_half_floats(subject) ? self->quality.half_float_columns : MOST_SLOT_COLUMNS;
    return (int)least(most(ceilf(sqrtf(slots)), (float)self->slot_columns), (float)limit);
}

bool billow_mosaic_admit(mosaic *self, const billow_sky *sky, fineness wanted, mosaic_subject subject) {
    const float density = wanted.pixels_per_radian;
    const float zoom = density / most(self->pixels_per_radian, 1e-9f);
    const bool same_subject = subject.output == self->subject.output && subject.own_sky == self->subject.own_sky &&
                              subject.dither == self->subject.dither && subject.disc_limit == self->subject.disc_limit;
    const bool owned = self->slot_columns && ++self->draw - self->owner_draw < FINE_VIEW_MEMORY;
    /* Of two views that take turns, the much finer one has it. */
    if ((owned && zoom < (same_subject ? 1 / square(ZOOM_STEP) : square(ZOOM_STEP))) ||
        density > FINEST_PIXELS_PER_RADIAN) {
        return false;
    }
    self->owner_draw = self->draw;
    age_patches(self, sky);
    const int columns = slot_columns_for(self, wanted.frame_pixels, subject);
    if (!same_subject || most(zoom, 1 / zoom) > ZOOM_STEP || columns > self->slot_columns) {
        self->pace = self->slot_columns ? mix(self->pace, 1, PACE_WEIGHT) : 0;
        self->subject = subject;
        self->pixels_per_radian = density;
        self->grid = billow_patch_grid(density * self->quality.oversampling, SLOT_TEXELS);
        self->slot_columns = columns;
        forget_patches(self);
    }
    return true;
}

void billow_mosaic_disown(mosaic *self) {
    self->subject.output = BILLOW_OUTPUT_OPACITY; /* which no admitted view has */
}

/* Over the whole sky, so that turning the camera does not change the verdict. */
static float direct_cost(const billow_frame *frame) {
    float cost = BACKDROP_COST;
    for (int i = 0; i < frame->layer_count; i++) {
        const billow_sheet *sheet = &frame->layers[i].sheet;
        cost += !sheet->present ? 0 : SHEET_COST + SLICE_COST * sheet->slices;
    }
    for (int i = 0; i < frame->cloud_count; i++) {
        cost += BILLBOARD_COST * least(square(frame->clouds[i].size), 1);
    }
    return cost;
}

/* Of a whole patch. */
static float share_of(const mosaic *self, texel_box box) {
    return (float)((box.high[0] - box.low[0]) * (box.high[1] - box.low[1])) /
           square((float)(self->grid.texels + 2 * PATCH_BORDER));
}

static void update_pace(mosaic *self, const seen_patch *patches, int count) {
    float seen = 0;
    float renewed = 0;
    for (int i = 0; i < count; i++) {
        seen += share_of(self, patches[i].texels);
        renewed += share_of(self, patches[i].texels) *
                   least(gain_of(self, billow_patch_region(self->grid, patches[i].which)), 1);
    }
    self->pace = mix(self->pace, renewed / seen, PACE_WEIGHT);
}

static int slot_holding(const mosaic *self, patch which) {
    for (int i = 0; i < self->slot_columns * self->slot_columns; i++) {
        const slot *each = &self->slots[i];
        if (each->filled && each->holds.face == which.face && each->holds.column == which.column &&
            each->holds.row == which.row) {
            return i;
        }
    }
    return -1;
}

/* Empties the slot that has gone unused the longest. */
static int take_slot(mosaic *self, patch which) {
    int oldest = 0;
    for (int i = 1; i < self->slot_columns * self->slot_columns && self->slots[oldest].filled; i++) {
        const slot *each = &self->slots[i];
        if (!each->filled || self->draw - each->last_draw > self->draw - self->slots[oldest].last_draw) {
            oldest = i;
        }
    }
    self->slots[oldest] = (slot){
        .filled = true, .holds = which, .region = billow_patch_region(self->grid, which), .last_draw = self->draw};
    return oldest;
}

static void give_slots(mosaic *self, const seen_patch *patches, int count, float patience) {
    self->shown_count = count;
    for (int i = 0; i < count; i++) {
        self->shown[i] = (shown_patch){.seen = patches[i], .slot = slot_holding(self, patches[i].which)};
        if (self->shown[i].slot >= 0) {
            self->slots[self->shown[i].slot].last_draw = self->draw;
        }
    }
    for (shown_patch *shown = self->shown; shown < self->shown + count; shown++) {
        shown->slot = shown->slot < 0 ? take_slot(self, shown->seen.which) : shown->slot;
        self->credit += least(self->slots[shown->slot].unbudgeted, 1) * share_of(self, shown->seen.texels) / patience;
        self->slots[shown->slot].unbudgeted = 0;
    }
}

static void mark_for_drawing(mosaic *self, shown_patch *shown, int margin) {
    slot *kept = &self->slots[shown->slot];
    shown->needs_drawing = true;
    kept->drawn = billow_patch_widen(self->grid, shown->seen.texels, margin);
    kept->staleness = 0;
    self->credit -= share_of(self, shown->seen.texels);
}

static bool holds(texel_box outer, texel_box inner) {
    return outer.low[0] <= inner.low[0] && outer.low[1] <= inner.low[1] && outer.high[0] >= inner.high[0] &&
           outer.high[1] >= inner.high[1];
}

static bool is_ready(const mosaic *self, const shown_patch *shown) {
    return holds(self->slots[shown->slot].drawn, shown->seen.texels);
}

static void mark_missing_patches(mosaic *self) {
    /* A view that is moving onto a patch will want the rest of it. One that has just appeared may stay put. */
    int margin = SWAY_MARGIN;
    for (int i = 0; i < self->shown_count; i++) {
        margin = is_ready(self, &self->shown[i]) ? SLOT_TEXELS : margin;
    }
    for (int i = 0; i < self->shown_count; i++) {
        if (!is_ready(self, &self->shown[i])) {
            mark_for_drawing(self, &self->shown[i], margin);
        }
    }
}

static void mark_stale_patches(mosaic *self) {
    for (int round = 0; round < self->shown_count; round++) {
        shown_patch *stalest = self->shown;
        for (shown_patch *shown = self->shown; shown < self->shown + self->shown_count; shown++) {
            stalest = self->slots[shown->slot].staleness > self->slots[stalest->slot].staleness ? shown : stalest;
        }
        const bool affordable = self->credit >= share_of(self, stalest->seen.texels);
        if (self->slots[stalest->slot].staleness < (affordable ? EARLIEST : LATEST)) {
            break;
        }
        mark_for_drawing(self, stalest, SWAY_MARGIN);
    }
    /* Neither savings nor debts are kept, as either would come out in a burst. */
    self->credit = saturate(self->credit);
}

bool billow_mosaic_plan(mosaic *self, const billow_frame *frame, const camera *lens) {
    seen_patch patches[MOST_SLOTS];
    int count = billow_patches_in_view(self->grid, lens, patches, self->slot_columns * self->slot_columns);
    if (count <= 0) {
        self->in_use = false;
        return false;
    }
    update_pace(self, patches, count);
    const float direct = direct_cost(frame);
    const float renewal = OVERHANG * self->pace * direct;
    self->in_use = 1 - (SHOWING_COST + renewal) / direct > (self->in_use ? 0 : WORTHWHILE_SAVING);
    if (self->in_use) {
        give_slots(self, patches, count, clamp(renewal / RENEWAL_BUDGET, 1, MOST_PATIENCE));
        mark_missing_patches(self);
        mark_stale_patches(self);
    }
    return self->in_use;
}
