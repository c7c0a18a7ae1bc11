/* The sky as it would be with no cloud. Clear sky is the smooth envelope of the bluest pixels: a stiff surface finds it
 * first, and then bends to follow glare and haze wherever they lead on smoothly from sky that is already known. */
#include "sprite_tools/cut/sky_map.h"

enum { WORKING_SIDE = 144 };
enum { ENVELOPE_ROUNDS = 12, BENDING_ROUNDS = 14, GAP_REACH = 14 };

/* The shares of the sky that must be plainly clear for haze to be followed between clouds, and glare to its peak. */
#define PARTLY_CLEAR 0.12f
#define MOSTLY_CLEAR 0.3f
/* The range of roughness that sensor noise and JPEG leave in a clear sky. */
#define CLEANEST_SKY 0.0007f
#define NOISIEST_SKY 0.0018f

/* Second differences are blind to a gradient. At the frame they are taken a little way in. */
static float bend_at(const canvas *map, int plane, int i) {
    const float *values = map->plane[plane];
    int x = clamp_int(i % map->width, 4, map->width - 5) - i % map->width;
    int y = clamp_int(i / map->width, 4, map->height - 5) - i / map->width;
    float middle = 2 * values[beside(map, i, x, y)];
    return fabsf(values[beside(map, i, x - 2, y)] + values[beside(map, i, x + 2, y)] - middle) +
           fabsf(values[beside(map, i, x, y - 2)] + values[beside(map, i, x, y + 2)] - middle);
}

static void describe_cells(const canvas *map) {
    billow_canvas_blur(map, RED, SCRATCH, 0.7f);
    for (int i = 0; i < map->area; i++) {
        map->plane[ROUGHNESS][i] = bend_at(map, SCRATCH, i) / 4 / (map->plane[BLUE][i] + 0.1f);
        map->plane[BLUENESS][i] = blueness(colour_at(map, RED, i));
        map->plane[OPEN_SKY][i] = smoothstep(0.95f, 1, map->plane[OPEN_SKY][i]);
    }
    billow_canvas_blur(map, ROUGHNESS, ROUGHNESS, 1);
    float bluest = maxf(billow_canvas_quantile(map, BLUENESS, OPEN_SKY, 0.985f, 0), 0.02f);
    for (int i = 0; i < map->area; i++) {
        map->plane[PRIOR][i] = map->plane[OPEN_SKY][i] * smoothstep(0.45f, 0.9f, map->plane[BLUENESS][i] / bluest);
    }
    float noise = clamp(billow_canvas_quantile(map, ROUGHNESS, PRIOR, 0.25f, 0), CLEANEST_SKY, NOISIEST_SKY);
    for (int i = 0; i < map->area; i++) {
        map->plane[SMOOTHNESS][i] = smoothstep(3.5f * noise, 1.5f * noise, map->plane[ROUGHNESS][i]);
        map->plane[PRIOR][i] *= mix(0.2f, 1, map->plane[SMOOTHNESS][i]);
        map->plane[TRUST][i] = map->plane[PRIOR][i];
    }
}

static void fit_envelope(const canvas *map) {
    for (int round = 0; round < ENVELOPE_ROUNDS; round++) {
        billow_fit_surface(map, BLUENESS, ENVELOPE);
        float tolerance = mix(0.05f, 0.012f, (float)round / (ENVELOPE_ROUNDS - 1));
        for (int i = 0; i < map->area; i++) {
            float paler = maxf(map->plane[ENVELOPE][i] - map->plane[BLUENESS][i], 0);
            map->plane[TRUST][i] = map->plane[PRIOR][i] / (1 + square(square(paler / tolerance)));
        }
    }
    for (int channel = 0; channel < 3; channel++) {
        billow_fit_surface(map, RED + channel, CLEAR_RED + channel);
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
    return bluest && paling_downward && blue[i] > 0.75f * blueness(model) && blue[i] > 0.5f * map->plane[ENVELOPE][i];
}

/* Trusts cells that are no paler than the model, and smooth ones that are only a little paler. Only the smooth may lead
 * it far from the envelope, or it would creep into cloud. */
static void renew_trust(const canvas *map, float clear) {
    for (int i = 0; i < map->area; i++) {
        float blue = map->plane[BLUENESS][i];
        float smooth = map->plane[SMOOTHNESS][i];
        bool glare = clear > MOSTLY_CLEAR && smooth > 0.9f && map->plane[BLUE][i] > map->plane[CLEAR_BLUE][i] - 0.01f;
        float tolerance = glare ? 0.08f : mix(0.004f, 0.025f, smooth);
        float palest = mix(0.85f, 0.12f, square(smooth)) * map->plane[ENVELOPE][i];
        float trust = mix(0.15f, 1, smooth) * smoothstep(palest - 0.02f, palest, blue) *
                      smoothstep(tolerance, tolerance / 3, blueness(colour_at(map, CLEAR_RED, i)) - blue);
        map->plane[TRUST][i] =
            map->plane[OPEN_SKY][i] * maxf(trust, clear > PARTLY_CLEAR && is_hazy_gap(map, i) ? 0.6f : 0);
    }
}

/* The share of the sky that is known to be smooth and clear. */
static float clear_share(const canvas *map) {
    for (int i = 0; i < map->area; i++) {
        map->plane[SCRATCH][i] = map->plane[TRUST][i] * map->plane[SMOOTHNESS][i];
    }
    return billow_canvas_mean(map, SCRATCH) / maxf(billow_canvas_mean(map, OPEN_SKY), 1e-6f);
}

/* Glare and haze pale a sky by brightening it. Where the model is both grey and dim, it has strayed into a veil. */
static void restore_blue(const canvas *map) {
    float palest = minf(0.6f * billow_canvas_quantile(map, BLUENESS, PRIOR, 0.7f, 0), 0.14f);
    for (int i = 0; i < map->area; i++) {
        float blue = map->plane[CLEAR_BLUE][i];
        float needed = palest * smoothstep(0.85f, 0.72f, blue);
        map->plane[CLEAR_RED][i] = minf(map->plane[CLEAR_RED][i], blue * (1 - needed) / (1 + needed));
    }
}

billow_status billow_model_clear_sky(const canvas *survey, bool *overcast, billow_error *error) {
    canvas map;
    if (billow_canvas_shrink(&map, survey, WORKING_SIDE, IMAGE_PLANES, MAP_PLANES, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    describe_cells(&map);
    fit_envelope(&map);
    *overcast = billow_is_overcast(&map);
    float clear = clear_share(&map);
    for (int round = 0; round < BENDING_ROUNDS; round++) {
        bend_model(&map, 3.5f + 12 * square(1 - (float)round / (BENDING_ROUNDS - 1)));
        renew_trust(&map, clear);
    }
    restore_blue(&map);
    for (int plane = CLEAR_RED; plane <= CLEAR_BLUE; plane++) {
        for (int i = 0; i < survey->area; i++) {
            survey->plane[plane][i] = billow_canvas_sample(&map, plane, u_of(survey, i), v_of(survey, i));
        }
    }
    billow_canvas_release(&map);
    return BILLOW_OK;
}
