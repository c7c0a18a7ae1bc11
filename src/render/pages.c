#include "render/pages.h"

/* Motion hides a lag of this many frames, until the lag is so many times what a slow sky is allowed. */
#define HIDDEN_FRAMES 2.5f
#define FAST_LAG 2.7f
/* Only parts of a patch that slides are out of place, and they glide meanwhile, so it may lag by this much more. */
#define STRAYING 1.85f
/* What has strayed from it is hidden by this many more frames of its motion, up to so many pixels. */
#define SLIDING_FRAMES 1.2f
#define MOST_STRAYED 3.0f
/* A step is a jump when it is so many pixels more than a few frames of the recent motion. No motion follows a jump to
 * hide what it has left out of place, so it is not slid. */
#define JUMP_PIXELS 6.0f
#define JUMP_FRAMES 4.0f

/* Texels that are drawn on every side: one for filtering, and the rest for a slide that was not foreseen. */
enum { BORDER = 3 };

mosaic_page *billow_page_holding(page_pool *pool, int stratum, patch which) {
    for (mosaic_page *each = pool->pages; each < pool->pages + page_count(pool); each++) {
        if (each->holds.column == which.column && each->holds.row == which.row && each->holds.face == which.face &&
            each->filled && each->stratum == stratum && is_same_grid(each->holds.grid, which.grid)) {
            return each;
        }
    }
    return NULL;
}

mosaic_page *billow_page_oldest(page_pool *pool, uint32_t clock) {
    mosaic_page *oldest = pool->pages;
    for (mosaic_page *each = oldest + 1; each < pool->pages + page_count(pool) && oldest->filled; each++) {
        oldest = !each->filled || clock - each->last_use > clock - oldest->last_use ? each : oldest;
    }
    return oldest;
}

void billow_page_empty(mosaic_page *page, int stratum, patch which, uint32_t clock) {
    *page = (mosaic_page){.filled = true,
                          .stratum = stratum,
                          .holds = which,
                          .map = billow_patch_map(which),
                          .region = billow_patch_region(which),
                          .last_use = clock};
}

/* In texels, along each axis. */
typedef struct texel_range {
    float low[2], high[2];
} texel_range;

/* Where the corners of a box were before a flow; with `as_shift`, how far that is from where they are. */
static texel_range range_before(const texel_map *map, face_box box, float3 flow, bool as_shift) {
    texel_range range = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    float3 corners[4];
    billow_box_corners(box, corners);
    for (int i = 0; i < 4; i++) {
        float before[2];
        float now[2] = {0};
        billow_texel_toward(map, carried_back(flow, corners[i]), before);
        if (as_shift) {
            billow_texel_toward(map, corners[i], now);
        }
        for (int axis = 0; axis < 2; axis++) {
            range.low[axis] = minf(range.low[axis], before[axis] - now[axis]);
            range.high[axis] = maxf(range.high[axis], before[axis] - now[axis]);
        }
    }
    return range;
}

/* How far past each edge of a patch one frame of this flow reads. */
static texel_range reach_of(const texel_map *map, int texels, float3 flow) {
    const face_box whole = {
        map->face,
        {map->corner[0], map->corner[1]},
        {map->corner[0] + (float)texels * map->step[0], map->corner[1] + (float)texels * map->step[1]}};
    const texel_range shift = range_before(map, whole, flow, true);
    return (texel_range){{minf(shift.low[0], 0), minf(shift.low[1], 0)},
                         {maxf(shift.high[0], 0), maxf(shift.high[1], 0)}};
}

static float speed_of(texel_range reach) {
    return maxf(reach.high[0] - reach.low[0], reach.high[1] - reach.low[1]);
}

static float room_beside(patch_grid grid) {
    return (float)(PAGE_TEXELS - 2 * BORDER - 2 - grid.texels); /* less what rounding takes */
}

/* Pixels by which a patch that slides may have strayed. */
static float allowed_to_stray(sky_region region, lag_rule rule) {
    const float speed = rule.speed * (float)(region.last_band + 1) / BAND_COUNT;
    return minf(STRAYING * rule.max_lag + HIDDEN_FRAMES * speed, FAST_LAG * rule.max_lag) +
           minf(SLIDING_FRAMES * speed, MOST_STRAYED);
}

static page_lag gain_within(sky_region region, const sky_change *change, lag_rule rule, bool bare) {
    const change_amount amount = billow_change_within(change, region);
    const float pixels = amount.moved * rule.pixels_per_radian;
    /* What the flow cannot have accounted for has strayed, however faint it is. */
    const float strayed = maxf(amount.strayed, amount.moved - 3 * length3(change->flow)) * rule.pixels_per_radian;
    const bool jumps = length3(change->flow) * rule.pixels_per_radian > JUMP_PIXELS + JUMP_FRAMES * rule.speed;
    const bool stands = jumps || (amount.pinned && !bare);
    return (page_lag){pixels / minf(rule.max_lag + HIDDEN_FRAMES * pixels, FAST_LAG * rule.max_lag),
                      stands ? 8 * LATEST : strayed / allowed_to_stray(region, rule), amount.toned};
}

float billow_page_pinning(const mosaic_page *page, const sky_change *change, lag_rule rule) {
    return staleness_from(gain_within(page->region, change, rule, false)) -
           staleness_from(gain_within(page->region, change, rule, true));
}

float billow_patch_gain(patch which, const sky_change *change, lag_rule rule) {
    const texel_map map = billow_patch_map(which);
    const float speed = speed_of(reach_of(&map, which.grid.texels, change->flow));
    page_lag gain = gain_within(billow_patch_region(which), change, rule, false);
    gain.slid = maxf(gain.slid, LATEST * speed / (room_beside(which.grid) + BORDER - 1));
    return staleness_from(gain);
}

/* What has strayed is judged by the present speed, so it is put right when the clouds slow down. */
void billow_page_age(mosaic_page *page, const sky_change *change, lag_rule rule) {
    const page_lag gain = gain_within(page->region, change, rule, page->bare);
    const float allowed = allowed_to_stray(page->region, rule);
    const float before = staleness_from(page->lag);
    page->strayed += gain.slid * allowed;
    page->flow = one_flow_after(page->flow, change->flow);
    const float slid = speed_of(reach_of(&page->map, page->holds.grid.texels, page->flow));
    page->lag = (page_lag){page->lag.in_place + gain.in_place,
                           maxf(page->strayed / allowed, LATEST * slid / (page->spare + BORDER - 1)),
                           page->lag.toned + gain.toned};
    if (page->lag.slid > 4 * LATEST) { /* it will not slide again, and the numbers stay small */
        page->flow = splat3(0);
        page->strayed = INFINITY;
    }
    page->unbudgeted += maxf(staleness_from(page->lag) - before, 0);
    page->needed_before = page->needed;
    page->needed = (texel_box){0};
}

/* Only `other` may be empty. */
static texel_box box_about(texel_box box, texel_box other) {
    for (int axis = 0; axis < 2 && !is_empty_box(other); axis++) {
        box.low[axis] = other.low[axis] < box.low[axis] ? other.low[axis] : box.low[axis];
        box.high[axis] = other.high[axis] > box.high[axis] ? other.high[axis] : box.high[axis];
    }
    return box;
}

void billow_page_need(mosaic_page *page, face_box seen) {
    const texel_range range = range_before(&page->map, seen, splat3(0), false);
    const int texels = page->holds.grid.texels;
    texel_box box;
    for (int axis = 0; axis < 2; axis++) {
        box.low[axis] = clamp_int((int)floorf(range.low[axis]), 0, texels - 1);
        box.high[axis] = clamp_int((int)ceilf(range.high[axis]), box.low[axis] + 1, texels);
    }
    page->needed = box_about(box, page->needed);
}

bool billow_page_serves(const mosaic_page *page, face_box seen) {
    if (!page || is_empty_box(page->drawn) || !(staleness_from(page->lag) < LATEST)) {
        return false;
    }
    const texel_range read = range_before(&page->map, seen, slide_of_page(page), false);
    const texel_box drawn = page->drawn;
    return read.low[0] - 0.5f >= (float)drawn.low[0] && read.high[0] + 0.5f <= (float)drawn.high[0] &&
           read.low[1] - 0.5f >= (float)drawn.low[1] && read.high[1] + 0.5f <= (float)drawn.high[1];
}

void billow_page_renew(mosaic_page *page, int margin, const sky_change *change, lag_rule rule) {
    const int texels = page->holds.grid.texels;
    const texel_range reach = reach_of(&page->map, texels, change->flow);
    const page_lag gain = gain_within(page->region, change, rule, page->bare);
    const float life = LATEST / maxf(maxf(gain.slid, gain.toned), 1e-4f);
    const float room = room_beside(page->holds.grid);
    const float frames = gain.slid < gain.in_place ? minf(life, room / maxf(speed_of(reach), 1e-6f)) : 0;
    const texel_box needed = box_about(page->needed, page->needed_before);
    for (int axis = 0; axis < 2; axis++) {
        page->drawn.low[axis] =
            clamp_int(needed.low[axis] - margin, 0, texels) - BORDER + (int)floorf(frames * reach.low[axis]);
        page->drawn.high[axis] =
            clamp_int(needed.high[axis] + margin, 0, texels) + BORDER + (int)ceilf(frames * reach.high[axis]);
    }
    page->spare = frames * speed_of(reach);
    page->flow = splat3(0);
    page->strayed = 0;
    page->lag = (page_lag){0};
    page->listed = true;
}
