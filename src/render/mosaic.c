#include "render/mosaic.h"

/* Patches are renewed at an even pace, from this staleness on. */
#define EARLIEST 0.4f
/* A patch at the edge is redrawn only so many texels past the view. */
enum { SWAY_MARGIN = 16 };
/* A view that widens comes onto a whole row of patches at once. They get margins of up to four times this, so that
 * they do not come due together again. */
enum { WIDENING_MARGIN = 24 };
/* Former patches are replaced over so many frames. */
enum { REPLACING_FRAMES = 20 };
/* How much one frame counts in the pace. A single jump must not look like a sky that is racing. */
#define PACE_WEIGHT 0.06f
/* Texels drawn, over those that are seen. */
#define OVERHANG 1.15f
/* The mosaic is taken up when it saves this share, and given up when it saves nothing. */
#define WORTHWHILE_SAVING 0.2f
/* When renewing would cost more sky boxes than this, patches wait longer, by up to a factor that is short of LATEST. */
#define RENEWAL_BUDGET 0.5f
#define MAX_DELAY 1.3f

/* Sky boxes that it adds, to show a page's backing with it. */
#define BACKING_COST 0.6f

/* One stratum's patches in view. */
typedef struct patch_list {
    mosaic *owner;
    int stratum;
    mosaic_page *pages[MAX_PAGES]; /* NULL where it has none yet */
} patch_list;

/* Of a whole patch. */
static float share_of(const seen_patch *each) {
    const texel_map map = billow_patch_map(each->which);
    return (each->seen.high[0] - each->seen.low[0]) * (each->seen.high[1] - each->seen.low[1]) /
           (map.step[0] * map.step[1] * square((float)each->which.grid.texels));
}

/* Only a layer above the eye gets a stratum of its own. */
static bool is_blank(int stratum_index, face_box box) {
    float3 corners[4];
    billow_box_corners(box, corners);
    return stratum_index > 0 && corners[3].y <= 0;
}

static mosaic_page *backing_of(mosaic *self, const mosaic_page *page) {
    return page && page->bare ? billow_page_holding(&self->pool, BACKING, page->holds) : NULL;
}

static bool serves(mosaic *self, const mosaic_page *page, face_box seen) {
    return page && billow_page_serves(page, seen) && (!page->bare || billow_page_serves(backing_of(self, page), seen));
}

int billow_mosaic_pieces(mosaic *self, int stratum_index, const seen_patch *patch_seen,
                         shown_piece shown[MAX_PATCH_PIECES]) {
    face_box boxes[MAX_PATCH_PIECES];
    face_box seen[MAX_PATCH_PIECES];
    const int count = billow_patch_pieces(patch_seen, self->cut.former, boxes, seen);
    mosaic_page *own = billow_page_holding(&self->pool, stratum_index, patch_seen->which);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (is_blank(stratum_index, boxes[i])) {
            continue;
        }
        mosaic_page *page = own;
        if (!serves(self, page, seen[i])) {
            page = self->cut.former.divisions
                       ? billow_page_holding(&self->pool, stratum_index, billow_patch_under(self->cut.former, boxes[i]))
                       : NULL;
            if (!serves(self, page, seen[i])) {
                return -1;
            }
        }
        shown[kept++] = (shown_piece){boxes[i], page, backing_of(self, page)};
    }
    return kept;
}

static bool list_patches(mosaic *self, const camera *lens) {
    self->seen_count = billow_patches_in_view(self->cut.grid, lens, self->seen, page_count(&self->pool));
    int pages = self->seen_count;
    for (int i = 0; self->stratum_count > 1 && i < self->seen_count; i++) {
        pages += !is_blank(1, self->seen[i].seen);
    }
    return pages > 0 && pages <= page_count(&self->pool);
}

/* Updates each stratum's pace, and from those the cost of renewing. */
static void estimate_renewal(mosaic *self, const billow_frame *frame) {
    const float patch_share = OVERHANG * square((float)self->cut.grid.texels) / self->request.viewport_pixels;
    self->renewal = 0;
    for (stratum *each = self->strata; each < self->strata + self->stratum_count; each++) {
        float seen = 1e-9f;
        float renewed = 0;
        for (int i = 0; i < self->seen_count; i++) {
            const float share = share_of(&self->seen[i]);
            seen += share;
            renewed += share * minf(billow_patch_gain(self->seen[i].which, &each->change,
                                                      lag_rule_of(self, (int)(each - self->strata))),
                                    1);
        }
        layer_span layers = each->layers;
        layers.first = layers.first > self->request.showing.first ? layers.first : self->request.showing.first;
        each->pace = mix(each->pace, renewed / seen, PACE_WEIGHT);
        each->settled = mix(each->settled, 1, PACE_WEIGHT);
        self->renewal += each->pace * seen * patch_share * billow_drawing_cost(frame, layers, false);
    }
}

/* Pages that stand in, or back others, count as used a moment ago, so they are taken for others only when nothing else
 * is left. */
static void claim_pages(patch_list *list, float delay) {
    mosaic *self = list->owner;
    for (int i = 0; i < self->seen_count; i++) {
        shown_piece pieces[MAX_PATCH_PIECES];
        const int count =
            self->cut.former.divisions ? billow_mosaic_pieces(self, list->stratum, &self->seen[i], pieces) : 0;
        for (int piece = 0; piece < count; piece++) {
            pieces[piece].page->last_use = self->clock - 1;
            if (pieces[piece].backing) {
                pieces[piece].backing->last_use = self->clock - 1;
            }
        }
        mosaic_page *page = billow_page_holding(&self->pool, list->stratum, self->seen[i].which);
        list->pages[i] = page = is_blank(list->stratum, self->seen[i].seen) ? NULL : page;
        if (page) {
            self->strata[list->stratum].credit += minf(page->unbudgeted, 1) * share_of(&self->seen[i]) / delay;
            page->unbudgeted = 0;
            page->last_use = self->clock;
            billow_page_need(page, self->seen[i].seen);
        }
        mosaic_page *backing = backing_of(self, page);
        if (backing) {
            backing->last_use = self->clock - 1;
        }
    }
}

/* A page that was about to be drawn bare, and loses its backing, is drawn whole. Others are then missing. */
static mosaic_page *take_page(mosaic *self, int stratum_index, patch which) {
    mosaic_page *oldest = billow_page_oldest(&self->pool, self->clock);
    mosaic_page *backed = oldest->stratum == BACKING ? billow_page_holding(&self->pool, 0, oldest->holds) : NULL;
    if (backed && backed->listed) {
        backed->bare = false;
    }
    billow_page_empty(oldest, stratum_index, which, self->clock);
    return oldest;
}

/* Makes a page bare if sliding saves more than showing two pages costs, and there is a page to spare. */
static void choose_backing(mosaic *self, mosaic_page *page, face_box seen) {
    const float saving =
        self->request.whole_cost * billow_page_pinning(page, &self->strata[0].change, lag_rule_of(self, 0));
    const bool wanted =
        self->stratum_count == 1 && self->request.subject.own_sky && saving > (page->bare ? 0.5f : 1) * BACKING_COST;
    mosaic_page *backing = wanted ? billow_page_holding(&self->pool, BACKING, page->holds) : NULL;
    if (wanted && !backing) {
        const mosaic_page *oldest = billow_page_oldest(&self->pool, self->clock);
        backing = !oldest->filled || self->clock - oldest->last_use > 1 ? take_page(self, BACKING, page->holds) : NULL;
    }
    page->bare = backing != NULL;
    if (backing) {
        backing->last_use = self->clock - 1;
    }
    if (backing && (!billow_page_serves(backing, seen) || staleness_from(backing->lag) > EARLIEST)) {
        billow_page_need(backing, seen);
        billow_page_renew(backing, PAGE_TEXELS, &self->backdrop_change, lag_rule_of(self, 0));
    }
}

static void renew(patch_list *list, int index, int margin) {
    mosaic *self = list->owner;
    const seen_patch *each = &self->seen[index];
    if (!list->pages[index]) {
        list->pages[index] = take_page(self, list->stratum, each->which);
        billow_page_need(list->pages[index], each->seen);
    }
    choose_backing(self, list->pages[index], each->seen);
    billow_page_renew(list->pages[index], margin, &self->strata[list->stratum].change,
                      lag_rule_of(self, list->stratum));
    self->strata[list->stratum].credit -= share_of(each);
}

static bool widens(const mosaic *self) {
    return self->cut.zoom_rate < -0.002f;
}

/* Returns whether there were any. */
static bool renew_missing(patch_list *list) {
    mosaic *self = list->owner;
    bool moves_on = false;
    for (int i = 0; i < self->seen_count; i++) {
        moves_on = moves_on || (list->pages[i] && !list->pages[i]->listed && !is_empty_box(list->pages[i]->drawn));
    }
    bool any = false;
    for (int i = 0; i < self->seen_count; i++) {
        shown_piece pieces[MAX_PATCH_PIECES];
        const mosaic_page *page = list->pages[i];
        if (!(page && page->listed) && !is_blank(list->stratum, self->seen[i].seen) &&
            billow_mosaic_pieces(self, list->stratum, &self->seen[i], pieces) < 0) {
            /* A view that is moving onto a patch will want the rest of it. One that has just appeared may stay put. */
            const bool overdue = page && staleness_from(page->lag) >= LATEST;
            const patch which = self->seen[i].which;
            const int staggered = WIDENING_MARGIN * (1 + (which.column + which.row) % 4);
            renew(list, i, widens(self) && !page ? staggered : moves_on && !overdue ? PAGE_TEXELS : SWAY_MARGIN);
            any = true;
        }
    }
    return any;
}

/* From the middle of the view outward, as a zoom blurs the rest. Returns whether any stand-in is left. */
static bool replace_stand_ins(patch_list *list, const camera *lens) {
    mosaic *self = list->owner;
    for (int left = (self->seen_count + 3 * REPLACING_FRAMES / 2) / REPLACING_FRAMES;; left--) {
        int nearest = -1;
        float greatest = -INFINITY;
        for (int i = 0; i < self->seen_count; i++) {
            const face_box seen = self->seen[i].seen;
            float3 corners[4];
            billow_box_corners(seen, corners);
            const float cosine = dot3(normalize3(add3(corners[0], corners[3])), lens->w);
            if (cosine > greatest && !is_blank(list->stratum, seen) && !serves(self, list->pages[i], seen)) {
                nearest = i;
                greatest = cosine;
            }
        }
        if (nearest < 0 || !left) {
            return nearest >= 0;
        }
        renew(list, nearest, widens(self) ? PAGE_TEXELS : SWAY_MARGIN);
    }
}

static void renew_stale(patch_list *list) {
    mosaic *self = list->owner;
    float *credit = &self->strata[list->stratum].credit;
    for (int round = 0; round < self->seen_count; round++) {
        int stalest = -1;
        float greatest = EARLIEST;
        for (int i = 0; i < self->seen_count; i++) {
            const float staleness = list->pages[i] ? staleness_from(list->pages[i]->lag) : 0;
            stalest = staleness >= greatest ? i : stalest;
            greatest = maxf(greatest, staleness);
        }
        if (stalest < 0 || *credit < share_of(&self->seen[stalest])) {
            break;
        }
        renew(list, stalest, SWAY_MARGIN);
    }
    /* Neither savings nor debts are kept, as either would come out in a burst. */
    *credit = saturate(*credit);
}

static void mark_pages(mosaic *self, const camera *lens) {
    patch_list lists[MAX_STRATA] = {0};
    const int count = self->stratum_count;
    self->clock += 2;
    for (int i = 0; i < count; i++) {
        lists[i].owner = self;
        lists[i].stratum = i;
        claim_pages(&lists[i], clamp(self->renewal / RENEWAL_BUDGET, 1, MAX_DELAY));
    }
    bool stands_in = false;
    for (int i = 0; i < count; i++) {
        stands_in = (self->cut.former.divisions && replace_stand_ins(&lists[i], lens)) || stands_in;
    }
    self->cut.former = stands_in ? self->cut.former : (patch_grid){0};
    /* A new page may have been taken from a stand-in or a backing that another patch relied on. */
    for (bool again = true; again;) {
        again = false;
        for (int i = 0; i < count; i++) {
            again = renew_missing(&lists[i]) || again;
        }
    }
    for (int i = 0; i < count; i++) {
        renew_stale(&lists[i]);
    }
}

bool billow_mosaic_plan(mosaic *self, const billow_frame *frame, const camera *lens) {
    for (int i = 0; i < page_count(&self->pool); i++) {
        self->pool.pages[i].listed = false;
    }
    while (!list_patches(self, lens)) {
        if (!self->seen_count || !billow_mosaic_coarsen(self)) {
            self->in_use = false;
            return false;
        }
    }
    estimate_renewal(self, frame);
    const float saving = 1 - (SHOWING_COST * (float)self->stratum_count + self->renewal) /
                                 billow_drawing_cost(frame, self->request.showing, true);
    self->in_use = self->request.budget > 0 || saving > (self->in_use ? 0 : WORTHWHILE_SAVING);
    if (self->in_use) {
        mark_pages(self, lens);
    }
    return self->in_use;
}

void billow_mosaic_drop(mosaic *self) {
    for (mosaic_page *page = self->pool.pages; page < self->pool.pages + page_count(&self->pool); page++) {
        page->drawn = page->listed ? (texel_box){0} : page->drawn;
    }
}

bool billow_mosaic_look_up(mosaic *self, const camera *lens) {
    bool whole = list_patches(self, lens);
    for (int i = 0; whole && i < self->seen_count * self->stratum_count; i++) {
        shown_piece pieces[MAX_PATCH_PIECES];
        whole = billow_mosaic_pieces(self, i / self->seen_count, &self->seen[i % self->seen_count], pieces) >= 0;
    }
    return whole;
}
