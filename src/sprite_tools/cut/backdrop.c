/* What lies behind the clouds: clear sky, haze, glare and smooth veils, in any colour. The survey's clear sky floods
 * outward wherever colour changes slowly. That can leak into a smooth cloud, but a sky changes little along a row, so
 * what stands out from its row is given back. */
#include "sprite_tools/cut/chart.h"
#include "sprite_tools/cut/paths.h"

enum { COST = CHART_SCRATCH, SLOPE, SCRATCH, MORE_SCRATCH };
enum { FLOODS = 4, REFITS = 3 };

/* The side of a square of the chart's area, in its pixels. */
#define CHART_SIDE 300.0f
/* Differences of colour are measured at this brightness of the sky, so that dusk is like day. */
#define STANDARD_BRIGHTNESS 0.75f
/* The change of colour in a pixel that haze may have, and the sum of steeper changes that stops a flood. */
#define HAZE_SLOPE 0.006f
#define FLOOD_COST 0.02f
/* How far from the rest of its row the backdrop may be. */
#define ROW_TOLERANCE 0.06f
/* Pixels over which rows are fitted together, and over which the fit bends to what is seen. */
#define ROW_REACH 4.0f
#define BENDING_REACH 4.0f

static float expose(const canvas *chart) {
    for (int i = 0; i < chart->area; i++) {
        chart->plane[SCRATCH][i] = maxf(chart->plane[RED][i], chart->plane[BLUE][i]);
    }
    float exposure = STANDARD_BRIGHTNESS / clamp(billow_canvas_quantile(chart, SCRATCH, OPEN_SKY, 0.6f, 1), 0.5f, 1);
    for (int plane = RED; plane <= BLUE; plane++) {
        billow_canvas_blur(chart, plane, plane, 0.6f);
        for (int i = 0; i < chart->area; i++) {
            chart->plane[plane][i] *= exposure;
        }
    }
    return exposure;
}

/* Returns the slope that is allowed, which is more in a noisy photograph. Haze is steeper down than across. */
static float measure_slopes(const canvas *chart) {
    for (int i = 0; i < chart->area; i++) {
        const float3 across = slope_along(chart, i, 1, 0);
        const float3 down = slope_along(chart, i, 0, 1);
        chart->plane[SLOPE][i] = sqrtf(dot3(across, across) + 0.3f * dot3(down, down));
        chart->plane[SCRATCH][i] = chart->plane[VEIL][i] < 0.03f ? chart->plane[OPEN_SKY][i] : 0;
    }
    billow_canvas_blur(chart, SLOPE, SLOPE, 1);
    return clamp(2 * billow_canvas_quantile(chart, SLOPE, SCRATCH, 0.3f, 0), HAZE_SLOPE, 2 * HAZE_SLOPE);
}

/* The weighted sums of 1, x, x^2, x^3 and x^4, then of each channel times 1, x and x^2. */
enum { POWERS = 5, TERMS = 3, SUMS = POWERS + 3 * TERMS };

static void sum_rows(const canvas *chart, const canvas *rows) {
    for (int y = 0; y < chart->height; y++) {
        float sums[SUMS] = {0};
        for (int column = 0; column < chart->width; column++) {
            const int i = y * chart->width + column;
            const float x = 2 * ((float)column + 0.5f) / (float)chart->width - 1;
            float term = (chart->plane[BARE][i] + 1e-6f) / (float)chart->width;
            for (int power = 0; power < POWERS; power++) {
                sums[power] += term;
                for (int channel = 0; channel < 3 && power < TERMS; channel++) {
                    sums[POWERS + TERMS * channel + power] += term * chart->plane[RED + channel][i];
                }
                term *= x;
            }
        }
        for (int sum = 0; sum < SUMS; sum++) {
            rows->plane[sum][y] = sums[sum];
        }
    }
    /* Rows with little bare sky borrow from farther off. */
    for (int sum = 0; sum < SUMS; sum++) {
        billow_canvas_blur(rows, sum, SUMS, 6 * ROW_REACH);
        billow_canvas_blur(rows, sum, sum, ROW_REACH);
        for (int y = 0; y < rows->area; y++) {
            rows->plane[sum][y] += 0.01f * rows->plane[SUMS][y];
        }
    }
}

/* A parabola along each row, by least squares, held level where little is known. */
static void fit_rows(const canvas *chart, const canvas *rows) {
    sum_rows(chart, rows);
    for (int y = 0; y < chart->height; y++) {
        float mean[SUMS];
        for (int sum = 0; sum < SUMS; sum++) {
            mean[sum] = rows->plane[sum][y] / rows->plane[0][y];
        }
        const float xx = mean[2] - square(mean[1]) + 0.02f;
        const float xq = mean[3] - mean[1] * mean[2];
        const float qq = mean[4] - square(mean[2]) + 0.04f;
        for (int channel = 0; channel < 3; channel++) {
            const float *moments = &mean[POWERS + TERMS * channel];
            const float with_x = moments[1] - moments[0] * mean[1];
            const float with_q = moments[2] - moments[0] * mean[2];
            const float tilt = (with_x * qq - with_q * xq) / (xx * qq - xq * xq);
            const float bow = (with_q * xx - with_x * xq) / (xx * qq - xq * xq);
            for (int column = 0; column < chart->width; column++) {
                const float x = 2 * ((float)column + 0.5f) / (float)chart->width - 1;
                chart->plane[BACKDROP + channel][y * chart->width + column] =
                    moments[0] + tilt * (x - mean[1]) + bow * (x * x - mean[2]);
            }
        }
    }
}

static float3 off_backdrop(const canvas *chart, int i) {
    return sub3(colour_at(chart, RED, i), colour_at(chart, BACKDROP, i));
}

/* Sky that is bluer than its row is still sky. */
static float misfit(const canvas *chart, int i) {
    const float3 off = off_backdrop(chart, i);
    return off.x < 0 && off.z > 0.5f * off.x ? 0.3f * length3(off) : length3(off);
}

/* By day the sky grows brighter downward. What is darker than the sky above it, and no bluer, is likely a cloud's
 * shade. Amid calm, clear sky it must be much darker. */
static void find_shade(const canvas *chart, float allowance) {
    float *brightest = chart->plane[SCRATCH]; /* its index */
    billow_canvas_blur(chart, SLOPE, MORE_SCRATCH, 8);
    for (int i = 0; i < chart->area; i++) {
        const float busy =
            maxf(smoothstep(0.8f * allowance, 1.4f * allowance, chart->plane[MORE_SCRATCH][i]), chart->plane[VEIL][i]);
        const int top = i < chart->width ? i : (int)brightest[i - chart->width];
        const float3 above = colour_at(chart, BACKDROP, top);
        const float3 seen = colour_at(chart, RED, i);
        brightest[i] = (float)(chart->plane[BACKDROP + 2][i] > above.z ? i : top);
        chart->plane[MORE_SCRATCH][i] = smoothstep(0, 0.04f, above.z - maxf(seen.x, seen.z) - mix(0.2f, 0.03f, busy)) *
                                        smoothstep(-0.12f, -0.06f, greyness(seen) - greyness(above));
    }
}

static void flood(const canvas *chart, const canvas *rows, float allowance, bool first) {
    float *cost = chart->plane[COST];
    const float *shade = chart->plane[MORE_SCRATCH];
    /* Under a grey or golden sky the survey knows no clear sky, and the frame is the best guess. */
    const bool no_blue = first && billow_canvas_quantile(chart, VEIL, OPEN_SKY, 0.01f, 0) > 0.5f;
    find_shade(chart, allowance);
    for (int i = 0; i < chart->area; i++) {
        const bool known = first ? chart->plane[VEIL][i] < 0.03f || (no_blue && on_border(chart, i))
                                 : misfit(chart, i) < ROW_TOLERANCE / 2 && shade[i] < 0.5f;
        cost[i] = known && chart->plane[SLOPE][i] < 1.5f * allowance && chart->plane[OPEN_SKY][i] > 0.99f ? 0.0f : 1.0f;
    }
    billow_spread_cost(chart, COST, allowance, FLOOD_COST / 60);
    for (int i = 0; i < chart->area; i++) {
        cost[i] = smoothstep(FLOOD_COST, 0, cost[i]) * smoothstep(0.9f, 1, chart->plane[OPEN_SKY][i]) *
                  smoothstep(3 * allowance, allowance, chart->plane[SLOPE][i]) * mix(1, 0.05f, shade[i]);
    }
    for (int fit = 0; fit <= REFITS; fit++) {
        for (int i = 0; i < chart->area; i++) {
            const float tolerance = fit ? ROW_TOLERANCE : 2 * ROW_TOLERANCE;
            chart->plane[BARE][i] =
                first && !fit ? cost[i] : cost[i] / (1 + square(square(square(misfit(chart, i) / tolerance))));
        }
        fit_rows(chart, rows);
    }
}

static void bend_to_bare(const canvas *chart) {
    billow_canvas_blur(chart, BARE, SCRATCH, BENDING_REACH);
    for (int channel = 0; channel < 3; channel++) {
        float *model = chart->plane[BACKDROP + channel];
        for (int i = 0; i < chart->area; i++) {
            chart->plane[MORE_SCRATCH][i] = chart->plane[BARE][i] * (chart->plane[RED + channel][i] - model[i]);
        }
        billow_canvas_blur(chart, MORE_SCRATCH, MORE_SCRATCH, BENDING_REACH);
        for (int i = 0; i < chart->area; i++) {
            model[i] += chart->plane[MORE_SCRATCH][i] / (chart->plane[SCRATCH][i] + 0.02f);
        }
    }
}

billow_status billow_draw_chart(const canvas *survey, canvas *chart, float *exposure, billow_error *error) {
    float side = CHART_SIDE * maxf((float)survey->width, (float)survey->height) / sqrtf((float)survey->area);
    canvas rows;
    if (billow_canvas_shrink(chart, survey, (int)side, IMAGE_PLANES, CHART_PLANES, error) ||
        billow_canvas_allocate(&rows, 1, chart->height, SUMS + 1, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    *exposure = expose(chart);
    for (int i = 0; i < chart->area; i++) {
        chart->plane[VEIL][i] = billow_canvas_sample(survey, OPACITY, u_of(chart, i), v_of(chart, i));
    }
    const float allowance = measure_slopes(chart);
    for (int round = 0; round < FLOODS; round++) {
        flood(chart, &rows, allowance, !round);
    }
    bend_to_bare(chart);
    billow_canvas_release(&rows);
    billow_find_bodies(chart, SCRATCH);
    return BILLOW_OK;
}
