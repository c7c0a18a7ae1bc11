#include "render/volume_views.h"

/* What may change between a prepare and its draw: radians of any side of the view, and metres of its place. */
#define LATE_TURN 0.05f
#define LATE_MOVE 0.5f

/* Prepares after which a camera is taken to be gone. */
enum { IDLE_BEFORE_RELEASE = 600 };

static bool is_same_kind(const volume_view *a, const volume_view *b) {
    return a->key.name == b->key.name && a->key.output == b->key.output && a->key.own_sky == b->key.own_sky &&
           a->key.dither == b->key.dither && a->key.lens.pixel_area == b->key.lens.pixel_area &&
           !a->scene_depth == !b->scene_depth;
}

/* 0 for the same camera, and over 1 for another. */
static float camera_difference(const volume_view *a, const volume_view *b) {
    float difference = length3(sub3(a->host.position, b->host.position)) / LATE_MOVE;
    for (int side = 0; side < 4; side++) {
        difference = maxf(difference, length3(sub3(a->key.lens.sides[side], b->key.lens.sides[side])) / LATE_TURN);
    }
    /* The lens of an orthographic camera does not tell its width. */
    for (int i = 0; (is_orthographic(&a->host) || is_orthographic(&b->host)) && i < 16; i++) {
        difference = a->host.to_clip[i] == b->host.to_clip[i] ? difference : INFINITY;
    }
    return is_same_kind(a, b) && a->scene_depth == b->scene_depth ? difference : INFINITY;
}

int billow_volume_views_find(const volume_view_set *set, const volume_view *wanted) {
    int nearest = NO_VIEW;
    float least = 1;
    for (int i = 0; i < BILLOW_MAX_CAMERAS; i++) {
        const volume_view *view = &set->views[i];
        if (view->submitted && view->update_count == wanted->update_count && camera_difference(view, wanted) < least) {
            least = camera_difference(view, wanted);
            nearest = i;
        }
    }
    return nearest;
}

/* In millionths of a radian, as a cloud a kilometre off would have moved. */
static uint32_t unlikeness(const volume_view *a, const volume_view *b) {
    float radians = length3(sub3(a->host.position, b->host.position)) / 1000;
    for (int side = 0; side < 4; side++) {
        radians += length3(sub3(a->key.lens.sides[side], b->key.lens.sides[side])) / 4;
    }
    return (uint32_t)(1e6f * minf(radians, 1000));
}

/* Lowest first: this very camera; the one most like it from an earlier frame; a free one; the oldest. */
static uint64_t cost_of_taking(const volume_view *view, const volume_view *wanted) {
    const bool current = view->update_count == wanted->update_count;
    const uint64_t rank = !view->last_prepare                               ? 2
                          : current && camera_difference(view, wanted) == 0 ? 0
                          : !current && is_same_kind(view, wanted)          ? 1
                                                                            : 3;
    return rank << 32 | (rank == 1 ? unlikeness(view, wanted) : view->last_prepare);
}

int billow_volume_views_take(volume_view_set *set, const volume_view *wanted, volume_view *earlier) {
    set->clock++;
    int taken = 0;
    for (int i = 0; i < BILLOW_MAX_CAMERAS; i++) {
        if (set->clock - set->views[i].last_prepare > IDLE_BEFORE_RELEASE) {
            set->views[i] = (volume_view){0};
        }
        taken = cost_of_taking(&set->views[i], wanted) < cost_of_taking(&set->views[taken], wanted) ? i : taken;
    }
    const bool follows = set->views[taken].submitted && is_same_kind(&set->views[taken], wanted);
    *earlier = follows ? set->views[taken] : (volume_view){0};
    set->views[taken] = *wanted;
    set->views[taken].phase = follows ? earlier->phase + 1 : 0;
    set->views[taken].last_prepare = set->clock;
    return taken;
}
