/* Brings a mosaic up to the sky's latest update: how far behind each page is, and which layers are kept together. */
#include "render/mosaic.h"

#include "core/support.h"
#include "render/heavens_changes.h"

/* Past this, a float no longer tells a patch's texels apart. */
#define FINEST_PIXELS_PER_RADIAN 1e5f
/* A camera may be drawn this much more or less zoomed than it was prepared. */
#define LATE_ZOOM 1.12f
/* Pixels a frame. The leading layer is kept apart from what it passes this fast, until it has slowed to half that. */
#define SPLITTING_DRAG 0.2f
/* How much one frame counts in the drag, and the most that it may, so that a single jump does not look like a race. */
#define DRAG_WEIGHT 0.1f
#define GREATEST_DRAG (3 * SPLITTING_DRAG)
/* How much the clear sky shows that it is being dragged along, beside a cloud's edge. */
#define SKY_CONTRAST 0.2f

void billow_mosaic_start(mosaic *self, billow_quality quality, int largest_texture, meter_reading *reading) {
    static const mosaic_quality qualities[] = {
        [BILLOW_QUALITY_LOW] = {.oversampling = 1.09f, .max_lag = 0.45f, .pages = 42, .half_float_pages = 25},
        [BILLOW_QUALITY_MEDIUM] = {.oversampling = 1.09f, .max_lag = 0.35f, .pages = 110, .half_float_pages = 72},
        [BILLOW_QUALITY_HIGH] = {
            .oversampling = 1.25f, .max_lag = 0.25f, .pages = MAX_PAGES, .half_float_pages = MAX_PAGES}};
    self->quality = qualities[quality];
    self->max_columns = largest_texture / PAGE_TEXELS;
    self->reading = reading;
}

void billow_mosaic_reset(mosaic *self) {
    self->pool.columns = self->pool.rows = self->seen_count = 0;
    self->drag = self->renewal = 0;
    self->cut = (mosaic_cut){0};
    self->stratum_count = 1;
    self->strata[0] = (stratum){.layers = WHOLE_SPAN};
    self->in_use = false;
}

static bool is_same_subject(mosaic_subject a, mosaic_subject b) {
    bool same = a.output == b.output && a.own_sky == b.own_sky && a.dither == b.dither && a.disc_limit == b.disc_limit;
    for (int i = 0; i < COUNT_OF(a.tone_values); i++) {
        same = same && a.tone_values[i] == b.tone_values[i];
    }
    return same;
}

static layer_span common_span(layer_span a, layer_span b) {
    return (layer_span){a.first > b.first ? a.first : b.first, a.end < b.end ? a.end : b.end, a.backdrop && b.backdrop};
}

/* How fast a layer passes the most visible thing behind it, in radians overhead. */
static float drag_of(const mosaic *self, const meter_reading *before, int layer) {
    const meter_reading *now = self->reading;
    const float3 flow = billow_layer_flow(&before->layers[layer], &now->layers[layer]);
    const bool over_sky = self->request.showing.backdrop && self->request.subject.own_sky;
    float drag = over_sky ? length3(flow) * (billow_stars_show(&now->heavens) ? 1 : SKY_CONTRAST) : 0;
    for (int i = self->request.showing.first; i < layer; i++) {
        const float contrast = now->layers[i].cloud_count ? 1 : contrast_of(&now->layers[i].sheet);
        drag = maxf(drag, contrast * length3(sub3(flow, billow_layer_flow(&before->layers[i], &now->layers[i]))));
    }
    return drag;
}

/* The nearer stratum has no patches below the horizon. */
static bool are_overhead(const billow_frame *frame, int first_layer) {
    bool overhead = true;
    for (int i = first_layer; i < frame->layer_count; i++) {
        overhead = overhead && frame->layers[i].above_eye >= 1;
    }
    return overhead;
}

/* True if the strata have changed. */
static bool choose_strata(mosaic *self, const billow_frame *frame, const meter_reading *before) {
    const bool comparable = before->layer_count == frame->layer_count;
    const bool split = self->stratum_count > 1;
    const int nearer = split ? self->strata[1].layers.first : billow_leading_layer(frame, self->request.showing);
    const bool can_split = comparable && nearer >= 0 && are_overhead(frame, nearer) &&
                           (self->request.showing.backdrop || nearer > self->request.showing.first);
    const float drag = can_split ? drag_of(self, before, nearer) * self->cut.made_for : 0;
    self->drag = mix(self->drag, minf(drag, GREATEST_DRAG), DRAG_WEIGHT);
    const bool splits = can_split && self->drag > (split ? SPLITTING_DRAG / 2 : SPLITTING_DRAG);
    if (splits == split) {
        return false;
    }
    const float speed = self->strata[0].speed;
    self->stratum_count = splits ? 2 : 1;
    self->strata[0] = (stratum){.layers = splits ? (layer_span){0, nearer, true} : WHOLE_SPAN};
    self->strata[1] = (stratum){.layers = {nearer, BILLOW_MAX_FRAME_LAYERS, false}, .speed = speed};
    return true;
}

/* It takes some frames to rise, as a single jump hides nothing, and more to fall, or a pause would redraw all at once.
 */
static float settled_speed(float before, float now) {
    return now > before ? mix(before, minf(now, 2 * before + 0.3f), 0.5f) : mix(before, now, 0.08f);
}

/* True if the strata have changed. */
static bool age_pages(mosaic *self, const billow_sky *sky, const meter_reading *before) {
    const bool changed = choose_strata(self, billow_sky_frame(sky), before);
    for (stratum *each = self->strata; each < self->strata + self->stratum_count; each++) {
        billow_meter_compare(before, self->reading, sky, self->cut.made_for,
                             common_span(each->layers, self->request.showing), &each->change);
        each->speed = settled_speed(each->speed, length3(each->change.flow) * self->cut.made_for);
    }
    bool compared = false;
    for (mosaic_page *page = self->pool.pages; page < self->pool.pages + page_count(&self->pool); page++) {
        if (page->filled && page->stratum == BACKING) {
            if (!compared) {
                billow_meter_compare(before, self->reading, sky, self->cut.made_for, BACKDROP_SPAN,
                                     &self->backdrop_change);
                compared = true;
            }
            billow_page_age(page, &self->backdrop_change, lag_rule_of(self, 0));
        } else if (page->filled) {
            billow_page_age(page, &self->strata[page->stratum].change, lag_rule_of(self, page->stratum));
        }
    }
    return changed;
}

bool billow_mosaic_admit(mosaic *self, const billow_sky *sky, const mosaic_request *request, meter_reading **spare) {
    if (!(request->resolution.pixels_per_radian <= FINEST_PIXELS_PER_RADIAN)) {
        return false;
    }
    const billow_frame *frame = billow_sky_frame(sky);
    const bool is_new = !page_count(&self->pool);
    bool afresh = !is_same_subject(self->request.subject, request->subject);
    self->request = *request;
    for (int i = 0; i < MAX_STRATA; i++) {
        memset(&self->strata[i].change, 0, sizeof self->strata[i].change);
    }
    if (is_new || !reading_is_current(self->reading, frame)) {
        meter_reading *before = self->reading;
        self->reading = *spare;
        *spare = before;
        billow_meter_read(self->reading, frame);
        afresh = (!is_new && age_pages(self, sky, before)) || afresh;
    }
    afresh = billow_mosaic_size_pool(self) || afresh;
    if (afresh) {
        memset(self->pool.pages, 0, sizeof self->pool.pages);
    }
    billow_mosaic_cut(self, afresh);
    return true;
}

bool billow_mosaic_suits(const mosaic *self, const mosaic_request *request) {
    return self->in_use && is_same_subject(self->request.subject, request->subject) &&
           within(request->resolution.pixels_per_radian / self->cut.asked_for, 1 / LATE_ZOOM, LATE_ZOOM);
}
