#include "sprite_tools/planes.h"

#include "core/maths.h"

#include <stdbool.h>

/* Tails that fade over zeros would turn subnormal, which is very slow. */
#define NEGLIGIBLE 1e-20f

/* An exponential filter run both ways along `count` lines in step, so that none waits on its own last result. */
static inline void smooth_lines(float *lines, int count, int line_stride, int length, int stride, float keep) {
    for (int way = 1; way >= -1; way -= 2) {
        float *at = way > 0 ? lines : lines + (length - 1) * stride;
        for (int i = 1; i < length; i++) {
            const float *previous = at;
            at += way * stride;
            for (int line = 0; line < count * line_stride; line += line_stride) {
                at[line] = mix(at[line], previous[line], keep) + NEGLIGIBLE;
            }
        }
    }
}

void billow_plane_blur(float *plane, int width, int height, float deviation) {
    enum { PASSES = 3, ROWS_TOGETHER = 8 };
    /* One pass has variance 2k / (1 - k)^2; this solves it for k. */
    float variance = maxf(square(deviation) / PASSES, 1e-3f);
    float keep = 1 + (1 - sqrtf(1 + 2 * variance)) / variance;
    for (int pass = 0; pass < PASSES; pass++) {
        for (int y = 0; y < height; y += ROWS_TOGETHER) {
            int rows = height - y < ROWS_TOGETHER ? height - y : ROWS_TOGETHER;
            smooth_lines(plane + y * width, rows, width, width, 1, keep);
        }
        smooth_lines(plane, width, 1, height, width, keep);
    }
}

void billow_plane_fill_gaps(float *values, float *weights, float *scratch, int width, int height) {
    int area = width * height;
    float *near_values = scratch;
    float *near_weights = scratch + area;
    for (int reach = 1; reach < 2 * (width + height); reach *= 3) {
        for (int i = 0; i < area; i++) {
            near_values[i] = values[i] * weights[i];
            near_weights[i] = weights[i];
        }
        billow_plane_blur(near_values, width, height, (float)reach);
        billow_plane_blur(near_weights, width, height, (float)reach);
        for (int i = 0; i < area; i++) {
            float borrowed = (1 - weights[i]) * saturate(4 * near_weights[i]);
            if (borrowed > 1e-6f) {
                weights[i] += borrowed;
                values[i] = mix(values[i], near_values[i] / near_weights[i], borrowed / weights[i]);
            }
        }
    }
}

/* Lowers a row to what it costs by way of another, `shift` pixels to either side. */
static void step_from_row(float *restrict row, const float *restrict other, int width, int shift, float length) {
    for (int x = shift; x < width; x++) {
        row[x] = minf(row[x], other[x - shift] + length);
    }
    for (int x = shift; x < width; x++) {
        row[x - shift] = minf(row[x - shift], other[x] + length);
    }
}

/* Borgefors's chamfer transform with knight's moves, within 3% of the true distance. */
static void spread_distance(float *plane, int width, int height) {
    static const struct {
        int x, y;
        float length;
    } steps[] = {{0, 1, 1}, {1, 1, 1.41421f}, {2, 1, 2.23607f}, {1, 2, 2.23607f}};
    for (int way = 1; way >= -1; way -= 2) {
        for (int done = 0; done < height; done++) {
            float *row = plane + (way > 0 ? done : height - 1 - done) * width;
            for (unsigned step = 0; step < sizeof steps / sizeof *steps && steps[step].y <= done; step++) {
                step_from_row(row, row - way * steps[step].y * width, width, steps[step].x, steps[step].length);
            }
            float distance = INFINITY;
            for (int x = way > 0 ? 0 : width - 1; x >= 0 && x < width; x += way) {
                row[x] = distance = minf(row[x], distance + 1);
            }
        }
    }
}

void billow_plane_signed_distance(float *plane, float *scratch, int width, int height) {
    float far = (float)(width + height);
    for (int i = 0; i < width * height; i++) {
        bool inside = plane[i] > 0;
        plane[i] = inside ? far : 0;
        scratch[i] = inside ? 0 : far;
    }
    spread_distance(plane, width, height);
    spread_distance(scratch, width, height);
    for (int i = 0; i < width * height; i++) {
        plane[i] = plane[i] > 0 ? plane[i] - 0.5f : 0.5f - scratch[i];
    }
}
