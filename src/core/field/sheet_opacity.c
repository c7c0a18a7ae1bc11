#include "core/field/sheet_opacity.h"

#include "core/sprites/patterns.h"
#include "core/support.h"

typedef struct pattern_place {
    float x, y; /* periods */
} pattern_place;

/* A ray, in the terms that sheet.vert hands on. */
typedef struct sheet_ray {
    pattern_place in_pattern, grain, parallax;
    float broad; /* the noise's part of the field */
} sheet_ray;

float billow_opacity_past_threshold(float excess, float density, float sine) {
    /* A slanting ray passes through more cloud, though lumps with sides gain less than a flat slab would. */
    return 1 - expf(-density * square(most(excess, 0)) * 1.25f / (sine + 0.25f));
}

/* `weight` is 1 for a point and 0 for a step. */
static pattern_place mapped(const float mapping[6], float3 place, float weight) {
    return (pattern_place){mapping[0] * place.x + mapping[1] * place.z + mapping[2] * weight,
                           mapping[3] * place.x + mapping[4] * place.z + mapping[5] * weight};
}

/* Close to the mipmap that a deck's slices read. */
static float blurred_at(const billow_pattern *pattern, float x, float y) {
    const float reach = 3.5f / (float)pattern->side;
    return (billow_pattern_at(pattern, x - reach, y - reach) + billow_pattern_at(pattern, x + reach, y - reach) +
            billow_pattern_at(pattern, x - reach, y + reach) + billow_pattern_at(pattern, x + reach, y + reach)) /
           4;
}

/* The most that the field passes the threshold in any slice. */
static float deck_excess(const billow_sheet *sheet, const billow_pattern *patterns, const sheet_ray *ray) {
    static const struct {
        float height, narrowing;
    } slices[] = {{-0.85f, 2}, {-0.57f, 1.1f}, {-0.29f, 0.4f}, {0, 0}, {0.3f, 0.2f}, {0.6f, 0.85f}};
    const billow_pattern *lumps = &patterns[sheet->pattern];
    pattern_pair billows = billow_pattern_pair_at(lumps, 4 * ray->grain.x, 4 * ray->grain.y);
    pattern_pair wisps =
        billow_pattern_pair_at(&patterns[BILLOW_PATTERN_NOISE], 8 * ray->grain.x + 0.01f * billows.value,
                               8 * ray->grain.y + 0.01f * billows.twin);
    float deepest = -INFINITY;
    for (int i = 0; i < COUNT_OF(slices); i++) {
        float along = slices[i].height - 0.09f * wisps.twin - 0.08f * billows.twin;
        float x = ray->in_pattern.x + 0.0008f * wisps.twin + along * ray->parallax.x;
        float y = ray->in_pattern.y + 0.0008f * wisps.value + along * ray->parallax.y;
        float turn = 0.7f * slices[i].height;
        float value = cosf(turn) * blurred_at(lumps, x, y) + sinf(turn) * blurred_at(lumps, x + 0.5f, y + 0.5f);
        deepest = most(deepest, sheet->pattern_weight * value - slices[i].narrowing);
    }
    return deepest + ray->broad + 0.16f * billows.value + 0.18f * wisps.value - sheet->threshold;
}

float billow_sheet_opacity(const billow_frame *frame, const billow_frame_layer *layer, float3 origin, float3 ray) {
    const billow_sheet *sheet = &layer->sheet;
    const float gap = layer->above_eye - origin.y;
    if (!sheet->present || gap <= 0) {
        return 0;
    }
    /* A flat sheet curves down with the earth, and a deck's far part is drawn nearer. */
    const float sine = most(ray.y, 0);
    const float lifted = sheet->sag > 0 ? sine + 0.05f * expf(-6 * sine)
                                        : (sine + sqrtf(square(sine) + 2 * gap / BILLOW_EARTH_RADIUS)) / 2;
    const float3 met = add_scaled3(origin, ray, gap / lifted);
    const pattern_place in_noise = mapped(sheet->to_noise, met, 1);
    const pattern_pair broad = billow_pattern_pair_at(&frame->patterns[BILLOW_PATTERN_NOISE], in_noise.x, in_noise.y);
    sheet_ray seen = {.in_pattern = mapped(sheet->to_pattern, met, 1),
                      .grain = mapped(sheet->to_pattern, add_scaled3(origin, ray, 1.5f * gap / (sine + 0.25f)), 1),
                      .parallax = mapped(sheet->to_pattern, scale3(ray, sheet->sag / lifted), 0),
                      .broad = sheet->noise_weight * broad.value};
    seen.in_pattern.x += sheet->bend * broad.value;
    seen.in_pattern.y += sheet->bend * broad.twin;
    float excess = sheet->sag > 0 ? deck_excess(sheet, frame->patterns, &seen)
                                  : seen.broad - sheet->threshold +
                                        sheet->pattern_weight * billow_pattern_at(&frame->patterns[sheet->pattern],
                                                                                  seen.in_pattern.x, seen.in_pattern.y);
    float distant = least(1.3f * sheet->closure, 1);
    float opacity =
        mix(billow_opacity_past_threshold(excess, sheet->density, sine), distant, smoothstep(0.24f, 0.03f, sine));
    return opacity * sheet->opacity / most(1 - opacity * sheet->opacity_nearer, 1e-4f);
}
