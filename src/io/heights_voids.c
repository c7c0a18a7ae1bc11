/* Finds the holes in an elevation model, and fills them. */
#include "io/heights.h"

#include "core/maths.h"
#include "core/support.h"

#include <glib.h>

#define DEEPEST (-1e9f)       /* the least 32-bit integer is below this, and the least float */
#define GREATEST_HEIGHT 1e10f /* past any integer sample */
#define HIGHEST_LAND 9000.0f  /* metres */
#define CLEAR_GAP 1000.0f     /* no sea floor lies this far below all the rest */
enum { MAX_LEVELS = 30 };

/* What elevation models use for voids; the positive ones are also what unsigned 16 bits make of the negative ones. */
static const float usual_voids[] = {-999999, -99999, -32768, -32767, -9999, 32767, 32768, 32769, 55537, 65535};

static bool is_usual_void(float height) {
    bool usual = false;
    for (int i = 0; i < COUNT_OF(usual_voids); i++) {
        usual = usual || height == usual_voids[i];
    }
    return usual;
}

/* Turns voids to NaN. A usual value is one only if it stands far from the rest: a map that uses all 16 bits has a
 * true 65,535, and so has one of two levels. */
static void mark_voids(float *heights, size_t count, float void_value) {
    float lowest = INFINITY;
    float highest = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        if (heights[i] == void_value || !within(heights[i], DEEPEST, GREATEST_HEIGHT)) {
            heights[i] = NAN;
        } else if (!is_usual_void(heights[i])) {
            lowest = minf(lowest, heights[i]);
            highest = maxf(highest, heights[i]);
        }
    }
    const bool in_metres = lowest < highest && highest < HIGHEST_LAND;
    for (size_t i = 0; i < count; i++) {
        if ((heights[i] < 0 ? heights[i] < lowest - CLEAR_GAP : in_metres) && is_usual_void(heights[i])) {
            heights[i] = NAN;
        }
    }
}

static float *height_at(const billow_raster *map, int x, int y) {
    return (float *)map->samples + (size_t)MIN(y, map->height - 1) * map->width + MIN(x, map->width - 1);
}

static bool has_voids(const billow_raster *map) {
    for (size_t i = 0; i < (size_t)map->width * map->height; i++) {
        if (isnan(((const float *)map->samples)[i])) {
            return true;
        }
    }
    return false;
}

/* Each pixel is the mean of the known ones among four. */
static billow_raster halved(const billow_raster *map) {
    billow_raster half = {(map->width + 1) / 2, (map->height + 1) / 2, 1, BILLOW_SAMPLE_FLOAT, NULL};
    half.samples = g_malloc(billow_raster_bytes(&half));
    for (int y = 0; y < half.height; y++) {
        for (int x = 0; x < half.width; x++) {
            float sum = 0;
            int known = 0;
            for (int i = 0; i < 4; i++) {
                const float height = *height_at(map, 2 * x + i % 2, 2 * y + i / 2);
                sum += isnan(height) ? 0 : height;
                known += !isnan(height);
            }
            *height_at(&half, x, y) = known ? sum / (float)known : NAN;
        }
    }
    return half;
}

static void fill_from(const billow_raster *half, const billow_raster *map) {
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            if (isnan(*height_at(map, x, y))) {
                const int beside = MAX(x / 2 + (x % 2 ? 1 : -1), 0);
                const int below = MAX(y / 2 + (y % 2 ? 1 : -1), 0);
                *height_at(map, x, y) =
                    mix(mix(*height_at(half, x / 2, y / 2), *height_at(half, beside, y / 2), 0.25f),
                        mix(*height_at(half, x / 2, below), *height_at(half, beside, below), 0.25f), 0.25f);
            }
        }
    }
}

/* The pull and push of Gortler and others, "The Lumigraph", 1996: halve the map until no void is left, and then fill
 * each level's voids from the coarser one. */
bool billow_fill_voids(const billow_raster *heights, float void_value) {
    mark_voids(heights->samples, (size_t)heights->width * heights->height, void_value);
    billow_raster levels[MAX_LEVELS] = {*heights};
    int level = 0;
    for (; levels[level].width * levels[level].height > 1 && has_voids(&levels[level]); level++) {
        levels[level + 1] = halved(&levels[level]);
    }
    const bool any_known = !has_voids(&levels[level]);
    for (; level > 0; level--) {
        fill_from(&levels[level], &levels[level - 1]);
        g_free(levels[level].samples);
    }
    return any_known;
}
