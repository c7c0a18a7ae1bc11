#include "gl/tile_cache.h"

#include "gl/differences.h"

/* A tile is refreshed when the budget allows from a staleness of 1, and whatever the budget from this. */
#define INTOLERABLE 4.0f
/* Tiles this far round the ring move to its head as the budget allows, before they are built over all at once. */
#define MOVING_AGE 0.7f
/* Of the texture: the most that one view's tiles may ask for. Shelves waste much of the rest. */
#define MOST_FILL 0.27f
/* Of the largest tile: a draw looks ahead until it has shaded this much. */
#define QUIET_DRAW 0.45f

/* Pixels. A smaller viewport has as many clouds to keep up, so it gets this one's budget. */
#define SMALLEST_BUDGETED_FRAME 0.2e6f

enum { TILE_MARGIN = 2 };

void billow_cache_start(tile_cache *cache, billow_gl_quality quality) {
    static const cache_quality qualities[] = {{1536, 1024, 0.09e6f, 1.0f, 0.05f, 1.6f},
                                              {2048, 3328, 0.21e6f, 1.0f, 0.05f, 1.0f},
                                              {4096, 4096, 0.9e6f, 1.4f, 0.1f, 0.8f}};
    cache->quality = qualities[quality];
    cache->ring = (tile_ring){.width = cache->quality.width, .height = cache->quality.height};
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

static void choose_resolutions(const tile_cache *cache, visible_cloud *clouds, int count, float density) {
    const float longest_side = 0.9f * TALLEST_TILE * least((float)cache->ring.height / 2048, 1);
    float total = 0;
    for (int i = 0; i < count; i++) {
        const billow_pose *pose = &clouds[i].pose;
        float finest = least(sqrtf(cache->quality.largest_tile / (width_of(pose) * height_of(pose))),
                             longest_side / most(width_of(pose) / 2, height_of(pose)));
        clouds[i].texels_per_unit = least(clouds[i].cloud->size * density, finest);
        total += texels_of(&clouds[i]);
    }
    float room = MOST_FILL * (float)cache->ring.width * (float)cache->ring.height;
    for (int i = 0; total > room && i < count; i++) {
        clouds[i].texels_per_unit *= sqrtf(room / total);
    }
}

/* The cloud's own tile, or else the one of its set that has gone unused the longest, emptied. */
static tile *find_tile(tile_cache *cache, const billow_cloud *cloud) {
    tile *set = cache->tiles[cloud->id % TILE_SETS];
    tile *oldest = set;
    for (tile *way = set; way < set + TILE_WAYS; way++) {
        if (way->cloud.id == cloud->id && way->cloud.shape == cloud->shape) {
            return way;
        }
        oldest = cache->draw - way->last_draw > cache->draw - oldest->last_draw ? way : oldest;
    }
    if (oldest->last_draw == cache->draw) {
        return NULL;
    }
    oldest->cloud = *cloud;
    oldest->room.width = 0;
    return oldest;
}

static float staleness_of(const tile_cache *cache, const visible_cloud *seen, float light_cosine) {
    const tile *old = seen->tile;
    if (!old->room.width || ring_age(&cache->ring, &old->room) > 1) {
        return INFINITY;
    }
    const billow_cloud *cloud = seen->cloud;
    const billow_pose *pose = &seen->pose;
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
                    35 * apart(pose->views[0].light, old->pose.views[0].light) +
                    25 * fabsf(light_cosine - old->light_cosine) / (1.04f - light_cosine);
    float scaling = seen->texels_per_unit / old->texels_per_unit;
    float staleness = (moved * seen->texels_per_unit + changed) / cache->quality.tolerance;
    staleness = most(staleness, 6 * (most(scaling, 1 / scaling) - 1));
    return ring_age(&cache->ring, &old->room) > MOVING_AGE ? most(staleness, 2) : staleness;
}

static void refresh(tile_cache *cache, visible_cloud *seen, const float light_direction[3]) {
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
    fresh->cloud = *seen->cloud;
    fresh->pose = *pose;
    fresh->light_cosine = dot3(load3(seen->cloud->direction), load3(light_direction));
    fresh->texels_per_unit = scale;
    const float texels = seen->needs_shading ? 0 : texels_of(seen);
    cache->credit -= texels;
    cache->spent += texels;
    seen->needs_shading = true;
    seen->staleness = 0;
}

static bool match_tiles(tile_cache *cache, visible_cloud *clouds, int count, const float light_direction[3]) {
    for (visible_cloud *seen = clouds; seen < clouds + count; seen++) {
        seen->tile = find_tile(cache, seen->cloud);
        if (!seen->tile) {
            return false;
        }
        /* A cloud that is listed twice is looked after by its first copy. */
        bool second_copy = seen->tile->last_draw == cache->draw;
        float light_cosine = dot3(load3(seen->cloud->direction), load3(light_direction));
        seen->staleness = second_copy ? -1 : staleness_of(cache, seen, light_cosine);
        seen->needs_shading = false;
        seen->tile->last_draw = cache->draw;
    }
    return true;
}

/* New shelves may have been laid over tiles that this very draw needs. */
static bool rescue_tiles(tile_cache *cache, visible_cloud *clouds, int count, const float light_direction[3]) {
    enum { ATTEMPTS = 4 };
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        bool whole = true;
        for (visible_cloud *seen = clouds; seen < clouds + count; seen++) {
            if (seen->staleness >= 0 && ring_age(&cache->ring, &seen->tile->room) > 1) {
                refresh(cache, seen, light_direction);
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

bool billow_cache_plan(tile_cache *cache, visible_cloud *clouds, int count, const float light_direction[3],
                       fineness wanted) {
    const float density = wanted.pixels_per_radian;
    cache->draw++;
    if (density < 0.75f * cache->density && cache->draw - cache->density_draw < FINE_VIEW_MEMORY) {
        return false;
    }
    cache->spent = 0;
    cache->density = density;
    cache->density_draw = cache->draw;
    choose_resolutions(cache, clouds, count, density * cache->quality.oversampling);
    if (!match_tiles(cache, clouds, count, light_direction)) {
        return false;
    }
    /* Debts are forgiven soon, or one jump would hold up refreshing for seconds. */
    float budget = cache->quality.refresh_budget * most(wanted.frame_pixels, SMALLEST_BUDGETED_FRAME);
    cache->credit = clamp(cache->credit + budget, -4 * budget, budget);
    static const float urgencies[] = {INTOLERABLE, 3, 2, 1.4f, 1};
    for (unsigned level = 0; level < sizeof urgencies / sizeof *urgencies; level++) {
        for (int i = 0; i < count && (level == 0 || cache->credit > 0); i++) {
            if (clouds[i].staleness >= urgencies[level]) {
                refresh(cache, &clouds[i], light_direction);
            }
        }
    }
    return rescue_tiles(cache, clouds, count, light_direction);
}

bool billow_cache_plan_ahead(tile_cache *cache, visible_cloud *clouds, int count, const float light_direction[3]) {
    choose_resolutions(cache, clouds, count, cache->density * cache->quality.oversampling);
    if (!match_tiles(cache, clouds, count, light_direction)) {
        return false;
    }
    const float allowance = QUIET_DRAW * cache->quality.largest_tile;
    /* A tile cannot be shaded in parts, so a large one gets a draw nearly to itself. */
    const float largest = cache->spent < 0.3f * allowance ? INFINITY : allowance - cache->spent;
    visible_cloud *chosen = NULL;
    for (visible_cloud *seen = clouds; seen < clouds + count; seen++) {
        if (seen->staleness >= INTOLERABLE && texels_of(seen) < largest &&
            (!chosen || texels_of(seen) > texels_of(chosen))) {
            chosen = seen;
        }
    }
    if (chosen) {
        refresh(cache, chosen, light_direction);
    }
    return chosen != NULL;
}
