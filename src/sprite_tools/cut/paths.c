#include "sprite_tools/cut/paths.h"

#include "sprite_tools/planes.h"

#include <stdbool.h>
#include <string.h>

/* Sweeps down and up a canvas. Each pair lets a path turn back once more. */
enum { COST_SWEEPS = 6, MAX_SWEEPS = 64 };

void billow_spread_cost(const canvas *sheet, int costs, float allowance, float toll) {
    static const struct {
        int x, y;
        float length;
    } steps[] = {{1, 0, 1}, {0, 1, 1}, {1, 1, 1.41421f}, {-1, 1, 1.41421f}};
    float *cost = sheet->plane[costs];
    for (int sweep = 0; sweep < COST_SWEEPS; sweep++) {
        const int way = sweep % 2 ? -1 : 1;
        for (int n = 0; n < sheet->area; n++) {
            const int i = way > 0 ? n : sheet->area - 1 - n;
            for (unsigned step = 0; step < sizeof steps / sizeof *steps; step++) {
                const int from = beside(sheet, i, -way * steps[step].x, -way * steps[step].y);
                if (cost[from] < cost[i]) {
                    const float change = length3(sub3(colour_at(sheet, RED, i), colour_at(sheet, RED, from)));
                    const float length = steps[step].length;
                    cost[i] = minf(cost[i], cost[from] + toll * length + maxf(change - allowance * length, 0));
                }
            }
        }
    }
}

void billow_fill_hollows(const canvas *sheet, int plane, int scratch) {
    float *floor = sheet->plane[plane];
    float *level = sheet->plane[scratch];
    for (int i = 0; i < sheet->area; i++) {
        level[i] = on_border(sheet, i) ? floor[i] : INFINITY;
    }
    bool drained = true;
    for (int sweep = 0; sweep < MAX_SWEEPS && (drained || sweep < 2); sweep++) {
        const int way = sweep % 2 ? -1 : 1;
        drained = false;
        for (int n = sheet->width; n < sheet->area; n++) {
            const int i = way > 0 ? n : sheet->area - 1 - n;
            const float spill = maxf(floor[i], minf(level[i - way], level[i - way * sheet->width]));
            drained = drained || spill < level[i];
            level[i] = minf(level[i], spill);
        }
    }
    memcpy(floor, level, sizeof(float) * sheet->area);
}

/* A forest in a plane: each pixel holds its parent's index, which a float keeps exactly at these sizes. */
static int root_in(float *parents, int i) {
    while ((int)parents[i] != i) {
        parents[i] = parents[(int)parents[i]];
        i = (int)parents[i];
    }
    return i;
}

void billow_heaviest_patch(const canvas *sheet, int plane, int weights, int patch) {
    const float *values = sheet->plane[plane];
    float *weight = sheet->plane[weights];
    float *parents = sheet->plane[patch];
    int heaviest = -1;
    for (int i = 0; i < sheet->area; i++) {
        parents[i] = (float)i;
        for (int side = 1; side < 4 && values[i] > 0.5f; side += 2) {
            const int other = root_in(parents, neighbour(sheet, i, side));
            if (other != i && values[other] > 0.5f) {
                parents[other] = (float)i;
                weight[i] += weight[other];
            }
        }
        heaviest = values[i] > 0.5f && (heaviest < 0 || weight[i] >= weight[heaviest]) ? i : heaviest;
    }
    heaviest = heaviest < 0 ? heaviest : root_in(parents, heaviest);
    for (int i = 0; i < sheet->area; i++) {
        weight[i] = root_in(parents, i) == heaviest ? 1.0f : 0.0f;
    }
    memcpy(parents, weight, sizeof(float) * sheet->area);
}

void billow_dilate(const canvas *sheet, int plane, int scratch, int reach) {
    float *values = sheet->plane[plane];
    float *before = sheet->plane[scratch];
    for (int done = 0; done < reach;) {
        const int step = clamp_int(reach - done, 1, 2 * done + 1);
        for (int down = 0; down < 2; down++) {
            memcpy(before, values, sizeof(float) * sheet->area);
            for (int y = 0; y < sheet->height; y++) {
                const float *ahead = before + clamp_int(y + step * down, 0, sheet->height - 1) * sheet->width;
                const float *behind = before + clamp_int(y - step * down, 0, sheet->height - 1) * sheet->width;
                float *row = values + y * sheet->width;
                for (int x = 0; x < sheet->width; x++) {
                    row[x] = maxf(row[x], maxf(ahead[clamp_int(x + step * !down, 0, sheet->width - 1)],
                                               behind[clamp_int(x - step * !down, 0, sheet->width - 1)]));
                }
            }
        }
        done += step;
    }
}

void billow_depth_inside(const canvas *sheet, int from, int to, int scratch) {
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[to][i] = sheet->plane[from][i] - 0.5f;
    }
    billow_plane_signed_distance(sheet->plane[to], sheet->plane[scratch], sheet->width, sheet->height);
}

void billow_average_colours(const canvas *sheet, int from, int weights, int to, int scratch, float reach) {
    /* The share of a neighbourhood that must have weight for it to outvote the next larger one. */
    const float enough = 0.04f;
    const float *weight = sheet->plane[weights];
    float *near_weight = sheet->plane[scratch];
    float *near_sum = sheet->plane[scratch + 1];
    int octaves = 0;
    while (ldexpf(reach, 2 * octaves + 2) < (float)(sheet->width + sheet->height)) {
        octaves++;
    }
    for (int octave = octaves; octave >= 0; octave--) {
        billow_canvas_blur(sheet, weights, scratch, ldexpf(reach, 2 * octave));
        for (int channel = 0; channel < 3; channel++) {
            float *mean = sheet->plane[to + channel];
            for (int i = 0; i < sheet->area; i++) {
                near_sum[i] = weight[i] * sheet->plane[from + channel][i];
            }
            billow_canvas_blur(sheet, scratch + 1, scratch + 1, ldexpf(reach, 2 * octave));
            const float doubt = octave == octaves ? 1e-12f : enough * enough;
            for (int i = 0; i < sheet->area; i++) {
                mean[i] = (near_sum[i] + (octave == octaves ? 0 : doubt * mean[i])) / (near_weight[i] + doubt);
            }
        }
    }
}
