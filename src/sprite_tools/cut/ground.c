/* Tells the ground from the sky. Colour cannot: snow is white and the sea is blue. But every cloud has a soft side, so
 * a flood from the top that stops at hard edges fills the sky, and what it leaves is ground if enough of it is dark or
 * earthy. */
#include "core/support.h"
#include "sprite_tools/cut/survey.h"
#include "sprite_tools/planes.h"

enum { WORKING_SIDE = 600 };
enum { BRIGHTNESS = IMAGE_PLANES, FLOODED, PASSABLE, EARTHY, GROUND, SCRATCH, PLANES };

/* The change over two pixels, as a share of the brightness, that stops the flood. */
#define HARD_EDGE 0.075f
/* Shares of the sky's brightness: no cloud is blacker than the first, and few are darker than the second. */
#define BLACK 0.25f
#define DARK 0.55f
/* The flood starts from this share of the rows, to get past a border. */
#define TOP_BAND 0.04f
/* Pixels. The flood is closed over cracks this wide, which are the hard edges of clouds. */
#define CRACK 2.5f
#define MIN_EARTHY_SHARE 0.2f
#define MIN_GROUND_AREA 0.004f
/* The share of the width along which a straight edge must run to be the horizon, and to outrank a lower one. */
#define MIN_HORIZON 0.36f
#define PLAIN_HORIZON 0.62f

static float edge_at(const canvas *map, int i) {
    float3 across = sub3(colour_at(map, RED, beside(map, i, 1, 0)), colour_at(map, RED, beside(map, i, -1, 0)));
    float3 down = sub3(colour_at(map, RED, beside(map, i, 0, 1)), colour_at(map, RED, beside(map, i, 0, -1)));
    return sqrtf((dot3(across, across) + dot3(down, down)) / 3) / (map->plane[BRIGHTNESS][i] + 0.15f);
}

static void classify(const canvas *map) {
    for (int i = 0; i < map->area; i++) {
        float3 colour = colour_at(map, RED, i);
        map->plane[BRIGHTNESS][i] = maxf(colour.x, maxf(colour.y, colour.z));
        map->plane[SCRATCH][i] = v_of(map, i) < 0.33f ? 1.0f : 0.0f;
    }
    float sky = billow_canvas_quantile(map, BRIGHTNESS, SCRATCH, 0.5f, 0);
    for (int i = 0; i < map->area; i++) {
        float3 colour = colour_at(map, RED, i);
        float brightness = map->plane[BRIGHTNESS][i];
        bool green_or_brown = colour.z < 0.7f * brightness;
        bool deep_sky = colour.z > 0.33f && colour.x < 0.7f * colour.z;
        map->plane[EARTHY][i] = (brightness < DARK * sky && !deep_sky) || green_or_brown ? 1.0f : 0.0f;
        map->plane[PASSABLE][i] = brightness > BLACK * sky && edge_at(map, i) < HARD_EDGE ? 1.0f : 0.0f;
    }
}

/* Moves the patch of `plane` that holds `start` into `queue`, clearing it. Returns its area. */
static int take_patch(const canvas *map, int plane, int start, int *queue) {
    float *unvisited = map->plane[plane];
    int count = 0;
    if (unvisited[start] > 0) {
        unvisited[start] = 0;
        queue[count++] = start;
    }
    for (int next = 0; next < count; next++) {
        for (int side = 0; side < 4; side++) {
            int i = neighbour(map, queue[next], side);
            if (unvisited[i] > 0) {
                unvisited[i] = 0;
                queue[count++] = i;
            }
        }
    }
    return count;
}

/* Moves the outline of a plane of ones and zeros outward. */
static void widen(const canvas *map, int plane, float pixels) {
    billow_plane_signed_distance(map->plane[plane], map->plane[SCRATCH], map->width, map->height);
    for (int i = 0; i < map->area; i++) {
        map->plane[plane][i] = map->plane[plane][i] > -pixels ? 1.0f : 0.0f;
    }
}

static void flood_from_top(const canvas *map, int *queue) {
    for (int start = 0; start < map->area && (start < map->width || v_of(map, start) < TOP_BAND); start++) {
        int count = take_patch(map, PASSABLE, start, queue);
        for (int n = 0; n < count && count > map->width; n++) {
            map->plane[FLOODED][queue[n]] = 1;
        }
    }
    widen(map, FLOODED, CRACK);
    widen(map, FLOODED, 1 - CRACK);
}

/* Of what the flood left, keeps the patches that reach the frame and look like land. */
static void keep_land(const canvas *map, int *queue) {
    for (int i = 0; i < map->area; i++) {
        map->plane[SCRATCH][i] = 1 - map->plane[FLOODED][i];
    }
    for (int start = 0; start < map->area; start++) {
        int count = take_patch(map, SCRATCH, start, queue);
        float earthy = 0;
        bool framed = false;
        for (int n = 0; n < count; n++) {
            earthy += map->plane[EARTHY][queue[n]];
            for (int side = 0; side < 4; side++) {
                framed = framed || neighbour(map, queue[n], side) == queue[n];
            }
        }
        bool land =
            framed && earthy > MIN_EARTHY_SHARE * (float)count && (float)count > MIN_GROUND_AREA * (float)map->area;
        for (int n = 0; n < count && land; n++) {
            map->plane[GROUND][queue[n]] = 1;
        }
    }
}

/* Land can share its patch with the crisp billows of a tower behind it, and be outvoted. Its earthy part is then tried
 * alone. */
static void keep_land_under_cloud(const canvas *map, int *queue) {
    billow_canvas_blur(map, EARTHY, SCRATCH, CRACK);
    for (int i = 0; i < map->area; i++) {
        map->plane[SCRATCH][i] =
            map->plane[SCRATCH][i] > 0.3f ? (1 - map->plane[FLOODED][i]) * (1 - map->plane[GROUND][i]) : 0;
    }
    for (int start = map->area - map->width; start < map->area; start++) {
        int count = take_patch(map, SCRATCH, start, queue);
        for (int n = 0; n < count && (float)count > MIN_GROUND_AREA * (float)map->area; n++) {
            map->plane[GROUND][queue[n]] = 1;
        }
    }
}

/* What lies under land, and over more of it, is water or a field. Land that hangs from the top is a branch. */
static void fill_under_land(const canvas *map) {
    float *ground = map->plane[GROUND];
    for (int x = 0; x < map->width; x++) {
        int skyline = map->height;
        float land = 0;
        for (int y = map->height - 1; y > map->height / 4; y--) {
            land += ground[y * map->width + x];
            skyline = ground[y * map->width + x] > 0 && land > 0.6f * (float)(map->height - y) ? y : skyline;
        }
        for (int y = skyline; y < map->height; y++) {
            ground[y * map->width + x] = 1;
        }
    }
}

static int row_on_line(const canvas *map, int middle_row, int rise, int x) {
    return middle_row + (int)floorf((float)rise * ((float)x / (float)map->width - 0.5f) + 0.5f);
}

/* The share of a line that lies on sharp steps down in brightness, which SCRATCH marks. */
static float share_on_steps(const canvas *map, int middle_row, int rise) {
    float sum = 0;
    for (int x = 0; x < map->width; x += 2) {
        int y = row_on_line(map, middle_row, rise, x);
        sum += y >= 0 && y < map->height ? 2 * map->plane[SCRATCH][y * map->width + x] : 0;
    }
    return sum / (float)map->width;
}

static void mark_steps(const canvas *map) {
    const float faintest_step = 0.025f;
    const float *red = map->plane[RED];
    for (int i = 0; i < map->area; i++) {
        float step = red[beside(map, i, 0, -2)] - red[beside(map, i, 0, 2)];
        float slope = red[beside(map, i, 0, -6)] - red[beside(map, i, 0, 6)];
        map->plane[SCRATCH][i] = step > faintest_step && step > slope / 2 ? 1.0f : 0.0f;
    }
}

/* The flood can leak into a calm or hazy sea, whose edge is faint. But no cloud has so long and straight a one. */
static void close_horizon(const canvas *map) {
    /* Rows. Streaky cloud has steps this far from a line too, and a horizon has not. */
    const int clearance = 6;
    int steepest = map->width / 20;
    float best = MIN_HORIZON;
    int best_row = 2 * map->height + steepest;
    int best_rise = 0;
    float ground_below = 0;
    mark_steps(map);
    for (int row = map->height - 1; row > map->height / 8; row--) {
        for (int x = 0; x < map->width; x++) {
            ground_below += map->plane[GROUND][row * map->width + x];
        }
        bool over_ground = 2 * ground_below > (float)(map->width * (map->height - row));
        for (int rise = -steepest; rise <= steepest && over_ground; rise += 2) {
            float score = share_on_steps(map, row, rise) - share_on_steps(map, row - clearance, rise);
            /* Of two separate lines the higher wins: the lower is a shore or a road. */
            if (score > (row < best_row - 2 * clearance ? minf(best, PLAIN_HORIZON) : best)) {
                best = score;
                best_row = row;
                best_rise = rise;
            }
        }
    }
    for (int i = 0; i < map->area; i++) {
        if (i / map->width >= row_on_line(map, best_row, best_rise, i % map->width)) {
            map->plane[GROUND][i] = 1;
        }
    }
}

billow_status billow_find_ground(const canvas *survey, billow_error *error) {
    canvas map;
    if (billow_canvas_shrink(&map, survey, WORKING_SIDE, BLUE + 1, PLANES, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    int *queue = allocate(NULL, sizeof(int) * map.area, error);
    billow_status status = queue ? BILLOW_OK : BILLOW_OUT_OF_MEMORY;
    if (queue) {
        classify(&map);
        flood_from_top(&map, queue);
        keep_land(&map, queue);
        keep_land_under_cloud(&map, queue);
        if (billow_canvas_mean(&map, GROUND) > 0) {
            fill_under_land(&map);
            close_horizon(&map);
            widen(&map, GROUND, 1);
        }
        for (int i = 0; i < survey->area; i++) {
            survey->plane[OPEN_SKY][i] *= 1 - billow_canvas_sample(&map, GROUND, u_of(survey, i), v_of(survey, i));
        }
    }
    free(queue);
    billow_canvas_release(&map);
    return status;
}
