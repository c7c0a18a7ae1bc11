#include "core/field/sheet.h"

#include "core/field/cover_fit.h"
#include "core/random.h"

/* The swell and the grain slide over the shape at so many metres a second, so a sheet changes as it goes. */
#define SWELL_SPEED 2.2
#define GRAIN_SPEED 0.9
/* Deviations. Above this, next to nothing is left. */
#define OPEN_THRESHOLD 3.6f

static float veil_at(float closing) {
    return smoothstep(0.89f, 1, closing);
}

void billow_close_sheet(billow_sheet *sheet, const sheet_recipe *made_of, float closing) {
    sheet->threshold = mix(OPEN_THRESHOLD, made_of->closed_threshold, closing);
    sheet->veil = veil_at(closing);
}

typedef struct sheet_place {
    double x, z; /* metres, of the eye */
    float turn, scale;
} sheet_place;

/* Doubles until the whole periods are gone. */
static void map_onto(float mapping[2][3], const float period[2], sheet_place place, float turn, double slid) {
    const double axes[2][2] = {{cosf(place.turn + turn), sinf(place.turn + turn)},
                               {-sinf(place.turn + turn), cosf(place.turn + turn)}};
    for (int axis = 0; axis < 2; axis++) {
        double per_metre = 1 / ((double)period[axis] * place.scale);
        mapping[axis][0] = (float)(axes[axis][0] * per_metre);
        mapping[axis][1] = (float)(axes[axis][1] * per_metre);
        mapping[axis][2] = (float)fraction((axes[axis][0] * (place.x + slid) + axes[axis][1] * place.z) * per_metre);
    }
}

static float closing_at(const layer_inputs *layer, float cover, float graininess) {
    const cover_fit *fit = billow_cover_fit(layer->conditions->type);
    const float shown = maxf(cover, faint_cover(layer->recipe->sheet.relief));
    return cover < 1 ? mix(fitted_at(fit->closing[0], shown), fitted_at(fit->closing[1], shown), graininess) : 1;
}

float billow_sheet_threshold(const layer_inputs *layer, float cover) {
    const sheet_recipe *made_of = &layer->recipe->sheet;
    billow_sheet sheet = {0};
    billow_close_sheet(&sheet, made_of, closing_at(layer, cover, graininess_at(made_of, layer->height)));
    return sheet.threshold;
}

typedef struct sheet_amounts {
    float cover, veil;
} sheet_amounts;

static sheet_amounts amounts_at(const layer_inputs *layer, int tick, float graininess) {
    const float cover = billow_sheet_cover(layer->recipe, saturate(layer->conditions->amounts[tick]));
    return (sheet_amounts){cover, veil_at(closing_at(layer, cover, graininess))};
}

/* Each comes over a narrow range of the layer's cover, which a fast change crosses at once. So they fade as clouds do.
 */
static sheet_amounts mean_amounts(const field_inputs *field, const layer_inputs *layer, float graininess) {
    const sheet_amounts first = amounts_at(layer, 0, graininess);
    sheet_amounts mean = first;
    for (int tick = 1; !layer->steady && tick < REMEMBERED_TICKS; tick++) {
        const sheet_amounts then = amounts_at(layer, tick, graininess);
        mean.cover += field->weather->tick_weights[tick] * (then.cover - first.cover);
        mean.veil += field->weather->tick_weights[tick] * (then.veil - first.veil);
    }
    return (sheet_amounts){saturate(mean.cover), saturate(mean.veil)};
}

billow_sheet billow_lay_sheet(const field_inputs *field, const layer_inputs *layer) {
    const sheet_recipe *made_of = &layer->recipe->sheet;
    const float graininess = graininess_at(made_of, layer->height);
    const sheet_amounts amounts = mean_amounts(field, layer, graininess);
    const float cover = amounts.cover;
    if (cover <= 1e-5f) {
        return (billow_sheet){0};
    }
    /* An edge that sweeps past in a fast change would be sudden at any one place, so it is softened meanwhile. */
    float haste = 0;
    for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
        haste += field->weather->tick_weights[tick] * fabsf(layer->conditions->amounts[tick] - layer->amount);
    }
    /* Faint ice is thinner as well as paler, or its dense parts would be flat. */
    const float showing = minf(cover / faint_cover(made_of->relief), 1);
    const float thinning = mix(sqrtf(showing), 1, made_of->relief);
    billow_sheet sheet = {.present = true,
                          .pattern = made_of->pattern,
                          .shape_weight = mix(1, 0.35f, graininess),
                          .grain_weight = mix(made_of->grain_weight, 0.62f, graininess),
                          .swell_weight = made_of->swell_weight * mix(1, 0.3f, graininess),
                          .thickness = minf(made_of->thickness * field->cloud_size, 0.65f * layer->height),
                          .optical_depth = thinning * made_of->optical_depth / (1 + made_of->optical_depth * 2 * haste),
                          .slices = (float)made_of->slices,
                          .relief = made_of->relief,
                          .bend = made_of->bend,
                          .opacity = showing / sqrtf(thinning),
                          .closure = cover};
    billow_close_sheet(&sheet, made_of, closing_at(layer, cover, graininess));
    sheet.veil = amounts.veil;
    /* With no gaps to show them, cells give way to the rags that hang below. */
    sheet.grain_weight = maxf(sheet.grain_weight, 0.5f * sheet.veil * sheet.relief);
    uint32_t rng = layer->seed;
    sheet_place place = {.turn = random_between(&rng, 0, 2 * PI_F)};
    /* Cells differ in size from day to day. */
    place.scale = field->cloud_size * exp2f(random_between(&rng, -0.4f, 0.3f));
    sheet.halo = (1 - sheet.relief) * smoothstep(0.4f, 0.7f, unit_float(hash_with(layer->seed, 22)));
    /* Under a low base, one roll would be the whole sky. And no storm is quite calm. */
    sheet.calm = sheet.relief * calm_of(layer->seed) * (1 - graininess) *
                 mix(1, 0.45f, smoothstep(8, 40, made_of->optical_depth));
    sheet.rolls = made_of->rolls * random_between(&rng, 0.3f, 1.4f) * (1 - graininess);
    place.x = field->eye[0] - layer->conditions->drift[0] + 1e6 * random_unit(&rng);
    place.z = field->eye[2] - layer->conditions->drift[1] + 1e6 * random_unit(&rng);
    map_onto(sheet.to_shape, made_of->shape_period, place, 0, 0);
    map_onto(sheet.to_grain, made_of->grain_period, place, 0.15f, GRAIN_SPEED * field->time);
    map_onto(sheet.to_swell, made_of->swell_period, place, 0.35f, SWELL_SPEED * field->time);
    return sheet;
}
