/* Shares the cloud out among single clouds. A watershed cuts it into lobes, at its necks and where one edge passes in
 * front of another. The lobes are joined again, the most firmly attached first, and from that tree come the branches
 * that look most like whole clouds. */
#include "core/support.h"
#include "sprite_tools/cut/chart.h"
#include "sprite_tools/cut/paths.h"

enum { DEPTH = CHART_SCRATCH };
enum { MAX_NODES = 2 * MAX_CANDIDATES };

/* An EDGE of this much is as good as an outline one pixel away; one half as steep, four. */
#define OCCLUDING_EDGE 4.0f
/* Two peaks are one lobe if the pass between them is this share of the lower, or that is under this many pixels. */
#define HIGH_PASS 0.9f
#define LOWEST_PEAK 2.0f
/* The cost of parting, over the size of the smaller part, at which two are surely one cloud. */
#define FIRM_JOINT 0.9f
enum { MIN_LOBE_AREA = 12 };

typedef struct ranked_pixel {
    float depth;
    int index;
} ranked_pixel;

typedef struct tree {
    candidate nodes[MAX_NODES];
    int parents[MAX_NODES];
    float joints[MAX_CANDIDATES][MAX_CANDIDATES]; /* the cost of parting two branches, by one lobe of each */
    int lobe_count, node_count;
} tree;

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

static void join_basin(const canvas *chart, int *parents, int i) {
    const float *depth = chart->plane[DEPTH];
    int uphill = i;
    for (int side = 0; side < 4; side++) {
        int next = neighbour(chart, i, side);
        uphill = parents[next] >= 0 && (uphill == i || depth[next] > depth[uphill]) ? next : uphill;
    }
    parents[i] = uphill;
    for (int side = 0; side < 4; side++) {
        int next = neighbour(chart, i, side);
        if (parents[next] >= 0) {
            int own = root_of(parents, i);
            int other = root_of(parents, next);
            int higher = depth[own] > depth[other] ? own : other;
            int lower = own + other - higher;
            parents[lower] = depth[i] > HIGH_PASS * depth[lower] || depth[lower] < LOWEST_PEAK ? higher : lower;
        }
    }
}

/* Numbers the deepest lobes in LABEL, and returns their count. */
static int label_lobes(const canvas *chart, ranked_pixel *order, int *parents) {
    float *depth = chart->plane[DEPTH];
    float *label = chart->plane[LABEL];
    for (int i = 0; i < chart->area; i++) {
        depth[i] = chart->plane[BODY][i] > 0.5f ? square(OCCLUDING_EDGE / (chart->plane[EDGE][i] + 0.1f)) : 0;
    }
    billow_spread_cost(chart, DEPTH, INFINITY, 1);
    billow_canvas_blur(chart, DEPTH, DEPTH, 1);
    int pixels = 0;
    for (int i = 0; i < chart->area; i++) {
        order[pixels] = (ranked_pixel){depth[i], i};
        pixels += chart->plane[BODY][i] > 0.5f;
        parents[i] = -1;
        label[i] = 0;
    }
    qsort(order, (size_t)pixels, sizeof *order, deepest_first);
    for (int n = 0; n < pixels; n++) {
        join_basin(chart, parents, order[n].index);
    }
    for (int i = 0; i < chart->area; i++) {
        label[parents[i] < 0 ? i : root_of(parents, i)] += parents[i] < 0 ? -1.0f : 1.0f;
    }
    int count = 0;
    for (int n = 0; n < pixels; n++) {
        const int i = order[n].index;
        if (parents[i] == i) {
            label[i] = label[i] >= MIN_LOBE_AREA && count < MAX_CANDIDATES ? (float)count++ : -1;
        }
    }
    for (int n = 0; n < pixels; n++) {
        label[order[n].index] = label[root_of(parents, order[n].index)];
    }
    return count;
}

static void absorb(candidate *whole, const candidate *part) {
    const bool first = whole->area == 0;
    whole->left = first || part->left < whole->left ? part->left : whole->left;
    whole->top = first || part->top < whole->top ? part->top : whole->top;
    whole->right = part->right > whole->right ? part->right : whole->right;
    whole->bottom = part->bottom > whole->bottom ? part->bottom : whole->bottom;
    whole->area += part->area;
    whole->x += part->x;
    whole->y += part->y;
    whole->xx += part->xx;
    whole->xy += part->xy;
    whole->yy += part->yy;
    whole->dense += part->dense;
    whole->glaring += part->glaring;
    whole->wired += part->wired;
    whole->rough += part->rough;
    whole->contrast += part->contrast;
    whole->on_frame += part->on_frame;
    whole->on_ground += part->on_ground;
    whole->on_another += part->on_another;
}

static bool is_on_wire(const canvas *chart, int i) {
    const float *green = chart->plane[GREEN];
    const float above = minf(green[beside(chart, i, 0, -2)], green[beside(chart, i, 0, 2)]);
    const float either_side = minf(green[beside(chart, i, -2, 0)], green[beside(chart, i, 2, 0)]);
    return green[i] < 0.9f * maxf(above, either_side) - 0.05f;
}

static void measure_pixel(const canvas *chart, float exposure, tree *lobes, int i) {
    const int label = (int)chart->plane[LABEL][i];
    const int x = i % chart->width;
    const int y = i / chart->width;
    candidate pixel = {0, x, y, x, y, 1, x, y, x * x, x * y, y * y, .contrast = chart->plane[CONTRAST][i]};
    pixel.dense = smoothstep(0.7f, 0.95f, chart->plane[VEIL][i]);
    pixel.glaring = smoothstep(0.98f, 0.995f, minf(chart->plane[RED][i], chart->plane[GREEN][i]) / exposure);
    pixel.rough = slope_at(chart, i);
    pixel.wired = is_on_wire(chart, i) ? 1.0f : 0.0f;
    for (int side = 0; side < 4; side++) {
        const int next = neighbour(chart, i, side);
        const int other = (int)chart->plane[LABEL][next];
        pixel.on_frame += next == i ? 1.0f : 0.0f;
        pixel.on_ground += other < 0 && chart->plane[OPEN_SKY][next] < 0.9f ? 0.8f : 0.0f;
        if (other >= 0 && other != label) {
            /* Clouds stand in rows, one over another, and a level parting shows less than an upright one. */
            const float cost = (side < 2 ? 0.52f : 0.3f) * (crossing_cost(chart, i) + crossing_cost(chart, next));
            lobes->joints[label][other] += cost;
            pixel.on_another += cost;
        }
    }
    absorb(&lobes->nodes[label], &pixel);
}

float billow_wholeness(const candidate *cloud) {
    const double x = cloud->x / cloud->area;
    const double y = cloud->y / cloud->area;
    const double xy = cloud->xy / cloud->area - x * y;
    const double spread = (cloud->xx / cloud->area - x * x + 0.1) * (cloud->yy / cloud->area - y * y + 0.1) - xy * xy;
    /* 1 for an ellipse, about 0.9 for a heap, and 0.7 for two that are fused into a Z. */
    const float plumpness = cloud->area / (4 * PI_F * sqrtf((float)spread));
    const float cut = (cloud->on_another + 0.5f * cloud->on_frame + 0.2f * cloud->on_ground) / sqrtf(cloud->area);
    return powf(saturate(plumpness), 2.5f) * expf(-0.9f * cut - 1.6f * cloud->loose);
}

/* A small lobe at the side or on top may hang by a thread, and still belong. One underneath is a farther cloud. */
static float loose_area(const candidate *a, const candidate *b, float firmness) {
    const candidate *small = a->area < b->area ? a : b;
    const candidate *large = small == a ? b : a;
    const float drop =
        (float)(small->y / small->area - large->y / large->area) / (float)(large->bottom - large->top + 1);
    const float apart = maxf(smoothstep(0.15f, 0.5f, small->area / large->area), 1.5f * smoothstep(0.25f, 0.5f, drop));
    return small->area * apart * smoothstep(FIRM_JOINT, 0, firmness);
}

/* Joins the two branches that are most firmly attached, for the size of the smaller; false if none touch. */
static bool join_firmest(tree *lobes, int *branches) {
    float firmest = 0;
    int kept = 0;
    int joined = 0;
    for (int a = 0; a < lobes->lobe_count; a++) {
        for (int b = 0; b < a && branches[a] >= 0; b++) {
            if (lobes->joints[a][b] > 0 && branches[b] >= 0) {
                const float smaller = minf(lobes->nodes[branches[a]].area, lobes->nodes[branches[b]].area);
                const float firmness = lobes->joints[a][b] / sqrtf(smaller);
                kept = firmness > firmest ? b : kept;
                joined = firmness > firmest ? a : joined;
                firmest = maxf(firmness, firmest);
            }
        }
    }
    if (firmest == 0) {
        return false;
    }
    const int node = lobes->node_count++;
    const candidate *a = &lobes->nodes[branches[kept]];
    const candidate *b = &lobes->nodes[branches[joined]];
    candidate *whole = &lobes->nodes[node];
    absorb(whole, a);
    absorb(whole, b);
    whole->on_another -= 2 * lobes->joints[kept][joined];
    whole->loose = (a->loose * a->area + b->loose * b->area + loose_area(a, b, firmest)) / whole->area;
    lobes->parents[branches[kept]] = lobes->parents[branches[joined]] = node;
    branches[kept] = node;
    branches[joined] = -1;
    for (int other = 0; other < lobes->lobe_count; other++) {
        lobes->joints[other][kept] = lobes->joints[kept][other] += lobes->joints[joined][other];
    }
    return true;
}

/* A branch is one cloud if it is worth more than the best that can be made of its parts. Returns how many there are,
 * and leaves in `owners` the one that each node belongs to. */
static int choose_branches(const tree *lobes, candidate *found, int *owners) {
    float parts[MAX_NODES] = {0};
    bool whole[MAX_NODES] = {0};
    for (int node = 0; node < lobes->node_count; node++) {
        /* A person would rather have one large cloud than two of half the size. */
        const float worth = powf(lobes->nodes[node].area, 1.1f) * billow_wholeness(&lobes->nodes[node]);
        whole[node] = worth >= parts[node];
        if (lobes->parents[node]) {
            parts[lobes->parents[node]] += maxf(worth, parts[node]);
        }
    }
    int count = 0;
    for (int node = lobes->node_count - 1; node >= 0; node--) {
        owners[node] = lobes->parents[node] ? owners[lobes->parents[node]] : -1;
        if (owners[node] < 0 && whole[node]) {
            found[count] = lobes->nodes[node];
            found[count].label = owners[node] = count;
            count++;
        }
    }
    return count;
}

billow_status billow_split_clouds(const canvas *chart, float exposure, candidate found[MAX_CANDIDATES], int *count,
                                  billow_error *error) {
    ranked_pixel *order = allocate(NULL, sizeof *order * chart->area, error);
    int *parents = order ? allocate(NULL, sizeof *parents * chart->area, error) : NULL;
    tree *lobes = parents ? allocate(NULL, sizeof *lobes, error) : NULL;
    const billow_status status = lobes ? BILLOW_OK : BILLOW_OUT_OF_MEMORY;
    if (lobes) {
        float *label = chart->plane[LABEL];
        int branches[MAX_NODES] = {0};
        lobes->node_count = lobes->lobe_count = label_lobes(chart, order, parents);
        for (int i = 0; i < chart->area; i++) {
            if (label[i] >= 0) {
                branches[(int)label[i]] = (int)label[i];
                measure_pixel(chart, exposure, lobes, i);
            }
        }
        while (join_firmest(lobes, branches)) {
        }
        *count = choose_branches(lobes, found, branches);
        for (int i = 0; i < chart->area; i++) {
            label[i] = label[i] < 0 ? -1 : (float)branches[(int)label[i]];
        }
    }
    free(lobes);
    free(parents);
    free(order);
    return status;
}
