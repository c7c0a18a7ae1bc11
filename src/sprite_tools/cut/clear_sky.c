/* The sky as it would be with no cloud. Clear sky is the smooth envelope of the bluest pixels: a stiff surface finds it
 * first, and then bends to follow glare and haze wherever they lead on smoothly from sky that is already known. */
#include "core/support.h"
#include "sprite_tools/cut/survey.h"
#include "sprite_tools/planes.h"

enum { WORKING_SIDE = 144 };
enum {
    BLUENESS = CLEAR_BLUE + 1,
    ROUGHNESS,
    PRIOR, /* how much a cell looks like clear sky, taken alone */
    TRUST, /* the same, given the model so far */
    FITTED,
    NEAR_TRUST,
    SCRATCH,
    PLANES
};

enum { TERMS = 6, ENVELOPE_ROUNDS = 12, BENDING_ROUNDS = 14, GAP_REACH = 14 };

/* Roughness that sensor noise and JPEG leave in a clear sky, and that only cloud reaches. */
#define SMOOTH 0.003f
#define ROUGH 0.009f

/* The normalised blue/red ratio of Li, Lyu and Yang (2011). */
static float blueness(float3 colour) {
    return (colour.z - colour.x) / (colour.z + colour.x + 0.02f);
}

static float smoothness_at(const canvas *map, int i) {
    return smoothstep(ROUGH, SMOOTH, map->plane[ROUGHNESS][i]);
}

static void describe_cells(const canvas *map) {
    const float *red = map->plane[RED];
    for (int i = 0; i < map->area; i++) {
        /* Second differences, taken one cell in from the frame, are blind to a gradient. */
        int x = clamp_int(i % map->width, 2, map->width - 3) - i % map->width;
        int y = clamp_int(i / map->width, 2, map->height - 3) - i / map->width;
        float middle = 2 * red[beside(map, i, x, y)];
        float bend = fabsf(red[beside(map, i, x - 2, y)] + red[beside(map, i, x + 2, y)] - middle) +
                     fabsf(red[beside(map, i, x, y - 2)] + red[beside(map, i, x, y + 2)] - middle);
        map->plane[ROUGHNESS][i] = bend / 4 / (map->plane[BLUE][i] + 0.1f);
        map->plane[BLUENESS][i] = blueness(colour_at(map, RED, i));
    }
    billow_canvas_blur(map, ROUGHNESS, ROUGHNESS, 1);
    for (int i = 0; i < map->area; i++) {
        float open = smoothstep(0.95f, 1, map->plane[OPEN_SKY][i]);
        float blue = mix(0.01f, 1, smoothstep(0.03f, 0.2f, map->plane[BLUENESS][i]));
        map->plane[TRUST][i] = map->plane[PRIOR][i] = open * blue * mix(0.1f, 1, smoothness_at(map, i));
    }
}

static void terms_at(const canvas *map, int i, double terms[TERMS]) {
    double x = 2.0 * u_of(map, i) - 1;
    double y = 2.0 * v_of(map, i) - 1;
    memcpy(terms, (double[TERMS]){1, x, y, x * x, x * y, y * y}, sizeof(double[TERMS]));
}

/* Gauss-Jordan, on normal equations that need no pivoting. The solution is left in the last column. */
static void solve(double rows[TERMS][TERMS + 1]) {
    for (int pivot = 0; pivot < TERMS; pivot++) {
        for (int row = 0; row < TERMS; row++) {
            double factor = (rows[row][pivot] - (row == pivot)) / rows[pivot][pivot];
            for (int column = 0; column <= TERMS; column++) {
                rows[row][column] -= factor * rows[pivot][column];
            }
        }
    }
}

/* The quadratic nearest to a plane's trusted cells, held flat where a small gap in the cloud says little. */
static void fit_surface(const canvas *map, int from, int to) {
    static const double stiffness[TERMS] = {0, 0.004, 0.004, 0.015, 0.015, 0.015};
    double rows[TERMS][TERMS + 1] = {{0}};
    double terms[TERMS + 1];
    for (int i = 0; i < map->area; i++) {
        terms_at(map, i, terms);
        terms[TERMS] = map->plane[from][i];
        for (int row = 0; row < TERMS; row++) {
            for (int column = 0; column <= TERMS; column++) {
                rows[row][column] += map->plane[TRUST][i] * terms[row] * terms[column];
            }
        }
    }
    for (int row = 0; row < TERMS; row++) {
        rows[row][row] += stiffness[row] * rows[0][0] + 1e-12;
    }
    solve(rows);
    for (int i = 0; i < map->area; i++) {
        double sum = 0;
        terms_at(map, i, terms);
        for (int row = 0; row < TERMS; row++) {
            sum += terms[row] * rows[row][TERMS];
        }
        map->plane[to][i] = (float)sum;
    }
}

static void fit_envelope(const canvas *map) {
    for (int round = 0; round < ENVELOPE_ROUNDS; round++) {
        fit_surface(map, BLUENESS, FITTED);
        float tolerance = mix(0.05f, 0.012f, (float)round / (ENVELOPE_ROUNDS - 1));
        for (int i = 0; i < map->area; i++) {
            float paler = most(map->plane[FITTED][i] - map->plane[BLUENESS][i], 0);
            map->plane[TRUST][i] = map->plane[PRIOR][i] / (1 + square(square(paler / tolerance)));
        }
    }
    for (int channel = 0; channel < 3; channel++) {
        fit_surface(map, RED + channel, CLEAR_RED + channel);
    }
}

/* Adds to the model its error at trusted cells, spread over `reach` cells. */
static void bend_model(const canvas *map, float reach) {
    billow_canvas_blur(map, TRUST, NEAR_TRUST, reach);
    for (int channel = 0; channel < 3; channel++) {
        float *model = map->plane[CLEAR_RED + channel];
        for (int i = 0; i < map->area; i++) {
            map->plane[SCRATCH][i] = map->plane[TRUST][i] * (map->plane[RED + channel][i] - model[i]);
        }
        billow_canvas_blur(map, SCRATCH, SCRATCH, reach);
        for (int i = 0; i < map->area; i++) {
            model[i] = saturate(model[i] + map->plane[SCRATCH][i] / (map->plane[NEAR_TRUST][i] + 0.02f));
        }
    }
}

/* Haze pales the sky row by row, so in a gap between low clouds the bluest cells of a row are clear too. */
static bool is_hazy_gap(const canvas *map, int i) {
    const float *blue = map->plane[BLUENESS];
    bool bluest = true;
    for (int dx = -GAP_REACH; dx <= GAP_REACH; dx++) {
        bluest = bluest && blue[beside(map, i, dx, 0)] < blue[i] + 0.012f;
    }
    float3 model = colour_at(map, CLEAR_RED, i);
    bool paling_downward = map->plane[CLEAR_RED][beside(map, i, 0, -GAP_REACH)] < model.x - 0.01f;
    return bluest && paling_downward && blue[i] > 0.75f * blueness(model);
}

/* Trusts cells that are no paler than the model, and smooth ones that are only a little paler. */
static void renew_trust(const canvas *map) {
    for (int i = 0; i < map->area; i++) {
        float paler = blueness(colour_at(map, CLEAR_RED, i)) - map->plane[BLUENESS][i];
        float smooth = smoothness_at(map, i);
        float tolerance = mix(0.004f, 0.03f, smooth);
        float trust = mix(0.15f, 1, smooth) * smoothstep(tolerance, tolerance / 3, paler);
        map->plane[TRUST][i] = smoothstep(0.95f, 1, map->plane[OPEN_SKY][i]) *
                               most(trust, is_hazy_gap(map, i) ? 0.6f : 0) *
                               smoothstep(0, 0.05f, map->plane[BLUENESS][i]);
    }
}

/* Grey sky is overcast. Bluish sky is too, unless it is as smooth as only clear air is. */
static bool is_overcast(const canvas *map) {
    float blue = billow_canvas_quantile(map, BLUENESS, TRUST, 0.7f, 0);
    float roughness = billow_canvas_quantile(map, ROUGHNESS, TRUST, 0.5f, 0);
    return blue < mix(0.10f, 0.17f, smoothstep(SMOOTH / 2, ROUGH / 2, roughness));
}

billow_status billow_model_clear_sky(const canvas *survey, bool *overcast, billow_error *error) {
    canvas map;
    if (billow_canvas_shrink(&map, survey, WORKING_SIDE, IMAGE_PLANES, PLANES, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    describe_cells(&map);
    fit_envelope(&map);
    *overcast = is_overcast(&map);
    for (int round = 0; round < BENDING_ROUNDS; round++) {
        bend_model(&map, 3.5f + 12 * square(1 - (float)round / (BENDING_ROUNDS - 1)));
        renew_trust(&map);
    }
    for (int plane = CLEAR_RED; plane <= CLEAR_BLUE; plane++) {
        for (int i = 0; i < survey->area; i++) {
            survey->plane[plane][i] = billow_canvas_sample(&map, plane, u_of(survey, i), v_of(survey, i));
        }
    }
    billow_canvas_release(&map);
    return BILLOW_OK;
}
