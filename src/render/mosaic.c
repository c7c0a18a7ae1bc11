#include "render/mosaic.h"

#include "core/support.h"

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
/* How much one frame counts in the pace. A single jump must not look like a sky that is racing. */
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
#define MAX_DELAY 1.3f

void billow_mosaic_start(mosaic *self, billow_quality quality, int largest_texture, meter_reading *reading) {
    static const mosaic_quality qualities[] = {
        [BILLOW_QUALITY_LOW] = {.oversampling = 1.15f, .max_lag = 0.45f, .half_float_columns = 5},
        [BILLOW_QUALITY_MEDIUM] = {.oversampling = 1.25f, .max_lag = 0.3f, .half_float_columns = 8},
        [BILLOW_QUALITY_HIGH] = {.oversampling = 1.4f, .max_lag = 0.2f, .half_float_columns = MAX_PAGE_COLUMNS}};
    self->quality = qualities[quality];
    self->max_columns =
        largest_texture / PAGE_TEXELS < MAX_PAGE_COLUMNS ? largest_texture / PAGE_TEXELS : MAX_PAGE_COLUMNS;
    self->reading = reading;
}

void billow_mosaic_reset(mosaic *self) {
    self->page_columns = self->shown_count = 0;
    self->credit = 0;
    self->in_use = false;
}

static void forget_patches(mosaic *self) {
    memset(self->pages, 0, sizeof self->pages);
}

/* The staleness that a region has gained since the admission before. */
static float gain_of(const mosaic *self, sky_region region) {
    const change_amount change = billow_change_within(&self->change, region);
    const float pixels = change.moved * self->pixels_per_radian;
    const float lag = minf(self->quality.max_lag + HIDDEN_FRAMES * pixels, FAST_LAG * self->quality.max_lag);
    return maxf(pixels / lag, change.toned);
}

static void age_patches(mosaic *self, const billow_sky *sky, meter_reading **spare) {
    const billow_frame *frame = billow_sky_frame(sky);
    self->change = (sky_change){0};
    if (self->page_columns && reading_is_current(self->reading, frame)) {
        return;
    }
    meter_reading *before = self->reading;
    self->reading = *spare;
    *spare = before;
    billow_meter_read(self->reading, frame);
    if (self->page_columns) {
        self->change = billow_meter_compare(before, self->reading, sky, self->pixels_per_radian);
    }
    for (mosaic_page *each = self->pages; each < self->pages + self->page_columns * self->page_columns; each++) {
        const float gain = each->filled ? gain_of(self, each->region) : 0;
        each->staleness += gain;
        each->unbudgeted += gain;
        each->needed = (texel_box){0};
    }
}

/* Enough for a view with its overhang, and for some that it has just left. It grows with the viewport, and does
 * not shrink with it. */
static int page_columns_for(const mosaic *self, float frame_pixels, mosaic_subject subject) {
    const float pages_across = sqrtf(frame_pixels) * self->quality.oversampling / PAGE_TEXELS;
    const float at_the_edges = minf(5 + 5 * pages_across, 20);
    float pages = at_the_edges + 1.6f * square(pages_across);
    const int limit = needs_half_floats(subject) ? self->quality.half_float_columns : MAX_PAGE_COLUMNS;
    return (int)minf(maxf(ceilf(sqrtf(pages)), (float)self->page_columns),
                     minf((float)limit, (float)self->max_columns));
}

static bool was_cut_for(const mosaic *self, cache_resolution wanted, mosaic_subject subject) {
    const float zoom = wanted.pixels_per_radian / maxf(self->pixels_per_radian, 1e-9f);
    bool same = subject.output == self->subject.output && subject.own_sky == self->subject.own_sky &&
                subject.dither == self->subject.dither && subject.disc_limit == self->subject.disc_limit;
    for (int i = 0; i < COUNT_OF(subject.tone_values); i++) {
        same = same && subject.tone_values[i] == self->subject.tone_values[i];
    }
    return same && maxf(zoom, 1 / zoom) <= ZOOM_STEP;
}

bool billow_mosaic_admit(mosaic *self, const billow_sky *sky, cache_resolution wanted, mosaic_subject subject,
                         meter_reading **spare) {
    if (wanted.pixels_per_radian > FINEST_PIXELS_PER_RADIAN) {
        return false;
    }
    self->clock++;
    age_patches(self, sky, spare);
    const int columns = page_columns_for(self, wanted.frame_pixels, subject);
    if (!was_cut_for(self, wanted, subject) || columns != self->page_columns) {
        self->pace = self->page_columns ? mix(self->pace, 1, PACE_WEIGHT) : 0;
        self->subject = subject;
        self->pixels_per_radian = wanted.pixels_per_radian;
        self->grid = billow_patch_grid(wanted.pixels_per_radian * self->quality.oversampling, PAGE_TEXELS);
        self->page_columns = columns;
        forget_patches(self);
    }
    return true;
}

/* Over the whole sky, so that turning the camera does not change the verdict. */
static float direct_cost(const billow_frame *frame) {
    float cost = BACKDROP_COST;
    for (int i = 0; i < frame->layer_count; i++) {
        const billow_sheet *sheet = &frame->layers[i].sheet;
        cost += !sheet->present ? 0 : SHEET_COST + SLICE_COST * sheet->slices;
    }
    for (int i = 0; i < frame->cloud_count; i++) {
        cost += BILLBOARD_COST * minf(square(frame->clouds[i].size), 1);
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
                   minf(gain_of(self, billow_patch_region(self->grid, patches[i].which)), 1);
    }
    self->pace = mix(self->pace, renewed / seen, PACE_WEIGHT);
}

static int page_holding(const mosaic *self, patch which) {
    for (int i = 0; i < self->page_columns * self->page_columns; i++) {
        const mosaic_page *each = &self->pages[i];
        if (each->filled && each->holds.face == which.face && each->holds.column == which.column &&
            each->holds.row == which.row) {
            return i;
        }
    }
    return -1;
}

/* Empties the page that has gone unused the longest. */
static int take_page(mosaic *self, patch which) {
    int oldest = 0;
    for (int i = 1; i < self->page_columns * self->page_columns && self->pages[oldest].filled; i++) {
        const mosaic_page *each = &self->pages[i];
        if (!each->filled || self->clock - each->last_use > self->clock - self->pages[oldest].last_use) {
            oldest = i;
        }
    }
    self->pages[oldest] = (mosaic_page){
        .filled = true, .holds = which, .region = billow_patch_region(self->grid, which), .last_use = self->clock};
    return oldest;
}

static texel_box joined(texel_box a, texel_box b) {
    for (int axis = 0; a.high[0] && axis < 2; axis++) {
        b.low[axis] = a.low[axis] < b.low[axis] ? a.low[axis] : b.low[axis];
        b.high[axis] = a.high[axis] > b.high[axis] ? a.high[axis] : b.high[axis];
    }
    return b;
}

static void give_pages(mosaic *self, const seen_patch *patches, int count, float delay) {
    self->shown_count = count;
    for (int i = 0; i < count; i++) {
        self->shown[i] = (shown_patch){.seen = patches[i], .page = page_holding(self, patches[i].which)};
        if (self->shown[i].page >= 0) {
            self->pages[self->shown[i].page].last_use = self->clock;
        }
    }
    for (shown_patch *shown = self->shown; shown < self->shown + count; shown++) {
        shown->page = shown->page < 0 ? take_page(self, shown->seen.which) : shown->page;
        mosaic_page *kept = &self->pages[shown->page];
        self->credit += minf(kept->unbudgeted, 1) * share_of(self, shown->seen.texels) / delay;
        kept->unbudgeted = 0;
        kept->needed = joined(kept->needed, shown->seen.texels);
    }
}

static void mark_for_drawing(mosaic *self, shown_patch *shown, int margin) {
    mosaic_page *kept = &self->pages[shown->page];
    shown->needs_drawing = true;
    kept->drawn = billow_patch_widen(self->grid, kept->needed, margin);
    kept->staleness = 0;
    self->credit -= share_of(self, shown->seen.texels);
}

static bool holds(texel_box outer, texel_box inner) {
    return outer.low[0] <= inner.low[0] && outer.low[1] <= inner.low[1] && outer.high[0] >= inner.high[0] &&
           outer.high[1] >= inner.high[1];
}

static bool is_ready(const mosaic *self, const shown_patch *shown) {
    return holds(self->pages[shown->page].drawn, shown->seen.texels);
}

static void mark_missing_patches(mosaic *self) {
    /* A view that is moving onto a patch will want the rest of it. One that has just appeared may stay put. */
    int margin = SWAY_MARGIN;
    for (int i = 0; i < self->shown_count; i++) {
        margin = is_ready(self, &self->shown[i]) ? PAGE_TEXELS : margin;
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
            stalest = self->pages[shown->page].staleness > self->pages[stalest->page].staleness ? shown : stalest;
        }
        const bool affordable = self->credit >= share_of(self, stalest->seen.texels);
        if (self->pages[stalest->page].staleness < (affordable ? EARLIEST : LATEST)) {
            break;
        }
        mark_for_drawing(self, stalest, SWAY_MARGIN);
    }
    /* Neither savings nor debts are kept, as either would come out in a burst. */
    self->credit = saturate(self->credit);
}

bool billow_mosaic_plan(mosaic *self, const billow_frame *frame, const camera *lens) {
    seen_patch patches[MAX_PAGES];
    self->shown_count = 0;
    int count = billow_patches_in_view(self->grid, lens, patches, self->page_columns * self->page_columns);
    if (count <= 0) {
        self->in_use = false;
        return false;
    }
    update_pace(self, patches, count);
    const float direct = direct_cost(frame);
    const float renewal = OVERHANG * self->pace * direct;
    self->in_use = 1 - (SHOWING_COST + renewal) / direct > (self->in_use ? 0 : WORTHWHILE_SAVING);
    if (self->in_use) {
        give_pages(self, patches, count, clamp(renewal / RENEWAL_BUDGET, 1, MAX_DELAY));
        mark_missing_patches(self);
        mark_stale_patches(self);
    }
    return self->in_use;
}

void billow_mosaic_drop(mosaic *self) {
    for (const shown_patch *shown = self->shown; shown < self->shown + self->shown_count; shown++) {
        if (shown->needs_drawing) {
            self->pages[shown->page].drawn = (texel_box){0};
        }
    }
}

bool billow_mosaic_suits(const mosaic *self, cache_resolution wanted, mosaic_subject subject) {
    return self->in_use && was_cut_for(self, wanted, subject);
}

bool billow_mosaic_look_up(mosaic *self, const camera *lens) {
    seen_patch patches[MAX_PAGES];
    const int count = billow_patches_in_view(self->grid, lens, patches, self->page_columns * self->page_columns);
    for (self->shown_count = 0; self->shown_count < count; self->shown_count++) {
        shown_patch *shown = &self->shown[self->shown_count];
        *shown = (shown_patch){.seen = patches[self->shown_count]};
        shown->page = page_holding(self, shown->seen.which);
        if (shown->page < 0 || !is_ready(self, shown) || self->pages[shown->page].staleness >= LATEST) {
            return false;
        }
    }
    return count > 0;
}
