#include "render/views.h"

/* Cameras of one frame share a view if they are this close, as a headset's eyes are: by the angle between their middles
 * over the angle across them, and by the logarithm of their zoom. */
#define CLOSE_TURN 0.3f
#define CLOSE_ZOOM 0.11f
/* The logarithm of the factor by which a viewport's area may change from one frame to the next, as in a resize. */
#define LARGEST_RESIZE 0.4f

/* In prepares: the longest that a frame is taken to be where the sky is never updated; the wait before a view goes to
 * a camera that has none; and the wait before it is freed. */
enum { LONGEST_FRAME = 2 * BILLOW_MAX_CAMERAS, IDLE_BEFORE_EVICTION = 64, IDLE_BEFORE_FREEING = 600 };

static float3 middle_of(const camera *lens) {
    const float3 middle = normalize3(cross3(lens->x, lens->y));
    return dot3(middle, lens->w) < 0 ? scale3(middle, -1) : middle;
}

/* How unlikely it is that these are one camera: infinite if they cannot be. */
static float unlikeness(const view_key *known, const view_key *key, bool same_frame) {
    if (known->name || key->name) {
        return known->name == key->name ? 0 : INFINITY;
    }
    const camera *a = &known->lens;
    const camera *b = &key->lens;
    const float across = minf(sqrtf(b->pixel_area) / b->pixels_per_radian, 2);
    const float turn = length3(sub3(middle_of(a), middle_of(b)));
    const float zoom = fabsf(logf(a->pixels_per_radian / b->pixels_per_radian));
    const float resize = fabsf(logf(a->pixel_area / b->pixel_area));
    const bool same_kind =
        known->output == key->output && known->own_sky == key->own_sky && known->dither == key->dither;
    const bool possible = same_frame ? same_kind && turn <= CLOSE_TURN * across && zoom <= CLOSE_ZOOM : true;
    return possible && resize <= LARGEST_RESIZE ? turn + zoom + resize + (same_kind ? 0.0f : 10.0f) : INFINITY;
}

static uint32_t idle_time(const view_set *set, const sky_view *view) {
    return view->taken ? set->clock - view->last_prepare : UINT32_MAX;
}

static int likeliest_view(const view_set *set, const view_key *key, uint32_t update_count, bool only_prepared) {
    int likeliest = NO_VIEW;
    float lowest = INFINITY;
    for (int i = 0; i < BILLOW_MAX_CAMERAS; i++) {
        const sky_view *view = &set->views[i];
        const bool current = view->update_count == update_count;
        if (view->taken && (!only_prepared || (current && view->submitted))) {
            const bool same_frame = current && (only_prepared || idle_time(set, view) <= LONGEST_FRAME);
            const float unlike = unlikeness(&view->key, key, same_frame);
            likeliest = unlike < lowest ? i : likeliest;
            lowest = minf(unlike, lowest);
        }
    }
    return likeliest;
}

int billow_views_find(const view_set *set, const view_key *key, uint32_t update_count) {
    return likeliest_view(set, key, update_count, true);
}

static void empty(sky_view *view) {
    billow_mosaic_reset(&view->mosaic);
    view->taken = view->turns_late = false;
}

/* If cameras took turns, none would ever find its patches. So those that have a view keep it, but from a larger one. */
static int view_to_evict(const view_set *set, const view_key *key) {
    int idlest = 0;
    int smallest = 0;
    for (int i = 1; i < BILLOW_MAX_CAMERAS; i++) {
        idlest = idle_time(set, &set->views[i]) > idle_time(set, &set->views[idlest]) ? i : idlest;
        smallest = set->views[i].key.lens.pixel_area < set->views[smallest].key.lens.pixel_area ? i : smallest;
    }
    if (idle_time(set, &set->views[idlest]) > IDLE_BEFORE_EVICTION) {
        return idlest;
    }
    return logf(key->lens.pixel_area / set->views[smallest].key.lens.pixel_area) > LARGEST_RESIZE ? smallest : NO_VIEW;
}

int billow_views_take(view_set *set, const view_key *key, uint32_t update_count) {
    set->clock++;
    int index = likeliest_view(set, key, update_count, false);
    for (int i = 0; i < BILLOW_MAX_CAMERAS; i++) {
        if (i != index && set->views[i].taken && idle_time(set, &set->views[i]) > IDLE_BEFORE_FREEING) {
            empty(&set->views[i]);
        }
    }
    if (index == NO_VIEW) {
        index = view_to_evict(set, key);
        if (index == NO_VIEW) {
            return NO_VIEW;
        }
        empty(&set->views[index]);
    }
    sky_view *view = &set->views[index];
    view->taken = true;
    view->key = *key;
    view->last_prepare = set->clock;
    view->update_count = update_count;
    view->submitted = false;
    return index;
}
