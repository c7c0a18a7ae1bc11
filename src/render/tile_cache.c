#include "render/tile_cache.h"

#include "core/support.h"
#include "render/differences.h"

#include <assert.h>

/* A tile is refreshed when the budget allows from a staleness of 1, and whatever the budget from this. */
#define INTOLERABLE 4.0f
/* Tiles this far round the ring move to its head as the budget allows, before they are built over all at once. */
#define MOVING_AGE 0.7f
/* Of the texture: the most that one view's tiles may ask for. Shelves waste much of the rest. */
#define MAX_FILL 0.27f

/* Pixels. A smaller viewport has as many clouds to keep up, so it gets this one's budget. */
#define SMALLEST_BUDGETED_FRAME 0.2e6f

/* A view borrows another's tile if their resolutions are within this factor. */
#define SHARED_SCALING 1.15f

enum { TILE_MARGIN = 2 };

void billow_tiles_start(tile_cache *cache, billow_quality quality, int largest_texture) {
    static const tile_quality qualities[] = {
        [BILLOW_QUALITY_LOW] = {1536, 1024, .largest_tile = 0.09e6f, .oversampling = 1, .refresh_budget = 0.05f,
                                .tolerance = 1.6f},
        [BILLOW_QUALITY_MEDIUM] = {2048, 2048, .largest_tile = 0.21e6f, .oversampling = 1, .refresh_budget = 0.05f,
                                   .tolerance = 1},
        [BILLOW_QUALITY_HIGH] = {4096, 4096, .largest_tile = 0.9e6f, .oversampling = 1.4f, .refresh_budget = 0.1f,
                                 .tolerance = 0.8f}};
    cache->quality = qualities[quality];
    cache->ring =
        (tile_ring){.width = cache->quality.width < largest_texture ? cache->quality.width : largest_texture,
                    .height = cache->quality.height < largest_texture ? cache->quality.height : largest_texture};
}

static float width_of(const billow_pose *pose) {
    return pose->outline[0] + pose->outline[4];
}

static float height_of(const billow_pose *pose) {
    return pose->outline[2] + pose->outline[6];
}

static float texels_of(const visible_cloud *seen) {
    return width_of(&seen->pose) * height_of(&seen->pose) * square(seen->texels_per_unit);
}

static void choose_resolutions(const tile_cache *cache, const tile_request *request) {
    visible_cloud *clouds = request->clouds;
    const int count = request->count;
    const float texels_per_radian = request->resolution.pixels_per_radian * cache->quality.oversampling;
    const float longest_side = 0.9f * TALLEST_TILE * minf((float)cache->ring.height / 2048, 1);
    float total = 0;
    for (int i = 0; i < count; i++) {
        const billow_pose *pose = &clouds[i].pose;
        float finest = minf(sqrtf(cache->quality.largest_tile / (width_of(pose) * height_of(pose))),
                            longest_side / maxf(width_of(pose) / 2, height_of(pose)));
        clouds[i].texels_per_unit = minf(clouds[i].cloud->size * texels_per_radian, finest);
        total += texels_of(&clouds[i]);
    }
    float room = MAX_FILL * (float)cache->ring.width * (float)cache->ring.height;
    for (int i = 0; total > room && i < count; i++) {
        clouds[i].texels_per_unit *= sqrtf(room / total);
    }
}

static float scaling_of(const visible_cloud *seen, const tile *old) {
    return maxf(seen->texels_per_unit / old->texels_per_unit, old->texels_per_unit / seen->texels_per_unit);
}

/* The view's own tile of this cloud, or else one that it can borrow, or else NULL. */
static tile *find_tile(tile_cache *cache, const visible_cloud *seen, int view) {
    tile *set = cache->tiles[seen->cloud->id % TILE_SETS];
    tile *borrowed = NULL;
    for (tile *way = set; way < set + TILE_WAYS; way++) {
        if (way->cloud.id == seen->cloud->id && way->cloud.shape == seen->cloud->shape) {
            if (way->view == view) {
                return way;
            }
            borrowed = way->room.width && scaling_of(seen, way) < SHARED_SCALING ? way : borrowed;
        }
    }
    return borrowed;
}

/* Empties the tile of the cloud's set that has gone unused the longest. NULL if this very plan needs them all. */
static tile *take_tile(tile_cache *cache, const billow_cloud *cloud, int view) {
    tile *set = cache->tiles[cloud->id % TILE_SETS];
    tile *oldest = set;
    for (tile *way = set; way < set + TILE_WAYS; way++) {
        oldest = cache->clock - way->last_use > cache->clock - oldest->last_use ? way : oldest;
    }
    if (oldest->last_use == cache->clock) {
        return NULL;
    }
    oldest->cloud = *cloud;
    oldest->view = view;
    oldest->room.width = 0;
    return oldest;
}

static float staleness_of(const tile_cache *cache, const visible_cloud *seen, float3 light) {
    const tile *old = seen->tile;
    if (!old->room.width || ring_age(&cache->ring, &old->room) > 1) {
        return INFINITY;
    }
    const billow_cloud *cloud = seen->cloud;
    const billow_pose *pose = &seen->pose;
    const float light_cosine = dot3(load3(cloud->direction), light);
    /* Cloud units by which its edges have moved. */
    float moved = churned(&old->cloud, cloud) + 0.5f * apart(pose->across, old->pose.across) +
                  0.3f * apart(pose->up, old->pose.up);
    for (int side = 0; side < 8; side += 2) {
        moved += 0.5f * fabsf(pose->outline[side] - old->pose.outline[side]);
    }
    /* Hundredths of brightness. The glow changes fastest close to the light. */
    float place = (float)(pose->views[0].view - old->pose.views[0].view) + pose->morph - old->pose.morph;
    float changed = 45 * fabsf(place) + 90 * fabsf(cloud->strength - old->cloud.strength) +
                    30 * fabsf(cloud->density / old->cloud.density - 1) +
                    100 * fabsf(cloud->development - old->cloud.development) +
                    35 * apart(pose->views[0].light, old->pose.views[0].light) +
                    25 * fabsf(light_cosine - old->light_cosine) / (1.04f - light_cosine);
    float staleness = (moved * seen->texels_per_unit + changed) / cache->quality.tolerance;
    staleness = maxf(staleness, 6 * (scaling_of(seen, old) - 1));
    return ring_age(&cache->ring, &old->room) > MOVING_AGE ? maxf(staleness, 2) : staleness;
}

static void refresh(tile_cache *cache, visible_cloud *seen, const tile_request *request) {
    tile *fresh = seen->tile;
    const billow_pose *pose = &seen->pose;
    const float scale = seen->texels_per_unit;
    int width = (int)(width_of(pose) * scale) + 1 + 2 * TILE_MARGIN;
    int height = (int)(height_of(pose) * scale) + 1 + 2 * TILE_MARGIN;
    if (width > fresh->room.width || height > fresh->room.height || ring_age(&cache->ring, &fresh->room) > MOVING_AGE) {
        /* With room to grow, so that it can be refreshed in place. */
        fresh->room = billow_ring_take(&cache->ring, width + width / 12, height + height / 24);
    }
    const float texture_size[2] = {(float)cache->ring.width, (float)cache->ring.height};
    const float corner[2] = {(float)fresh->room.x, (float)(fresh->room.row % cache->ring.height)};
    for (int axis = 0; axis < 2; axis++) {
        fresh->mapping[axis] = scale / texture_size[axis];
        fresh->mapping[2 + axis] =
            (corner[axis] + TILE_MARGIN + pose->outline[4 + 2 * axis] * scale) / texture_size[axis];
    }
    assert(fresh->room.x + fresh->room.width <= cache->ring.width);
    fresh->view = request->view;
    fresh->list = request->list;
    fresh->cloud = *seen->cloud;
    fresh->pose = *pose;
    fresh->light_cosine = dot3(load3(seen->cloud->direction), request->light);
    fresh->texels_per_unit = scale;
    const float texels = seen->needs_shading ? 0 : texels_of(seen);
    cache->credit -= texels;
    seen->needs_shading = true;
    seen->staleness = 0;
}

static bool match_tiles(tile_cache *cache, const tile_request *request) {
    choose_resolutions(cache, request);
    for (visible_cloud *seen = request->clouds; seen < request->clouds + request->count; seen++) {
        seen->tile = find_tile(cache, seen, request->view);
        seen->tile = seen->tile ? seen->tile : take_tile(cache, seen->cloud, request->view);
        if (!seen->tile) {
            return false;
        }
        /* A cloud that is listed twice is looked after by its first copy. */
        const bool second_copy = seen->tile->last_use == cache->clock;
        seen->staleness = second_copy ? -1 : staleness_of(cache, seen, request->light);
        seen->needs_shading = false;
        seen->tile->last_use = cache->clock;
    }
    return true;
}

/* New shelves may have been laid over tiles that this very plan needs. */
static bool rescue_tiles(tile_cache *cache, const tile_request *request) {
    enum { ATTEMPTS = 4 };
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        bool whole = true;
        for (visible_cloud *seen = request->clouds; seen < request->clouds + request->count; seen++) {
            if (seen->staleness >= 0 && ring_age(&cache->ring, &seen->tile->room) > 1) {
                refresh(cache, seen, request);
                whole = false;
            }
        }
        if (whole) {
            return true;
        }
    }
    ring_forget_all(&cache->ring);
    return false;
}

/* Of the texels in view. */
static float intolerable_share(const tile_request *request) {
    float texels[2] = {0};
    for (const visible_cloud *seen = request->clouds; seen < request->clouds + request->count; seen++) {
        texels[seen->staleness >= INTOLERABLE] += texels_of(seen);
    }
    return texels[1] / (texels[0] + texels[1] + 1);
}

bool billow_tiles_plan(tile_cache *cache, const tile_request *request) {
    cache->clock++;
    if (!match_tiles(cache, request)) {
        return false;
    }
    /* Debts are forgiven soon, or one jump would hold up refreshing for seconds. */
    const float budget =
        cache->quality.refresh_budget * maxf(request->resolution.frame_pixels, SMALLEST_BUDGETED_FRAME);
    cache->credit = clamp(cache->credit + budget, -4 * budget, budget);
    /* No motion follows a jump to hide what it has left stale, and the rest costs less than what must be shaded. */
    const bool jumps = intolerable_share(request) > 0.5f;
    static const float urgencies[] = {INTOLERABLE, 3, 2, 1.4f, 1};
    for (int level = 0; level < COUNT_OF(urgencies); level++) {
        for (int i = 0; i < request->count && (level == 0 || jumps || cache->credit > 0); i++) {
            if (request->clouds[i].staleness >= urgencies[level]) {
                refresh(cache, &request->clouds[i], request);
            }
        }
    }
    return rescue_tiles(cache, request);
}

void billow_tiles_look_up(tile_cache *cache, const tile_request *request) {
    cache->clock++;
    choose_resolutions(cache, request);
    for (visible_cloud *seen = request->clouds; seen < request->clouds + request->count; seen++) {
        seen->tile = find_tile(cache, seen, request->view);
        const bool second_copy = seen->tile && seen->tile->last_use == cache->clock;
        if (seen->tile && (second_copy || staleness_of(cache, seen, request->light) < INTOLERABLE)) {
            seen->tile->last_use = cache->clock;
        } else {
            seen->tile = NULL;
        }
    }
}

void billow_tiles_drop(tile_cache *cache, uint32_t list) {
    for (int set = 0; set < TILE_SETS; set++) {
        for (tile *way = cache->tiles[set]; way < cache->tiles[set] + TILE_WAYS; way++) {
            way->room.width = way->list == list ? 0 : way->room.width;
        }
    }
}
