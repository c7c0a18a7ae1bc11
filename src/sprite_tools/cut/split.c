/* Shares the sky out among its clouds, by a watershed of the distance inside their outline: clouds that only touch
 * part at the neck, and the lobes of one cloud stay together. */
#include "core/support.h"
#include "sprite_tools/cut/survey.h"
#include "sprite_tools/planes.h"

enum { DEPTH, SCRATCH, PLANES };

#define BODY_OPACITY 0.55f
#define VISIBLE_OPACITY 0.1f
#define SOLID_OPACITY 0.85f
/* Two lobes are one cloud if the neck between them is this share of the smaller's thickness. */
#define WIDE_NECK 0.45f
/* Pixels. A scrap too thin to be a cloud belongs to one that it nearly touches. */
#define SCRAP 17.0f
#define SCRAP_GAP 3.0f
/* Pixels. Thin cloud any farther from a body is a veil of its own. */
#define FARTHEST_WISP 16.0f

typedef struct ranked_pixel {
    float depth;
    int index;
} ranked_pixel;

static int deepest_first(const void *a, const void *b) {
    const ranked_pixel *first = a;
    const ranked_pixel *second = b;
    if (first->depth != second->depth) {
        return first->depth > second->depth ? -1 : 1;
    }
    return first->index - second->index;
}

/* Each basin is a tree whose root is its deepest pixel. */
static int root_of(int *parents, int i) {
    while (parents[i] != i) {
        parents[i] = parents[parents[i]];
        i = parents[i];
    }
    return i;
}

static bool are_one_cloud(float smaller, float neck) {
    return neck > WIDE_NECK * smaller || smaller < 0 || (smaller < SCRAP && neck > -SCRAP_GAP);
}

static void join_basin(const canvas *work, int *parents, int i) {
    const float *depth = work->plane[DEPTH];
    int uphill = i;
    for (int side = 0; side < 4; side++) {
        int next = neighbour(work, i, side);
        uphill = parents[next] >= 0 && (uphill == i || depth[next] > depth[uphill]) ? next : uphill;
    }
    parents[i] = uphill;
    for (int side = 0; side < 4; side++) {
        int next = neighbour(work, i, side);
        if (parents[next] >= 0) {
            int own = root_of(parents, i);
            int other = root_of(parents, next);
            int larger = depth[own] > depth[other] ? own : other;
            int smaller = own + other - larger;
            parents[smaller] = are_one_cloud(depth[smaller], depth[i]) ? larger : smaller;
        }
    }
}

/* Returns the number of regions. */
static int label_basins(const canvas *work, ranked_pixel *order, int *labels) {
    for (int i = 0; i < work->area; i++) {
        order[i] = (ranked_pixel){work->plane[DEPTH][i], i};
        labels[i] = -1;
    }
    qsort(order, (size_t)work->area, sizeof *order, deepest_first);
    for (int n = 0; n < work->area; n++) {
        join_basin(work, labels, order[n].index);
    }
    int count = 0;
    for (int i = 0; i < work->area; i++) {
        labels[i] = root_of(labels, i);
        order[i].index = labels[i] == i ? count++ : -1;
    }
    for (int i = 0; i < work->area; i++) {
        labels[i] = order[labels[i]].index;
    }
    return count;
}

static void measure_pixel(const canvas *survey, const partition *parts, int i) {
    region *own = &parts->regions[parts->labels[i]];
    float opacity = survey->plane[OPACITY][i];
    own->left = clamp_int(i % survey->width, 0, own->left);
    own->top = clamp_int(i / survey->width, 0, own->top);
    own->right = clamp_int(i % survey->width, own->right, survey->width);
    own->bottom = clamp_int(i / survey->width, own->bottom, survey->height);
    own->mass += opacity;
    if (opacity > SOLID_OPACITY) {
        float distance = length3(sub3(colour_at(survey, RED, i), colour_at(survey, CLEAR_RED, i)));
        own->solid += 1;
        own->contrast += (distance - own->contrast) / own->solid;
    }
    for (int side = 0; side < 4; side++) {
        int next = neighbour(survey, i, side);
        own->on_frame += next == i ? opacity : 0;
        own->on_ground += opacity * most(survey->plane[OPEN_SKY][i] - survey->plane[OPEN_SKY][next], 0);
        own->on_another += parts->labels[next] != own->label ? square(opacity) : 0;
    }
}

static billow_status measure_regions(const canvas *survey, const float *depth, partition *parts, billow_error *error) {
    parts->regions = allocate(NULL, sizeof(region) * (parts->count + 1), error);
    if (!parts->regions) {
        return BILLOW_OUT_OF_MEMORY;
    }
    for (int label = 0; label < parts->count; label++) {
        parts->regions[label] = (region){.label = label, .left = survey->width, .top = survey->height};
    }
    for (int i = 0; i < survey->area; i++) {
        if (survey->plane[OPACITY][i] > VISIBLE_OPACITY && depth[i] > -FARTHEST_WISP) {
            measure_pixel(survey, parts, i);
        }
    }
    return BILLOW_OK;
}

billow_status billow_split_clouds(const canvas *survey, partition *parts, billow_error *error) {
    canvas work;
    if (billow_canvas_allocate(&work, survey->width, survey->height, PLANES, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    for (int i = 0; i < work.area; i++) {
        work.plane[DEPTH][i] = survey->plane[OPACITY][i] - BODY_OPACITY;
    }
    billow_plane_signed_distance(work.plane[DEPTH], work.plane[SCRATCH], work.width, work.height);
    billow_canvas_blur(&work, DEPTH, DEPTH, 1);
    ranked_pixel *order = allocate(NULL, sizeof *order * work.area, error);
    parts->labels = order ? allocate(NULL, sizeof(int) * work.area, error) : NULL;
    parts->count = parts->labels ? label_basins(&work, order, parts->labels) : 0;
    billow_status status =
        parts->labels ? measure_regions(survey, work.plane[DEPTH], parts, error) : BILLOW_OUT_OF_MEMORY;
    free(order);
    billow_canvas_release(&work);
    return status;
}
