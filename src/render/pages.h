/* The pages of a mosaic's texture. Each holds a patch as it was some frames ago, and knows how far behind it is.
 *
 * A page can be shown in two ways: where it was drawn, or slid along with the clouds. It counts its lag for both, and
 * is shown the better way. So a deck glides, while the sun and the stars stand still. Where clouds would pass those
 * too fast, a page is drawn bare, with no backdrop, and slides over a second page that backs it. */
#ifndef BILLOW_RENDER_PAGES_H
#define BILLOW_RENDER_PAGES_H

#include "render/change_meter.h"
#include "render/patches.h"

/* What a page has over the largest patch is for filtering to read, and for sliding. */
enum { PAGE_TEXELS = 256, LARGEST_PATCH = 230, MAX_PAGES = 324 };

/* The stratum of the pages that back bare ones. */
enum { BACKING = -1 };

/* A page that is this stale is not shown. */
#define LATEST 1.6f

/* 1 is as far behind as is allowed. */
typedef struct page_lag {
    float in_place, slid, toned;
} page_lag;

typedef struct mosaic_page {
    bool filled;
    bool listed; /* the latest plan draws it */
    bool bare;
    int stratum;
    patch holds;
    texel_map map;
    sky_region region;
    texel_box drawn;         /* which starts at the page's corner */
    texel_box needed;        /* by all the cameras that have shared it since the sky's latest update */
    texel_box needed_before; /* in the update before. A second eye, which has not asked yet, will want it again */
    float spare;             /* texels that were drawn for it to slide by */
    float3 flow;             /* since then */
    float strayed;           /* pixels, from where that has carried it */
    page_lag lag;
    float unbudgeted; /* the staleness that it has gained since it was last in view */
    uint32_t last_use;
} mosaic_page;

typedef struct page_pool {
    int columns, rows; /* 0 while it has no texture */
    mosaic_page pages[MAX_PAGES];
} page_pool;

/* How a change counts toward a page's lag. */
typedef struct lag_rule {
    float pixels_per_radian;
    float max_lag; /* pixels, in a sky that hardly moves */
    float speed;   /* pixels a frame at which the clouds overhead have lately been passing */
} lag_rule;

static inline int page_count(const page_pool *pool) {
    return pool->columns * pool->rows;
}

static inline float staleness_from(page_lag lag) {
    return maxf(minf(lag.in_place, lag.slid), lag.toned);
}

static inline float3 slide_of_page(const mosaic_page *page) {
    return page->lag.slid < page->lag.in_place ? page->flow : splat3(0);
}

/* NULL if there is none. */
mosaic_page *billow_page_holding(page_pool *pool, int stratum, patch which);

/* The page that has gone unused the longest. */
mosaic_page *billow_page_oldest(page_pool *pool, uint32_t clock);

/* Gives it to another patch. */
void billow_page_empty(mosaic_page *page, int stratum, patch which, uint32_t clock);

/* The staleness that a page would be spared in this change, if it were bare. */
float billow_page_pinning(const mosaic_page *page, const sky_change *change, lag_rule rule);

/* The staleness that a patch would gain in this change, had it been drawn with all the room to slide that it can have.
 */
float billow_patch_gain(patch which, const sky_change *change, lag_rule rule);

void billow_page_age(mosaic_page *page, const sky_change *change, lag_rule rule);

/* Adds this part of its face to what is needed of it. */
void billow_page_need(mosaic_page *page, face_box seen);

/* Whether it may be shown for this part of its face. `page` may be NULL. */
bool billow_page_serves(const mosaic_page *page, face_box seen);

/* Counts it as drawn: what is needed, `margin` texels of its patch about that, and what will slide into it if the sky
 * goes on changing like this. */
void billow_page_renew(mosaic_page *page, int margin, const sky_change *change, lag_rule rule);

#endif
